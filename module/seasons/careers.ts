// The rows of Top scorers and of Careers.
import { t } from "../foundry/i18n";
import { canReadSheet } from "../foundry/tokens";
import { entrantOf } from "../games/vines/referee/sides";
import { at, sum } from "../rules/lists";
import { BURN_OUT, careersOf, nextRoundOf, type Condition } from "../rules/seasons/careers";
import { scorersOf } from "../rules/seasons/scorers";
import { teamOf, type Season, type SeasonPlayer } from "../rules/seasons/season";
import { LINE_UP } from "../rules/vines/teams";
import { actorAt, isGone } from "./sports/sport";

const TOP_SCORERS = 5;

export type Escape = (text: string) => string;

export const roleName = (season: Season, place: number): string =>
  season.game === "vines" ? t(`SWV.choice.${at(LINE_UP, place)}`) : "";

const harmText = ({ wounds, euphoria }: Omit<Condition, "out">, down = false): string =>
  Object.entries({ wounds, euphoria, down: Number(down) })
    .filter(([, count]) => count > 0)
    .map(([harm, count]) => t(`SWV.season.condition.${harm}`, { count }))
    .join(", ");

/** What a Vines player will start their next fixture with. */
function conditionText(player: SeasonPlayer, condition: Condition, readsSheets: boolean): string {
  const { sheet } = player;
  if (isGone(player)) return "";
  if (condition.out) return t(`SWV.season.condition.${condition.out}`);
  if (typeof sheet !== "string") return harmText(condition);
  if (!readsSheets || !canReadSheet(actorAt(sheet))) return t("SWV.season.condition.onSheet");
  const { athlete, down } = entrantOf({ uuid: sheet, role: null }, "");
  return harmText(athlete, down);
}

export function topScorers(season: Season, escape: Escape): object[] {
  const teams = scorersOf(season).map((team, index) => ({ ...team, name: at(season.teams, index).name }));
  const players = season.players.map(({ name }, player) => {
    const spells = teams.flatMap((team) => {
      const scored = team.players.get(player);
      return scored ? { name: team.name, scored } : [];
    });
    const team = spells.map((spell) => (spells.length > 1 ? `${spell.name} (${spell.scored})` : spell.name)).join(", ");
    return { name, team, scored: sum(spells.map(({ scored }) => scored)) };
  });
  const reserves = teams.map(({ name, reserves }) => ({
    name: t("SWV.season.reserves"),
    team: name,
    scored: reserves,
  }));
  return [...players, ...reserves]
    .filter(({ scored }) => scored > 0)
    .sort((a, b) => b.scored - a.scored)
    .slice(0, TOP_SCORERS)
    .map(({ name, team, scored }) => ({ name: escape(name), team: escape(team), scored }));
}

/** Without `readsSheets` it says where to look instead, since a journal page is not redrawn when a sheet changes. */
export function squadCareers(season: Season, escape: Escape, readsSheets: boolean): object[] {
  const [totals, scorers] = [careersOf(season), scorersOf(season)];
  const row = (index: number, role: string, condition = ""): object => {
    const player = at(season.players, index);
    const { played, points, exposures } = at(totals, index).career;
    const sap = `${Math.min(100, Math.floor((100 * exposures) / BURN_OUT))}%`;
    const note = [role, isGone(player) && t("SWV.season.condition.gone")].filter(Boolean).join(" · ");
    return { name: escape(player.name), note, played, points, sap, condition };
  };
  const squads = season.teams.map(({ name, players, past }, team) => {
    const conditions = careersOf(season, nextRoundOf(season, team));
    const condition = (index: number): string =>
      season.game === "vines" ? conditionText(at(season.players, index), at(conditions, index), readsSheets) : "";
    const { reserves, uncredited } = at(scorers, team);
    const others = Object.entries({ reserves, [uncredited < 0 ? "takenOff" : "noScorer"]: uncredited })
      .filter(([, points]) => points !== 0)
      .map(([key, points]) => ({ name: t(`SWV.season.${key}`), note: t("SWV.season.thisSeason"), points }));
    return {
      name: escape(name),
      titles: past?.titles && t("SWV.season.titles", { count: past.titles }),
      players: [...players.map((index, place) => row(index, roleName(season, place), condition(index))), ...others],
    };
  });
  const former = totals.flatMap(({ career }, index) =>
    career.played > 0 && teamOf(season, index) < 0 ? row(index, "") : [],
  );
  return former.length > 0 ? [...squads, { name: t("SWV.season.former"), players: former }] : squads;
}
