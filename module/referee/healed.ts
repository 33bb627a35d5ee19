// An edit changes a sheet by the difference between the old result and the new. It does so by taking the step back and
// playing it again, so whatever there was no need to take back, such as a wound that has been healed, is not dealt again.
import { hasStatus } from "../hosts/writes";
import { changesTo } from "./applyWrites";
import { storedNumber, storedValue, targetOf } from "./effects";
import type { Healed } from "./match";
import type { Write } from "./writes";

const NOTHING: Healed = { amounts: {}, values: {} };

const keyOf = ({ who, on }: Write, path: string): string => `${who} ${on} ${path}`;
const statusKey = (write: Write, id: string): string => keyOf(write, `status ${id}`);

const unlessEmpty = (healed: Healed): Healed | undefined =>
  Object.keys({ ...healed.amounts, ...healed.values }).length > 0 ? healed : undefined;

/** Adds to what earlier edits found the parts of a refund that someone has made already. */
export function findHealed(refund: Write[], earlier: Healed = NOTHING): Healed | undefined {
  const { amounts, values } = structuredClone(earlier);
  for (const write of refund) {
    const target = write.on === "token" ? null : targetOf(write);
    if (!target) continue;
    const changes = changesTo(target, [write]);
    for (const [path, { by }] of Object.entries(write.add ?? {})) {
      const [key, unneeded] = [keyOf(write, path), by - (Number(changes[path]) - storedNumber(target, path))];
      if (unneeded) amounts[key] = (amounts[key] ?? 0) + unneeded;
    }
    for (const [path, { from }] of Object.entries(write.set ?? {})) {
      if (storedValue(target, path) !== from) values[keyOf(write, path)] = from;
    }
    for (const [id, active] of Object.entries(write.statuses ?? {})) {
      if (target instanceof Actor && hasStatus(target, id) === active) values[statusKey(write, id)] = !active;
    }
  }
  return unlessEmpty({ amounts, values });
}

/**
 * Takes out of a step's writes what has been healed. A smaller wound leaves some healing over, which is kept so that
 * changing a die and changing it back leaves the sheet as it was.
 */
export function lessHealed(planned: Write[], healed: Healed | undefined): { writes: Write[]; healed?: Healed } {
  if (!healed) return { writes: planned };
  const amounts = { ...healed.amounts };
  const writes = structuredClone(planned).map((write): Write => {
    for (const [path, change] of Object.entries(write.add ?? {})) {
      const key = keyOf(write, path);
      const left = amounts[key] ?? 0;
      const used = left * change.by < 0 ? Math.sign(left) * Math.min(Math.abs(left), Math.abs(change.by)) : 0;
      change.by += used;
      if (used) amounts[key] = left - used;
    }
    const set = Object.entries(write.set ?? {}).filter(([path, { to }]) => healed.values[keyOf(write, path)] !== to);
    const statuses = Object.entries(write.statuses ?? {}).filter(
      ([id, to]) => healed.values[statusKey(write, id)] !== to,
    );
    return {
      ...write,
      set: write.set && Object.fromEntries(set),
      statuses: write.statuses && Object.fromEntries(statuses),
    };
  });
  return { writes, healed: { ...healed, amounts } };
}
