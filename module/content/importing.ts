import type { Readable } from "../data/documents";
import { carried, dataPath, getTypeData, moduleTypeOf } from "../data/typeData";
import { t } from "../foundry/i18n";
import { saveRoster } from "../games/vines/setup/api";
import { savedTeam } from "../games/vines/setup/savedTeams";
import { referee } from "../referee";
import { requireGM } from "../referee/command";
import { Refusal, required } from "../rules/refusal";
import { LENT_KIT, takeInHand } from "../sheets/gear";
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

/** The name and numbers that make two pieces of gear the same thing, however many are left and whichever is in hand. */
function identityOf(item: Readable): string {
  const type = moduleTypeOf(item);
  return JSON.stringify([item.name, type && { ...getTypeData(item, type), description: "", quantity: 0, priority: 0 }]);
}

/** Someone who has this very gear already takes it in hand, or has their bombs made up to a full load. */
async function giveAgain(actor: Actor, held: Item, given: Readable): Promise<void> {
  const [left, load] = [held, given].map((item) => getTypeData(item, "bomb")?.quantity ?? 0) as [number, number];
  if (left < load) await held.update({ [`${dataPath(held)}.quantity`]: load });
  if (moduleTypeOf(held) === "club") await held.update(takeInHand(held, actor));
}

/** Hands a piece of gear to each actor, and returns its name. What they carry already is never written over. */
export async function giveGear(id: string, actors: Actor[]): Promise<string> {
  requireGM(game.user);
  const catalogue = await loadCatalogue();
  const entry = entryIn(catalogue, id);
  if (!isGear(entry)) throw new Refusal("notGear", { name: entry.name });
  const source = gearSource(entry);
  if (actors.length === 0) throw new Refusal("nobodyToGive", { name: source.name });
  const given: Readable = { id: null, type: "", system: {}, ...source };
  const kind = getTypeData(given, "vinesGear")?.kind;
  await referee.enqueue(async () => {
    for (const actor of actors) {
      const held = actor.items.find((item) => identityOf(item) === identityOf(given));
      if (held) {
        await giveAgain(actor, held, given);
        continue;
      }
      // The first piece would end the loan of a kit, so the kit comes with it.
      const isFirstOfKit = kind && kind !== "contraband" && carried(actor, "vinesGear").length === 0;
      const kit = isFirstOfKit ? LENT_KIT.filter((part) => part !== kind) : [];
      const sources = [source, ...kit.map((part) => gearSource(entryIn(catalogue, part)))];
      const keepId = sources.every(({ _id }) => !actor.items.has(_id));
      await actor.createEmbeddedDocuments("Item", sources as Item.CreateData[], { keepId });
    }
  });
  return source.name;
}
