import * as v from "valibot";
import { decode } from "../data/stored";
import { readFlag } from "../foundry/id";
import { FOLDER_ID } from "../referee/matchStore";
import { SCENE_ID } from ".";
import { expectSame } from "./check";
import { isOurId, isOurMessage, matchIds } from "./privateCards";

interface Made {
  id: string | null;
}

const idsOf = (documents: Made[]): string[] => documents.flatMap(({ id }) => id ?? []);

/** The referee makes a folder for the first match of a world. */
function spareFolder(scene: Scene): string[] {
  const text = readFlag(scene, "selfCheck");
  if (text === undefined) return [];
  const { hadFolder } = decode("selfCheck", v.object({ hadFolder: v.boolean() }), text, scene.name);
  const isUsed = [...game.journal, ...game.folders].some(({ folder }) => folder?.id === FOLDER_ID);
  return hadFolder || isUsed || !game.folders.has(FOLDER_ID) ? [] : [FOLDER_ID];
}

/**
 * Deletes all that a run has made. It needs nothing from that run's memory, and each kind of document goes before the
 * one that it is found by, so it can itself be cut short and done again. Call it in the referee's queue.
 */
export async function cleanUp(): Promise<void> {
  const scene = game.scenes.get(SCENE_ID);
  const kinds = {
    ChatMessage: () => idsOf(game.messages.filter(isOurMessage)),
    JournalEntry: () => [...matchIds(), ...idsOf(game.journal.filter(({ id }) => isOurId(id)))],
    Folder: () => (scene ? spareFolder(scene) : []),
    Item: () => idsOf(game.items.filter(({ id }) => isOurId(id))),
    Actor: () => idsOf(game.actors.filter(({ id }) => isOurId(id))),
    Scene: () => idsOf(game.scenes.filter(({ id }) => id === SCENE_ID)),
  };
  for (const [name, find] of Object.entries(kinds)) {
    const documentClass = getDocumentClass(name as "Item");
    if (find().length > 0) await documentClass.deleteDocuments(find());
    // Another package can veto a deletion without an error.
    expectSame(`${name}.deleteDocuments(…)`, find(), []);
  }
}
