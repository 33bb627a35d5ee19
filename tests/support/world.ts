import type { Tab } from "./tableTab";

export interface World {
  /** Each document of the world with all that is in it, as the practice table's "server" keeps it. */
  documents: { type: string; source: Record<string, unknown> }[];
  /** The users' client settings. */
  browsers: Record<string, string>;
}

/** All that is stored, read from beneath Foundry's API so that it includes what cannot be loaded. */
export async function worldOf(tab: Tab): Promise<World> {
  await tab.table.idle();
  return tab.evaluate(async () => {
    const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const database = await done(indexedDB.open(`practice-table-${game.system.id}-v${game.release.generation}`));
    const documents = await done(database.transaction("documents").objectStore("documents").getAll());
    database.close();
    return { documents, browsers: Object.fromEntries(Object.entries(localStorage).sort()) };
  });
}

/** Leaves out which tab is the referee, since that changes at every reload. */
export const withoutSeat = (world: World): World => ({
  ...world,
  documents: world.documents.filter(({ source }) => source.key !== "sting-wing-vine.referee"),
});
