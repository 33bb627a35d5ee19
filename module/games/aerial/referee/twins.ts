// A linked actor can have several tokens in the air, as in a scene and its copy. They share one sheet, so they fall once.
import { findActor } from "../../../foundry/tokens";
import { matchStore } from "../../../referee";
import type { Effect } from "../../../referee/effects";
import { isLive } from "../../../referee/match";
import { cannotFly } from "../../../rules/aerial/combat/falling";
import type { Sky } from "../../../rules/aerial/sky/sky";
import { AERIAL, isRaised, mountOf, riderTokens } from "../world/fliers";
import { isHeldByRideable } from "../world/rideable";
import { combatEventsIn } from "./combatReport";
import { moveToGround } from "./moves";
import type { SkyPlayed } from "./step";

/** The linked actors that a step has brought down, and that cannot fly again as they are. */
function groundedActors({ events, input }: SkyPlayed): Actor[] {
  return combatEventsIn(events).flatMap((event) => {
    const flier = input.fliers[event.who];
    if (!flier?.actor) return [];
    const isGrounded =
      event.type === "lostFlight"
        ? event.choice?.value !== "stands"
        : event.type === "crashed" && Boolean(flier.flySpeed) && cannotFly(flier);
    return (isGrounded && findActor(flier.actor)) || [];
  });
}

/** Sets down those actors' other tokens unharmed, in every sky. Left aloft, each would crash at its next flight. */
export function landTwins(played: SkyPlayed, moves: Effect[]): Effect[] {
  const actors = groundedActors(played);
  if (actors.length === 0) return [];
  const skies = matchStore.all().filter((match) => match.game === AERIAL && isLive(match));
  return skies.flatMap((match) => {
    const sky = match.state as Sky;
    return (game.scenes.get(match.scene ?? "")?.tokens.contents ?? [])
      .filter((token) => actors.some((actor) => actor === token.actor) && isRaised(sky, token) && !mountOf(sky, token))
      .flatMap((twin) => [twin, ...riderTokens(sky, twin).filter((rider) => !isHeldByRideable(rider))])
      .filter(({ uuid }) => !moves.some(({ who }) => who === uuid))
      .map((token) => moveToGround(sky, token));
  });
}
