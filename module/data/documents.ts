/** The parts of a document that an adapter reads. Both Foundry's documents and plain test data have this shape. */
export interface Readable {
  id: string | null;
  name: string;
  type: string;
  system: unknown;
  flags?: unknown;
}

export interface ReadableActor extends Readable {
  items: Iterable<Readable>;
}

/** The value at a dotted path. It goes through getters, where hosts keep many prepared values. */
export function getPath(root: unknown, path: string): unknown {
  let value = root;
  for (const key of path.split(".")) {
    if (typeof value !== "object" || value === null || !(key in value)) return undefined;
    value = Reflect.get(value, key);
  }
  return value;
}

/** The members of a list, a Foundry collection or an object keyed by id. */
export function members(value: unknown): unknown[] {
  if (typeof value !== "object" || value === null) return [];
  return value instanceof Map || value instanceof Set ? [...value.values()] : Object.values(value);
}

/** Calls one of a host's own methods. Returns undefined if the method is missing or throws, as it may in another version. */
export function resultOf(target: unknown, method: string, ...args: unknown[]): unknown {
  const found = getPath(target, method);
  try {
    return typeof found === "function" ? Reflect.apply(found, target, args) : undefined;
  } catch {
    return undefined;
  }
}
