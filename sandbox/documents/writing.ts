import { currentUser, type DocumentCollection, game, worldCollection } from "../core/game";
import { Hooks } from "../core/hooks";
import { cleanHTML } from "../core/html";
import {
  asData,
  asList,
  checkOperators,
  type Data,
  deepClone,
  expandObject,
  getProperty,
  isEmpty,
  setProperty,
} from "../core/objects";
import { randomID } from "../core/utils";
import { plain } from "../data/fields";
import { write } from "../world/connection";
import { EMBEDDED_IN, missing, type Operation } from "../world/operations";
import type { FoundryDocument } from "./document";

export interface WriteOptions extends Data {
  parent?: FoundryDocument | null;
}

type DocumentClass = typeof FoundryDocument;
type Action = Operation["action"];
type Pending = [document: FoundryDocument, data: Data];

export function collectionOf(type: string, parent?: FoundryDocument | null): DocumentCollection<FoundryDocument> {
  return parent?.getEmbeddedCollection(type) ?? worldCollection(type) ?? missing("A collection of", type);
}

export function findDocument(type: string, id: unknown, parent?: FoundryDocument | null): FoundryDocument | undefined {
  return parent ? parent.getEmbeddedDocument(type, String(id)) : collectionOf(type).get(String(id));
}

/** Foundry logs invalid data and leaves that document out of the write; the call does not throw. */
function unlessInvalid<T>(attempt: () => T): T | undefined {
  try {
    return attempt();
  } catch (error) {
    console.error(error);
    return undefined;
  }
}

/** The data model, the hook and the class may each veto a write, on this client only. */
async function allowed(action: Action, document: FoundryDocument, data: Data, options: Data): Promise<boolean> {
  const step = ({ create: "Create", update: "Update", delete: "Delete" } as const)[action];
  const args = action === "delete" ? [options] : [data, options];
  if ((await document.typeModel?.[`_pre${step}`](...args, currentUser())) === false) return false;
  if (!document.beforeHook(action, data, options)) return false;
  const hook = `pre${step}${document.documentName}`;
  const isAllowed = options.noHook === true || Hooks.call(hook, document, ...args, game.userId);
  return isAllowed && document.beforeWrite(action, data, options);
}

function sanitise(Class: DocumentClass, [document, data]: Pending): Data {
  const [, moduleId = "", subtype = ""] = /^(.+)\.(.+)$/.exec(String(document._source.type)) ?? [];
  const declared = game.modules.get(moduleId)?.documentTypes?.[Class.documentName]?.[subtype]?.htmlFields ?? [];
  for (const path of [...Class.htmlPaths, ...declared.map((field) => `system.${field}`)]) {
    const markup = getProperty(data, path);
    if (typeof markup === "string") setProperty(data, path, cleanHTML(markup));
  }
  return data;
}

async function send(Class: DocumentClass, action: Action, pending: Pending[], settings: WriteOptions): Promise<void> {
  if (pending.length === 0) return;
  const { parent, ...options } = settings;
  const [user, type] = [currentUser(), Class.documentName];
  const [refused] = pending.find(([document]) => !document.canUserModify(user, action)) ?? [];
  if (refused) throw new Error(`User ${user.name} lacks permission to ${action} ${type} [${refused.id}]`);
  const data = pending.map((entry) => sanitise(Class, entry));
  const inherited = getProperty(parent, "isToken") ? asList(parent?._source[EMBEDDED_IN[type] ?? ""]) : undefined;
  await write({ action, type, parent: parent?.uuid ?? null, data, options, userId: user.id, inherited });
}

export async function createDocuments(
  Class: DocumentClass,
  entries: Data[],
  given: WriteOptions,
): Promise<FoundryDocument[]> {
  const [options, pending]: [WriteOptions, Pending[]] = [{ ...given }, []];
  for (const entry of entries) {
    const data = expandObject(deepClone(asData(plain(entry))));
    if (!options.keepId) delete data._id;
    const document = unlessInvalid(() => new Class(data, { parent: options.parent }));
    document?.beforeCreateHooks();
    if (!document || !(await allowed("create", document, data, options))) continue;
    const source = document.toObject();
    if (!options.parent && source.ownership) setProperty(source, `ownership.${game.userId}`, 3);
    setProperty(source, "_stats.createdTime", Date.now());
    pending.push([document, { ...source, _id: source._id ?? randomID() }]);
  }
  await send(Class, "create", pending, options);
  const created = pending.flatMap(([, { _id }]) => findDocument(Class.documentName, _id, options.parent) ?? []);
  if (options.renderSheet) for (const document of created) void document.sheet.render({ force: true });
  return created;
}

/** Leaves out, and does not return, a document whose update changes nothing. */
export async function updateDocuments(
  Class: DocumentClass,
  updates: Data[],
  given: WriteOptions,
): Promise<FoundryDocument[]> {
  const [options, pending]: [WriteOptions, Pending[]] = [{ ...given }, []];
  const type = Class.documentName;
  for (const update of updates) {
    const document = findDocument(type, update._id, options.parent) ?? missing(type, update._id);
    const wanted = expandObject(update);
    checkOperators(wanted);
    if (!(await allowed("update", document, wanted, options))) continue;
    const { _id, ...changes } = wanted;
    const manner = { diff: options.diff !== false, recursive: options.recursive !== false };
    const changed = unlessInvalid(() => document.difference(changes, manner));
    if (!isEmpty(changed)) pending.push([document, { ...changed, _id }]);
  }
  await send(Class, "update", pending, options);
  return pending.map(([document]) => document);
}

export async function deleteDocuments(
  Class: DocumentClass,
  ids: string[],
  given: WriteOptions,
): Promise<FoundryDocument[]> {
  const [options, pending]: [WriteOptions, Pending[]] = [{ ...given }, []];
  const type = Class.documentName;
  for (const _id of options.deleteAll ? [...collectionOf(type, options.parent).keys()] : ids) {
    const document = findDocument(type, _id, options.parent) ?? missing(type, _id);
    if (await allowed("delete", document, {}, options)) pending.push([document, { _id }]);
  }
  await send(Class, "delete", pending, options);
  return pending.map(([document]) => document);
}
