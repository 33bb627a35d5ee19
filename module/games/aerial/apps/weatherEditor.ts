import { attempt } from "../../../foundry/errors";
import { t } from "../../../foundry/i18n";
import { scaleOf } from "../../../foundry/units";
import { readPayload } from "../../../referee/command";
import { settingsOf } from "../../../rules/aerial/flight/phases";
import { MovementSchema } from "../../../rules/aerial/sky/sky";
import { compass } from "../../../rules/aerial/sky/space";
import {
  BAND_CONDITIONS,
  CLOUD_SIGHT,
  WEATHER_LIMITS,
  WEATHER_PRESETS,
  type Band,
  type WeatherPreset,
} from "../../../rules/aerial/sky/weather";
import { Refusal } from "../../../rules/refusal";
import { readInputs, type Inputs } from "../../../ui/draw";
import { PlainForm, templatePart } from "../../../ui/form";
import { openOnce } from "../../../ui/singleWindow";
import { COMPASS_POINTS, headingName } from "../chat/flightText";
import { skyOf } from "../client/displayedSky";
import { sendSky } from "../send";
import { lengthIn } from "../world/coordinates";
import { readLength, readPercent, typedLength } from "./figures";

const COLUMNS = ["floor", "direction", "speed", "gust", "condition"] as const;
type Row = Record<(typeof COLUMNS)[number], string>;

interface Draft {
  movement?: string;
  ground?: string;
  slipAfterDive: boolean;
  rows: Row[];
}

const labelOf = (name: string): string => t(`SWV.aerial.weatherEditor.${name}`);

/** The GM's settings for one scene's sky: how fliers move, the ground and the wind. Lengths are in the scene's unit. */
class WeatherEditor extends PlainForm {
  static override DEFAULT_OPTIONS = {
    classes: ["swv-aerial"],
    window: { title: "SWV.aerial.weatherEditor.title" },
    position: { width: 540 },
    actions: {
      usePreset: WeatherEditor.#onUsePreset,
      addBand: WeatherEditor.#onAddBand,
      removeBand: WeatherEditor.#onRemoveBand,
    },
  };
  static override PARTS = { form: templatePart("aerial/weather", { scrollable: [".swv-scroll"] }) };

  /** The form's values as they were typed, so that nothing is lost when it is rendered with other rows. */
  #draft: Draft;
  /** The values with which it opened. Only what differs from them is saved, so that a newer change to the rest stays. */
  readonly #opened: Draft;

  constructor(private readonly scene: Scene) {
    super();
    const { movement, ground, weather, slipAfterDive = false } = settingsOf(skyOf(scene));
    this.#draft = {
      movement,
      slipAfterDive,
      ground: typedLength(scene, ground),
      rows: weather.map((band) => this.#rowOf(band)),
    };
    this.#opened = this.#draft;
  }

