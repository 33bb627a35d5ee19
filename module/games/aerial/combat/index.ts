import { registerSheet } from "../../../sheets/register";
import { hudGroups, refreshHud } from "../../../ui/hud";
import { overlayMakers } from "../../../ui/layer";
import { onShown } from "../../../ui/shown";
import { registerAttackWindow } from "./attackWindow";
import { followDccAttacks } from "./dcc";
import { combatGroup } from "./hud";
import { MountSheet, refreshMountSheets } from "./mountSheet";
import { registerOffers } from "./offers";
import { watchOtherHarm } from "./otherHarm";
import { CombatOverlay } from "./overlay";
import { registerTableMenu } from "./tableMenu";

export function registerCombat(): void {
  registerSheet(MountSheet, "mount");
  hudGroups.push(combatGroup);
  overlayMakers.push(CombatOverlay.on);
  // The one-click attack is named for its target.
  Hooks.on("targetToken", (user) => void (user.isSelf && refreshHud()));
  onShown(refreshMountSheets);
  registerAttackWindow();
  registerTableMenu();
  registerOffers();
  watchOtherHarm();
  followDccAttacks();
}
