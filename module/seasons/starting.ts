import type { GalleryEntry } from "../content/catalogue";
import { loadCatalogue } from "../content/files";
import { actorsOf, importEntries } from "../content/importing";
import { t } from "../foundry/i18n";
import { individualAt } from "../games/vines/referee/sides";
import { savedTeam } from "../games/vines/setup/savedTeams";
import { coinage } from "../hosts/writes";
import { requireGM } from "../referee/command";
import { LIMITS } from "../rules/limits";
import { Refusal } from "../rules/refusal";
import { nextSeason } from "../rules/seasons/careers";
import { checkTeamCount, checkTeamNames, newSeason, teamOf, type Season } from "../rules/seasons/season";
import { parseStake } from "../rules/wagers/stakes";
import { seasonEntry } from "./entries";
import { sportOf } from "./sports";
import { isGone, type TeamEntry } from "./sports/sport";
import { createSeason, followMatches, readSeason } from "./store";

/** In the game system's usual coin. */
export const USUAL_PRIZE = "10";

export interface SeasonTerms extends Pick<Season, "game" | "kind"> {
  name?: string;
  /** As it was typed, such as "10 gp". */
  prize?: string;
  /** A team with no name gets one. */
  teams: Partial<TeamEntry>[];
}

export async function galleryTeams(sport: Season["game"]): Promise<GalleryEntry[]> {
  const { shelves } = await loadCatalogue();
  return shelves[sport].flatMap(({ entries }) => entries).filter(({ members }) => members);
}

export const isSameName = (first: string, second: string): boolean =>
  first.trim().toLowerCase() === second.trim().toLowerCase();

function named(teams: Partial<TeamEntry>[], sport: Season["game"]): TeamEntry[] {
  const isFree = (name: string): boolean =>
    !teams.some((team) => isSameName(team.name ?? "", name)) && !(sport === "vines" && savedTeam(name));
  const names = t(`SWV.season.teamNames.${sport}`).split(", ").filter(isFree);
  const newName = (index: number): string =>
    names.splice(Math.floor(Math.random() * names.length), 1)[0] ?? t("SWV.season.team", { number: index + 1 });
  return teams.map((team, index) => ({ ...team, name: team.name?.trim() ?? newName(index) }));
}

/** Brings in a team that is only named, if the gallery has it and no saved team does. */
async function fromGallery(team: TeamEntry, sport: Season["game"]): Promise<TeamEntry> {
  if (team.players || team.strength !== undefined || (sport === "vines" && savedTeam(team.name))) return team;
  const entry = (await galleryTeams(sport)).find(({ name }) => isSameName(name, team.name));
  if (!entry) return team;
  await importEntries([entry.id]);
  // Importing has made a Vines team a saved one.
  return { name: entry.name, players: sport === "vines" ? undefined : actorsOf(entry).map(({ uuid }) => uuid) };
}

/** Refuses a character who would have two places, and names the team that had them first. */
export function checkPlayers(season: Season): void {
  const places = [
    ...season.players.map((player, index) => ({ player, team: season.teams[teamOf(season, index)] })),
    ...season.teams.flatMap((team) => (team.bench ?? []).map((player) => ({ player, team }))),
  ];
  const teams = new Map<Actor, string>();
  for (const { player, team } of places) {
    const actor = typeof player.sheet === "string" && !isGone(player) && individualAt(player.sheet);
    if (!actor || !team) continue;
    const first = teams.get(actor);
    if (first) throw new Refusal("seasonPlaysTwice", { name: player.name, team: first });
    teams.set(actor, team.name);
  }
}

/** Resolves to the season's id. */
export async function startSeason({ game: sport, kind, name = "", ...terms }: SeasonTerms): Promise<string> {
  requireGM(game.user);
  checkTeamCount(terms.teams.length);
  if (name.length > LIMITS.nameLength) throw new Refusal("vinesLongName", { limit: LIMITS.nameLength });
  const typed = terms.prize?.trim() ?? USUAL_PRIZE;
  const prize = Number(typed) === 0 ? 0 : parseStake(typed, coinage());
  const asked = named(terms.teams, sport);
  checkTeamNames(asked.map((team) => team.name));
  const teams: TeamEntry[] = [];
  for (const team of asked) teams.push(await fromGallery(team, sport));
  const season = newSeason({ game: sport, kind, prize }, sportOf({ game: sport }).squads(teams));
  checkPlayers(season);
  followMatches();
  return createSeason(name.trim() || t(`SWV.season.name.${sport}.${kind}`), season);
}

/** Starts the season after one that is over, and resolves to its id. */
export const startNextSeason = (id: string): Promise<string> =>
  createSeason(seasonEntry(id).name.replace(/ \(\d+\)$/, ""), nextSeason(readSeason(id).season));
