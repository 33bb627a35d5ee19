import { t } from "../../../foundry/i18n";
import { canSee } from "../../../foundry/tokens";
import { heightsOf, shadowOf, type SpellArea } from "../../../rules/aerial/combat/areas";
import { dangerUnder } from "../../../rules/aerial/combat/bombs";
import { shadowsOf } from "../../../rules/aerial/combat/catapult";
import { actionsIn, type CombatEvent, type EventOf } from "../../../rules/aerial/combat/events";
import { outlineOf, type Shadow } from "../../../rules/aerial/combat/shadow";
import { ahead, bearing, flatDistance, interpolate, EPSILON, type Point3 } from "../../../rules/aerial/sky/space";
import { at } from "../../../rules/lists";
import { heldMatch } from "../../../ui/displayedMatches";
import { clear } from "../../../ui/layer";
import type { Overlay, OverlayLayers } from "../../../ui/overlay";
import { CHALK } from "../../../ui/paint";
import { skyMatchOf, skyOf } from "../client/displayedSky";
import { tokensIn } from "../referee/combatReport";
import type { SkyReport } from "../referee/report";
import { isResized, lengthIn } from "../world/coordinates";
import { ALARM, GOLD, SkyBrush } from "./brush";

const FLAME = 0xff8a3d;
/** An arc's height is drawn to one side of its track, at this scale. */
const LIFT = 0.5;
const POSTS_EVERY = 4;
const TAG = 48;
/** How long a finished attack stays on the map, if nothing else happens. */
const LINGER_MS = 30_000;

let preview: CombatEvent[] = [];
let active: CombatOverlay | undefined;

/** Draws an area or an arc that this user is still aiming, in place of the latest attack. */
export function showPreview(events: CombatEvent[]): void {
  preview = events;
  active?.show();
}

