import { attempt } from "../../../foundry/errors";
import { cornerFor, sizeOf } from "../../../foundry/geometry";
import { t } from "../../../foundry/i18n";
import { announceUnit, notify } from "../../../foundry/notifications";
import { sceneInView } from "../../../foundry/scenes";
import { isMatch } from "../../../foundry/windows";
import { draftOf, legsTo, type DraftPlan } from "../../../rules/aerial/flight/draft";
import { checkAirworthy } from "../../../rules/aerial/flight/fly";
import type { Leg, Plan } from "../../../rules/aerial/sky/sky";
import { flatDistance, type Flat } from "../../../rules/aerial/sky/space";
import { LIMITS } from "../../../rules/limits";
import { Refusal, required } from "../../../rules/refusal";
import { confirm } from "../../../ui/dialogs";
import { onMatchDisplayed } from "../../../ui/displayedMatches";
import { clear } from "../../../ui/layer";
import type { Overlay, OverlayLayers } from "../../../ui/overlay";
import { capturePointer } from "../../../ui/pointer";
import { onRefreshViews } from "../../../ui/refresh";
import { PlannerPanel } from "../apps/plannerPanel";
import { displayedFlier, skyOf } from "../client/displayedSky";
import { submitFlight } from "../client/flightPlans";
import { altitudeStep, cellOf, pointFor, sceneOf, toFeet } from "../world/coordinates";
import { carrierToken } from "../world/fliers";
import { SkyBrush } from "./brush";
import { paintSketch } from "./plannerPaint";
import { beforeFault, breaksRule, sketchOf, type Sketch } from "./sketch";
import { uncover } from "./uncover";

const ARROWS = { ArrowLeft: -1, ArrowUp: 0, ArrowRight: 1 };
const NO_FLIGHT: DraftPlan = { legs: [], rise: 0, bombingRun: false };

let layers: OverlayLayers | undefined;
let current: Planner | undefined;

/** Takes over the pointer while one flier's path is clicked out. */
export class Planner {
  readonly brush: SkyBrush;
  sketch: Sketch;
  readonly #panel: PlannerPanel;
  /** The paths that Undo goes back to. */
  readonly #history: DraftPlan["legs"][] = [];
  /** The latest draft that broke no rule. */
  #sound = NO_FLIGHT;
  /** The plan that had been handed in when the planner opened, if this user may see it. */
  readonly #startedFrom: Plan | null;
  readonly close: () => void;
  #sending = false;

