import { actorOf, findToken } from "../../foundry/tokens";
import { readCreature } from "../../hosts/creature";
import { hostOf } from "../../hosts/registry";
import { tempHpOf } from "../../hosts/writes";
import { isLive, type Match } from "../../referee/match";
import type { Airspace } from "../../rules/aerial/flight/envelope";
import { endOf } from "../../rules/aerial/flight/path";
import type { Flier, Fliers } from "../../rules/aerial/sky/flier";
import { groundOf, newSky, type Sky } from "../../rules/aerial/sky/sky";
import { distance, SLACK } from "../../rules/aerial/sky/space";
import type { Creature } from "../../rules/creature";
import { displayedMatches } from "../../ui/displayedMatches";
import { elevationOf, fieldOf, floorOf, poseOf, sceneOf, usualGround, widthOf } from "./map";
import { rideableMountOf } from "./rideable";
import { aerialTables, readInjuries } from "./storedData";

export const AERIAL = "aerial";

export const isSky = (match: Match | undefined): match is Match<Sky> => match?.game === AERIAL;

export const skyMatchOf = (scene: Scene): Match<Sky> | undefined =>
  [...displayedMatches().values()].filter(isSky).find((match) => match.scene === scene.id && isLive(match));

/** A scene's sky as this client shows it. One that has not been used yet is calm and empty. */
export const skyOf = (scene: Scene): Sky => skyMatchOf(scene)?.state ?? newSky(usualGround(scene));

/** The UUID of what a token rides, which may have been deleted. */
export const mountOf = (sky: Sky, token: TokenDocument): string | null =>
  rideableMountOf(token)?.uuid ?? sky.tracks[token.uuid]?.mount ?? null;

/** The token that does the flying: a rider's mount, or else the token itself. */
export function carrierToken(sky: Sky, token: TokenDocument): TokenDocument {
  const mount = mountOf(sky, token);
  return (mount && findToken(mount)) || token;
}

export const riderTokens = (sky: Sky, mount: TokenDocument): TokenDocument[] =>
  sceneOf(mount).tokens.filter((token) => mountOf(sky, token) === mount.uuid);

export const groundUnder = (sky: Sky, token: TokenDocument): number => groundOf(sky, floorOf(token));

export const isRaised = (sky: Sky, token: TokenDocument): boolean =>
  elevationOf(token) > groundUnder(sky, token) + SLACK;

/** `cachedCreature` for a view of many tokens; otherwise the sheets are read afresh. */
type Reader = (actor: Actor) => Creature;

/** Further than this from the end of its path, a token has been put somewhere else by hand. */
const OFF_PATH = 1;

function readFlier(sky: Sky, token: TokenDocument, read: Reader = readCreature): Flier {
  const actor = actorOf(token);
  const carrier = carrierToken(sky, token);
  const pose = poseOf(carrier);
  const path = sky.tracks[carrier.uuid]?.path ?? [];
  // eslint-disable-next-line @typescript-eslint/no-unused-vars -- a step stores its fliers, and never reads these
  const { vines, club, purse, ...creature } = read(actor);
  return {
    ...creature,
    ...pose,
    ...floorOf(carrier),
    id: token.uuid,
    name: token.name,
    width: widthOf(carrier),
    path: path.length > 0 && distance(endOf(path).position, pose.position) < OFF_PATH ? path : [],
    mount: mountOf(sky, token),
    riders: [],
    side: token.disposition,
    tempHp: tempHpOf(actor),
    ...(!hostOf(actor).negativeHp && { leastHp: 0 }),
    played: actor.hasPlayerOwner,
    injuries: readInjuries(actor).injuries,
  };
}

export type Wanted = (token: TokenDocument) => boolean;

/** The scene's creatures, or only those wanted. A mount and its riders always come together. */
export function readFliers(scene: Scene, sky: Sky, wanted: Wanted = () => true, read?: Reader): Fliers {
  const tokens = scene.tokens.filter(({ actor }) => Boolean(actor));
  const carriers = new Set(tokens.filter(wanted).map((token) => carrierToken(sky, token)));
  const fliers = tokens
    .filter((token) => carriers.has(carrierToken(sky, token)))
    .map((token) => readFlier(sky, token, read));
  const byId: Fliers = Object.fromEntries(fliers.map((flier) => [flier.id, flier]));
  for (const { id, mount } of fliers) byId[mount ?? ""]?.riders.push(id);
  return byId;
}

export const airspaceOf = (scene: Scene, sky: Sky, wanted?: Wanted, read?: Reader): Airspace => ({
  sky,
  fliers: readFliers(scene, sky, wanted, read),
  tables: aerialTables(),
  field: fieldOf(scene),
});

/** The flier that carries a token, with just enough of the sky around it. */
export function soloAirspace(token: TokenDocument, sky = skyOf(sceneOf(token))): { air: Airspace; flier: Flier } {
  const air = airspaceOf(sceneOf(token), sky, (other) => other === token);
  const carrier = carrierToken(sky, token);
  return { air, flier: air.fliers[carrier.uuid] ?? readFlier(sky, carrier) };
}
