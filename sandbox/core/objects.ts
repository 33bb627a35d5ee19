import type { Data } from "../standInHost";
import { isV14 } from "../switches";
import { deprecated } from "./strict";

export type { Data };

export class ForcedDeletion {
  readonly operator = "delete";
}

export class ForcedReplacement {
  constructor(readonly value: unknown) {}

  static create(value: unknown): ForcedReplacement {
    return new ForcedReplacement(value);
  }
}

export function isData(value: unknown): value is Data {
  if (typeof value !== "object" || value === null) return false;
  const prototype = Object.getPrototypeOf(value);
  return prototype === Object.prototype || prototype === null;
}

export const asData = (value: unknown): Data => (isData(value) ? value : {});
export const asList = (value: unknown): Data[] => (Array.isArray(value) ? value : []);

/** Copies plain objects and arrays; instances of classes are shared, as in Foundry. */
export function deepClone<T>(value: T): T {
  if (Array.isArray(value)) return value.map(deepClone) as T;
  if (!isData(value)) return value;
  const copy: Data = {};
  for (const key of Object.keys(value)) copy[key] = deepClone(value[key]);
  return copy as T;
}

/** What is left of a value after a trip through a socket. */
export function duplicate<T>(value: T): T {
  return value === undefined ? value : JSON.parse(JSON.stringify(value));
}

export function getProperty(object: unknown, path: string): unknown {
  const step = (from: unknown, key: string): unknown =>
    typeof from === "object" && from !== null && key in from ? Reflect.get(from, key) : undefined;
  return step(object, path) ?? path.split(".").reduce(step, object);
}

export function setProperty(object: object, path: string, value: unknown): boolean {
  const keys = path.split(".");
  const last = keys.pop() ?? path;
  const holder = keys.reduce((at, key) => (at[key] ??= {}) as Data, object as Data);
  const changed = holder[last] !== value;
  holder[last] = value;
  return changed;
}

/** Splits dotted keys at every depth, inside arrays too. */
export function expandObject(object: Data): Data {
  const expand = (value: unknown): unknown =>
    Array.isArray(value) ? value.map(expand) : isData(value) ? expandObject(value) : value;
  const expanded: Data = {};
  for (const [path, value] of Object.entries(object)) setProperty(expanded, path, expand(value));
  return expanded;
}

export function flattenObject(object: Data): Data {
  return Object.fromEntries(
    Object.entries(object).flatMap(([key, value]) =>
      isData(value) && !isEmpty(value)
        ? Object.entries(flattenObject(value)).map(([inner, leaf]) => [`${key}.${inner}`, leaf])
        : [[key, value]],
    ),
  );
}

export function isEmpty(value: unknown): boolean {
  if (value instanceof Set || value instanceof Map) return value.size === 0;
  if (Array.isArray(value) || isData(value)) return Object.keys(value).length === 0;
  return value === undefined || value === null;
}

export function mergeObject(original: Data, other: Data = {}, options: Record<string, boolean> = {}): Data {
  const { insertKeys = true, insertValues = true, overwrite = true, recursive = true, inplace = true } = options;
  const merge = (target: Data, source: Data, insert: boolean): Data => {
    for (const [key, value] of Object.entries(source)) {
      const present = target[key];
      if (recursive && isData(present) && isData(value)) merge(present, value, insertValues);
      else if (key in target ? overwrite : insert) target[key] = value;
    }
    return target;
  };
  return merge(inplace ? original : deepClone(original), expandObject(other), insertKeys);
}

/** Refuses the way of deleting and replacing keys that belongs to the other version. */
export function checkOperators(changes: Data): void {
  for (const [key, value] of Object.entries(changes)) {
    if (isV14 && /^(-=|==)/.test(key)) deprecated(`The update key "${key}"`, "foundry.data.operators");
    if (isData(value)) checkOperators(value);
  }
}

/** Applies an update in place: objects merge, and anything else is replaced whole. */
export function applyChanges(target: Data, changes: Data): Data {
  for (const [key, value] of Object.entries(changes)) {
    if (key.startsWith("-=")) Reflect.deleteProperty(target, key.slice(2));
    else if (value instanceof ForcedDeletion) Reflect.deleteProperty(target, key);
    else if (key.startsWith("==")) target[key.slice(2)] = deepClone(value);
    else if (value instanceof ForcedReplacement) target[key] = deepClone(value.value);
    else if (isData(value)) target[key] = applyChanges(asData(target[key]), value);
    else if (value !== undefined) target[key] = deepClone(value);
  }
  return target;
}

/** The update that turns `before` into `after`. Keys in `forced` are kept even if they are unchanged. */
export function changesBetween(before: Data, after: Data, forced: Data = {}): Data {
  const changes: Data = {};
  for (const key of Object.keys(before)) if (!(key in after)) changes[`-=${key}`] = null;
  for (const [key, value] of Object.entries(after)) {
    const old = before[key];
    if (isData(old) && isData(value)) {
      const inner = changesBetween(old, value, asData(forced[key]));
      if (!isEmpty(inner)) changes[key] = inner;
    } else if (key in forced || (old !== value && JSON.stringify(old) !== JSON.stringify(value))) changes[key] = value;
  }
  return changes;
}

/** Changes as this version's hooks report them. */
export function asReported(changes: Data): Data {
  const report = ([key, value]: [string, unknown]): [string, unknown] =>
    isV14 && key.startsWith("-=")
      ? [key.slice(2), new ForcedDeletion()]
      : [key, isData(value) ? asReported(value) : deepClone(value)];
  return Object.fromEntries(Object.entries(changes).map(report));
}
