import { Refusal } from "../rules/refusal";
import { findToken, mayActFor } from "./tokens";

/** Something that a user wants to do, in terms of the UUIDs of the tokens or actors that it takes. */
export interface Intent {
  /** The user must own one of these. With none, only a GM may do it. */
  as: string[];
  /** The tokens whose movement it decides, now or by a plan. */
  steers?: string[];
  /** Whether it moves any token at once. */
  movesNow?: boolean;
}

/**
 * Why a user may not do something, or null if they may. The buttons and the referee both ask here. The referee writes
 * as a GM, so it must forbid for itself what Foundry would forbid a player.
 */
export function refusalFor(user: User, { as, steers = [], movesNow }: Intent): Refusal | null {
  if (user.isGM) return null;
  if (as.length === 0) return new Refusal("gmOnly");
  if (!as.some((uuid) => mayActFor(user, uuid))) return new Refusal("notYours");
  if (movesNow && game.paused) return new Refusal("gamePaused");
  const locked = steers.map(findToken).find((token) => token?.locked);
  return locked ? new Refusal("tokenLocked", { name: locked.name }) : null;
}

export function requireAllowed(user: User, intent: Intent): void {
  const refusal = refusalFor(user, intent);
  if (refusal) throw refusal;
}

/** Moving one's own token, here and now. */
export const moving = (uuid: string): Intent => ({ as: [uuid], steers: [uuid], movesNow: true });
