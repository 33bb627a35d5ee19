import type { Stat } from "../data/stats";
import { currentHost } from "../hosts/registry";

export interface PersonSheet {
  /** Creation data that puts the numbers on the host's sheet, and the hit points on the token's bar. */
  data: object;
  /** The stats that the sheet then holds, which need no override in the profile. */
  holds: Stat[];
}

/**
 * Fills in a blank sheet of the host's with a person's hit points and armour class. It is tried on an unsaved actor first,
 * because a host may work either out from something else.
 */
export function personSheet(name: string, type: string, numbers: Record<string, unknown>): PersonSheet {
  const host = currentHost();
  const unsaved = (data: object): Actor => new CONFIG.Actor.documentClass({ name, type, ...data } as Actor.CreateData);
  const blank = unsaved({});
  const hpPath = host.paths?.(blank).hp?.match(/^system\.(.+)\.value$/)?.[1];
  if (!hpPath) return { data: {}, holds: [] };

  const values = {
    [`system.${hpPath}.value`]: numbers.hp,
    [`system.${hpPath}.max`]: numbers.maxHp,
    ...host.armour?.(Number(numbers.ac)),
  };
  const data = foundry.utils.mergeObject({ system: blank.toObject().system }, foundry.utils.expandObject(values));
  const reading = host.read(unsaved(structuredClone(data)));
  const isHeld = (stat: Stat): boolean => Number(reading[stat]) === numbers[stat];
  if (!isHeld("hp") || !isHeld("maxHp")) return { data: {}, holds: [] };
  return {
    data: { ...data, prototypeToken: { bar1: { attribute: hpPath } } },
    holds: isHeld("ac") ? ["hp", "maxHp", "ac"] : ["hp", "maxHp"],
  };
}
