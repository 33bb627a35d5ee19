import * as v from "valibot";
import { describeIssue } from "../rules/invalid";
import { Refusal } from "../rules/refusal";
import { compress, expand } from "./compression";

type Data = Record<string, unknown>;
export type Migration = (data: Data) => Data;

/** Format 1 did not say when a free-form bet was called. It is taken to be as late as it can, so that any Undo asks again. */
function withCallsDated(match: Data): Data {
  const { wagers } = match.sidelines as { wagers?: { propositions: Data[] } };
  for (const proposition of wagers?.propositions ?? []) proposition.calledAt = match.stepCount;
  return match;
}

/**
 * Every kind of data that the module stores, and the one place for migrations: entry n turns format n + 1 into format
 * n + 2, so a kind with none is at format 1. docs/stored-data.md says where each is kept, and how to add a migration.
 */
export const MIGRATIONS = {
  // Format 2 knows the id of its own journal entry.
  match: [(match) => ({ ...withCallsDated(match), id: null })],
  step: [],
  deleted: [],
  // Format 2 may be compressed.
  card: [(card) => card],
  offer: [],
  arena: [],
  injuries: [],
  powers: [],
  receipt: [],
  heldStakes: [],
  notices: [],
  tables: [],
  vinesTeams: [],
  season: [],
  sealedPlans: [],
  vinesSecrets: [],
  vinesContraband: [],
  selfCheck: [],
  deletedUnseen: [],
  // These two are objects that are written a field at a time. They keep the format that they were made in, and are
  // migrated at every reading, so a migration of theirs may only fill in what is missing.
  profile: [],
  typeData: [],
} satisfies Record<string, Migration[]>;

export type Kind = keyof typeof MIGRATIONS;

/** Why stored data must be left alone. */
export type Fault = "newer" | "damaged";

export const formatOf = (kind: Kind): number => MIGRATIONS[kind].length + 1;

function faultOf(kind: Kind, format: unknown): Fault | null {
  if (typeof format !== "number" || !Number.isInteger(format) || format < 1) return "damaged";
  return format > formatOf(kind) ? "newer" : null;
}

/** Returns a copy of the data in today's format. Check the format with `faultOf` first. */
function migrate(kind: Kind, format: number, data: Data): Data {
  const steps: Migration[] = MIGRATIONS[kind].slice(format - 1);
  return steps.reduce((older, step) => step(structuredClone(older)), data);
}

const Versioned = v.pipe(v.string(), v.parseJson(), v.looseObject({ format: v.number() }));

/** Encodes data as one string, because Foundry merges objects on update and would keep keys that we dropped. */
export const encode = (kind: Kind, data: object): string => JSON.stringify({ ...data, format: formatOf(kind) });

/** As `encode`, for data that is long and is kept many times over. Its format stays readable. */
export const encodeCompressed = (kind: Kind, data: object): string =>
  encode(kind, { compressed: compress(encode(kind, data)) });

/** What `encode` or `encodeCompressed` wrote, as plain JSON. Undefined if it is damaged. */
export function plainText(text: unknown): unknown {
  return typeof text === "string" && text.startsWith('{"compressed":"') ? expand(text.split('"')[3]) : text;
}

/** Reads what `encode` wrote. Damaged or newer data is refused, naming `where` it is kept, and must be left untouched. */
export function decode<T>(kind: Kind, schema: v.GenericSchema<unknown, T>, text: unknown, where: string): T {
  const damaged = (field: string): Refusal => new Refusal("damagedData", { where, field });
  const stored = parseOrRefuse(Versioned, text, damaged);
  const fault = faultOf(kind, stored.format);
  if (fault) throw fault === "newer" ? new Refusal("newerData", { where, format: stored.format }) : damaged("format");
  let migrated: Data;
  try {
    migrated = migrate(kind, stored.format, "compressed" in stored ? JSON.parse(String(plainText(text))) : stored);
  } catch {
    // A migration runs before the schema is checked, so damaged data can make it throw.
    throw damaged("*");
  }
  return parseOrRefuse(schema, migrated, damaged);
}

/** Parses a value, or throws the refusal for the first field at fault. */
export function parseOrRefuse<T>(
  schema: v.GenericSchema<unknown, T>,
  value: unknown,
  refuse: (field: string, issue: v.BaseIssue<unknown>) => Refusal,
): T {
  const result = v.safeParse(schema, value, { abortEarly: true });
  if (!result.success) throw refuse(v.getDotPath(result.issues[0]) ?? "*", result.issues[0]);
  return result.output;
}

const PAST_LIMIT: Record<string, string | undefined> = {
  min_value: "pastLeast",
  max_value: "pastMost",
  max_length: "pastLength",
};

/** As `parseOrRefuse`, for what a person or a script has sent. A value that is past a limit is refused with that limit. */
export function checkInput<T>(schema: v.GenericSchema<unknown, T>, value: unknown, reason: string): T {
  return parseOrRefuse(
    schema,
    value,
    (_field, issue) => new Refusal(PAST_LIMIT[issue.type] ?? reason, describeIssue(issue)),
  );
}

const isData = (value: unknown): value is Data => typeof value === "object" && value !== null && !Array.isArray(value);

/** Reads a profile or a type's data, whose format is in `version`. Data with a fault is returned as it was found. */
export function readObject(kind: "profile" | "typeData", stored: unknown): { data: unknown; fault: Fault | null } {
  if (stored === undefined || stored === null) return { data: {}, fault: null };
  if (!isData(stored)) return { data: stored, fault: "damaged" };
  // A macro may have written one field and no version.
  const { version = 1 } = stored;
  const fault = faultOf(kind, version);
  try {
    return { data: fault ? stored : migrate(kind, Number(version), stored), fault };
  } catch {
    return { data: stored, fault: "damaged" };
  }
}
