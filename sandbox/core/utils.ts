import { pause } from "./activity";

const ID_LETTERS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";

export function randomID(length = 16): string {
  return Array.from(crypto.getRandomValues(new Uint8Array(length)), (n) => ID_LETTERS[n % ID_LETTERS.length]).join("");
}

/** A document id that is the same in every world: the start of the text, then a hash of all of it. */
export function stableId(text: string): string {
  const hash = [...text].reduce((sum, letter) => (Math.imul(sum, 31) + letter.charCodeAt(0)) >>> 0, 7);
  return `${text.replace(/[^a-z0-9]/gi, "").slice(0, 9)}${hash.toString(36)}`.padEnd(16, "0");
}

export function escapeHTML(text: unknown): string {
  const entities: Record<string, string> = { "&": "amp", "<": "lt", ">": "gt", '"': "quot", "'": "#x27" };
  return String(text).replace(/[&<>"']/g, (letter) => `&${entities[letter]};`);
}

export function debounce<A extends unknown[]>(callback: (...args: A) => unknown, delay: number): (...args: A) => void {
  let latest = 0;
  return function (this: unknown, ...args) {
    const call = ++latest;
    void pause(delay).then(() => call === latest && callback.apply(this, args));
  };
}

/** A path from the server's root, with the route prefix. */
export function getRoute(path: string): string {
  return new URL(path.replace(/^\/+/, ""), location.href).pathname;
}

export function saveDataToFile(data: string, type: string, filename: string): void {
  const href = URL.createObjectURL(new Blob([data], { type }));
  Object.assign(document.createElement("a"), { href, download: filename }).click();
  setTimeout(() => URL.revokeObjectURL(href), 1000);
}

export async function fetchText(path: string): Promise<string> {
  const response = await fetch(path);
  if (!response.ok) throw new Error(`${path} does not exist.`);
  return response.text();
}

export async function fetchJson<T>(path: string): Promise<T> {
  return JSON.parse(await fetchText(path));
}

export const clamp = (value: number, min: number, max: number): number => Math.min(max, Math.max(value, min));
export const toRadians = (degrees: number): number => (degrees * Math.PI) / 180;
export const toDegrees = (radians: number): number => (radians * 180) / Math.PI;
export const normalizeDegrees = (degrees: number): number => ((degrees % 360) + 360) % 360;

/** Foundry's Collection: a Map that iterates over its values. */
export class Collection<V> extends Map<string, V> {
  // @ts-expect-error A Map iterates over its entries.
  override [Symbol.iterator](): MapIterator<V> {
    return this.values();
  }

  get contents(): V[] {
    return [...this.values()];
  }

  override get(key: string, options?: { strict?: boolean }): V | undefined {
    if (options?.strict && !this.has(key)) throw new Error(`The key ${key} does not exist in the collection.`);
    return super.get(key);
  }

  getName(name: string): V | undefined {
    return this.find((value) => Reflect.get(Object(value), "name") === name);
  }

  find(test: (value: V) => unknown): V | undefined {
    return this.contents.find(test);
  }

  filter(test: (value: V) => unknown): V[] {
    return this.contents.filter(test);
  }

  some(test: (value: V) => unknown): boolean {
    return this.contents.some(test);
  }

  map<T>(transform: (value: V, index: number) => T): T[] {
    return this.contents.map(transform);
  }

  reduce<T>(reducer: (total: T, value: V) => T, initial: T): T {
    return this.contents.reduce(reducer, initial);
  }
}