/** The latest attack on the map: its line, arc, area or scatter. */
export class CombatOverlay implements Overlay {
  readonly #brush: SkyBrush;
  readonly #graphics: PIXI.Graphics;
  readonly #tags: PIXI.Container;
  #events: CombatEvent[] = [];
  #drawn = "";
  /** The report that is no longer drawn: it has timed out, or was already over when the scene was drawn. */
  #faded: string;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly layers: OverlayLayers) {
    this.#brush = new SkyBrush(layers.scene);
    this.#graphics = layers.marks.addChild(new PIXI.Graphics());
    this.#tags = layers.marks.addChild(new PIXI.Container());
    this.#faded = JSON.stringify(skyMatchOf(layers.scene)?.report ?? null);
  }

  static on(layers: OverlayLayers): CombatOverlay {
    return (active = new CombatOverlay(layers));
  }

  show(): void {
    const match = skyMatchOf(this.layers.scene);
    const report = JSON.stringify(match?.report ?? null);
    const isFresh = Boolean(match?.question) || report !== this.#faded;
    clearTimeout(this.#timer);
    if (isFresh && !match?.question) {
      this.#timer = setTimeout(() => {
        this.#faded = report;
        this.show();
      }, LINGER_MS);
    }
    const isInPlace = !isResized(this.layers.scene, match?.state.map);
    const isPlaying = match && heldMatch(match);
    const latest = (isFresh && isInPlace && !isPlaying && (match?.report as SkyReport | null)?.combat?.events) || [];
    this.#events = preview.length > 0 ? preview : latest;
    this.#draw();
  }

  refreshToken({ document }: foundry.canvas.placeables.Token): void {
    if (this.#events.some((event) => tokensIn(event).includes(document.uuid))) this.#draw();
  }

  destroy(): void {
    clearTimeout(this.#timer);
    active = undefined;
  }

  #draw(): void {
    const seen = (event: CombatEvent | undefined): boolean => Boolean(event && tokensIn(event).every(canSee));
    const actions = actionsIn(this.#events)
      .filter((events) => seen(events.find(({ type }) => type !== "ruling")))
      .map((events) => events.filter(seen));
    const drawn = JSON.stringify(actions);
    if (drawn === this.#drawn) return;
    this.#drawn = drawn;
    this.#graphics.clear();
    clear(this.#tags);
    for (const events of actions) this.#drawAction(events);
  }

  #drawAction(events: CombatEvent[]): void {
    for (const event of events) {
      if (event.type === "engaged" && events[0]?.type !== "shot") this.#strike(event);
      if (event.type === "shot") this.#arc(event);
      if (event.type === "spell" && event.area) this.#area(event.area);
      if (event.type === "bombDropped") this.#cross(event.from, GOLD);
      // A bomb falls this way only when someone is below, so its circle could give away a hidden token.
      if (event.type === "bombFalls" && canSee(event.first)) this.#shade(dangerUnder(event.at), ALARM, 0.12);
      if (event.type === "scatter") this.#scatter(event);
    }
  }

  #tag(text: string, point: Point3, colour: number): void {
    this.#tags.addChild(this.#brush.tag(text, this.#brush.at(point), TAG, colour));
  }

  #shade(shadow: Shadow, colour: number, alpha: number, border = 9): void {
    const outline = outlineOf(shadow);
    this.#graphics.beginFill(colour, alpha);
    this.#graphics.drawPolygon(outline.map((point) => this.#brush.at(point))).endFill();
    this.#brush.line(this.#graphics, [...outline, at(outline, 0)], border, colour);
  }

  #cross(centre: Point3, colour: number): void {
    const arm = (45 * this.#brush.unit) / this.#brush.scale.pixelsPerFoot;
    for (const slant of [45, 135])
      this.#brush.line(this.#graphics, [ahead(centre, slant, arm), ahead(centre, slant, -arm)], 14, colour);
  }

  #strike({ from, to }: EventOf<"engaged">): void {
    if (flatDistance(from, to) < EPSILON) return;
    const tip = interpolate(from, to, 0.62);
    this.#brush.line(this.#graphics, [interpolate(from, to, 0.25), tip], 14, ALARM);
    this.#brush.chevron(this.#graphics, this.#brush.at(tip), 0, bearing(from, to), ALARM);
  }

  #arc({ arc, radius, peak }: EventOf<"shot">): void {
    const [start, end] = [at(arc, 0), at(arc, arc.length - 1)];
    const heading = bearing(start, end);
    // Whichever side of the track is further up the screen.
    const side = flatDistance(start, end) < EPSILON ? 0 : heading <= 180 ? heading - 90 : heading + 90;
    const lifted = arc.map((point) => ahead(point, side, (point.z - start.z) * LIFT));
    const { lane, landing } = shadowsOf({ arc, radius });
    this.#shade(lane, ALARM, 0.14, 4);
    const graphics = this.#graphics.beginFill(GOLD, 0.14);
    graphics.drawPolygon([...lifted, end].map((point) => this.#brush.at(point))).endFill();
    arc.forEach((point, corner) => {
      if (corner % POSTS_EVERY === 0) this.#brush.line(graphics, [point, at(lifted, corner)], 4, CHALK, 0.5);
    });
    this.#brush.line(graphics, [start, end], 7, CHALK, 0.8);
    this.#brush.line(graphics, lifted, 16, GOLD);
    if (landing) this.#shade(landing, ALARM, 0.3);
    const top = lifted.reduce((highest, point) => (point.z > highest.z ? point : highest));
    this.#tag(t("SWV.combat.label.peak", { height: lengthIn(this.layers.scene, Math.round(peak)) }), top, GOLD);
  }

  /** The area's shadow on the map, with the heights that it spans. */
  #area(area: SpellArea): void {
    const { scene } = this.layers;
    const [low, high] = heightsOf(area);
    const heights = [Math.min(high, Math.max(low, skyOf(scene).ground)), high];
    this.#shade(shadowOf(area), FLAME, 0.28);
    const place = area.shape === "sphere" ? ahead(area.to, 0, area.width / 2) : area.to;
    this.#tag(heights.map((feet) => lengthIn(scene, Math.round(feet))).join(" – "), place, FLAME);
  }

  #scatter({ from, to, strikes, distance: feet }: EventOf<"scatter">): void {
    const colour = strikes ? ALARM : CHALK;
    this.#brush.line(this.#graphics, [from, to], 10, colour);
    this.#cross(to, colour);
    const clearance = (150 * this.#brush.unit) / this.#brush.scale.pixelsPerFoot;
    this.#tag(lengthIn(this.layers.scene, feet.total), ahead(to, bearing(from, to), clearance), colour);
  }
}
