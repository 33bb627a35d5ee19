import type { Character, Data, HostDocument } from "../standInHost";

/** Reaches along a path as a system's own code does: it throws a TypeError where an object is missing. */
export function reach(root: unknown, path: string): Data {
  return path.split(".").reduce((parent, key) => {
    const child = parent[key];
    if (typeof child !== "object" || child === null) {
      throw new TypeError(`Cannot read properties of ${String(child)} (at "${key}" of "${path}")`);
    }
    return child as Data;
  }, root as Data);
}

export function fillIn(data: Data, defaults: Data): void {
  for (const [key, value] of Object.entries(defaults)) {
    if (typeof data[key] === "object" && data[key] && typeof value === "object")
      fillIn(reach(data, key), reach(defaults, key));
    data[key] ??= value;
  }
}

export const isModuleType = ({ type }: HostDocument): boolean => type.includes(".");

/** A system sets its own data models whole, so any that a module added too early are lost. */
export function resetDataModels(config: Data): void {
  reach(config, "Actor").dataModels = {};
  reach(config, "Item").dataModels = {};
}

export const statuses = (...ids: string[]): { id: string; name: string; img: string }[] =>
  ids.map((id) => ({ id, name: id, img: "icons/svg/daze.svg" }));

export const signed = (number: number): string => (number < 0 ? `${number}` : `+${number}`);

/** The old-school table, from −3 at a score of 3 to +3 at 18. */
export const oldModifier = (score: number): number =>
  [4, 6, 9, 13, 16, 18].filter((least) => score >= least).length - 3;

export const newModifier = (score: number): number => Math.floor((score - 10) / 2);

export const mapValues = <T>(values: Record<string, number>, map: (value: number) => T): Record<string, T> =>
  Object.fromEntries(Object.entries(values).map(([key, value]) => [key, map(value)]));

export const asValues = (values: Record<string, number>): Data => mapValues(values, (value) => ({ value }));

export const scoresOf = ({ strength, agility }: Character): Record<string, number> => ({
  str: strength,
  dex: agility,
  con: 10,
  int: 10,
  wis: 10,
  cha: 10,
});

/** Exalted dots for a scene's character. */
export function dotsOf({ strength, agility, attack }: Character): {
  strength: number;
  dexterity: number;
  skill: number;
} {
  const dots = (bonus: number): number => Math.min(5, Math.max(1, 2 + bonus));
  return { strength: dots(oldModifier(strength)), dexterity: dots(oldModifier(agility)), skill: dots(attack) };
}

/** Rows of health boxes as `[count, penalty]`. */
export const boxes = (rows: Record<string, [number, number | "inc"]>): Data =>
  Object.fromEntries(Object.entries(rows).map(([name, [value, penalty]]) => [name, { value, penalty }]));
