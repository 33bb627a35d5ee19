import { vi } from "vitest";
import type { Character, StandInHost } from "../../sandbox/standInHost";

export const SYSTEMS = [
  "dcc",
  "ose",
  "dnd5e",
  "shadowdark",
  "pf2e",
  "exaltedthird",
  "exaltedessence",
  "exalted2e",
] as const;

export const MODULE = "sting-wing-vine";

export function useSystem(id: string, statusEffects: unknown = []) {
  vi.stubGlobal("game", { system: { id }, i18n: { localize: String, format: String } });
  vi.stubGlobal("CONFIG", { statusEffects });
}

/** Sets values at dotted paths, as an update would. */
export function assign<T>(target: T, changes: Record<string, unknown>): T {
  for (const [path, value] of Object.entries(changes)) {
    const keys = path.split(".");
    const parent = keys.slice(0, -1).reduce((object, key) => (object[key] ??= {}), target);
    parent[keys.at(-1)!] = value;
  }
  return target;
}

export function actorOf(data, changes = {}) {
  const copy = structuredClone({ id: "actor", name: "Someone", type: "npc", system: {}, items: [], ...data });
  copy.items = copy.items.map((item, index) => ({ id: item._id ?? `item${index}`, ...item }));
  return assign(copy, changes);
}

/** An actor or item of one of our types. */
export const ourDocument = (type: string, data = {}, rest = {}) =>
  actorOf({ name: type, type: `${MODULE}.${type}`, system: { swv: { version: 1, ...data } }, ...rest });

export const profile = (data) => ({ [`flags.${MODULE}.profile`]: { version: 1, ...data } });

const FIGHTER: Character = {
  name: "Fighter",
  player: true,
  hp: 12,
  ac: 15,
  attack: 2,
  level: 2,
  luck: 13,
  save: 1,
  strength: 16,
  agility: 13,
  coins: { gp: 4, sp: 12, cp: 7 },
  flySpeed: 0,
  className: "",
};

/** Switches to a system, and makes a character as its stand-in does. */
export async function character(system: string, numbers: Partial<Character> = {}, changes = {}) {
  const host: StandInHost = (await import(`../../sandbox/hosts/${system}.ts`)).default;
  useSystem(system);
  const actor = actorOf(host.character({ ...FIGHTER, ...numbers }), changes);
  host.prepareBaseData?.(actor);
  return actor;
}

/** Carries out planned writes. */
export function apply(actor, { actor: changes, items, newItems }) {
  assign(actor, changes);
  for (const item of actor.items) assign(item, items[item.id] ?? {});
  for (const item of newItems) actor.items.push({ id: `item${actor.items.length}`, ...item });
  return actor;
}
