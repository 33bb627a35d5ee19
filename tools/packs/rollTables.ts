import { bombResultText, effectsText } from "../../module/games/aerial/chat/tableText";
import {
  BEARINGS,
  BOMBING_DIE,
  CRIT_DIE,
  DIRECTIONS,
  LOCATION_DIE,
  LOCATIONS,
  SCATTER_DIE,
  TABLE_NUMBERS,
  type RollSpan,
  type TableName,
} from "../../module/rules/aerial/tables/schema";
import { SHIPPED_TABLES } from "../../module/rules/aerial/tables/shipped";
import { artPath, idFor, packDocument, t, uuidIn, type PackDocument } from "./documents";

interface DiceTable {
  of: TableName;
  /** Which of its rows, where each is rolled on its own. */
  row?: string;
  formula: string;
  art: string;
  results: (RollSpan & { text: string })[];
}

/** A roll table's ranges need ends, and these leave room for any modifier. */
const OPEN_END = 99;
/** The margin on table 2-5 is over an AC, and a formula needs one. */
const PLAIN_AC = 10;

const { hitLocation, crits, bombing, scatter } = SHIPPED_TABLES;
const place = (location: string): string => t(`SWV.combat.location.${location}`);

const DICE_TABLES: DiceTable[] = [
  ...DIRECTIONS.map((from): DiceTable => ({
    of: "hitLocation",
    row: t(`SWV.combat.direction.${from}`),
    formula: `1d${LOCATION_DIE}`,
    art: "lance",
    results: LOCATIONS.flatMap((location) => {
      const span = hitLocation[from][location];
      return span ? [{ ...span, text: place(location) }] : [];
    }),
  })),
  ...LOCATIONS.map((location): DiceTable => ({
    of: "crits",
    row: place(location),
    formula: `1d${CRIT_DIE}`,
    art: "talons",
    results: crits.map(({ from, to, ...column }) => ({ from, to, text: effectsText(column[location], t) })),
  })),
  {
    of: "bombing",
    formula: `1d${BOMBING_DIE} - ${PLAIN_AC}`,
    art: "bomb",
    results: bombing.map((row) => ({ ...row, text: bombResultText(row, t) })),
  },
  {
    of: "scatter",
    formula: `1d${SCATTER_DIE}`,
    art: "bomb",
    results: BEARINGS.map((way) => ({
      ...scatter[way],
      text: `${t(`SWV.combat.bearing.${way}`)}: ${place(scatter[way].part)}`,
    })),
  },
];

const tableId = ({ of, row = "" }: DiceTable): string => idFor(`table ${of} ${row}`);

export const rollTableLinks = (name: TableName): string[] =>
  DICE_TABLES.filter(({ of }) => of === name).map(
    (table) => `@UUID[${uuidIn("tables", "RollTable", tableId(table))}]{${table.row ?? t(`SWV.combat.table.${name}`)}}`,
  );

export function rollTables(): PackDocument[] {
  return DICE_TABLES.map((table, sort) => {
    const { of, row, formula } = table;
    const id = tableId(table);
    const img = artPath(table.art);
    const title = t("SWV.journal.table", { number: TABLE_NUMBERS[of], title: t(`SWV.combat.table.${of}`) });
    const results = table.results.map(({ from, to, text }, index) =>
      packDocument("tables.results", [id, idFor(`${id} ${index}`)], {
        type: "text",
        name: "",
        description: text,
        img,
        weight: from === null || to === null ? 1 : to - from + 1,
        range: [from ?? -OPEN_END, to ?? OPEN_END],
        drawn: false,
      }),
    );
    return packDocument("tables", [id], {
      name: row ? `${title} (${row.toLowerCase()})` : title,
      img,
      description: `<p>${t(`SWV.journal.howToRoll.${of}`, { ac: PLAIN_AC })}</p><p>${t("SWV.journal.ourTable")}</p>`,
      formula,
      replacement: true,
      displayRoll: true,
      results,
      sort,
    });
  });
}
