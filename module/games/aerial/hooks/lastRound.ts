import { t } from "../../../foundry/i18n";
import { notify } from "../../../foundry/notifications";
import { cachedCreature } from "../../../hosts/creatureCache";
import { isFlightEnding } from "../../../hosts/flightEffects";
import { onRefreshViews } from "../../../ui/refresh";
import { scenesInPlay } from "../client/displayedSky";
import { hasTimedFlight } from "../world/fliers";

/** By UUID, the actors whose owner this user is, and who are in their last round of flight. */
let warned = new Set<string>();

const isInLastRound = (token: TokenDocument, actor: Actor): boolean =>
  hasTimedFlight(token) ? cachedCreature(actor).granted?.rounds === 1 : isFlightEnding(actor);

/** A30. A GM owns everything, so is warned only of creatures that no player owns. */
function warn(): void {
  const earlier = warned;
  warned = new Set();
  for (const token of scenesInPlay().flatMap(({ tokens }) => tokens.contents)) {
    const { actor, name } = token;
    const isMine = actor?.isOwner && !(game.user.isGM && actor.hasPlayerOwner);
    if (!isMine || !isInLastRound(token, actor) || warned.has(actor.uuid)) continue;
    warned.add(actor.uuid);
    if (!earlier.has(actor.uuid)) notify("warn", t("SWV.aerial.grant.warning", { name }));
  }
}

export function warnOfLastRounds(): void {
  onRefreshViews(warn);
  // A host's spell may run out by the clock.
  Hooks.on("updateWorldTime", warn);
}
