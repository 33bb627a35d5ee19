import { getPath } from "../../../data/documents";
import { t } from "../../../foundry/i18n";
import { MODULE_ID } from "../../../foundry/id";
import { notify } from "../../../foundry/notifications";
import type { Natural, UserChanges } from "../../host";
import { isOn } from "./common";

const POINTS = "flags.dcc.fleetingLuckValue";

const pointsOf = (user: User): number => Number(getPath(user, POINTS)) || 0;

/** DCC credits whoever rolls. The referee rolls for everyone, so it is the actor's player. */
function playerOf(actor: Actor): User | undefined {
  const owners = game.users.players.filter((user) => actor.testUserPermission(user, "OWNER"));
  return owners.find(({ character }) => character?.id === actor.id) ?? owners.find(({ active }) => active) ?? owners[0];
}

/** A player's critical hit earns them a point, and a player's fumble costs every player all of theirs. */
export function feedFleetingLuck(naturals: Natural[]): UserChanges[] {
  if (!isOn("enableFleetingLuck") || !isOn("automateFleetingLuck")) return [];
  const points = new Map<User, number>(game.users.players.map((user) => [user, pointsOf(user)]));
  for (const { actor, result } of naturals) {
    const player = playerOf(actor);
    if (!player) continue;
    if (result === "crit") points.set(player, (points.get(player) ?? 0) + 1);
    else for (const user of points.keys()) points.set(user, 0);
  }
  return [...points].map(([user, value]) => ({ user, values: { [POINTS]: value } }));
}

/** DCC says so in chat when it changes the points itself, but an undo could not take such a message back. */
export function announceFleetingLuck(): void {
  Hooks.on("updateUser", (user, changes, options) => {
    if (!user.isSelf || !(MODULE_ID in options) || getPath(changes, POINTS) === undefined) return;
    notify("info", t("SWV.dcc.fleetingLuck", { count: pointsOf(user) }));
  });
}
