import type { Defended } from "../damage";
import type { Check } from "../dice/d20";
import { sum } from "../lists";
import type { Chosen, Rolled } from "../steps/ask";
import { TEAMS, type Pair, type Team } from "../team";

/** Stands for the scorpion wherever a player's id could. */
export const SCORPION = "scorpion";

export type Hit = "single" | "double" | "triple";

export interface Initiative {
  who: string;
  roll: Rolled;
  rollOffs: Rolled[];
}

/** A player's attack or save. */
export interface CheckEvent {
  type: "swung" | "saved";
  who: string;
  check: Check;
  /** A halfling teammate's Luck, where it could turn the roll (S7). */
  lent?: { who: string; points: Chosen<number> };
}

export type CircleEvent =
  | { type: "tossed"; roll: Rolled; losers: Team }
  | { type: "lit"; inning: number; who: string; hitDice: Rolled; burn: Rolled; hp: number }
  | { type: "burnedUp" }
  | { type: "woke"; who: string }
  | { type: "taunted"; who: string }
  /** Nothing is rolled when a lone taunter draws the charge. */
  | { type: "charged"; who: string; roll: Rolled | null }
  | { type: "initiative"; round: number; order: Initiative[] }
  | CheckEvent
  | { type: "hit"; who: string; hit: Hit; roll: Rolled | null; damage: number; hp: number; points: number }
  | { type: "stingTried"; who: string; check: Check }
  | { type: "stung"; who: string; roll: Rolled | null; damage: number; points: number }
  | ({ type: "defended"; who: string } & Defended)
  | { type: "immune"; who: string; to: "poison" | "unconsciousness" }
  | { type: "uncounted"; who: string; found: string[] }
  | { type: "fellAsleep"; who: string; roll: Rolled; rounds: number }
  | { type: "died"; who: string }
  /** By a status on the sheet. */
  | { type: "wentDown"; who: string; dead: boolean }
  | { type: "left"; who: string }
  | { type: "gap"; who: string; closers: string[] }
  | { type: "escaped"; who: string; points: number }
  | { type: "inningEnded"; inning: number; score: Pair<number> }
  | { type: "level"; score: Pair<number> }
  | { type: "oneMore" }
  | { type: "ended"; winner: Team | null; byDefault: boolean; score: Pair<number> };

/** By player, the HP that stings have cost. */
export const stingsIn = (events: CircleEvent[]): [who: string, hp: number][] =>
  [
    ...Map.groupBy(
      events.filter((event) => event.type === "stung"),
      ({ who }) => who,
    ),
  ].map(([who, stings]) => [who, sum(stings.map(({ damage }) => damage))]);

/** For each team, the points that stings and escapes have really cost it, since a score stops at 0 (S19). */
export function pointsLost(
  events: CircleEvent[],
  seats: { id: string; team: Team }[],
): { stings: number; escapes: number }[] {
  const losses = events.filter((event) => event.type === "stung" || event.type === "escaped");
  return TEAMS.map((team) => {
    const own = losses.filter(({ who }) => seats.some((seat) => seat.id === who && seat.team === team));
    const lostTo = (cause: CircleEvent["type"]): number =>
      sum(own.map(({ type, points }) => (type === cause ? Math.abs(points) : 0)));
    return { stings: lostTo("stung"), escapes: lostTo("escaped") };
  });
}

declare module "../steps/ask" {
  interface QuestionDetails {
    scorpion: {
      /** The AC to hit. */
      swing: number;
      /** The number that the save must reach. */
      save: number;
      /** The round. */
      initiative: number;
      /** The inning. */
      burn: number;
    };
  }
}
