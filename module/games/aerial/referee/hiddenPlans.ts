import { findToken, mayActFor } from "../../../foundry/tokens";
import type { Declaration, Sky } from "../../../rules/aerial/sky/sky";
import { carrierToken } from "../world/fliers";

/** The UUIDs of the fliers in a scene that a user plays or rides. */
function flownBy(user: User, sky: Sky, scene: Scene | null | undefined): Set<string> {
  const own = scene?.tokens.filter(({ uuid }) => mayActFor(user, uuid)) ?? [];
  return new Set(own.map((token) => carrierToken(sky, token).uuid));
}

/**
 * A2: a player knows the plans for their own fliers, and the GMs know one another's. The GM flies the foes, so of a
 * player's hidden plan they learn only which rules it breaks.
 */
export function concealPlans(sky: Sky, user: User): Sky {
  // A plan that 0.1.0 left in a browser counts as none until that browser brings it.
  const plans = Object.entries(sky.plans).filter(([, { plan }]) => plan);
  const scene = user.isGM ? null : plans.map(([who]) => findToken(who)).find(Boolean)?.parent;
  const own = flownBy(user, sky, scene);
  const visible = (who: string, declared: Declaration): Declaration => {
    const { by } = declared;
    if (sky.movement === "open" || by === user.id || own.has(who)) return declared;
    if (!user.isGM) return { by, plan: null, faults: [], allowed: false };
    return game.users.get(by)?.isGM ? declared : { ...declared, plan: null };
  };
  return { ...sky, plans: Object.fromEntries(plans.map(([who, declared]) => [who, visible(who, declared)])) };
}
