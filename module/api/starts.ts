import * as v from "valibot";
import { actorOf, canSee, mayActFor } from "../foundry/tokens";
import { aerialAttack, weaponsNamed } from "../games/aerial/client/attacks";
import { sendSky } from "../games/aerial/send";
import { sceneOf } from "../games/aerial/world/coordinates";
import { usualLineUp } from "../games/scorpion/apps/setUpWindow";
import { filled } from "../games/scorpion/apps/sides";
import { scorpionGame } from "../games/scorpion/referee/game";
import type { LineUp } from "../games/scorpion/referee/seating";
import { startMatch, startQuickPlay, type TeamChoice } from "../games/vines/setup/api";
import { readCreature } from "../hosts/creature";
import { requireGM } from "../referee/command";
import { ModifierSchema } from "../rules/aerial/combat/attack";
import { SkySettingsSchema } from "../rules/aerial/sky/sky";
import { WEATHER_PRESETS, type WeatherPreset } from "../rules/aerial/sky/weather";
import { LOCATIONS } from "../rules/aerial/tables/schema";
import { at } from "../rules/lists";
import { Refusal, required } from "../rules/refusal";
import { ROLL_MODES } from "../rules/steps/ask";
import type { Pair, Team } from "../rules/team";
import { ARENA_KINDS } from "../rules/vines/arena";
import { openMatch } from "../ui/send";
import { actorFrom, readOptions, sceneFrom, selectedTokens, tokenFrom, tokenOrActorFrom } from "./arguments";
import { match, type MatchView } from "./matches";

const Whole = v.pipe(v.number(), v.integer());
const List = v.array(v.unknown());
const pair = <T extends v.GenericSchema>(team: T): v.StrictTupleSchema<[T, T], undefined> =>
  v.strictTuple([team, team]);

export async function startScorpion(options?: unknown): Promise<MatchView> {
  requireGM(game.user);
  const Side = v.partial(v.strictObject({ name: v.string(), players: List }));
  const given = readOptions(
    {
      scene: v.unknown(),
      tokens: List,
      teams: pair(Side),
      scorpion: v.unknown(),
      innings: Whole,
      initiativeDie: Whole,
      triples: v.boolean(),
      friendly: v.boolean(),
    },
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
    scorpion: given.scorpion === undefined ? null : actorFrom(given.scorpion).uuid,
    near: scene.isView ? usual.near : undefined,
  };
  return match(await openMatch(scorpionGame, scene.id, lineUp));
}

export async function startAerial(options?: unknown): Promise<MatchView> {
  requireGM(game.user);
  const presets = v.picklist(Object.keys(WEATHER_PRESETS) as WeatherPreset[]);
  const {
    scene: where,
    weather,
    movement,
  } = readOptions({ scene: v.unknown(), weather: presets, movement: SkySettingsSchema.entries.movement }, options);
  const scene = sceneFrom(where);
  if (weather ?? movement) await sendSky(scene, "climate", { weather: weather && WEATHER_PRESETS[weather], movement });
  return match(await sendSky(scene, "begin"));
}

function only(tokens: TokenDocument[], reason: string): TokenDocument {
  if (tokens.length !== 1) throw new Refusal(reason);
  return at(tokens, 0);
}

function checkWeapon(attacker: TokenDocument, weapon: string): void {
  const { weapons } = readCreature(actorOf(attacker));
  const [found] = weaponsNamed(weapons, weapon);
  const names = [...new Set(weapons.map(({ name }) => name))].join(", ");
  required(found, "noWeaponNamed", { name: attacker.name, weapon, weapons: names });
}

export async function attack(options?: unknown): Promise<MatchView> {
  const given = readOptions(
    {
      attacker: v.unknown(),
      target: v.unknown(),
      weapon: v.string(),
      location: v.picklist(LOCATIONS),
      modifier: ModifierSchema,
      mode: v.picklist(ROLL_MODES),
      single: v.boolean(),
    },
    options,
  );
  const targets = [...game.user.targets].map(({ document }) => document).filter(({ uuid }) => canSee(uuid));
  const attacker = given.attacker === undefined ? only(selectedTokens(), "oneAttacker") : tokenFrom(given.attacker);
  // Before the referee would say so, another refusal could list a monster's weapons.
  if (!mayActFor(game.user, attacker.uuid)) throw new Refusal("notYours");
  const target = given.target === undefined ? only(targets, "oneTarget") : tokenFrom(given.target, sceneOf(attacker));
  if (given.weapon !== undefined) checkWeapon(attacker, given.weapon);
  return match(await aerialAttack(attacker, target, given));
}

/** A saved team's name, a team spelt out, or null for one that is made up. */
const VinesTeam = v.lazy((team) =>
  typeof team === "object" && team !== null
    ? v.partial(
        v.strictObject({ name: v.string(), color: v.pipe(v.string(), v.hexColor()), players: List, strength: Whole }),
      )
    : v.nullable(v.string()),
);

function vinesTeams(teams: Pair<v.InferOutput<typeof VinesTeam>> = [null, null]): Pair<TeamChoice> {
  const convert = (team: v.InferOutput<typeof VinesTeam>): TeamChoice => {
    if (team === null || typeof team === "string") return team;
    const { players = [], ...rest } = team;
    return { ...rest, actors: players.map((player) => tokenOrActorFrom(player).uuid) };
  };
  return [convert(teams[0]), convert(teams[1])];
}

export async function startVines(options?: unknown): Promise<MatchView> {
  requireGM(game.user);
  const { teams, scene, ...rest } = readOptions(
    {
      teams: pair(VinesTeam),
      scene: v.unknown(),
      arena: v.picklist(ARENA_KINDS),
      halfRounds: Whole,
      defendersOnVines: v.boolean(),
      askReferee: v.boolean(),
    },
    options,
  );
  return match(
    await startMatch({ ...rest, teams: vinesTeams(teams), scene: scene === undefined ? undefined : sceneFrom(scene) }),
  );
}

export async function startQuickVines(options?: unknown): Promise<MatchView> {
  requireGM(game.user);
  const { teams, ...rest } = readOptions({ teams: pair(VinesTeam), rollByRoll: v.boolean() }, options);
  return match(await startQuickPlay({ ...rest, teams: vinesTeams(teams) }));
}