  constructor(readonly token: TokenDocument) {
    const { air, flier } = displayedFlier(token);
    checkAirworthy(air, flier);
    const { phase, movement, plans } = air.sky;
    if (phase === "act" && movement !== "inTurn" && !game.user.isGM) throw new Refusal("alreadyFlown");
    this.brush = new SkyBrush(sceneOf(token));
    announceUnit(this.brush.scale);
    this.#startedFrom = plans[flier.id]?.plan ?? null;
    this.sketch = sketchOf(air, flier, this.#startedFrom ? draftOf(this.#startedFrom) : NO_FLIGHT);
    this.close = capturePointer({
      move: (point) => this.#paint(this.#extended(point)),
      click: (point) => this.#click(point),
      wheel: (event) => event.shiftKey && this.climb(-Math.sign(event.deltaY || event.deltaX)),
      key: (event) => this.#key(event),
      end: () => this.#end(),
    });
    this.#panel = new PlannerPanel(this);
    void this.#panel.open().then(() => uncover(token));
    this.#paint();
  }

  /** Also reads the flier again, so a wound or a move since the planner opened counts. */
  change(changes: Partial<DraftPlan> = {}): void {
    const { air, flier } = displayedFlier(this.token);
    const draft = { ...this.sketch.draft, ...changes };
    if (draft.legs.length > LIMITS.pathLegs) throw new Refusal("tooManyLegs", { limit: LIMITS.pathLegs });
    if (!breaksRule(this.sketch)) this.#sound = this.sketch.draft;
    if (changes.legs && beforeFault(this.sketch) === this.sketch) this.#history.push(this.sketch.draft.legs);
    const { lowest } = sketchOf(air, flier, draft);
    this.sketch = sketchOf(air, flier, { ...draft, rise: Math.max(draft.rise, lowest) });
    this.#panel.refresh();
    this.#paint();
  }

  /** Raises or lowers the end of the path by so many notches, each of the height that the setting gives. */
  climb(notches: number): true {
    const { draft, lowest } = this.sketch;
    this.change({ rise: Math.max(lowest, draft.rise + notches * altitudeStep(this.brush.scene)) });
    return true;
  }

  get canUndo(): boolean {
    return this.#history.length > 0 || this.sketch.draft.legs.length > 0;
  }

  undo(): void {
    const legs = this.#history.pop() ?? this.sketch.draft.legs.slice(0, -1);
    const { length } = this.#history;
    this.change({ legs });
    this.#history.length = length;
  }

  /** Takes back whatever made the draft illegal, be it a leg, the altitude or a bombing run. */
  backToLegal(): void {
    const { air, flier } = this.sketch;
    const draft = this.#sound === NO_FLIGHT ? beforeFault(this.sketch).draft : this.#sound;
    this.change(breaksRule(sketchOf(air, flier, draft)) ? NO_FLIGHT : draft);
  }

  /** A warning, if finishing would replace someone else's plan that this draft did not start from. */
  get replaces(): string | null {
    const { air, flier } = this.sketch;
    const declared = air.sky.plans[flier.id];
    if (!declared || declared.by === game.user.id) return null;
    if (declared.plan && JSON.stringify(declared.plan) === JSON.stringify(this.#startedFrom)) return null;
    return t("SWV.aerial.plan.replaces", { user: game.users.get(declared.by)?.name ?? "?", name: flier.name });
  }

  async submit(): Promise<void> {
    if (this.#sending) return;
    this.change();
    const { replaces } = this;
    if (replaces && !(await confirm(t("SWV.aerial.plan.replace"), replaces))) return;
    if (current !== this || this.#sending) return;
    const { air, flier, plan } = this.sketch;
    this.#sending = true;
    await submitFlight(this.brush.scene, air, flier, plan).finally(() => (this.#sending = false));
    this.close();
  }

  /** Keeps up with the sky and the tokens, and closes once the draft's round is over or its flier is gone. */
  follow(): void {
    const { scene } = this.brush;
    const [was, now] = [this.sketch.air.sky, skyOf(scene)];
    if (!scene.tokens.get(this.token.id ?? "")?.actor) return this.close();
    if (was.phase === "free" || (was.phase === now.phase && was.round === now.round)) return this.change();
    if (!this.#sending) notify("warn", t("SWV.aerial.plan.tooLate", { name: this.token.name }));
    this.close();
  }

  /** In feet. A click within about this distance of a point counts as a click on it. */
  get #halfCell(): number {
    return cellOf(this.brush.scene) / 2;
  }

  /** The draft with a click at a point added, in place of any legs that break a rule; null at the path's own end. */
  #extended(point: Flat): Sketch | null {
    const { air, flier, draft, envelope, spent, tip } = beforeFault(this.sketch);
    const corner = this.token.getSnappedPosition(cornerFor(point, sizeOf(this.token)));
    const spot = pointFor(this.token, { ...corner, elevation: 0 });
    const isLegal = draft === this.sketch.draft;
    const ends = [tip.position, ...(isLegal ? this.sketch.path.slice(-1) : [])];
    const clicked = [spot, toFeet(this.brush.scene, point)];
    if (ends.some((end) => clicked.some((each) => flatDistance(end, each) < this.#halfCell * 1.5))) return null;
    return sketchOf(air, flier, {
      ...draft,
      legs: [...draft.legs, ...legsTo(envelope, spent, tip, spot, this.#halfCell * 0.8)],
    });
  }

  /** A click extends the path. A second click on the end of a legal path submits it. */
  async #click(point: Flat): Promise<void> {
    // Foundry does not get this click, so the focus would stay in the chat box and take the planner's keys.
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    const extended = this.#extended(point);
    if (extended) this.change({ legs: extended.draft.legs });
    else if (this.sketch.plan.legs.length > 0) await this.#submitIfSafe();
  }

  /** An illegal or fatal plan takes a deliberate press of its button. */
  async #submitIfSafe(): Promise<void> {
    if (this.sketch.problems.length === 0 && this.sketch.ending !== "crash") await this.submit();
  }

  /** One cell on from the end of the path, straight or after a full turn. */
  #steer(side: number): void {
    const { draft, envelope } = beforeFault(this.sketch);
    const leg: Leg = { turn: side * envelope.maxTurn, forward: cellOf(this.brush.scene), climb: 0 };
    this.change({ legs: [...draft.legs, leg] });
  }

  #key({ key, target }: KeyboardEvent): boolean {
    const onButton = isMatch(target, ".swv-planner button");
    if (key === "Enter" && !onButton) void attempt(() => this.#submitIfSafe());
    // Foundry would delete the selected token.
    else if (key === "Backspace" || key === "Delete") this.undo();
    else if (key === "ArrowUp" || key === "ArrowLeft" || key === "ArrowRight")
      void attempt(() => this.#steer(ARROWS[key]));
    else if (key === "ArrowDown") this.undo();
    else return false;
    return true;
  }

  #paint(hover: Sketch | null = null): void {
    if (layers) paintSketch(layers, this.brush, this.sketch, hover);
  }

  #end(): void {
    if (current === this) current = undefined;
    if (layers && !layers.marks.destroyed) [layers.ground, layers.marks].forEach(clear);
    void this.#panel.close();
  }
}

export const activePlanner = (): Planner | undefined => current;

/** Opens the planner for a token, or for its mount. */
export function planFlight(token: TokenDocument): Planner {
  const flier = carrierToken(skyOf(sceneOf(token)), token);
  if (current?.token === flier) return current;
  required(flier.parent === sceneInView() ? flier : null, "sceneNotViewed");
  void canvas.tokens?.hud?.close();
  return (current = new Planner(flier));
}

export function plannerOverlay(sceneLayers: OverlayLayers): Overlay {
  layers = sceneLayers;
  return { show: () => undefined };
}

export function registerPlanner(): void {
  const follow = (): void => current?.follow();
  onMatchDisplayed(follow);
  onRefreshViews(follow);
}
