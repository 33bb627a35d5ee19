// A stand-in for the module Rideable, with the behaviour that docs/developers/foundry.md records and none of its code.
import { notifications } from "../applications/notifications";
import type { TokenDocument } from "../documents/token";
import { game } from "./game";
import { Hooks } from "./hooks";
import { type Data, getProperty } from "./objects";

/** What Rideable does when something else tries to move a rider. */
export const RIDER_MOVEMENTS = ["disallow", "dismount", "moveridden"];

const OWN = { RidingMovement: true };
const ABOVE_MOUNT = 5;
const AXES = ["x", "y", "elevation"] as const;

const riderIds = (mount: TokenDocument): unknown[] => [getProperty(mount, "flags.Rideable.RidersFlag") ?? []].flat();
const ridersOf = (mount: TokenDocument): TokenDocument[] =>
  mount.parent?.tokens.filter(({ id }) => riderIds(mount).includes(id)) ?? [];
const mountOf = (rider: TokenDocument): TokenDocument | undefined =>
  rider.parent?.tokens.find((token) => riderIds(token).includes(rider.id));

/** The height and the place are separate writes, so another module's write can come between them. */
async function seat(rider: TokenDocument, mount: TokenDocument): Promise<void> {
  const { x, y, elevation } = mount.getCenterPoint(mount.storedPosition);
  const { width, height } = rider.getSize();
  await rider.update({ elevation: elevation + ABOVE_MOUNT }, OWN);
  await rider.move({ x: x - width / 2, y: y - height / 2 }, OWN);
}

async function Mount(riders: TokenDocument[], mount: TokenDocument): Promise<void> {
  for (const rider of riders) {
    await mount.update({ "flags.Rideable.RidersFlag": [...riderIds(mount), rider.id] });
    await rider.update({ "flags.Rideable.RidingFlag": true });
    await seat(rider, mount);
  }
}

async function UnMount(riders: TokenDocument[]): Promise<void> {
  for (const rider of riders) {
    const mount = mountOf(rider);
    if (!mount) continue;
    await rider.update({ elevation: mount.elevation }, OWN);
    await mount.update({ "flags.Rideable.RidersFlag": riderIds(mount).filter((id) => id !== rider.id) });
    await rider.update({ "flags.Rideable.RidingFlag": false });
    Hooks.callAll("Rideable.UnMount", rider, mount, {});
  }
}

function intercept(setting: string, rider: TokenDocument, changes: Data): void {
  const mount = mountOf(rider);
  const moved = AXES.filter((axis) => axis in changes && changes[axis] !== rider.storedPosition[axis]);
  if (!mount || moved.length === 0) return;
  if (setting === "dismount") return void (game.user?.isGM && UnMount([rider]));
  const to = moved.map((axis) => [
    axis,
    mount.storedPosition[axis] + Number(changes[axis]) - rider.storedPosition[axis],
  ]);
  if (setting === "moveridden") void mount.update(Object.fromEntries(to));
  else notifications.warn("A rider cannot move alone.");
  for (const axis of AXES) Reflect.deleteProperty(changes, axis);
}

export function enableRideable(setting: string): void {
  game.modules.set("Rideable", { id: "Rideable", title: "Rideable", version: "5.0.10", active: true });
  Object.assign(game, { Rideable: { Mount, UnMount } });
  Hooks.on("preUpdateToken", (token: TokenDocument, changes: Data, options: Data) => {
    if (!options.RidingMovement) intercept(setting, token, changes);
  });
  Hooks.on("updateToken", (token: TokenDocument, changes: Data) => {
    if (game.user?.isGM && AXES.some((axis) => axis in changes))
      for (const rider of ridersOf(token)) void seat(rider, token);
  });
}
