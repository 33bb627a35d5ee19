import { getPath, type Readable, type ReadableActor } from "../data/documents";
import { isBlank, toNumber, tryRead } from "../data/fields";
import { ITEM_TYPES } from "../data/types";
import type { Size } from "../rules/creature";
import type { Coin, Modifiers, RawWeapon, Stack, Unread } from "./host";

/** Looks up paths in a document's prepared system data. */
export const systemOf =
  (document: Readable) =>
  (path: string): unknown =>
    getPath(document.system, path);

/** A value as it is stored, before effects and preparation. */
export const stored = (document: Readable, path: string): unknown =>
  getPath(getPath(document, "_source") ?? document, path);

export const itemsOf = (actor: ReadableActor, type: string): Readable[] =>
  [...actor.items].filter((item) => item.type === type);

export const text = (raw: unknown): string => (typeof raw === "string" || typeof raw === "number" ? `${raw}` : "");

/** One of the game system's own settings. Undefined where this version of the system does not have it. */
export function hostSetting(key: string): unknown {
  const settings = game.settings as { get(namespace: string, key: string): unknown };
  try {
    return settings.get(game.system.id, key);
  } catch {
    return undefined;
  }
}

/** A base and its extras, which may be blank. A part that is no number is handed on, so that it gets flagged. */
export function total(base: unknown, ...extras: unknown[]): unknown {
  if (isBlank(base)) return undefined;
  const parts = [base, ...extras].filter((part) => !isBlank(part));
  return parts.find((part) => Number.isNaN(toNumber(part))) ?? parts.reduce((a: number, b) => a + toNumber(b), 0);
}

/** The most that a pool of motes or Willpower can hold: its `max`, less what is committed to artifacts and Charms. */
export function usableMax(pool: unknown): number | undefined {
  const committed = toNumber(getPath(pool, "totalCommitted") ?? getPath(pool, "committed")) || 0;
  const max = toNumber(getPath(pool, "max"));
  return Number.isNaN(max) ? undefined : Math.max(0, max - committed);
}

/** The greatest of those that are numbers. */
export function greatest(values: unknown[]): number | undefined {
  const numbers = values.map(toNumber).filter(Number.isFinite);
  return numbers.length > 0 ? Math.max(...numbers) : undefined;
}

/** A monster's attack bonus is often found only on its weapons. */
export const bestAttackBonus = (weapons: RawWeapon[], kind: "melee" | "missile"): number | undefined =>
  greatest(weapons.filter(({ range }) => !range === (kind === "melee")).map(({ attack }) => attack));

/** A weapon in a routine, as many times as it strikes. A count that makes no sense is flagged on the weapon. */
export const inRoutine = (weapon: RawWeapon): { weapon: RawWeapon; count: number } => ({
  weapon,
  count: tryRead(ITEM_TYPES.aerialWeapon.count, weapon.count) ?? 1,
});

export const flagged = (about: Unread["about"], quotations: string[]): Unread[] =>
  quotations.map((found) => ({ about, found }));

/** Joins the parts of a damage formula. Nothing, if its dice are missing. */
export const joinDamage = (dice: unknown, ...extras: unknown[]): string =>
  isBlank(dice) ? "" : [dice, ...extras].map(text).filter(Boolean).join("+");

/** The part about flying in such prose as "20' or fly 80'" and "120’ (40’) / 360’ (120’) flying". */
export function flightIn(...prose: unknown[]): string | undefined {
  const parts = prose.flatMap((raw) => text(raw).split(/[/,;]|\bor\b/i));
  const part = parts.find((candidate) => /\bfl(y|ies|ying|ight)\b/i.test(candidate));
  return part && (/\bfl[a-z]+[\s:]*\d[\d.]*[^\d(]*(\([^)]*\))?/i.exec(part)?.[0] ?? part).trim();
}

/** For the many systems that keep them at `abilities.str.mod` and so on. */
export const abilityModifiers = ({ system }: Readable): Modifiers => ({
  strength: getPath(system, "abilities.str.mod"),
  dexterity: getPath(system, "abilities.dex.mod"),
  stamina: getPath(system, "abilities.con.mod"),
  wits: getPath(system, "abilities.wis.mod"),
});

export const SIZE_CODES: Record<string, Size> = {
  tiny: "tiny",
  sm: "small",
  med: "medium",
  lg: "large",
  huge: "huge",
  grg: "gargantuan",
};

export const GOLD_SILVER_COPPER: Coin[] = [
  { id: "gp", value: 100 },
  { id: "sp", value: 10 },
  { id: "cp", value: 1 },
];

/** The usual three coins, and some rare ones by their value in copper. */
export const coinsWith = (rare: Record<string, number>): Coin[] =>
  [...GOLD_SILVER_COPPER, ...Object.entries(rare).map(([id, value]) => ({ id, value, rare: true }))].sort(
    (a, b) => b.value - a.value,
  );

/** For hosts that keep a count of each coin under one path. */
export const stacksAt =
  (path: string, coins: Coin[]) =>
  (actor: ReadableActor): Stack[] | null =>
    getPath(actor, path) ? coins.map((coin) => ({ coin, path: `${path}.${coin.id}` })) : null;
