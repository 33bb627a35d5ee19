import * as v from "valibot";
import { decode } from "../data/stored";
import { readFlag } from "../foundry/id";
import { FOLDER_ID } from "../referee/matchStore";
import { SCENE_ID } from ".";
import { expectSame } from "./check";
import { isOurId, isOurMessage, matchIds } from "./privateCards";

const idsOf = (documents: { id: string | null }[]): string[] => documents.flatMap(({ id }) => id ?? []);

/**
 * The referee makes a folder for a world's first match. Returns its id if the self-check caused that and it is empty.
 */
function spareFolder(scene: Scene): string[] {
  const text = readFlag(scene, "selfCheck");
  if (text === undefined) return [];
  const { hadFolder } = decode("selfCheck", v.object({ hadFolder: v.boolean() }), text, scene.name);
  const isUsed = [...game.journal, ...game.folders].some(({ folder }) => folder?.id === FOLDER_ID);
  return hadFolder || isUsed || !game.folders.has(FOLDER_ID) ? [] : [FOLDER_ID];
}

/**
 * Deletes all that a run has made, even after a reload. Each kind of document is deleted before the kind that it is
 * found by, so an interrupted clean-up can be run again. Call it in the referee's queue.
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
