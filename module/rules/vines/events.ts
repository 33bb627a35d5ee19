import type { VinesPool } from "../creature";
import type { Rolled } from "../steps/ask";
import { TEAMS, type Pair, type Team } from "../team";
import type { CharmUse } from "./charms";
import type { Response, Slot, VinesBlow } from "./choices";
import type { Offence, Penalty } from "./offences";
import type { Boost, PoolResult } from "./pools";
import type { QuickEvent } from "./quick";
import type { ArenaPoint } from "./space";
import type { Absence, FullMatch } from "./state";

/** A rolled pool of dice. A modifier on `roll` counts as successes. */
export interface PoolRoll extends PoolResult {
  /** Null for damage, and for the referee. */
  pool: VinesPool | null;
  /** Dice lost to wounds, stun and euphoria. */
  penalty: number;
  roll: Rolled;
  /** A boost's dice are rolled apart, so that adding one afterwards leaves the others as they fell. */
  extra: Rolled | null;
  boost: Boost | null;
  /** The Charms that were paid for. */
  charms?: CharmUse[];
  /** The key of the question "boost", where a person's roll can still be given one. */
  boostKey: string | null;
}

/** A roll against a difficulty. */
export interface Test {
  roll: PoolRoll;
  difficulty: number;
  success: boolean;
}

export type VinesEvent =
  | QuickEvent
  | { type: "inspection"; caught: Slot[] }
  /** No rolls where a Charm wins it, and no winner on a tie. */
  | { type: "tipOff"; captains: Pair<Slot>; rolls: Pair<PoolRoll> | null; winner: Team | null }
  | { type: "round"; half: number; round: number; roll: Rolled; order: Slot[] }
  /** `to` is where the leap ended, or where a check stopped it. */
  | { type: "leap"; player: Slot; from: ArenaPoint; to: ArenaPoint; withCordon: boolean }
  /** V29: a Charm lengthens the leap to come, which then reaches `yards` across. */
  | { type: "leapCharm"; player: Slot; use: CharmUse; yards: number }
  /** On a tree (V15), or after a blow (V22). */
  | ({ type: "landing"; player: Slot; cause: "tree" | "blow" } & Test)
  | ({ type: "grab"; player: Slot; keeping: boolean } & Test)
  | { type: "fell"; player: Slot; yards: number }
  | ({ type: "pass"; player: Slot; target: Slot; yards: number } & Test)
  | ({ type: "shot"; player: Slot; yards: number } & Test)
  | { type: "throwAt"; player: Slot; target: Slot; roll: PoolRoll; dodge: PoolRoll; hit: boolean }
  | ({ type: "intercept"; player: Slot; thrower: Slot } & Test)
  | ({ type: "save"; player: Slot; shooter: Slot } & Test)
  | { type: "goal"; team: Team; player: Slot | null; score: Pair<number> }
  /** `player` checks `mover`. The winner is null when a Tackle is tied. */
  | {
      type: "check";
      player: Slot;
      mover: Slot;
      blow: VinesBlow;
      response: Response<"meet">;
      roll: PoolRoll;
      moverRoll: PoolRoll;
      winner: Slot | null;
      margin: number;
    }
  | { type: "damage"; player: Slot; by: Slot | null; lethal: boolean; soak: number; roll: PoolRoll; levels: number }
  /** `rounds` is 0 when the player resists the stun. */
  | ({ type: "stun"; player: Slot; rounds: number } & Test)
  | ({ type: "sap"; player: Slot; euphoria: number } & Test)
  | { type: "loose"; at: ArenaPoint; droppedBy: Slot | null }
  /** With no winner, the cordon falls out of the arena. */
  | { type: "scramble"; tries: { player: Slot; roll: PoolRoll }[]; winner: Slot | null }
  | { type: "possession"; player: Slot; how: Gain }
  /** Answering the question `key` again overrules the call. `sight` is the referee's roll to notice a strap or claw. */
  | {
      type: "foul";
      offence: Offence;
      player: Slot;
      key: string | null;
      sight: Test | null;
      /** Null when it is waved off. */
      penalty: Penalty | null;
    }
  /** `rounds` is null if the player does not return after a set time. */
  | { type: "out"; player: Slot; reason: Absence; rounds: number | null }
  /** V31 */
  | { type: "defence"; player: Slot; choice: Response<"defend"> }
  /** `player` is now the substitute. */
  | { type: "substitution"; player: Slot; off: { id: string; name: string } }
  /** Told only when the GM has put it in place of another move, so that the step keeps a card to be changed on. */
  | { type: "endTurn"; player: Slot }
  | { type: "back"; player: Slot }
  | { type: "halfTime"; score: Pair<number> }
  | { type: "suddenDeath" }
  | ({ type: "end"; score: Pair<number> } & NonNullable<FullMatch["result"]>);

/** How a player came by the cordon. */
export type Gain = "tipOff" | "catch" | "intercept" | "save" | "scramble" | "scoop" | "turnover" | "restart";

/** The rolls of players' pools in an event, and whose they are. */
export function poolsIn(event: VinesEvent): [Slot, PoolRoll][] {
  if (event.type === "check")
    return [
      [event.player, event.roll],
      [event.mover, event.moverRoll],
    ];
  if (event.type === "throwAt")
    return [
      [event.player, event.roll],
      [event.target, event.dodge],
    ];
  if (event.type === "scramble") return event.tries.map(({ player, roll }) => [player, roll]);
  if (event.type === "tipOff")
    return TEAMS.flatMap((team) => (event.rolls ? [[event.captains[team], event.rolls[team]]] : []));
  return "difficulty" in event ? [[event.player, event.roll]] : [];
}
