import { t } from "../../../foundry/i18n";
import { notify } from "../../../foundry/notifications";
import { arenaOf, pitchOf } from "../referee/pitch";

/** A smaller error than this share is the rounding of a map to whole pixels. */
const TOLERANCE = 0.002;

/** The arena fills its map whatever the grid, so the grid's distance is set to make Foundry's ruler read true yards. */
export async function fitGridToArena(scene: Scene): Promise<void> {
  const arena = arenaOf(scene);
  if (!arena) return;
  const distance = Number(pitchOf(scene, arena).gridDistance.toPrecision(4));
  if (Math.abs(distance / scene.grid.distance - 1) < TOLERANCE) return;
  await scene.update({ grid: { distance } });
  notify("info", t("SWV.vines.gridFitted", { scene: scene.name, distance, unit: scene.grid.units }));
}
