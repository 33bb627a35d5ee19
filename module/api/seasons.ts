import * as v from "valibot";
import { requireGM } from "../referee/command";
import { checkTeamCount, FORMATS, SPORTS } from "../rules/seasons/season";
import { playFixtures } from "../seasons/playing";
import type { TeamEntry } from "../seasons/sports/sport";
import { galleryTeams, isSameName, startSeason as start } from "../seasons/starting";
import { followMatches } from "../seasons/store";
import { readOptions, tokenOrActorFrom, WholeSchema, type SchemasFor } from "./arguments";
import { season } from "./season";
import type { SeasonOptions, SeasonView } from "./types";
import { TeamSchema } from "./vines";

const EntrySchema = v.lazy((team) => (typeof team === "number" ? WholeSchema : TeamSchema));

function teamsFrom(team: v.InferOutput<typeof EntrySchema>): Partial<TeamEntry>[] {
  if (typeof team === "number") {
    if (team !== 1) checkTeamCount(team);
    return Array.from({ length: team }, () => ({}));
  }
  if (team === null || typeof team === "string") return [{ name: team ?? undefined }];
  const uuidOf = (player: unknown): string => tokenOrActorFrom(player).uuid;
  const bench = team.bench?.map((player) => (player === null ? null : uuidOf(player)));
  return [{ ...team, players: team.players?.map(uuidOf), bench }];
}

export async function startSeason(options?: unknown): Promise<SeasonView> {
  requireGM(game.user);
  const given = readOptions(
    {
      teams: v.lazy((teams) => (typeof teams === "number" ? WholeSchema : v.array(EntrySchema))),
      format: v.picklist(FORMATS),
      game: v.picklist(SPORTS),
      name: v.string(),
      prize: v.union([v.string(), v.pipe(v.number(), v.transform(String))]),
    } satisfies SchemasFor<SeasonOptions>,
    options,
  );
  const teams = [given.teams ?? []].flat().flatMap(teamsFrom);
  const ofCircle = await galleryTeams("scorpion");
  const isCircle = teams.some(
    ({ name = "", players }) => !players && ofCircle.some((one) => isSameName(one.name, name)),
  );
  const sport = given.game ?? (isCircle ? "scorpion" : "vines");
  return season(await start({ ...given, teams, game: sport, kind: given.format ?? "league" }));
}

export async function playSeasonRound(given: unknown): Promise<SeasonView> {
  requireGM(game.user);
  const { id } = season(given);
  followMatches();
  await playFixtures(id);
  return season(id);
}
