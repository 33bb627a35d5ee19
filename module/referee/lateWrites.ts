import { attempt } from "../foundry/errors";
import { isStampPath, sheetOptions, writingTab } from "./applyWrites";
import type { Referee } from "./referee";

type Changes = Record<string, unknown>;

/**
 * The last referee's write to a sheet can arrive after this tab has applied that step itself, and later ones too.
 * Foundry cannot make a write depend on what is stored, so this tab puts back what such a write replaces.
 */
export function watchLateWrites(referee: Referee): void {
  /** By UUID, the present value of each field that has changed since this tab, as the referee, first wrote to a sheet. */
  const known = new Map<string, Changes>();
  referee.lock.onChange(() => known.clear());

  const onUpdate = (sheet: Actor | Item, update: object, options: object): void => {
    const [tab, latest] = [writingTab(options), known.get(sheet.uuid)];
    const isOwn = tab === referee.lock.tab;
    if (!referee.isActive || !(latest || isOwn)) return;
    const changes = foundry.utils.flattenObject(update) as Changes;
    // A stamp of a match for which this tab has written nothing here belongs to a step that is not a repeat.
    if (isOwn || !tab || !Object.keys(changes).some((path) => isStampPath(path) && latest?.[path])) {
      known.set(sheet.uuid, { ...latest, ...changes });
      return;
    }
    const replaced = Object.fromEntries(Object.entries(latest ?? {}).filter(([path]) => path in changes));
    void attempt(() => referee.enqueue(() => (sheet as Actor).update(replaced, sheetOptions(referee.lock))));
  };
  Hooks.on("updateActor", onUpdate);
  Hooks.on("updateItem", onUpdate);
}
