// Measures the Vines coach: npx tsx tools/vines/balance.ts [matches]
import { seededRoller } from "../../module/rules/dice/seeded";
import { simulate } from "../../module/rules/steps/simulate";
import { standardArena } from "../../module/rules/vines/arena";
import { playFullMatch } from "../../module/rules/vines/play";
import { TACTICS, type FullMatch } from "../../module/rules/vines/state";
import { evenMatch, lateLead, sample } from "./sample";

const runs = Number(process.argv[2] ?? 1000);
const seeds = Array.from({ length: runs }, (_, index) => index + 1);

function report(title: string, open: (seed: number) => FullMatch): Record<string, number> {
  const { firstWins, means } = sample(runs, open);
  const error = 196 * Math.sqrt((firstWins * (1 - firstWins)) / runs);
  const wins = `${(100 * firstWins).toFixed(1)}% ± ${error.toFixed(1)}`;
  console.log(`${title.padEnd(32)} first team wins ${wins}, ${means.goal?.toFixed(2)} goals`);
  return means;
}

const means = report("Even teams", (seed) => evenMatch(seed));
report("One dot better", (seed) => evenMatch(seed, [3, 2]));
report("Stalls with a lead", (seed) => {
  const match = evenMatch(seed);
  match.teams[0].tactic = "stall";
  return match;
});
for (const tactic of TACTICS) report(`1–0 up, 20 rounds left: ${tactic}`, (seed) => lateLead(seed, tactic));
for (const kind of ["spheroid", "forest"] as const) {
  report(`Even, ${kind}`, (seed) => evenMatch(seed, [3, 3], { arena: standardArena(kind, seed) }));
}
for (const dots of [2, 5]) report(`Even, ${dots} dots`, (seed) => evenMatch(seed, [dots, dots]));

const started = process.cpuUsage();
for (const seed of seeds) simulate(playFullMatch(evenMatch(seed), []), seededRoller(seed));
const { user, system } = process.cpuUsage(started);
console.log(`Matches a second of processor time: ${((runs * 1e6) / (user + system)).toFixed(0)}`);

console.log("\nIn a match of even teams:");
for (const label of Object.keys(means).sort()) console.log(`  ${label.padEnd(24)} ${means[label]?.toFixed(2)}`);
