import { moduleTypeOf } from "../../../data/typeData";
import { canSee, findActor, findToken } from "../../../foundry/tokens";
import { currentHost } from "../../../hosts/registry";
import type { Match } from "../../../referee/match";
import { required } from "../../../rules/refusal";
import { bookOf } from "./book";

export interface Bettor {
  /** The UUID of the purse's holder. A world actor shares one purse with all its linked tokens. */
  who: string;
  /** The UUID of the token or actor that was picked as the bettor. */
  token: string;
  name: string;
}

export function bettorAt(uuid: string): Bettor {
  const actor = required(findActor(uuid), "wagerNoBettor");
  // A transformed character bets from their own purse, since the sheet of the form is deleted when they change back.
  const own = game.actors.get(currentHost().transformedFrom?.(actor) ?? "") ?? actor;
  return { who: actor.isToken ? uuid : own.uuid, token: uuid, name: findToken(uuid)?.name ?? actor.name };
}

/** Everyone whom this user can see at the match, and the players' characters. The likeliest bettor is first. */
export function bettorsAt(match: Match): Bettor[] {
  const present = game.scenes.get(match.scene ?? "")?.tokens.contents ?? [];
  const players = new Set(bookOf(match).fixture.players.map(({ id }) => id));
  const { character, isGM } = game.user;
  // A GM owns every token, so that is no sign of whom they mean.
  const own = isGM
    ? []
    : present
        .filter(({ actor }) => actor?.isOwner)
        .toSorted((a, b) => Number(b.actorId === character?.id) - Number(a.actorId === character?.id));
  const selected = canvas.tokens?.controlled.map(({ document }) => document) ?? [];
  const uuids = [
    ...(isGM ? [] : [...selected, ...own].filter(({ uuid }) => players.has(uuid))),
    ...selected,
    ...own,
    ...(character ? [character] : []),
    ...present.filter(({ actor }) => actor?.hasPlayerOwner),
    ...game.actors.filter((actor) => actor.hasPlayerOwner && actor.prototypeToken.actorLink),
    ...present,
    ...(isGM ? [] : game.actors.filter(({ isOwner }) => isOwner)),
  ].map(({ uuid }) => uuid);
  const bettors = new Map<string, Bettor>();
  for (const uuid of uuids) {
    const actor = findActor(uuid);
    const bettor = actor && canSee(uuid) && moduleTypeOf(actor) !== "scorpion" ? bettorAt(uuid) : null;
    if (bettor && !bettors.has(bettor.who)) bettors.set(bettor.who, bettor);
  }
  return [...bettors.values()];
}