  #rowOf({ floor, direction, speed, gust, condition }: Band): Row {
    return {
      floor: typedLength(this.scene, floor),
      direction: String((Math.round(direction / 45) * 45) % 360),
      speed: typedLength(this.scene, speed),
      gust: String(gust),
      condition: condition ?? "",
    };
  }

  #rowsIn(inputs: Inputs): Row[] {
    const rowAt = (row: number): object => Object.fromEntries(COLUMNS.map((name) => [name, inputs[name + row]]));
    return this.#draft.rows.map((_row, index) => rowAt(index) as Row);
  }

  /** A double click counts once, or it would also remove the row that has moved under the pointer. */
  async #changeRows(click: MouseEvent, change: (rows: Row[]) => Row[]): Promise<void> {
    if (click.detail === 2) return;
    await attempt(() => {
      const inputs = readInputs(this.element);
      this.#draft = {
        movement: inputs.movement,
        ground: inputs.ground,
        slipAfterDive: Boolean(inputs.slipAfterDive),
        rows: change(this.#rowsIn(inputs)),
      };
      return this.render();
    });
  }

  static #onUsePreset(this: WeatherEditor, click: MouseEvent, { dataset }: HTMLElement): Promise<void> {
    const bands: Band[] = WEATHER_PRESETS[dataset.preset as WeatherPreset];
    return this.#changeRows(click, () => bands.map((band) => this.#rowOf(band)));
  }

  static #onAddBand(this: WeatherEditor, click: MouseEvent): Promise<void> {
    return this.#changeRows(click, (rows) => {
      if (rows.length >= WEATHER_LIMITS.bands) throw new Refusal("tooManyBands", { limit: WEATHER_LIMITS.bands });
      return [
        ...rows,
        { direction: "90", speed: "0", gust: "0", ...rows.at(-1), condition: "", floor: rows.length > 0 ? "" : "0" },
      ];
    });
  }

  static #onRemoveBand(this: WeatherEditor, click: MouseEvent, { dataset }: HTMLElement): Promise<void> {
    return this.#changeRows(click, (rows) => rows.toSpliced(Number(dataset.index), 1));
  }

  protected async onSubmit(inputs: Inputs): Promise<void> {
    const feet = (name: string, typed: string, least: number, most: number): number =>
      readLength(this.scene, labelOf(name), typed, [least, most]);
    const rows = this.#rowsIn(inputs);
    const weather = rows.map((row) => ({
      floor: feet("floor", row.floor, 0, WEATHER_LIMITS.floor),
      direction: compass(Number(row.direction)),
      speed: feet("speed", row.speed, 0, WEATHER_LIMITS.speed),
      gust: readPercent(labelOf("gust"), row.gust.trim() || "0"),
      condition: BAND_CONDITIONS.find((condition) => condition === row.condition),
    }));
    const ground = feet("ground", inputs.ground?.trim() || "0", -WEATHER_LIMITS.floor, WEATHER_LIMITS.floor);
    const movement = readPayload(MovementSchema, inputs.movement);
    const slipAfterDive = Boolean(inputs.slipAfterDive);
    await sendSky(this.scene, "climate", {
      ...(inputs.ground !== this.#opened.ground && { ground }),
      ...(JSON.stringify(rows) !== JSON.stringify(this.#opened.rows) && { weather }),
      ...(movement !== this.#opened.movement && { movement }),
      ...(slipAfterDive !== this.#opened.slipAfterDive && { slipAfterDive }),
    });
  }

  protected override async _prepareContext(): Promise<object> {
    const { movement, ground, slipAfterDive, rows } = this.#draft;
    const options = MovementSchema.options.map((value) => ({ value, label: t(`SWV.aerial.movement.${value}`) }));
    const [unit, percent] = [` (${scaleOf(this.scene).label})`, " (%)"];
    return {
      rows,
      headings: [
        labelOf("floor") + unit,
        labelOf("direction"),
        labelOf("speed") + unit,
        labelOf("gust") + percent,
        labelOf("condition"),
      ],
      fields: [
        { name: "movement", label: labelOf("movement"), value: movement, options },
        { name: "ground", label: labelOf("ground"), value: ground, short: true },
        { name: "slipAfterDive", label: labelOf("slipAfterDive"), value: slipAfterDive },
      ],
      presets: Object.keys(WEATHER_PRESETS).map((name) => ({ name, label: t(`SWV.aerial.weather.${name}`) })),
      directions: COMPASS_POINTS.map((_, index) => ({ value: index * 45, label: headingName(index * 45) })),
      conditions: ["", ...BAND_CONDITIONS].map((value) => ({ value, label: labelOf(value || "clear") })),
      hint: t("SWV.aerial.weatherEditor.hint", {
        feet: lengthIn(this.scene, 10),
        sight: lengthIn(this.scene, CLOUD_SIGHT),
      }),
    };
  }
}

export const openWeatherEditor = (scene: Scene): Promise<void> =>
  openOnce(`weather ${scene.uuid}`, () => new WeatherEditor(scene));
