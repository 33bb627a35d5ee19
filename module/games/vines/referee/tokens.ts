import { cornerFor, sizeOf } from "../../../foundry/geometry";
import { art, MODULE_ID, readFlag } from "../../../foundry/id";
import { findToken, tokenUuid } from "../../../foundry/tokens";
import type { Effect } from "../../../referee/effects";
import type { PathPoint } from "../../../referee/writes";
import type { Arena } from "../../../rules/vines/arena";
import { everyone } from "../../../rules/vines/players";
import type { ArenaPoint } from "../../../rules/vines/space";
import type { FullMatch, Player } from "../../../rules/vines/state";
import { pitchOf } from "./pitch";
import { actorFor, type Member } from "./sides";

/** Marks a token that a match made, and that the next match may clear away. It holds the token's own UUID, which a copy's is not. */
const MADE = "vinesMade";

function waypoint(scene: Scene, arena: Arena, at: ArenaPoint, token: TokenDocument | null): PathPoint {
  const pitch = pitchOf(scene, arena);
  const size = token ? sizeOf(token) : { width: scene.grid.sizeX, height: scene.grid.sizeY };
  return { ...cornerFor(pitch.toPixels(at), size), elevation: pitch.toElevation(at.z) };
}

/** Moves every token to where its player is, which also corrects any token that was moved outside the rules. */
export function moveTokens(match: FullMatch): Effect[] {
  return everyone(match).flatMap(({ id, at }): Effect[] => {
    const token = findToken(id);
    return token?.parent ? [{ type: "move", who: id, to: waypoint(token.parent, match.arena, at, token) }] : [];
  });
}

/** Returns a function that gives each member a token's UUID: their own on this scene, or else one for a new token. */
export function tokenFinder(scene: Scene, members: Member[]): (member: Member) => string {
  const named = new Set(members.flatMap((member) => ("uuid" in member ? member.uuid : [])));
  const free = new Set(scene.tokens.filter(({ uuid }) => !named.has(uuid)));
  return (member) => {
    if ("uuid" in member) {
      const own = findToken(member.uuid);
      if (own?.parent === scene) return member.uuid;
      const actor = actorFor(member.uuid);
      // An unlinked token made for an earlier match still has that match's wounds, so its actor gets a fresh one.
      const mayBeUnlinked = !(own ?? actor.prototypeToken).actorLink;
      const token = [...free].find(
        (other) => other.actorId === actor.id && (other.actorLink || (mayBeUnlinked && !readFlag(other, MADE))),
      );
      if (token && (!own || own.actorLink) && free.delete(token)) return token.uuid;
    }
    return tokenUuid(scene.id ?? "", foundry.utils.randomID());
  };
}

function tokenDataOf(member: Member): object {
  if (!("uuid" in member)) return { texture: { src: art(member.role) } };
  const actor = actorFor(member.uuid);
  const token = findToken(member.uuid);
  if (token) {
    const { actorId, actorLink, delta, disposition, texture } = token.toObject();
    return { actorId, actorLink, ...(delta && { delta }), disposition, texture: { src: texture.src } };
  }
  const { actorLink, disposition, randomImg, texture } = actor.prototypeToken;
  return { actorId: actor.id, actorLink, disposition, texture: { src: (!randomImg && texture.src) || actor.img } };
}

export function spawnToken(scene: Scene, arena: Arena, player: Player, member: Member): Effect {
  const data = {
    name: player.name,
    ...waypoint(scene, arena, player.at, null),
    ...tokenDataOf(member),
    displayName: CONST.TOKEN_DISPLAY_MODES.HOVER,
    lockRotation: true,
    flags: { [MODULE_ID]: { [MADE]: player.id } },
  };
  return { type: "spawn", who: player.id, data };
}

/** Where wounds go besides the player's token: to its linked actor, or to the token elsewhere that it stands in for. */
export function homeOf(id: string, member: Member): string | undefined {
  if (!("uuid" in member)) return undefined;
  const source = findToken(id) ?? findToken(member.uuid);
  const actor = source?.actor ?? actorFor(member.uuid);
  if (source ? source.actorLink : actor.prototypeToken.actorLink) return actor.uuid;
  return source?.uuid;
}

export const isMadeToken = (token: TokenDocument): boolean => readFlag(token, MADE) === token.uuid;

/** Removes those of these tokens that a match made. 0.1.0's mark was only `true`, so its tokens must also have played. */
export function removeMadeTokens(tokens: (TokenDocument | null)[], hasPlayed: (uuid: string) => boolean): Effect[] {
  return tokens.flatMap((token): Effect[] => {
    const wasMade = token && (isMadeToken(token) || (readFlag(token, MADE) === true && hasPlayed(token.uuid)));
    return wasMade ? [{ type: "remove", who: token.uuid }] : [];
  });
}
