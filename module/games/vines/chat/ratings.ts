import { t } from "../../../foundry/i18n";
import { TEAMS } from "../../../rules/team";
import { isQuickOver } from "../../../rules/vines/outcome";
import { quickOdds, type QuickMatch, type RatedTeam } from "../../../rules/vines/quick";
import { LINE_UP } from "../../../rules/vines/teams";
import type { Block } from "../../../ui/draw";
import { fromTwelfths, formatChance } from "../labels";

/** V4: how a team's ratings were worked out. The stored totals include Dexterity, which the rule lists separately. */
function workingOf({ totals, offense, defense }: RatedTeam): object[] {
  const mean = (total: number): string => fromTwelfths((total * 12) / LINE_UP.length);
  const rating = (key: "offense" | "defense", twelfths: number, ability: number): object => ({
    label: t(`SWV.vines.quick.${key}`),
    value: fromTwelfths(twelfths),
    working: t(`SWV.vines.quick.${key}Working`, {
      athletics: mean(totals.athletics - totals.dexterity),
      ability: mean(ability - totals.dexterity),
      dexterity: mean(totals.dexterity),
    }),
  });
  return [rating("offense", offense, totals.melee), rating("defense", defense, totals.thrown)];
}

/** Both teams' Offense and Defense, how they were worked out, and each one's exact chance as the match stands. */
export function ratingsBlock(match: QuickMatch, open: boolean): Block {
  const { teams } = match;
  const { win } = quickOdds(match);
  const sides = TEAMS.map((team) => ({
    name: teams[team].name,
    ratings: workingOf(teams[team]),
    chance: !isQuickOver(match) && formatChance(win[team]),
    absent: teams[team].absent && t("SWV.vines.quick.absent", { count: teams[team].absent }),
  }));
  return { template: "vines/ratings", data: { sides, open } };
}
