import * as v from "valibot";
import { startMatch, startQuickPlay, type TeamChoice } from "../games/vines/setup/api";
import { savedTeam } from "../games/vines/setup/savedTeams";
import { requireGM } from "../referee/command";
import type { Pair } from "../rules/team";
import { ARENA_KINDS } from "../rules/vines/arena";
import { MODES } from "../rules/vines/state";
import {
  ListSchema,
  pairOf,
  readOptions,
  sceneFrom,
  tokenOrActorFrom,
  WholeSchema,
  type SchemasFor,
} from "./arguments";
import { match } from "./matches";
import type { MatchView, QuickVinesOptions, VinesOptions } from "./types";

/** A saved team's name, a team spelt out, or null for one that is made up. */
export const TeamSchema = v.lazy((team) =>
  typeof team === "object" && team !== null
    ? v.partial(
        v.strictObject({
          name: v.string(),
          color: v.pipe(v.string(), v.hexColor()),
          players: ListSchema,
          bench: ListSchema,
          strength: WholeSchema,
        }),
      )
    : v.nullable(v.string()),
);

function vinesTeams(teams: Pair<v.InferOutput<typeof TeamSchema>> = [null, null]): Pair<TeamChoice> {
  const convert = (team: v.InferOutput<typeof TeamSchema>): TeamChoice => {
    if (team === null || typeof team === "string") return team;
    const { players = [], bench = [], ...rest } = team;
    return {
      ...rest,
      actors: players.map((player) => tokenOrActorFrom(player).uuid),
      bench: bench.map((player) => (player === null ? null : tokenOrActorFrom(player).uuid)),
    };
  };
  return [convert(teams[0]), convert(teams[1])];
}

export const isSavedTeam = (name: string): boolean => Boolean(savedTeam(name));

export async function startVines(options?: unknown): Promise<MatchView> {
  requireGM(game.user);
  const { teams, scene, ...rest } = readOptions(
    {
      teams: pairOf(TeamSchema),
      scene: v.unknown(),
      arena: v.picklist(ARENA_KINDS),
      mode: v.picklist(MODES),
      halfRounds: WholeSchema,
      defendersOnVines: v.boolean(),
      askReferee: v.boolean(),
    } satisfies SchemasFor<VinesOptions>,
    options,
  );
  return match(
    await startMatch({ ...rest, teams: vinesTeams(teams), scene: scene === undefined ? undefined : sceneFrom(scene) }),
  );
}

export async function startQuickVines(options?: unknown): Promise<MatchView> {
  requireGM(game.user);
  const { teams, ...rest } = readOptions(
    { teams: pairOf(TeamSchema), rollByRoll: v.boolean() } satisfies SchemasFor<QuickVinesOptions>,
    options,
  );
  return match(await startQuickPlay({ ...rest, teams: vinesTeams(teams) }));
}
