// Counts how often Vines asks people: npm run vines:asking [matches]
import { sum } from "../../module/rules/lists";
import type { Slot } from "../../module/rules/vines/choices";
import { playerAt } from "../../module/rules/vines/players";
import { MODES } from "../../module/rules/vines/state";
import { playWithPeople, TABLES, timesAsked, type Watched } from "./questions";
import { evenMatch } from "./sample";

const runs = Number(process.argv[2] ?? 500);
if (!Number.isInteger(runs) || runs < 1) throw new Error("The number of matches must be a whole number above 0.");

const mean = (values: number[]): string => (sum(values) / values.length).toFixed(1);
const share = (values: boolean[]): string => `${mean(values.map((value) => 100 * Number(value)))}%`;

const rolls = (played: Watched[]): string => share(played.flatMap(({ asked }) => asked.map(({ isRoll }) => isRoll)));

function highlights(played: Watched[], slots: Slot[]): Record<string, string> {
  const shots = played.map(({ match }) => sum(slots.map((slot) => playerAt(match, slot).tally.shots)));
  const isEnough = (one: Watched): boolean => slots.every((slot) => timesAsked(one, slot) >= 4);
  return {
    "questions in all": mean(played.map(({ asked }) => asked.length)),
    "shots by people": mean(shots),
    "most in any match": String(Math.max(...played.map(({ asked }) => asked.length))),
    "each person": slots.map((slot) => mean(played.map((one) => timesAsked(one, slot)))).join(", "),
    "matches with 4 or more each, and 45 or fewer in all": share(
      played.map((one) => isEnough(one) && one.asked.length <= 45),
    ),
  };
}

function full(played: Watched[], slots: Slot[]): Record<string, string> {
  const halves = played.flatMap((one) =>
    [1, 2].map((half) =>
      slots.filter((slot) => playerAt(one.match, slot).role !== "goalie").map((slot) => timesAsked(one, slot, half)),
    ),
  );
  const outfield = halves[0]?.map((_, person) => halves.map((counts) => counts[person] ?? 0)) ?? [];
  return {
    "questions in all": mean(played.map(({ asked }) => asked.length)),
    "each outfield person, a half": outfield.map(mean).join(", "),
    "halves with 8 or more, by person": outfield.map((counts) => share(counts.map((count) => count >= 8))).join(", "),
    "halves with 8 or more for every one": share(halves.map((counts) => counts.every((count) => count >= 8))),
    "goals conceded with nobody asked": String(sum(played.map(({ unopposed }) => unopposed))),
  };
}

console.log(`${runs} matches of even three-dot teams for each table, with the seeds from 1. The coach answers.`);
const WAYS = [...MODES.map((mode) => ({ mode, presses: false })), { mode: "highlights", presses: true } as const];
for (const { mode, presses } of WAYS) {
  for (const [table, slots] of Object.entries(TABLES)) {
    const played = Array.from({ length: runs }, (_, run) =>
      playWithPeople(evenMatch(run + 1, [3, 3], { mode }), slots, run + 1, presses),
    );
    const figures = {
      ...{ full, highlights }[mode](played, slots),
      "questions that are rolls": rolls(played),
      "first team wins": share(played.map(({ match }) => match.result?.winner === 0)),
      goals: mean(played.map(({ match }) => sum(match.score))),
    };
    console.log(`\n${mode}${presses ? ", but people always press" : ""}: ${table}`);
    for (const [name, figure] of Object.entries(figures)) console.log(`  ${name.padEnd(54)}${figure}`);
  }
}
