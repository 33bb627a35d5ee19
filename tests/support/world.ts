import { join } from "node:path";
import { ROOT } from "../../tools/build/files";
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
    const { stored: documents } = await practiceTable.readWorld();
    return { documents, browsers: Object.fromEntries(Object.entries(localStorage).sort()) };
  });
}

/** Leaves out which tab is the referee, since that changes at every reload. */
export const withoutRefereeLock = (world: World): World => ({
  ...world,
  documents: world.documents.filter(({ source }) => source.key !== "sting-wing-vine.referee"),
});

/** Puts a world in place of the table's own. Tabs that are open do not notice until they reload. */
export function replaceWorld(tab: Tab, world: World): Promise<void> {
  return tab.evaluate(async ({ documents, browsers }) => {
    await practiceTable.replaceWorld(documents);
    localStorage.clear();
    Object.assign(localStorage, browsers);
  }, world);
}

/** Calls the module's API in a tab, by a name such as "send" or "gallery.import". */
export async function call(tab: Tab, name: string, ...given: unknown[]) {
  const result = await tab.evaluate(
    async ([path, rest]) => {
      const { api } = game.modules.get("sting-wing-vine");
      return JSON.parse(JSON.stringify((await foundry.utils.getProperty(api, path)(...rest)) ?? null));
    },
    [name, given],
  );
  await tab.table.idle();
  return result;
}

/** The UUID of an actor in the desert camp. Its name may not do, since the table has a second Brannoc. */
export const camperUuid = (tab: Tab, name: string): Promise<string> =>
  tab.evaluate((name) => game.scenes.getName("Desert camp").tokens.getName(name).actor.uuid, name);

/** A world as tests/saving/ keeps it. */
export interface SavedWorld extends World {
  /** The module's version. */
  savedBy: string;
  version: 13 | 14;
  system: string;
}

export const FIXTURES = join(ROOT, "tests/fixtures");
