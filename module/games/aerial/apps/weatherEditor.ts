import { t } from "../../../foundry/i18n";
import { scaleOf } from "../../../foundry/units";
import { readPayload } from "../../../referee/command";
import { SkySettingsSchema } from "../../../rules/aerial/sky/sky";
import { compass } from "../../../rules/aerial/sky/space";
import { WEATHER_LIMITS, WEATHER_PRESETS, type Band } from "../../../rules/aerial/sky/weather";
import { Refusal } from "../../../rules/refusal";
import type { Block, Button, Inputs } from "../../../ui/draw";
import { LiveWindow } from "../../../ui/window";
import { COMPASS_POINTS, headingName } from "../chat/flightText";
import { skyOf } from "../client/displayedSky";
import { sendSky } from "../send";
import { lengthIn } from "../world/coordinates";

const COLUMNS = ["floor", "direction", "speed", "gust"] as const;
type Row = Record<(typeof COLUMNS)[number], string>;

/** One or two decimals, so that "1,500" is never taken for one and a half. */
const FIGURE = /^([+-]?\d{1,7}(?:[.,]\d{1,2})?)\s*(.*)$/;

/** The GM's settings for one scene's sky: how fliers move, the ground and the wind. Lengths are in the scene's unit. */
export class WeatherEditor extends LiveWindow {
  /** As typed, so that nothing is lost when a row is added or a figure is refused. */
  #rows: Row[];
  /** Changes with the rows, so that their inputs are made anew. */
  #edition = foundry.utils.randomID();

  constructor(private readonly scene: Scene) {
    super({ classes: ["swv-aerial"], window: { title: "SWV.aerial.weatherEditor.title" }, position: { width: 460 } });
    this.#rows = skyOf(scene).weather.map((band) => this.#rowOf(band));
  }

  #units(feet: number): string {
    return String(Math.round((feet / scaleOf(this.scene).feetPerUnit) * 100) / 100);
  }

  #rowOf({ floor, direction, speed, gust }: Band): Row {
    return {
      floor: this.#units(floor),
      direction: String((Math.round(direction / 45) * 45) % 360),
      speed: this.#units(speed),
      gust: String(gust),
    };
  }

  #typed(inputs: Inputs): Row[] {
    return this.#rows.map((row, index) => ({
      ...row,
      ...Object.fromEntries(COLUMNS.map((name) => [name, inputs[`${name}${index}`]])),
    }));
  }

  #show(rows: Row[]): void {
    [this.#rows, this.#edition] = [rows, foundry.utils.randomID()];
    this.refresh();
  }

  #add(inputs: Inputs): void {
    const rows = this.#typed(inputs);
    if (rows.length >= WEATHER_LIMITS.bands) throw new Refusal("tooManyBands", { limit: WEATHER_LIMITS.bands });
    this.#show([
      ...rows,
      { direction: "90", speed: "0", gust: "0", ...rows.at(-1), floor: rows.length > 0 ? "" : "0" },
    ]);
  }

  async #save(inputs: Inputs): Promise<void> {
    const { feetPerUnit, label: unit } = scaleOf(this.scene);
    const read = (name: string, typed = "", suffix: string, least: number, most: number): number => {
      const [, figure = "", rest] = FIGURE.exec(typed.trim().replace("−", "-")) ?? [];
      const value = Number(figure.replace(",", "."));
      if ((rest === "" || rest === suffix) && value >= least && value <= most) return value;
      throw new Refusal("badFigure", { label: t(name), typed, least: Math.ceil(least), most: Math.floor(most) });
    };
    const feet = (name: string, typed: string | undefined, least: number, most: number): number =>
      read(name, typed, unit, least / feetPerUnit, most / feetPerUnit) * feetPerUnit;
    const weather = this.#typed(inputs).map((row) => ({
      floor: feet("SWV.aerial.weatherEditor.floor", row.floor, 0, WEATHER_LIMITS.floor),
      direction: compass(Number(row.direction)),
      speed: feet("SWV.aerial.weatherEditor.speed", row.speed, 0, WEATHER_LIMITS.speed),
      gust: read("SWV.aerial.weatherEditor.gust", row.gust.trim() || "0", "%", 0, 100),
    }));
    const ground = feet(
      "SWV.aerial.weatherEditor.ground",
      inputs.ground?.trim() || "0",
      -WEATHER_LIMITS.floor,
      WEATHER_LIMITS.floor,
    );
    await sendSky(this.scene, "climate", {
      ground,
      weather,
      movement: readPayload(SkySettingsSchema.entries.movement, inputs.movement),
    });
    await this.close();
  }

  protected view(): Block {
    const sky = skyOf(this.scene);
    const movements = SkySettingsSchema.entries.movement.options.map((value) => ({
      value,
      label: t(`SWV.aerial.movement.${value}`),
    }));
    const remove = (index: number): Button => ({
      label: t("SWV.aerial.weatherEditor.remove"),
      icon: "trash",
      run: (inputs) => this.#show(this.#typed(inputs).toSpliced(index, 1)),
    });
    const data = {
      unit: scaleOf(this.scene).label,
      edition: this.#edition,
      fields: [
        { name: "movement", label: t("SWV.aerial.weatherEditor.movement"), value: sky.movement, options: movements },
        { name: "ground", label: t("SWV.aerial.weatherEditor.ground"), value: this.#units(sky.ground), short: true },
      ],
      presets: Object.entries(WEATHER_PRESETS).map(([name, bands]): Button => ({
        label: t(`SWV.aerial.weather.${name}`),
        run: () => this.#show(bands.map((band) => this.#rowOf(band))),
      })),
      directions: COMPASS_POINTS.map((_, index) => ({ value: index * 45, label: headingName(index * 45) })),
      rows: this.#rows.map((row, index) => ({ ...row, remove: remove(index) })),
      hint: t("SWV.aerial.weatherEditor.hint", { feet: lengthIn(this.scene, 10) }),
      actions: [
        { label: t("SWV.aerial.weatherEditor.add"), icon: "plus", run: (inputs) => this.#add(inputs) },
        {
          label: t("SWV.aerial.weatherEditor.save"),
          icon: "check",
          primary: true,
          run: (inputs) => this.#save(inputs),
        },
      ] satisfies Button[],
    };
    return { template: "aerial/climate", data };
  }
}
