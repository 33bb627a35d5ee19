import { MODULE_ID } from "../foundry/id";
import type { Refusal } from "../rules/refusal";
import { getPath, type Readable, type ReadableActor } from "./documents";
import { isField, tryRead, type Fields } from "./fields";
import { PROFILE_PATH, readProfile, refusalFor } from "./profile";
import { readObject, type Fault } from "./stored";
import { isModuleType, TYPES, type DataOf, type ItemType, type ModuleType } from "./types";

/** Our data keeps to one key of `system`, since hosts write their own names there. */
export const DATA_KEY = "swv";

const PREFIX = `${MODULE_ID}.`;

/** The name that Foundry knows a type by. */
export const subType = (type: ModuleType): string => PREFIX + type;

/** Which of our types a document is, as a sub-type or through its profile. */
export function moduleTypeOf(document: Readable): ModuleType | null {
  const name = document.type.startsWith(PREFIX) ? document.type.slice(PREFIX.length) : readProfile(document).type;
  return isModuleType(name) ? name : null;
}

/** Where the data of one of our documents lives, for updates: `${dataPath(actor)}.hp.value`. */
export const dataPath = (document: Readable): string =>
  document.type.startsWith(PREFIX) ? `system.${DATA_KEY}` : `${PROFILE_PATH}.data`;

const readData = (document: Readable): ReturnType<typeof readObject> =>
  readObject("typeData", getPath(document, dataPath(document)));

export const dataFault = (document: Readable): Fault | null => readData(document).fault;

/** Why a document's profile, or its data as one of our types, cannot be used. */
export function faultIn(document: Readable): Refusal | null {
  const fault = readProfile(document).fault ?? dataFault(document);
  return fault && refusalFor(document, fault);
}

function readFields(fields: Fields, stored: unknown): Record<string, unknown> {
  const values: Record<string, unknown> = {};
  for (const [key, field] of Object.entries(fields)) {
    const raw = getPath(stored, key);
    values[key] = isField(field) ? (tryRead(field, raw) ?? field.initial) : readFields(field, raw);
  }
  return values;
}

/** The data of a type with every field filled in. A field that is missing or makes no sense takes its default, and the sheet says so. */
export const completeData = <T extends ModuleType>(type: T, stored: unknown): DataOf<T> =>
  readFields(TYPES[type], stored) as DataOf<T>;

/** Our data on a document of that type, wherever it lives. Null for any other document. */
export function getTypeData<T extends ModuleType>(document: Readable, type: T): DataOf<T> | null {
  return moduleTypeOf(document) === type ? completeData(type, readData(document).data) : null;
}

/** The items of one of our types that an actor carries. */
export function carried<T extends ItemType>(
  actor: ReadableActor,
  type: T,
): ({ id: string; name: string } & DataOf<T>)[] {
  return [...actor.items].flatMap((item) => {
    const data = getTypeData(item, type);
    return data ? [{ id: item.id ?? "", name: item.name, ...data }] : [];
  });
}

/** The club that an actor swings, if they carry any. */
export const clubInHand = (actor: ReadableActor): ReturnType<typeof carried<"club">>[number] | undefined =>
  carried(actor, "club").sort((a, b) => b.priority - a.priority)[0];
