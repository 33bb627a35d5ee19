import { t } from "../../../foundry/i18n";
import { notify } from "../../../foundry/notifications";
import { cachedCreature } from "../../../hosts/creatureCache";
import { onRefreshViews } from "../../../ui/refresh";
import { scenesInPlay } from "../client/displayedSky";
import { hasTimedFlight } from "../world/fliers";

/** By UUID, the actors whose owner this user is, and who are in their last round of granted flight. */
let warned = new Set<string>();

/** A30. A GM owns everything, so is warned only of creatures that no player owns. */
export function warnOfLastRounds(): void {
  onRefreshViews(() => {
    const earlier = warned;
    warned = new Set();
    for (const { actor, name } of scenesInPlay().flatMap(({ tokens }) => tokens.filter(hasTimedFlight))) {
      const isMine = actor?.isOwner && !(game.user.isGM && actor.hasPlayerOwner);
      if (!isMine || cachedCreature(actor).granted?.rounds !== 1 || warned.has(actor.uuid)) continue;
      warned.add(actor.uuid);
      if (!earlier.has(actor.uuid)) notify("warn", t("SWV.aerial.grant.warning", { name }));
    }
  });
}
