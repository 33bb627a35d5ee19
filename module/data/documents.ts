/** As much of a document as reading needs. Foundry's own fit, and so does plain data. */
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

/** What one of a host's own methods returns. Nothing if it is missing or throws, as another version's may. */
export function resultOf(target: unknown, method: string, ...args: unknown[]): unknown {
  const found = getPath(target, method);
  try {
    return typeof found === "function" ? Reflect.apply(found, target, args) : undefined;
  } catch {
    return undefined;
  }
}
