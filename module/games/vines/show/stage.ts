// Where everyone is as a step's events are gone through, and the cues that several kinds of beat share. It is pure.
import { between, type Point } from "../../../foundry/geometry";
import type { Substitutions } from "../../../foundry/i18n";
import { at } from "../../../rules/lists";
import type { Team } from "../../../rules/team";
import { goalOf, isImperial } from "../../../rules/vines/arena";
import type { Slot } from "../../../rules/vines/choices";
import type { VinesEvent } from "../../../rules/vines/events";
import type { Cue, CueOf, Move, Place, StepToShow } from "../../../show/beats";
import { angleTo, distance, offset } from "../../../show/poses";
import type { SoundName } from "../../../show/soundNames";
import { CORDON, tint } from "../canvas/tag";
import type { VinesReport, VinesState } from "../referee/state";
import { coloursOf } from "../setup/colours";

export type VinesStep = StepToShow<VinesState, VinesReport>;
export type EventOf<Type extends VinesEvent["type"]> = VinesEvent & { type: Type };

export interface View {
  toPixels(yards: Point): Point;
  /** The width of a token, in the scene's pixels. */
  unit: number;
  /** The show leaves out a beat that names an unseen token. This is for beats that must go on without one. */
  canSee(uuid: string): boolean;
}

export const GOLD = 0xffd84a;
const VINE = { crystal: 0xa9f0ff, green: 0x8fd14f };
/** How far a swing bows out from the straight way, as a share of its length. */
const SWING = 0.2;

export const sound = (name: SoundName, delay = 0): Cue => ({ cue: "sound", name, delay });
export const move = (who: string, to: Omit<Move, "cue" | "who">): Move => ({ cue: "move", who, ...to });
export const ball = (place: Place | null, delay = 0): Cue => ({ cue: "ball", at: place, delay });

export class Stage {
  readonly unit: number;
  readonly vineColour: number;
  /** By slot, in the scene's pixels. */
  readonly #spots: Point[];

  constructor(
    readonly step: VinesStep,
    readonly view: View,
  ) {
    this.unit = view.unit;
    this.vineColour = isImperial(step.after.match.arena) ? VINE.crystal : VINE.green;
    this.#spots = step.before.match.players.map((player) => view.toPixels(player.at));
  }

  id(slot: Slot): string {
    return at(this.step.report.players, slot).id;
  }

  teamOf(slot: Slot): Team {
    return at(this.step.report.players, slot).team;
  }

  isSeen(slot: Slot): boolean {
    return this.view.canSee(this.id(slot));
  }

  spot(slot: Slot): Point {
    return at(this.#spots, slot);
  }

  /** The ids of those who are within a token's width of a point. */
  playersAt(point: Point): string[] {
    return this.#spots.flatMap((spot, slot) => (distance(spot, point) < this.unit ? this.id(slot) : []));
  }

  put(slot: Slot, point: Point): void {
    this.#spots[slot] = point;
  }

  /** The goal that a team defends. */
  goal(team: Team): Point {
    return this.view.toPixels(goalOf(this.step.after.match.arena, team));
  }

  colour(team: Team): number {
    return tint(coloursOf(this.step.report.teams)[team]);
  }

  text(key: string, words?: Substitutions): string {
    return this.step.t(`SWV.vines.beat.${key}`, words);
  }

  say(place: Place, key: string, more: Partial<CueOf<"float">> = {}): Cue {
    return { cue: "float", at: place, text: this.text(key), tone: "plain", row: 0.3, ...more };
  }

  ring(place: Place, tokens: number, colour: number, timing: { delay?: number; ms?: number } = {}): Cue {
    return { cue: "ring", at: place, radius: this.unit * tokens, width: this.unit * 0.2, colour, ms: 420, ...timing };
  }

  /** What is shaken loose from the vines: leaves in a forest, and glints from crystal. */
  rustle(place: Place, delay = 0): Cue {
    const look =
      this.vineColour === VINE.green ? { kind: "leaves" as const } : { kind: "embers" as const, colour: VINE.crystal };
    return { cue: "particles", ...look, at: place, size: this.unit * 1.4, count: 8, delay };
  }

  vine(from: Point, who: string, ms: number, delay = 0): Cue {
    return { cue: "line", from, to: who, width: this.unit * 0.11, colour: this.vineColour, bend: 0.04, ms, delay };
  }

  /** The cordon in the air. A long throw goes higher. */
  flight(from: Point, to: Point, ms: number, arc = 0.12): Cue[] {
    const lob = this.unit * 0.4 + distance(from, to) * arc;
    const path = [from, to];
    return [ball(null), { cue: "projectile", kind: "ball", path, size: this.unit * 0.62, lob, colour: CORDON, ms }];
  }

  /** Takes a player to a point like a pendulum, on a vine that hangs from higher up the screen. */
  swing(slot: Slot, to: Point, ms: number): Cue[] {
    const [who, from] = [this.id(slot), this.spot(slot)];
    const length = distance(from, to);
    this.put(slot, to);
    if (length < this.unit * 0.5 || length > this.unit * 9) return [move(who, { path: [to], ms })];
    const down = angleTo(from, to) + (to.x >= from.x ? 1 : -1) * (Math.PI / 2);
    const path = [1, 2, 3, 4, 5, 6].map((part) =>
      offset(between(from, to, part / 6), down, length * SWING * Math.sin((Math.PI * part) / 6)),
    );
    const anchor = offset(between(from, to, 0.5), down, -Math.max(length * 0.6, this.unit * 3));
    return [move(who, { path: [...path.slice(0, -1), to], hop: 0.7, ms }), this.vine(anchor, who, ms * 1.15)];
  }

  /** Swings all those in sight who are not yet at their points. */
  regroup(points: [Slot, Point][], ms: number): Cue[] {
    return points.flatMap(([slot, to]) => {
      const cues = distance(this.spot(slot), to) > 1 ? this.swing(slot, to, ms) : [];
      return this.isSeen(slot) ? cues : [];
    });
  }
}
