// Seeded games of Vines, as the referee plays them. Each function returns the work to be timed.
import { seededRoller } from "../../module/rules/dice/seeded";
import { playVines } from "../../module/rules/seasons/vines";
import type { Pair } from "../../module/rules/team";
import { newFullMatch } from "../../module/rules/vines/open";
import { generatePlayers, STRENGTHS, type Roster } from "../../module/rules/vines/teams";
import { playWithPeople, TABLES } from "../vines/questions";
import type { Workload } from "./measure";

const teamOf = (seed: number): Roster => ({
  name: `${seed}`,
  players: generatePlayers(STRENGTHS.provincial, seed, `${seed}`),
});

const rostersOf = (seed: number): Pair<Roster> => [teamOf(2 * seed), teamOf(2 * seed + 1)];

export const seasonRound: Workload = (matches, seed) => () => {
  const roller = seededRoller(seed);
  for (let fixture = 0; fixture < matches; fixture++) playVines(rostersOf(seed + fixture), [], roller);
};

/** Every step of a match in highlights, with four people to ask. */
export const highlights: Workload = (halfRounds, seed) => {
  const match = newFullMatch(rostersOf(seed), { mode: "highlights", halfRounds });
  return () => playWithPeople(match, TABLES["captain, attacker, defender, goalie"], seed);
};
