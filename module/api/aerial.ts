import * as v from "valibot";
import { sceneInView } from "../foundry/scenes";
import { actorOf, canSee } from "../foundry/tokens";
import { aerialAttack, weaponsNamed } from "../games/aerial/client/attacks";
import { sendSky } from "../games/aerial/send";
import { sceneOf } from "../games/aerial/world/coordinates";
import { readCreature } from "../hosts/creature";
import { requireGM, requireOwner } from "../referee/command";
import { ModifierSchema } from "../rules/aerial/combat/attack";
import { GrantSchema } from "../rules/aerial/flight/grant";
import { SkySettingsSchema } from "../rules/aerial/sky/sky";
import { WEATHER_PRESETS, type WeatherPreset } from "../rules/aerial/sky/weather";
import { LOCATIONS } from "../rules/aerial/tables/schema";
import { at } from "../rules/lists";
import { Refusal, required } from "../rules/refusal";
import { D20_MODES } from "../rules/steps/ask";
import { showMatch } from "../ui/matchWindow";
import { read, readOptions, sceneFrom, selectedTokens, tokenFrom, type SchemasFor } from "./arguments";
import { match } from "./matches";
import type { AerialAttackOptions, AerialOptions, GrantFlightOptions, MatchView } from "./types";

export async function startAerial(options?: unknown): Promise<MatchView> {
  requireGM(game.user);
  const presets = v.picklist(Object.keys(WEATHER_PRESETS) as WeatherPreset[]);
  const { weather, movement, ...given } = readOptions(
    {
      scene: v.unknown(),
      weather: presets,
      movement: SkySettingsSchema.entries.movement,
    } satisfies SchemasFor<AerialOptions>,
    options,
  );
  const scene = sceneFrom(given.scene);
  if (weather ?? movement) await sendSky(scene, "climate", { weather: weather && WEATHER_PRESETS[weather], movement });
  const id = await sendSky(scene, "begin");
  // The rounds may have begun already, and their window been closed.
  if (scene === sceneInView()) await showMatch(id);
  return match(id);
}

export async function grantFlight(token: unknown, options: unknown): Promise<MatchView> {
  requireGM(game.user);
  const flier = tokenFrom(token);
  const grant = read(
    v.strictObject(GrantSchema.entries satisfies SchemasFor<GrantFlightOptions>),
    options ?? {},
    "options",
  );
  return match(await sendSky(sceneOf(flier), "grantFlight", { who: flier.uuid, ...grant }));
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

export async function startAttack(options?: unknown): Promise<MatchView> {
  const given = readOptions(
    {
      attacker: v.unknown(),
      target: v.unknown(),
      weapon: v.string(),
      location: v.picklist(LOCATIONS),
      modifier: ModifierSchema,
      mode: v.picklist(D20_MODES),
      single: v.boolean(),
    } satisfies SchemasFor<AerialAttackOptions>,
    options,
  );
  const targets = [...game.user.targets].map(({ document }) => document).filter(({ uuid }) => canSee(uuid));
  const attacker = given.attacker === undefined ? only(selectedTokens(), "oneAttacker") : tokenFrom(given.attacker);
  // The referee checks this too, but by then `checkWeapon` could have listed a monster's weapons to a player.
  requireOwner(game.user, attacker.uuid);
  const target = given.target === undefined ? only(targets, "oneTarget") : tokenFrom(given.target, sceneOf(attacker));
  if (given.weapon !== undefined) checkWeapon(attacker, given.weapon);
  return match(await aerialAttack(attacker, target, given));
}
