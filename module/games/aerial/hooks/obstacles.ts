import { t } from "../../../foundry/i18n";
import { notify } from "../../../foundry/notifications";
import { isMarked, topOf } from "../world/obstacles";

/** The GM can also change an obstacle with Foundry's own tools for Regions, and may clear its top there. */
export function watchObstacles(): void {
  Hooks.on("updateRegion", (region, _changes, _options, userId) => {
    if (userId === game.user.id && isMarked(region) && topOf(region) === null)
      notify("warn", t("SWV.aerial.obstacles.lostHeight", { name: region.name }));
  });
}
