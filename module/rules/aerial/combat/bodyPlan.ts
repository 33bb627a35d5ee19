import type { BodyPlan } from "../../creature";
import type { Location, TableEffect, Tables } from "../tables/schema";
import { isBelow, type Health } from "./injuries";

const COUNTED_AS_BODY: Record<BodyPlan, Location[]> = {
  winged: [],
  wingless: ["wing", "tail"],
  object: ["head", "wing", "tail"],
};

/** A29. The row of tables 2-3 and 2-4 that a location uses. */
export const rowFor = (location: Location, plan: BodyPlan = "winged"): Location =>
  COUNTED_AS_BODY[plan].includes(location) ? "body" : location;

/** The first threshold of table 2-3 that is still to come and that does something to a location. */
export interface NextHarm {
  below: number;
  effects: TableEffect[];
  /** The least loss of HP that crosses it. */
  damage: number;
}

export function nextHarm(
  tables: Tables,
  victim: Health & { bodyPlan?: BodyPlan },
  location: Location,
): NextHarm | null {
  const row = rowFor(location, victim.bodyPlan);
  const [next] = tables.consequences
    .filter((column) => column[row].length > 0 && !isBelow(victim, column.below))
    .toSorted((higher, lower) => lower.below - higher.below);
  if (!next) return null;
  const damage = victim.hp - Math.ceil((victim.maxHp * next.below) / 100) + 1;
  return { below: next.below, effects: next[row], damage };
}
