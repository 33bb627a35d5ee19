import { required } from "../rules/refusal";

/** Returns null for a deleted token, and for a word such as "referee" that stands in place of a UUID. */
export function findToken(uuid: string): TokenDocument | null {
  const [, sceneId = "", tokenId = ""] = /^Scene\.(\w+)\.Token\.(\w+)$/.exec(uuid) ?? [];
  return game.scenes.get(sceneId)?.tokens.get(tokenId) ?? null;
}

export const isDeletedToken = (uuid: string): boolean => uuid.startsWith("Scene.") && !findToken(uuid);

/** The scene that a token's UUID names, whether or not the token exists. */
export const sceneOf = (uuid: string): Scene | undefined => game.scenes.get(uuid.split(".")[1] ?? "");

export const tokenOf = (uuid: string): TokenDocument => required(findToken(uuid), "tokenGone");

export const tokenUuid = (sceneId: string, tokenId: string): string => `Scene.${sceneId}.Token.${tokenId}`;

/** The actor behind a token's UUID, or the world actor that an actor's UUID names. */
export function findActor(uuid: string): Actor | null {
  return findToken(uuid)?.actor ?? game.actors.get(uuid.replace(/^Actor\./, "")) ?? null;
}

export const actorOf = (token: TokenDocument): Actor => required(token.actor, "noActor", { name: token.name });

/** Ownership alone. `refusalFor` in permissions.ts decides what a user may do. */
export const mayActFor = (user: User, uuid: string): boolean =>
  user.isGM || (findActor(uuid)?.testUserPermission(user, "OWNER") ?? false);

/** Whether a token is on the party's side: a player's own, or marked as friendly. */
export const isFriendly = ({ actor, disposition }: TokenDocument): boolean =>
  Boolean(actor?.hasPlayerOwner) || disposition === CONST.TOKEN_DISPOSITIONS.FRIENDLY;

/** A token's side, as a disposition. Secret is no side of its own: such a token is hostile unless a player owns it. */
export function sideOf(token: TokenDocument): number {
  const { FRIENDLY, HOSTILE, SECRET } = CONST.TOKEN_DISPOSITIONS;
  if (token.disposition !== SECRET) return token.disposition;
  return isFriendly(token) ? FRIENDLY : HOSTILE;
}

/** Whether Foundry would show this user the actor's whole sheet. */
export const canReadSheet = (actor: Actor | null): boolean =>
  game.user.isGM || (actor?.testUserPermission(game.user, "OBSERVER") ?? false);

/** Whether the GM lets a user know of a token, wherever it stands. Foundry neither names nor targets a Secret one. */
export function mayKnowOf(user: User, { actor, hidden, disposition }: TokenDocument): boolean {
  if (user.isGM || !(hidden || disposition === CONST.TOKEN_DISPOSITIONS.SECRET)) return true;
  return actor?.testUserPermission(user, hidden ? "OWNER" : "OBSERVER") ?? false;
}

/** Foundry works out sight only for the scene in view. On any other that has walls, only the party is surely known. */
export function mayBeBehindWall(token: TokenDocument): boolean {
  const scene = token.parent;
  return Boolean(scene?.tokenVision && scene !== canvas.scene && scene.walls.size > 0) && !isFriendly(token);
}

/** Tokens that were deleted while this user could not see them. */
export const goneUnseen = new Set<string>();

/** Whether this user may be told of a token. Everything that names or marks one asks here. */
export function canSee(uuid: string): boolean {
  const token = findToken(uuid);
  if (!token) return !goneUnseen.has(uuid);
  if (mayActFor(game.user, uuid)) return true;
  if (!mayKnowOf(game.user, token)) return false;
  // While a scene is being drawn, none of its tokens is visible yet.
  if (!canvas.ready) return true;
  if (token.parent !== canvas.scene) return !mayBeBehindWall(token);
  // On V14 a token on a level that is not drawn has no object.
  return token.object?.visible ?? false;
}
