import { carried } from "../data/typeData";
import { t } from "../foundry/i18n";
import { saveRoster } from "../games/vines/setup/api";
import { savedTeam } from "../games/vines/setup/savedTeams";
import { referee } from "../referee";
import { requireGM } from "../referee/command";
import { Refusal, required } from "../rules/refusal";
import { fixedId, idsOf, type GalleryEntry, type Purpose } from "./catalogue";
import { actorSources, gearSource, isGear } from "./documents";
import { entryIn, loadCatalogue } from "./files";

const collectionOf = (entry: GalleryEntry): { has(id: string): boolean } => (isGear(entry) ? game.items : game.actors);

export const isImported = (entry: GalleryEntry): boolean => idsOf(entry).every((id) => collectionOf(entry).has(id));

async function folderFor(entry: GalleryEntry, purpose: Purpose): Promise<string> {
  const type = isGear(entry) ? "Item" : "Actor";
  const make = async (key: string, name: string, folder: string | null): Promise<string> => {
    const _id = fixedId(purpose, key);
    if (!game.folders.has(_id)) await Folder.create({ _id, name, type, folder }, { keepId: true });
    return _id;
  };
  const top = await make(`All${type}s`, t(purpose === "demo" ? "SWV.demo.folder" : "SWV.title"), null);
  return entry.members ? make(entry.id, entry.name, top) : top;
}

/**
 * Creates the entries' documents that the world lacks. Existing ones are left alone, since the GM may have edited
 * them.
 */
export async function createMissing(entries: GalleryEntry[], purpose: Purpose): Promise<void> {
  requireGM(game.user);
  const catalogue = await loadCatalogue();
  // This runs in the referee's queue, so that a second click finds what the first one made.
  await referee.enqueue(async () => {
    const [actors, items]: [object[], object[]] = [[], []];
    for (const entry of new Set(entries)) {
      const sources = isGear(entry) ? [gearSource(entry)] : actorSources(catalogue, entry, purpose);
      for (const source of sources.filter(({ _id }) => !collectionOf(entry).has(_id))) {
        (isGear(entry) ? items : actors).push({ ...source, folder: await folderFor(entry, purpose) });
      }
    }
    if (actors.length > 0)
      await CONFIG.Actor.documentClass.createDocuments(actors as Actor.CreateData[], { keepId: true });
    if (items.length > 0) await CONFIG.Item.documentClass.createDocuments(items as Item.CreateData[], { keepId: true });
  });
}

/** A host or another module can veto a creation without an error. */
const created = <T>(document: T | undefined, { name }: GalleryEntry): T => required(document, "notImported", { name });

export const actorsOf = (entry: GalleryEntry, purpose: Purpose = "gallery"): Actor[] =>
  idsOf(entry, purpose).map((id) => created(game.actors.get(id), entry));

export const documentsOf = (entry: GalleryEntry): (Actor | Item)[] =>
  isGear(entry) ? idsOf(entry).map((id) => created(game.items.get(id), entry)) : actorsOf(entry);

/** Brings entries into the world, once. A Vines team is also saved as a roster, unless there is one of its name. */
export async function importEntries(ids: string[]): Promise<(Actor | Item)[]> {
  const catalogue = await loadCatalogue();
  const entries = ids.map((id) => entryIn(catalogue, id));
  const teams = entries.filter((entry) => entry.type === "vinesPlayer" && entry.members && !savedTeam(entry.name));
  await createMissing(entries, "gallery");
  for (const team of teams) {
    await saveRoster({ name: team.name, color: team.color, actors: actorsOf(team).map(({ uuid }) => uuid) });
  }
  return entries.flatMap(documentsOf);
}

/**
 * A Vines player with no gear is lent these. They come with the first piece given, which would otherwise end the loan.
 */
const LENT_KIT = ["claw", "oil", "goggles"];

/** Hands a piece of gear to each actor who does not carry it yet. */
export async function giveGear(id: string, actors: Actor[]): Promise<void> {
  requireGM(game.user);
  const catalogue = await loadCatalogue();
  const entry = entryIn(catalogue, id);
  if (!isGear(entry)) throw new Refusal("notGear", { name: entry.name });
  if (actors.length === 0) throw new Refusal("nobodyToGive", { name: entry.name });
  await referee.enqueue(async () => {
    for (const actor of actors) {
      const isFirstOfKit =
        entry.type === "vinesGear" && id !== "contraband" && carried(actor, "vinesGear").length === 0;
      const sources = [...new Set([id, ...(isFirstOfKit ? LENT_KIT : [])])]
        .map((part) => gearSource(entryIn(catalogue, part)))
        .filter(({ _id }) => !actor.items.has(_id));
      if (sources.length > 0)
        await actor.createEmbeddedDocuments("Item", sources as Item.CreateData[], { keepId: true });
    }
  });
}
