import * as v from "valibot";
import { usualLineUp } from "../games/scorpion/apps/setUpWindow";
import { filled } from "../games/scorpion/apps/sides";
import { scorpionGame } from "../games/scorpion/referee/game";
import type { LineUp } from "../games/scorpion/referee/seating";
import { requireGM } from "../referee/command";
import { Refusal } from "../rules/refusal";
import { NOMAD_STRENGTHS } from "../rules/scorpion/entrants";
import type { Pair, Team } from "../rules/team";
import { openMatch } from "../ui/send";
import {
  actorFrom,
  ListSchema,
  pairOf,
  readOptions,
  sceneFrom,
  selectedTokens,
  tokenFrom,
  WholeSchema,
  type SchemasFor,
} from "./arguments";
import { match } from "./matches";
import type { MatchView, ScorpionOptions } from "./types";

export async function startScorpion(options?: unknown): Promise<MatchView> {
  requireGM(game.user);
  const Side = v.partial(v.strictObject({ name: v.string(), players: ListSchema }));
  const given = readOptions(
    {
      scene: v.unknown(),
      tokens: ListSchema,
      teams: pairOf(Side),
      scorpion: v.unknown(),
      innings: WholeSchema,
      initiativeDie: WholeSchema,
      triples: v.boolean(),
      friendly: v.boolean(),
      ownRolls: v.boolean(),
      taunts: v.boolean(),
      strength: v.picklist(NOMAD_STRENGTHS),
    } satisfies SchemasFor<ScorpionOptions>,
    options,
  );
  if (given.teams && given.tokens) throw new Refusal("teamsOrTokens");
  const scene = sceneFrom(given.scene);
  const find = (token: unknown): TokenDocument => tokenFrom(token, scene);
  const listed = given.teams?.map(({ players = [] }) => players.map(find));
  const tokens = listed?.flat() ?? given.tokens?.map(find) ?? selectedTokens().filter(({ parent }) => parent === scene);
  const usual = usualLineUp(tokens);
  const seats =
    listed && filled({ teams: listed.map((team) => team.map(({ uuid }) => uuid)) as Pair<string[]>, bench: [] });
  const side = (team: Team): LineUp["teams"][Team] => ({
    name: given.teams?.[team].name ?? usual.teams[team].name,
    players: seats?.teams[team] ?? usual.teams[team].players,
  });
  const lineUp: LineUp = {
    teams: [side(0), side(1)],
    bench: seats ? [] : usual.bench,
    innings: given.innings ?? usual.innings,
    initiativeDie: given.initiativeDie ?? usual.initiativeDie,
    triples: given.triples ?? usual.triples,
    friendly: given.friendly ?? usual.friendly,
    ownRolls: given.ownRolls,
    taunts: given.taunts,
    strength: given.strength,
    scorpion: given.scorpion === undefined ? null : actorFrom(given.scorpion).uuid,
    near: scene.isView ? usual.near : undefined,
  };
  return match(await openMatch(scorpionGame, scene.id, lineUp));
}
