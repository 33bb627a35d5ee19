// Copies of the tokens and encounters that have been deleted under a match, so that Undo can bring them back.
import * as v from "valibot";
import { decode, encode } from "../data/stored";
import { flagPath, readFlag } from "../foundry/id";
import { frameOf } from "../foundry/mapFrame";
import { UNDO_DEPTH, type Match } from "./match";
import { WriteSchema, type Write } from "./writes";

/** By each document's UUID: the match's count of steps when it was deleted, and the writes that make it again. */
const DeletedSchema = v.object({
  documents: v.record(v.string(), v.object({ stepCount: v.number(), writes: v.array(WriteSchema) })),
});

function keptFor({ id }: Match): v.InferOutput<typeof DeletedSchema>["documents"] {
  const entry = game.journal.get(id);
  const text = entry && readFlag(entry, "deleted");
  return text ? decode("deleted", DeletedSchema, text, entry.name).documents : {};
}

const creationOf = (on: string, document: TokenDocument | Combat | Combatant): Write => ({
  who: document.uuid,
  on,
  create: { ...document.toObject(), _id: document.id ?? "" },
});

/** The writes that make a document again. Call it as a token is deleted, before Foundry deletes its combatants too. */
export function copyOf(document: TokenDocument | Combat): Write[] {
  if (!(document instanceof TokenDocument)) return [creationOf("combat", document)];
  const scene = document.parent;
  const combatants = game.combats.contents
    .flatMap(({ combatants }) => combatants.contents)
    .filter(({ sceneId, tokenId }) => sceneId === scene?.id && tokenId === document.id);
  return [
    { ...creationOf("token", document), ...(scene && { map: frameOf(scene) }) },
    ...combatants.map((combatant) => creationOf("combatant", combatant)),
  ];
}

/** Stores copies, by UUID, beside a match, and drops those that Undo can no longer reach. */
export async function keepDeleted(match: Match, copies: Map<string, Write[]>): Promise<void> {
  const { id, stepCount } = match;
  const recent = Object.entries(keptFor(match)).filter(([, kept]) => stepCount - kept.stepCount <= UNDO_DEPTH);
  const added = [...copies].map(([uuid, writes]) => [uuid, { stepCount, writes }]);
  const documents = Object.fromEntries([...recent, ...added]);
  await game.journal.get(id)?.update({ [flagPath("deleted")]: encode("deleted", { documents }) }, { render: false });
}

/** The UUIDs of the documents that have been deleted since a match's latest step began. */
export const deletedSinceStep = (match: Match): string[] =>
  Object.entries(keptFor(match)).flatMap(([uuid, { stepCount }]) => (stepCount >= match.stepCount ? uuid : []));

/** The writes that bring a deleted document back. There are none if no copy was kept, or if its actor has gone too. */
export function restorationOf(match: Match, uuid: string): Write[] {
  const writes = keptFor(match)[uuid]?.writes ?? [];
  const actorId = writes[0]?.create?.actorId;
  return typeof actorId === "string" && !game.actors.has(actorId) ? [] : writes;
}
