import { mayActFor, tokenOf } from "../../../foundry/tokens";
import type { CommandContext } from "../../../referee/command";
import type { Sky } from "../../../rules/aerial/sky/sky";
import { Refusal } from "../../../rules/refusal";
import { carrierToken, riderTokens } from "../world/fliers";

/** A rider's owner flies the mount (A2). */
export const mayFly = (user: User, sky: Sky, flier: TokenDocument): boolean =>
  mayActFor(user, flier.uuid) || riderTokens(sky, flier).some(({ uuid }) => mayActFor(user, uuid));

export function tokenIn({ scene }: CommandContext, uuid: string): TokenDocument {
  const token = tokenOf(uuid);
  if (token.parent !== scene) throw new Refusal("tokenGone");
  return token;
}

export function ownToken(context: CommandContext, uuid: string): TokenDocument {
  if (!mayActFor(context.sender, uuid)) throw new Refusal("notYours");
  return tokenIn(context, uuid);
}

/** The flier that a command about a token moves, provided that the sender may fly it. */
export function ownFlier(context: CommandContext, sky: Sky, uuid: string): TokenDocument {
  const flier = carrierToken(sky, tokenIn(context, uuid));
  if (!mayFly(context.sender, sky, flier)) throw new Refusal("notYours");
  return flier;
}
