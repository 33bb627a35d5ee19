import { t } from "../../../foundry/i18n";
import { formatLength } from "../../../foundry/units";
import { MELEE_REACH } from "../../../rules/aerial/combat/reach";
import { ahead, distance3d, EPSILON } from "../../../rules/aerial/sky/space";
import { clear } from "../../../ui/layer";
import type { OverlayLayers } from "../../../ui/overlay";
import { CHALK, label } from "../../../ui/paint";
import { riseText } from "../chat/flightText";
import { flipHeading, elevationOf, poseOf } from "../world/coordinates";
import { ALARM, GOLD, type SkyBrush } from "./brush";

type Token = foundry.canvas.placeables.Token;

/** The rows of table 2-2 that lie round a flier, each by the middle of its quarter. */
const ARCS = [
  { direction: "front", turn: 0, colour: GOLD },
  { direction: "side", turn: 90, colour: CHALK },
  { direction: "rear", turn: 180, colour: ALARM },
  { direction: "side", turn: 270, colour: CHALK },
] as const;

/** The selected flier's arcs out to the reach of melee, and how far above or below it its targets are. */
export class Focus {
  readonly #arcs = new PIXI.Container();
  readonly #tags = new PIXI.Container();
  #painted = "";
  #tagged = "";

  constructor(
    { ground, marks }: OverlayLayers,
    private readonly brush: SkyBrush,
  ) {
    ground.addChild(this.#arcs);
    marks.addChild(this.#tags).zIndex = Number.MAX_SAFE_INTEGER;
  }

  showArcs(token: Token | undefined): void {
    this.#arcs.visible = token !== undefined;
    if (!token) return;
    this.#arcs.position.set(token.center.x, token.center.y);
    const heading = Math.round(flipHeading(token.document.rotation));
    const key = `${token.w} ${heading} ${this.brush.magnification}`;
    if (key === this.#painted) return;
    this.#painted = key;

    clear(this.#arcs);
    const { unit, scale } = this.brush;
    const reach = Math.max(token.w, token.h) / 2 + MELEE_REACH * scale.pixelsPerFoot;
    const graphics = this.#arcs.addChild(new PIXI.Graphics());
    const origin = { x: 0, y: 0, z: 0 };
    for (const { direction, turn, colour } of ARCS) {
      const rim = Array.from({ length: 13 }, (_, step) => ahead(origin, heading + turn - 45 + step * 7.5, reach));
      graphics
        .lineStyle(3 * unit, colour, 0.7)
        .beginFill(colour, direction === "side" ? 0.08 : 0.2)
        .drawPolygon([origin, ...rim])
        .endFill();
      const { x, y } = ahead(origin, heading + turn, reach - 55 * unit);
      this.#arcs
        .addChild(label(t(`SWV.aerial.arc.${direction}`), 30 * unit * this.brush.magnification))
        .position.set(x, y);
    }
  }

  /** The difference in height, and the range as the rules measure it, which Foundry's ruler does not give on diagonals. */
  #bearingText(from: TokenDocument, to: TokenDocument): string {
    const { scale } = this.brush;
    const range = Math.ceil(distance3d(poseOf(from).position, poseOf(to).position) - EPSILON);
    const rise = riseText(elevationOf(to) - elevationOf(from), scale);
    return t("SWV.combat.label.riseAndRange", { rise, range: formatLength(range, scale) });
  }

  showHeights(from: Token | undefined, others: Token[]): void {
    const { unit, magnification } = this.brush;
    const tags = from
      ? others.map(({ document, center, h }) => ({
          text: this.#bearingText(from.document, document),
          at: { x: center.x, y: center.y - h / 2 - 85 * unit * magnification },
        }))
      : [];
    const key = tags.map(({ text }) => text).join();
    if (key !== this.#tagged) {
      this.#tagged = key;
      clear(this.#tags);
      for (const { text, at } of tags) this.#tags.addChild(this.brush.tag(text, at, 44));
    }
    tags.forEach(({ at }, index) => this.#tags.children[index]?.setTransform(at.x, at.y, magnification, magnification));
  }
}
