import { registerSheet } from "../../../sheets/register";
import { hudGroups } from "../../../ui/hud";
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
  onShown(refreshMountSheets);
  registerAttackWindow();
  registerTableMenu();
  registerOffers();
  watchOtherHarm();
  followDccAttacks();
}
