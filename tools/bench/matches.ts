import { formatFormula } from "../../module/rules/dice/formula";
import { seededRoller } from "../../module/rules/dice/seeded";
import { BLUE_POISON_DC, MAX_A_SIDE } from "../../module/rules/scorpion/circle";
import { nomad } from "../../module/rules/scorpion/entrants";
import { TEAMS } from "../../module/rules/team";
import { generatePlayers, STRENGTHS } from "../../module/rules/vines/teams";

/** A match file of six first-level nomads a side. */
export function scorpionFile(seed: number, innings = 3): object {
  const roller = seededRoller(seed);
  const player = (): object => {
    const { hp, ac, attack, damage, initiative, save } = nomad(roller, BLUE_POISON_DC);
    return { hp, ac, initiative, attack: attack.bonus, damage: formatFormula(damage), save: save.target - save.bonus };
  };
  const teams = TEAMS.map(() => ({ players: Array.from({ length: MAX_A_SIDE }, player) }));
  return { game: "scorpion", innings, teams };
}

/** A match file of two provincial teams. */
export function vinesFile(seed: number, game: "vines" | "vines-quick", halfRounds?: number): object {
  const teams = TEAMS.map((team) => ({
    players: generatePlayers(STRENGTHS.provincial, seed + team, "").map(({ name, athlete: { role, traits } }) => ({
      name,
      role,
      ...traits,
    })),
  }));
  return { game, halfRounds, teams };
}
