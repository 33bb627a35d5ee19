import { fromUuidSync, worldCollection } from "../core/game";
import { Hooks } from "../core/hooks";
import { applyChanges, asReported, type Data, deepClone } from "../core/objects";
import { applyWithin, type Operation } from "../world/operations";
import { Actor } from "./actor";
import { announce } from "./changes";
import { type FoundryDocument, load } from "./document";
import { TokenDocument } from "./token";
import { collectionOf, findDocument } from "./writing";

function applyToWorld({ action, type, data }: Operation): void {
  const collection = collectionOf(type);
  for (const entry of data) {
    const document = collection.get(String(entry._id));
    if (action === "create") load(collection, type, deepClone(entry), null);
    else if (action === "delete") collection.delete(String(entry._id));
    else document?.adopt(applyChanges(document._source, entry));
  }
}

function applyToEmbedded(operation: Operation, parent: FoundryDocument | null): void {
  const { action, type, data } = operation;
  const [rootType = "", rootId = ""] = operation.parent?.split(".") ?? [];
  const root = worldCollection(rootType)?.get(rootId);
  if (root) applyWithin(root._source, operation);
  if (parent instanceof TokenDocument) return parent.refreshActor();
  if (parent instanceof Actor && parent.token) return parent.token.refreshActor();
  if (action === "update") for (const { _id } of data) findDocument(type, _id, parent)?.reset();
  parent?.reset();
}

function finish(operation: Operation, document: FoundryDocument, data: Data): void {
  const { action, type, userId } = operation;
  const options = { ...deepClone(operation.options), action, parent: document.parent };
  const changed = asReported(data);
  const change = { action, document, changed, options };
  announce(change);
  if (action === "delete") for (const app of Object.values(document.apps)) void app.close();
  if (operation.options.render !== false) {
    if (action === "update") document.render();
    document.parent?.render();
  }
  if (action === "create") document.typeModel?._onCreate(changed, options, userId);
  else if (action === "update") document.typeModel?._onUpdate(changed, options, userId);
  else document.typeModel?._onDelete(options, userId);
  Hooks.callAll(`${action}${type}`, document, ...(action === "update" ? [changed] : []), options, userId);
  document.afterWrite(change, userId);
}

/** Brings this tab's documents up to date with a write from any tab, then tells everyone who listens. */
export function applyOperation(operation: Operation): void {
  const { action, type, data } = operation;
  const parent = fromUuidSync(operation.parent);
  const find = (): (FoundryDocument | undefined)[] =>
    operation.parent && !parent ? [] : data.map(({ _id }) => findDocument(type, _id, parent));
  const before = find();
  if (operation.parent) applyToEmbedded(operation, parent);
  else applyToWorld(operation);

  const documents = action === "delete" ? before : find();
  for (const actor of new Set([parent, ...documents])) if (actor instanceof Actor) actor.refreshUnlinkedTokens();
  documents.forEach((document, index) => document && finish(operation, document, data[index] ?? {}));
}
