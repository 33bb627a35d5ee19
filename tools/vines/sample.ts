import { seededRoller } from "../../module/rules/dice/seeded";
import { simulate } from "../../module/rules/steps/simulate";
import type { Pair } from "../../module/rules/team";
import type { VinesEvent } from "../../module/rules/vines/events";
import { newFullMatch, type Setup } from "../../module/rules/vines/open";
import { playFullMatch } from "../../module/rules/vines/play";
import type { FullMatch, TACTICS } from "../../module/rules/vines/state";
import { generatePlayers } from "../../module/rules/vines/teams";

/** Two teams drawn from one seed, so that they differ in nothing but strength. */
export function evenMatch(seed: number, strengths: Pair<number> = [3, 3], setup: Setup = {}): FullMatch {
  const [first, second] = strengths;
  return newFullMatch(
    [
      { name: "Herons", players: generatePlayers(first, seed, "herons") },
      { name: "Lynxes", players: generatePlayers(second, seed, "lynxes") },
    ],
    setup,
  );
}

/** The first team is 1–0 up with 20 rounds left, which is when stalling is most tempting. */
export function lateLead(seed: number, tactic: (typeof TACTICS)[number]): FullMatch {
  const match = evenMatch(seed);
  match.teams[0].tactic = tactic;
  return { ...match, phase: "tipOff", half: 2, round: 25, score: [1, 0] };
}

export interface Sample {
  /** The share of matches that the first team won. */
  firstWins: number;
  /** How often each thing happened in a match, on average. */
  means: Record<string, number>;
}

function labelOf(event: VinesEvent): string {
  if (event.type === "foul") return event.penalty ? `foul: ${event.offence}` : "waved off";
  if (event.type === "intercept") return event.success ? "interception" : "failed interception";
  if (event.type === "check") return event.response === "carry" ? "carry" : "tackle";
  if (event.type === "out") return `out: ${event.reason}`;
  return event.type === "end" ? `end: ${event.by}` : event.type;
}

/** Coach against coach, one match for each seed from 1 to `runs`. */
export function sample(runs: number, open: (seed: number) => FullMatch): Sample {
  const result: Sample = { firstWins: 0, means: {} };
  for (let seed = 1; seed <= runs; seed++) {
    const match = open(seed);
    const events: VinesEvent[] = [];
    simulate(playFullMatch(match, events), seededRoller(seed));
    if (match.result?.winner === 0) result.firstWins += 1;
    for (const label of events.map(labelOf)) result.means[label] = (result.means[label] ?? 0) + 1 / runs;
  }
  return { ...result, firstWins: result.firstWins / runs };
}
