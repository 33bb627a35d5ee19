import * as v from "valibot";
import { attempt } from "../foundry/errors";
import { loadContent } from "./load";

/** A drag begins before anything can be imported, so it carries the entry's id and not a document's. */
const Dragged = v.object({ type: v.literal("swvGallery"), id: v.string() });

export const dragDataFor = (id: string): string => JSON.stringify({ type: "swvGallery", id });

/** Takes a drop that is ours, and lets any other go on to Foundry. */
function intercept(dropped: unknown, take: (id: string) => Promise<unknown>): boolean {
  if (!v.is(Dragged, dropped)) return true;
  void attempt(() => take(dropped.id));
  return false;
}

export function registerDrops(): void {
  Hooks.on("dropCanvasData", (_canvas, data) =>
    intercept(data, async (id) => (await loadContent()).dropOnMap(id, data)),
  );
  Hooks.on("dropActorSheetData", (actor, _sheet, data) =>
    intercept(data, async (id) => (await loadContent()).giveGear(id, [actor])),
  );
}
