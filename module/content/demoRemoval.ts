import { t } from "../foundry/i18n";
import { notify } from "../foundry/notifications";
import { matchStore } from "../referee";
import { readCard } from "../referee/cards";
import { requireGM } from "../referee/command";
import { isLive } from "../referee/match";
import { Refusal } from "../rules/refusal";
import { confirm } from "../ui/dialogs";
import { send } from "../ui/send";
import { PREFIXES } from "./catalogue";

/** A copy that the GM makes gets a random id, and so does not count as part of a demonstration. */
const isDemo = (id: string | null | undefined): boolean => id?.startsWith(PREFIXES.demo) ?? false;

/** The demonstrations' actors, except those that have a token on one of the GM's own scenes. */
function removableActors(): Actor[] {
  const own = game.scenes.filter(({ id }) => !isDemo(id));
  const used = new Set(own.flatMap(({ tokens }) => tokens.map(({ actorId }) => actorId)));
  return game.actors.filter(({ id }) => isDemo(id) && !used.has(id));
}

export const hasDemos = (): boolean => game.scenes.some(({ id }) => isDemo(id)) || removableActors().length > 0;

function matchOfCard(message: ChatMessage): string | undefined {
  try {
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

  const ids = new Set<string | undefined>(matches.map(({ id }) => id));
  const records = game.journal.filter(({ id }) => ids.has(id));
  const folders = [...records.flatMap(({ folder }) => folder ?? []), ...game.folders.filter(({ id }) => isDemo(id))];
  await deleteAll(
    getDocumentClass("ChatMessage"),
    game.messages.filter((message) => ids.has(matchOfCard(message))),
  );
  await deleteAll(
    getDocumentClass("Combat"),
    game.combats.filter(({ scene }) => isDemo(scene?.id)),
  );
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
