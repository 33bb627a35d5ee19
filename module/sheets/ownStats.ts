import { getPath, type Readable } from "../data/documents";
import { profileUpdate, readProfile } from "../data/profile";
import { STAT_NAMES, type Stat } from "../data/stats";
import { moduleTypeOf } from "../data/typeData";
import { TYPES } from "../data/types";

// One of our own actors keeps each number in one place: the field that its sheet and its profile both edit.

/** The fields that are not named after the stat that they give. */
const RENAMED: Record<string, Stat> = { "hp.value": "hp", "hp.max": "maxHp", attack: "meleeAttack" };

export const statOf = (key: string): Stat | undefined => RENAMED[key] ?? STAT_NAMES.find((stat) => stat === key);

/** The field of this actor's own type that holds a stat, if there is one. */
export function ownFieldFor(actor: Readable, stat: Stat): string | undefined {
  const type = moduleTypeOf(actor);
  const keys = [...Object.keys(RENAMED).filter((key) => RENAMED[key] === stat), stat];
  return keys.find((key) => type && getPath(TYPES[type], key));
}

/** The stats that a tally is added to. The tally of Strength is of the d20 score, and not of the Vines trait. */
export const isTallied = (stat: Stat): stat is "hp" | "wounds" | "luck" | "purse" | "motes" | "willpower" =>
  ["hp", "wounds", "luck", "purse", "motes", "willpower"].includes(stat);

/** Whether the profile changes a stat, as one from version 0.1.0 or a macro may. */
export function isInProfile(actor: Readable, stat: Stat): boolean {
  const { overrides, tallies } = readProfile(actor);
  return (overrides[stat] ?? null) !== null || (isTallied(stat) && Boolean(tallies[stat]));
}

/** Sets an override, or drops it with null. The tally goes, so that damage or spending against the old number does not carry over. */
export const overrideUpdate = (actor: Readable, stat: Stat, text: string | null): Record<string, unknown> =>
  profileUpdate(actor, { [`overrides.${stat}`]: text, ...(isTallied(stat) && { [`tallies.${stat}`]: 0 }) });
