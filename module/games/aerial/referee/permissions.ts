import { refusalFor, requireAllowed, type Intent } from "../../../foundry/permissions";
import { findToken, mayKnowOf, tokenOf } from "../../../foundry/tokens";
import type { CommandContext } from "../../../referee/command";
import type { Sky } from "../../../rules/aerial/sky/sky";
import { Refusal } from "../../../rules/refusal";
import { carrierToken, riderTokens } from "../world/fliers";

/** Flying a token, which carries its riders along. A rider's owner flies the mount (A2). */
export function flying(sky: Sky, flier: TokenDocument, movesNow: boolean): Intent {
  const crew = [flier, ...riderTokens(sky, flier)].map(({ uuid }) => uuid);
  return { as: crew, steers: crew, movesNow };
}

// Finding a flier's riders reads every token, and a GM asks about every flier, so a GM is let through first.
export const mayFly = (user: User, sky: Sky, flier: TokenDocument): boolean =>
  user.isGM || !refusalFor(user, { as: flying(sky, flier, false).as });

export function tokenIn({ scene }: CommandContext, uuid: string): TokenDocument {
  const token = tokenOf(uuid);
  if (token.parent !== scene) throw new Refusal("tokenGone");
  return token;
}

/** A player cannot target a hidden or secret token. Any other refusal could say where it is. */
export function requireKnown({ sender }: CommandContext, uuid: string): void {
  const token = findToken(uuid);
  if (token && !mayKnowOf(sender, token)) throw new Refusal("fighterGone");
}

/** A token for which the sender may attack: their own, or the mount that it rides. */
export function ownFighter(context: CommandContext, sky: Sky, uuid: string): TokenDocument {
  const token = findToken(uuid);
  if (!context.sender.isGM) requireAllowed(context.sender, { as: token ? flying(sky, token, false).as : [uuid] });
  return tokenIn(context, uuid);
}

/** The flier that a command about a token moves, provided that the sender may fly it. */
export function ownFlier(context: CommandContext, sky: Sky, uuid: string, { movesNow = false } = {}): TokenDocument {
  const flier = carrierToken(sky, tokenIn(context, uuid));
  if (!context.sender.isGM) requireAllowed(context.sender, flying(sky, flier, movesNow));
  return flier;
}
