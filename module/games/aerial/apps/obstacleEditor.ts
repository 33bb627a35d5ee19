import { isCanvasOff } from "../../../foundry/canvas";
import { attempt } from "../../../foundry/errors";
import { t } from "../../../foundry/i18n";
import { scaleOf } from "../../../foundry/units";
import { WEATHER_LIMITS } from "../../../rules/aerial/sky/weather";
import { LIMITS } from "../../../rules/limits";
import { Refusal } from "../../../rules/refusal";
import { readInputs, type Inputs } from "../../../ui/draw";
import { PlainForm, templatePart } from "../../../ui/form";
import { onRefreshViews } from "../../../ui/refresh";
import { openOnce } from "../../../ui/singleWindow";
import { ObstacleTool } from "../canvas/obstacleTool";
import { skyOf } from "../client/displayedSky";
import { drawObstacle, markObstacle, removeObstacle } from "../client/obstacleEdits";
import { altitudeStep } from "../world/coordinates";
import { isMarked, topOf } from "../world/obstacles";
import { readLength, typedLength } from "./figures";

const WIDTH = 320;

const SHAPES = ["rectangle", "circle"] as const;

/** The height that the form suggests, in coins of 10 feet, so that it is a round figure in metres too. */
const USUAL_COINS = 4;

const text = (name: string, values?: Record<string, string>): string => t(`SWV.aerial.obstacles.${name}`, values);

/** A32. While it is open, the GM draws obstacles on the map, and marks or changes those that are Regions already. */
class ObstacleEditor extends PlainForm {
  static override DEFAULT_OPTIONS = {
    classes: ["swv-aerial"],
    window: { title: "SWV.aerial.obstacles.title" },
    position: { width: WIDTH },
    actions: { mark: ObstacleEditor.#onMark, remove: ObstacleEditor.#onRemove, done: ObstacleEditor.#onDone },
  };
  static override PARTS = { form: templatePart("aerial/obstacles", { scrollable: [".swv-scroll"] }) };

  #tool: ObstacleTool | undefined;
  #stopFollowing: (() => void) | undefined;
  /** The rows as they were last rendered, so that the form is left alone until a Region changes. */
  #rendered = "";

  constructor(private readonly scene: Scene) {
    // It opens over the sidebar, and leaves the map to be drawn on.
    super({ position: { top: 56, left: Math.max(0, innerWidth - WIDTH - 8) } });
  }

  get #inputs(): Inputs {
    return this.rendered ? readInputs(this.element) : {};
  }

  #heightOf(name: string, typed = ""): number {
    if (/^\s*0*\s*$/.test(typed)) throw new Refusal("obstacleHasNoHeight", { name });
    return readLength(this.scene, text("height"), typed, [1, WEATHER_LIMITS.floor]);
  }

  /** Obstacles first, and then the scene's other Regions. */
  #rows(): { id: string; name: string; marked: boolean; height: string }[] {
    const { scene } = this;
    const rows = scene.regions.contents.map((region) => {
      const top = topOf(region);
      const height = top === null ? "" : typedLength(scene, top * scaleOf(scene).feetPerUnit - skyOf(scene).ground);
      return { id: region.id ?? "", name: region.name, marked: isMarked(region), height };
    });
    return rows.sort((one, other) => Number(other.marked) - Number(one.marked));
  }

  /** A Region that has no height of its own takes the one that is typed for new obstacles. */
  async #mark(id = ""): Promise<void> {
    const region = this.scene.regions.get(id);
    if (!region) return;
    const own = this.#inputs[`height-${id}`];
    const typed = own?.trim() || isMarked(region) ? own : this.#inputs.height;
    await markObstacle(this.scene, region, this.#heightOf(region.name, typed));
  }

  static async #onMark(this: ObstacleEditor, { detail }: MouseEvent, { dataset }: HTMLElement): Promise<void> {
    // A double click counts once, or it would also press whatever has moved under the pointer.
    if (detail !== 2) await attempt(() => this.#mark(dataset.id));
  }

  static async #onRemove(this: ObstacleEditor, { detail }: MouseEvent, { dataset }: HTMLElement): Promise<void> {
    const region = this.scene.regions.get(dataset.id ?? "");
    if (region && detail !== 2) await attempt(() => removeObstacle(this.scene, region));
  }

  static #onDone(this: ObstacleEditor): Promise<unknown> {
    return this.close();
  }

  /** Enter only confirms what has been typed, since the obstacle is still to be drawn. */
  protected onSubmit(): false {
    return false;
  }

  protected override _onChangeForm(config: object, event: Event): void {
    super._onChangeForm(config, event);
    const { name, dataset } = event.target as HTMLInputElement;
    if (dataset.obstacle) void attempt(() => this.#mark(dataset.obstacle));
    else if (name === "shape") void this.render();
  }

  protected override async _onFirstRender(context: object, options: object): Promise<void> {
    await super._onFirstRender(context, options);
    this.#stopFollowing = onRefreshViews(() => {
      this.#tool?.paint();
      if (JSON.stringify(this.#rows()) !== this.#rendered) void this.render();
    });
    if (isCanvasOff() || canvas.scene !== this.scene) return;
    this.#tool = new ObstacleTool(this.scene, {
      shape: () => SHAPES.find((shape) => shape === this.#inputs.shape) ?? "rectangle",
      drawn: (footprint) => {
        const name = this.#inputs.name?.trim().slice(0, LIMITS.nameLength) || text("usualName");
        return drawObstacle(this.scene, name, footprint, this.#heightOf(name, this.#inputs.height));
      },
      ended: () => void this.close(),
    });
  }

  protected override _onClose(options: object): void {
    super._onClose(options);
    this.#stopFollowing?.();
    this.#tool?.release();
  }

  protected override async _prepareContext(): Promise<object> {
    const { scene } = this;
    const usualHeight = typedLength(scene, USUAL_COINS * altitudeStep(scene, 10));
    const { name = text("usualName"), height = usualHeight, shape = "rectangle" } = this.#inputs;
    const heightLabel = `${text("height")} (${scaleOf(scene).label})`;
    const rows = this.#rows();
    this.#rendered = JSON.stringify(rows);
    return {
      hint: text(isCanvasOff() ? "hint.noCanvas" : `hint.${shape}`),
      fields: [
        { name: "name", label: text("name"), value: name },
        { name: "height", label: heightLabel, value: height, short: true },
        {
          name: "shape",
          label: text("shape"),
          value: shape,
          options: SHAPES.map((value) => ({ value, label: text(value) })),
        },
      ],
      heightLabel,
      rows: rows.map((row) => ({
        ...row,
        heightLabel: text("heightOf", { name: row.name }),
        buttonLabel: text(row.marked ? "removeNamed" : "markNamed", { name: row.name }),
      })),
    };
  }
}

export const openObstacleEditor = (scene: Scene): Promise<void> =>
  openOnce(`obstacles ${scene.uuid}`, () => new ObstacleEditor(scene));
