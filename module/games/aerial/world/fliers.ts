import { readProfile } from "../../../data/profile";
import { actorOf, findToken, sideOf } from "../../../foundry/tokens";
import { conditionOf } from "../../../hosts/condition";
import { readCreature } from "../../../hosts/creature";
import { cachedCreature } from "../../../hosts/creatureCache";
import { hostOf } from "../../../hosts/registry";
import { tempHpOf } from "../../../hosts/writes";
import type { Dogfight } from "../../../rules/aerial/combat/dogfight";
import type { Airspace } from "../../../rules/aerial/flight/envelope";
import { endOf } from "../../../rules/aerial/flight/path";
import type { Flier, Fliers } from "../../../rules/aerial/sky/flier";
import { surfaceOf, type Sky } from "../../../rules/aerial/sky/sky";
import { distance3d, EPSILON, type Corner, type Pose } from "../../../rules/aerial/sky/space";
import type { Creature } from "../../../rules/creature";
import { elevationOf, floorOf, poseOf, remeasure, sceneLimitsOf, sceneOf, widthOf } from "./coordinates";
import { withObstacles } from "./obstacles";
import { rideableMountOf } from "./rideable";
import { aerialTables, combatOptions, readInjuries } from "./storedData";

export const AERIAL = "aerial";

/** The UUID of what a token rides, which may have been deleted. */
export const mountOf = (sky: Sky, token: TokenDocument): string | null =>
  rideableMountOf(token)?.uuid ?? sky.tracks[token.uuid]?.mount ?? null;

/** The token that does the flying: a rider's mount, or else the token itself. */
export function carrierToken(sky: Sky, token: TokenDocument): TokenDocument {
  const uuid = mountOf(sky, token);
  const mount = uuid === null ? null : findToken(uuid);
  return mount?.actor ? mount : token;
}

/** A rider whose mount has been deleted, or whose mount's actor has. */
export const hasLostMount = (sky: Sky, token: TokenDocument): boolean =>
  Boolean(token.actor) && mountOf(sky, token) !== null && carrierToken(sky, token) === token;

/** This round's flight, on the map as it is now. */
export function flownPath(sky: Sky, token: TokenDocument): Corner[] {
  const path = sky.tracks[token.uuid]?.path ?? [];
  return path.length > 0 ? path.map(remeasure(token, sky.map, endOf(path).position)) : path;
}

export const riderTokens = (sky: Sky, mount: TokenDocument): TokenDocument[] =>
  sceneOf(mount).tokens.filter((token) => mountOf(sky, token) === mount.uuid);

/** The elevation at which a token would stand, where it is or at another point: the ground, or the top of an obstacle. */
export const groundUnder = (sky: Sky, token: TokenDocument, position = poseOf(token).position): number =>
  surfaceOf(withObstacles(sceneOf(token), sky), { ...floorOf(token), position });

export const isRaised = (sky: Sky, token: TokenDocument): boolean =>
  elevationOf(token) > groundUnder(sky, token) + EPSILON;

/** Whether it flies by a grant that counts the rounds (A30). */
export const hasTimedFlight = ({ actor }: TokenDocument): boolean =>
  Boolean(actor && readProfile(actor).granted?.rounds);

/** All of a flier that depends neither on the sky nor on where it is. */
export type FlierSheet = Omit<Flier, keyof Pose | "floor" | "width" | "path" | "mount" | "riders">;

/** How a token's sheet is read. Views of many tokens pass `cachedSheet`; by default the sheets are read afresh. */
type Reader = (token: TokenDocument) => FlierSheet;

function readSheet(token: TokenDocument, read: (actor: Actor) => Creature = readCreature): FlierSheet {
  const actor = actorOf(token);
  const condition = conditionOf(token, actor);
  // eslint-disable-next-line @typescript-eslint/no-unused-vars -- a step stores its fliers, and never reads these
  const { vines, club, purse, ...creature } = read(actor);
  return {
    ...creature,
    id: token.uuid,
    name: token.name,
    side: sideOf(token),
    ...(token.actorLink && { actor: actor.uuid }),
    tempHp: tempHpOf(actor),
    ...(!hostOf(actor).negativeHp && { leastHp: 0 }),
    ...(condition !== "able" && { condition }),
    played: actor.hasPlayerOwner,
    injuries: readInjuries(actor).injuries,
  };
}

export const cachedSheet: Reader = (token) => readSheet(token, cachedCreature);

/** Further than this from the end of its path, a token has been put somewhere else by hand. */
const OFF_PATH = 1;

function readFlier(sky: Sky, token: TokenDocument, carrier: TokenDocument, read: Reader = readSheet): Flier {
  const { position, heading } = poseOf(carrier);
  const path = flownPath(sky, carrier);
  return {
    ...read(token),
    position,
    heading,
    ...floorOf(carrier),
    width: widthOf(carrier),
    path: path.length > 0 && distance3d(endOf(path).position, position) < OFF_PATH ? path : [],
    mount: mountOf(sky, token),
    riders: [],
  };
}

export type TokenFilter = (token: TokenDocument) => boolean;

/** The scene's creatures, or only those wanted. A mount and its riders always come together. */
export function readFliers(scene: Scene, sky: Sky, wanted: TokenFilter = () => true, read?: Reader): Fliers {
  const tokens = scene.tokens
    .filter(({ actor }) => Boolean(actor))
    .map((token) => ({ token, carrier: carrierToken(sky, token) }));
  const carriers = new Set(tokens.filter(({ token }) => wanted(token)).map(({ carrier }) => carrier));
  const fliers = tokens
    .filter(({ carrier }) => carriers.has(carrier))
    .map(({ token, carrier }) => readFlier(sky, token, carrier, read));
  const byId: Fliers = Object.fromEntries(fliers.map((flier) => [flier.id, flier]));
  for (const { id, mount } of fliers) byId[mount ?? ""]?.riders.push(id);
  return byId;
}

export const airspaceOf = (scene: Scene, sky: Sky, wanted?: TokenFilter, read?: Reader): Airspace => ({
  sky: withObstacles(scene, sky),
  fliers: readFliers(scene, sky, wanted, read),
  tables: aerialTables(),
  field: sceneLimitsOf(scene),
});

/** The fight as the cached sheets have it, for judging what is possible. A step reads its own. */
export const dogfightOf = (scene: Scene, sky: Sky, wanted?: TokenFilter): Dogfight => ({
  sky: withObstacles(scene, sky),
  fliers: readFliers(scene, sky, wanted, cachedSheet),
  tables: aerialTables(),
  options: combatOptions(),
  events: [],
});

export interface SoloAirspace {
  air: Airspace;
  flier: Flier;
}

/** Reads the flier that carries a token, in an airspace that holds only that flier and its riders. */
export function soloAirspace(token: TokenDocument, sky: Sky): SoloAirspace {
  const air = airspaceOf(sceneOf(token), sky, (other) => other === token);
  const carrier = carrierToken(sky, token);
  return { air, flier: air.fliers[carrier.uuid] ?? readFlier(sky, carrier, carrier) };
}
