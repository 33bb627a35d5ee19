import * as v from "valibot";
import { Refusal } from "../rules/refusal";

type Migration = (data: Record<string, unknown>) => Record<string, unknown>;

/**
 * The one place for migrations. For each kind of stored data, entry n turns format n + 1 into format n + 2,
 * so a kind with none is at format 1.
 */
const MIGRATIONS: Record<string, Migration[] | undefined> = {};

const Versioned = v.looseObject({ format: v.pipe(v.number(), v.integer(), v.minValue(1)) });

const formatOf = (kind: string): number => (MIGRATIONS[kind]?.length ?? 0) + 1;

/** One string, because Foundry merges objects on update and would keep keys that we dropped. */
export const encode = (kind: string, data: object): string => JSON.stringify({ ...data, format: formatOf(kind) });

/** Reads what `encode` wrote. Damaged or newer data is refused, naming `where` it is kept, and must be left untouched. */
export function decode<T>(kind: string, schema: v.GenericSchema<unknown, T>, text: unknown, where: string): T {
  const damaged = (field: string): Refusal => new Refusal("damagedData", { where, field });
  const stored = check(v.pipe(v.string(), v.parseJson(), Versioned), text, damaged);
  if (stored.format > formatOf(kind)) throw new Refusal("newerData", { where, format: stored.format });
  const steps = MIGRATIONS[kind]?.slice(stored.format - 1) ?? [];
  const migrated = steps.reduce<Record<string, unknown>>((data, migrate) => migrate(data), stored);
  return check(schema, migrated, damaged);
}

/** Parses a value, or throws the refusal for the first field at fault. */
export function check<T>(schema: v.GenericSchema<unknown, T>, value: unknown, refuse: (field: string) => Refusal): T {
  const result = v.safeParse(schema, value, { abortEarly: true });
  if (!result.success) throw refuse(v.getDotPath(result.issues[0]) ?? "*");
  return result.output;
}
