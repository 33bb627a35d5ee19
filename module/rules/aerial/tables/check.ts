import * as v from "valibot";
import { LIMITS } from "../../limits";
import { Refusal } from "../../refusal";
import {
  DIRECTIONS,
  LOCATION_DIE,
  SCATTER_DIE,
  TABLE_NUMBERS,
  TABLES_VERSION,
  TablesSchema,
  type Direction,
  type RollSpan,
  type TableName,
  type Tables,
} from "./schema";

/** Something that would leave a roll with no result, or with two. `from` and `to` are the totals concerned. */
export interface TableFault extends RollSpan {
  table: TableName;
  /** For table 2-2. */
  direction?: Direction;
  fault: "gap" | "overlap" | "backwards" | "offTheDie" | "sameThreshold" | "noDie";
}

type Fault = Pick<TableFault, "fault" | "from" | "to">;

const finite = (end: number): number | null => (Number.isFinite(end) ? end : null);

/** Whether spans cover every total from `least` to `most` exactly once. */
function coverage(spans: readonly RollSpan[], least = -Infinity, most = Infinity): Fault[] {
  const faults: Fault[] = [];
  const report = (fault: Fault["fault"], from: number, to: number): void =>
    void faults.push({ fault, from: finite(from), to: finite(to) });
  const closed = spans.map(({ from, to }) => ({ from: from ?? least, to: to ?? most }));
  let next = least;
  for (const { from, to } of closed.toSorted((lower, higher) => lower.from - higher.from || 0)) {
    if (from > to) {
      report("backwards", from, to);
      continue;
    }
    if (from < least || to > most) report("offTheDie", from, to);
    const start = Math.max(from, least);
    if (start > next && next <= most) report("gap", next, Math.min(start - 1, most));
    if (start < next) report("overlap", start, Math.min(to, next - 1));
    next = Math.max(next, to + 1);
  }
  if (next <= most && next !== Infinity) report("gap", next, most);
  return faults;
}

export function faultsIn(tables: Tables): TableFault[] {
  const within = (table: TableName, faults: Fault[]): TableFault[] => faults.map((fault) => ({ ...fault, table }));
  const thresholds = tables.consequences.map(({ below }) => below);
  const repeated = new Set(thresholds.filter((below, column) => thresholds.indexOf(below) < column));
  const dieless = tables.bombing.filter(({ result, die }) => result === "offCentre" && die === null);
  return [
    ...DIRECTIONS.flatMap((direction) => {
      const spans = Object.values(tables.hitLocation[direction]).filter((span) => span !== null);
      return within("hitLocation", coverage(spans, 1, LOCATION_DIE)).map((fault) => ({ ...fault, direction }));
    }),
    ...within(
      "consequences",
      [...repeated].map((below) => ({ fault: "sameThreshold", from: below, to: below })),
    ),
    ...within("crits", coverage(tables.crits)),
    ...within("bombing", coverage(tables.bombing)),
    ...within(
      "bombing",
      dieless.map(({ from, to }) => ({ fault: "noDie", from, to })),
    ),
    ...within("scatter", coverage(Object.values(tables.scatter), 1, SCATTER_DIE)),
  ];
}

/** Reads tables from a file. They have the right shape, but may still have faults. */
export function parseTables(text: string): Tables {
  if (text.length > LIMITS.fileBytes) throw new Refusal("tablesTooLarge", { limit: LIMITS.fileBytes });
  let data: unknown;
  try {
    data = JSON.parse(text);
  } catch {
    throw new Refusal("tablesNotJson");
  }
  if (!v.is(v.object({ version: v.number() }), data)) throw new Refusal("notTables");
  if (data.version > TABLES_VERSION) throw new Refusal("tablesNewer", { version: data.version });
  const result = v.safeParse(TablesSchema, data);
  if (result.success) return result.output;
  throw new Refusal("tablesMisshapen", { path: v.getDotPath(result.issues[0]) ?? "" });
}

/** Refuses tables that are not fit to play with. */
export function checkTables(tables: Tables): Tables {
  const [fault] = faultsIn(tables);
  if (fault) throw new Refusal("tablesFaulty", { table: TABLE_NUMBERS[fault.table] });
  return tables;
}
