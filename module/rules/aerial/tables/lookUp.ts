import { Refusal } from "../../refusal";
import { covers, type RollSpan } from "./schema";

/** The entry that covers a total. A checked table has one for every total that its die can give. */
export function lookUp<Entry extends RollSpan>(entries: readonly Entry[], total: number): Entry {
  const entry = entries.find((candidate) => covers(candidate, total));
  if (!entry) throw new Refusal("tableHasNoEntry", { total });
  return entry;
}

/** The same for a row whose entries have names. A modifier cannot push the roll off the die. */
export function lookUpName<Name extends string>(
  names: readonly Name[],
  row: Record<Name, RollSpan | null>,
  total: number,
  sides: number,
): Name {
  const entries = names.flatMap((name) => (row[name] ? [{ ...row[name], name }] : []));
  return lookUp(entries, Math.min(sides, Math.max(1, total))).name;
}
