import * as fc from "fast-check";
import * as v from "valibot";
import { describe, expect, it } from "vitest";
import { seededRoller, type Roller } from "../../../module/rules/dice/seeded";
import { sum } from "../../../module/rules/lists";
import { Refusal } from "../../../module/rules/refusal";
import type { Rule } from "../../../module/rules/steps/ask";
import { replay } from "../../../module/rules/steps/replay";
import { rollFaces, simulate } from "../../../module/rules/steps/simulate";
import { ARENA_KINDS, isInside, standardArena } from "../../../module/rules/vines/arena";
import { BLOWS, type Move } from "../../../module/rules/vines/choices";
import type { VinesEvent } from "../../../module/rules/vines/events";
import { OFFENCES } from "../../../module/rules/vines/offences";
import { callFoul, copyMatch, playFullMatch, playMove, playOn, removePlayers } from "../../../module/rules/vines/play";
import { holderOf, isActive, moverOf } from "../../../module/rules/vines/players";
import { FullMatchSchema, TACTICS, type FullMatch } from "../../../module/rules/vines/state";
import { evenMatch, lateLead, sample } from "../../../tools/vines/sample";

const seeds = fc.integer({ min: 1, max: 1e6 });
const dots = fc.integer({ min: 1, max: 8 });
const size = fc.constantFrom({}, { length: 60, width: 20, height: 10, floor: 0 }, { length: 1000, width: 500 });
const matches = fc
  .tuple(seeds, dots, dots, fc.constantFrom(...ARENA_KINDS), size, fc.integer({ min: 1, max: 12 }))
  .map(([seed, first, second, kind, sizes, halfRounds]) =>
    evenMatch(seed, [first, second], { arena: { ...standardArena(kind, seed), ...sizes }, halfRounds }),
  );

/** What is wrong with a state between steps. */
function faultOf(match: FullMatch): string | undefined {
  const [holder, mover] = [holderOf(match), moverOf(match)];
  const faults = {
    "the cordon is loose": match.cordon.loose !== null,
    "not exactly one cordon": (holder !== null) !== (match.phase === "play"),
    "the holder is out of play": holder && (!isActive(holder) || holder.team !== match.cordon.team),
    "the mover is out of play": mover && (!isActive(mover) || match.phase !== "play"),
    "someone is outside": match.players.some(({ at }) => !isInside(match.arena, at)),
    "the clock has overrun": match.round > match.options.halfRounds,
  };
  return Object.entries(faults).find(([, found]) => found)?.[0];
}

/** Anything that a person or the GM might try, legal or not. */
function anyStep(match: FullMatch, roller: Roller): Rule {
  const anyOf = <T>(list: readonly T[]) => list[roller(list.length) - 1];
  const slot = roller(12) - 1;
  const mover = moverOf(match);
  const kind = roller(100);
  if (kind === 1) return removePlayers(match, [slot], "left", []);
  if (kind <= 4) return callFoul(match, anyOf(OFFENCES), slot, []);
  if (kind <= 50 || !mover) return playOn(match, anyOf(["move", "turn"]), []);
  const { x, y, z } = mover.at;
  const leap: Move = { type: "leap", to: { x: x + roller(17) - 9, y: y + roller(17) - 9, z: z + roller(9) - 5 } };
  const others: Move[] = [
    { type: "pass", target: slot },
    { type: "throwAt", target: slot },
    { type: "check", blow: anyOf(BLOWS) },
    ...(["shoot", "scoop", "grasp", "endTurn"] as const).map((type) => ({ type })),
  ];
  return playMove(match, mover.slot, kind <= 65 ? leap : anyOf(others), []);
}

describe("any match", () => {
  it("ends, with one cordon throughout, whatever people try; and a refusal changes nothing", async () => {
    await fc.assert(
      fc.property(matches, seeds, (start, seed) => {
        const match = copyMatch(start);
        const roller = seededRoller(seed);
        for (let step = 0; !match.result; step++) {
          const before = copyMatch(match);
          try {
            simulate(anyStep(match, roller), roller);
          } catch (error) {
            if (!(error instanceof Refusal)) throw error;
            if (JSON.stringify(match) !== JSON.stringify(before))
              throw new Error(`${error.reason} changed the match`, { cause: error });
          }
          const fault = step > 10_000 ? "it does not end" : faultOf(match);
          if (fault) throw new Error(fault);
        }
        expect(v.parse(FullMatchSchema, JSON.parse(JSON.stringify(match)))).toEqual(JSON.parse(JSON.stringify(match)));
      }),
      { numRuns: 25 },
    );
  });

  it("replays from its keyed answers alone, in any order, and leaves the state that it was copied from", async () => {
    await fc.assert(
      fc.asyncProperty(matches, seeds, async (start, seed) => {
        const untouched = structuredClone(start);
        const roller = seededRoller(seed);
        const [first, second] = [0, 1].map(() => ({ match: copyMatch(start), events: [] as VinesEvent[] }));
        const { answers } = await replay(playFullMatch(first.match, first.events), {
          answers: {},
          waits: () => false,
          roll: async ({ formula }) => rollFaces(formula, roller),
        });
        await replay(playFullMatch(second.match, second.events), {
          answers: JSON.parse(JSON.stringify(Object.fromEntries(Object.entries(answers).reverse()))),
          waits: () => true,
          roll: () => Promise.reject(new Error("A die was rolled again")),
        });
        expect(JSON.stringify(second)).toBe(JSON.stringify(first));
        expect(start).toEqual(untouched);
      }),
      { numRuns: 10 },
    );
  });

  it("is no larger in store after 2,000 rounds, and its box score adds up", () => {
    const [short, long] = [10, 1000].map((halfRounds) => {
      const match = evenMatch(1, [3, 3], { halfRounds });
      // Nobody may be worn out, or the long match could end in a forfeit.
      for (const player of match.players) Object.assign(player, { immune: true, healthLevels: Array(50).fill(0) });
      simulate(playFullMatch(match, []), seededRoller(1));
      return match;
    });
    expect(long.roundsPlayed).toBeGreaterThanOrEqual(2000);
    expect(JSON.stringify(long).length).toBeLessThan(JSON.stringify(short).length * 1.05);
    expect(sum(long.players.map(({ tally }) => tally.goals))).toBe(sum(long.score));
  });
});

// A small sample of what tools/vines/balance.ts measures.
describe("the coach", () => {
  it("plays a full and even game", () => {
    const { firstWins, means } = sample(100, (seed) => evenMatch(seed));
    expect(Math.abs(firstWins - 0.5)).toBeLessThan(0.15);
    expect(means.goal).toBeGreaterThan(3);
    expect(means.goal).toBeLessThan(8);
    for (const label of ["pass", "carry", "tackle", "interception", "fell", "foul: leaving"]) {
      expect(means[label], label).toBeGreaterThan(1);
    }
  });

  it("wins with a team that is one dot better", () => {
    expect(sample(30, (seed) => evenMatch(seed, [4, 3])).firstWins).toBeGreaterThan(0.7);
  });

  it("gains nothing by stalling with a late lead", () => {
    const [playingOn, stalling] = TACTICS.map((tactic) => sample(150, (seed) => lateLead(seed, tactic)));
    expect(stalling.means.shot).toBeLessThan(playingOn.means.shot);
    expect(stalling.firstWins).toBeLessThan(playingOn.firstWins + 0.08);
  });
});
