import { seededRoller } from "../dice/seeded";
import { copyCircle } from "../scorpion/circle";
import type { CircleEvent } from "../scorpion/events";
import { playOut } from "../scorpion/play";
import { simulate } from "../steps/simulate";
import type { Pair, Team } from "../team";
import type { VinesEvent } from "../vines/events";
import { outcomeOf } from "../vines/open";
import { quickOutcome } from "../vines/outcome";
import { copyMatch, playFullMatch as playVines } from "../vines/play";
import { playQuickMatch, type QuickEvent } from "../vines/quick";
import { fixtureOf, type Contest } from "../wagers/fixture";
import type { Competitor } from "../wagers/market";

export const MOST_SEED = 2 ** 32 - 1;

export function checkWhole(name: string, number: number, least: number, most: number): void {
  if (Number.isInteger(number) && number >= least && number <= most) return;
  throw new RangeError(`${name} must be a whole number from ${least} to ${most}, not ${number}.`);
}

interface Result {
  score: Pair<number>;
  /** Null for a draw. */
  winner: Team | null;
}

type PlayByPlay = Result &
  ({ game: "scorpion"; events: CircleEvent[] } | { game: "vines" | "vines-quick"; events: VinesEvent[] });

export type PlayedMatch = PlayByPlay & {
  seed: number;
  teams: Pair<string>;
  /** Scorpion events name a player by id, and Vines events by index in this list. */
  players: Competitor[];
};

function playToEnd({ game, state }: Contest, seed: number): PlayByPlay {
  const roller = seededRoller(seed);
  if (game === "scorpion") {
    const circle = copyCircle(state);
    const events: CircleEvent[] = [];
    simulate(playOut(circle, events), roller);
    return { game, score: circle.score, winner: circle.winner, events };
  }
  if (game === "vines") {
    const match = copyMatch(state);
    const events: VinesEvent[] = [];
    simulate(playVines(match, events), roller);
    const { score, winner } = outcomeOf(match);
    return { game, score, winner, events };
  }
  const match = structuredClone(state);
  const events: QuickEvent[] = [];
  simulate(playQuickMatch(match, events), roller);
  const { score, winner } = quickOutcome(match);
  return { game, score, winner, events };
}

/** Lets the coach play a whole match, the same for the same seed. The match given is left as it was. */
export function playMatch(match: Contest, seed: number): PlayedMatch {
  checkWhole("seed", seed, 0, MOST_SEED);
  const { teams, players } = fixtureOf(match);
  return { seed, teams, players, ...playToEnd(match, seed) };
}
