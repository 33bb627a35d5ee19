import * as v from "valibot";
import { decode } from "../data/stored";
import { t } from "../foundry/i18n";
import { readFlag } from "../foundry/id";
import { notify } from "../foundry/notifications";
import { sceneOf } from "../foundry/tokens";
import { matchStore } from "../referee";
import { readCard } from "../referee/cards";
import { requireGM } from "../referee/command";
import { isLive } from "../referee/match";
import { Refusal } from "../rules/refusal";
import { confirm } from "../ui/dialogs";
import { send } from "../ui/send";
import { PREFIXES } from "./catalogue";
import { heal } from "./demoHealing";
import { loadCatalogue } from "./files";

/** A copy that the GM makes gets a random id, and so does not count as part of a demonstration. */
const isDemo = (id: string | null | undefined): boolean => id?.startsWith(PREFIXES.demo) ?? false;

/** The demonstrations' actors, except those that have a token on one of the GM's own scenes. */
function removableActors(): Actor[] {
  const own = game.scenes.filter(({ id }) => !isDemo(id));
  const used = new Set(own.flatMap(({ tokens }) => tokens.map(({ actorId }) => actorId)));
  return game.actors.filter(({ id }) => isDemo(id) && !used.has(id));
}

export const hasDemos = (): boolean => game.scenes.some(({ id }) => isDemo(id)) || removableActors().length > 0;

/** The id of the match that a card is about, or of the scene in which it offers to roll for harm in the air. */
function subjectOf(message: ChatMessage): string | null | undefined {
  const offer = readFlag(message, "offer");
  try {
    if (offer) return sceneOf(decode("offer", v.object({ target: v.string() }), offer, "").target)?.id;
    return readCard(message)?.match;
  } catch {
    // A card that cannot be read is left untouched.
    return undefined;
  }
}

async function deleteAll(
  documentClass: { deleteDocuments(ids: string[]): Promise<unknown> },
  documents: { id: string | null }[],
): Promise<void> {
  if (documents.length > 0) await documentClass.deleteDocuments(documents.flatMap(({ id }) => id ?? []));
}

/** `goes` is asked about the ids of matches and of scenes. */
async function deleteCardsAndCombats(goes: (id: string) => boolean): Promise<void> {
  const cards = game.messages.filter((message) => goes(subjectOf(message) ?? ""));
  await deleteAll(getDocumentClass("ChatMessage"), cards);
  const combats = game.combats.filter(({ scene }) => goes(scene?.id ?? ""));
  await deleteAll(getDocumentClass("Combat"), combats);
}

/** Deletes a demonstration's own tokens and heals their actors, so that it can be set up afresh. */
export async function clearCast(scene: Scene): Promise<void> {
  const cast = scene.tokens.filter(({ actorId }) => isDemo(actorId));
  const actors = removableActors().filter((actor) => cast.some(({ actorId }) => actorId === actor.id));
  await deleteCardsAndCombats((id) => id === scene.id);
  const ids = cast.flatMap(({ id }) => id ?? []);
  if (ids.length > 0) await scene.deleteEmbeddedDocuments("Token", ids);
  const catalogue = await loadCatalogue();
  await Promise.all(actors.map((actor) => heal(actor, catalogue)));
}

function isEmpty(folder: Folder): boolean {
  const holders: { folder: Folder | null }[] = [...game.actors, ...game.journal, ...game.folders];
  return holders.every((document) => document.folder !== folder);
}

/** Removes the demonstrations' scenes, actors and folders, and the matches played on those scenes with their cards. */
export async function removeDemos(): Promise<void> {
  requireGM(game.user);
  const matches = matchStore.all().filter(({ scene }) => isDemo(scene));
  // Abandoning gives back any stakes that the GM's own characters have put up.
  for (const match of matches.filter(isLive)) await send(match, "abandon");

  const { viewed, active } = game.scenes;
  if (isDemo(viewed?.id) && !isDemo(active?.id)) await active?.view();

  const ids = new Set(matches.map(({ id }) => id));
  const records = game.journal.filter(({ id }) => ids.has(id));
  const folders = [...records.flatMap(({ folder }) => folder ?? []), ...game.folders.filter(({ id }) => isDemo(id))];
  await deleteCardsAndCombats((id) => ids.has(id) || isDemo(id));
  await deleteAll(getDocumentClass("JournalEntry"), records);
  await deleteAll(
    getDocumentClass("Scene"),
    game.scenes.filter(({ id }) => isDemo(id)),
  );
  await deleteAll(getDocumentClass("Actor"), removableActors());
  const inner = (folder: Folder): number => Number(Boolean(folder.folder));
  for (const folder of [...new Set(folders)].sort((a, b) => inner(b) - inner(a))) {
    if (isEmpty(folder)) await folder.delete();
  }
}

export async function askToRemoveDemos(): Promise<void> {
  requireGM(game.user);
  if (!hasDemos()) throw new Refusal("noDemos");
  if (!(await confirm(t("SWV.demo.remove"), t("SWV.demo.removeHint")))) return;
  await removeDemos();
  notify("info", t("SWV.demo.removed"));
}
