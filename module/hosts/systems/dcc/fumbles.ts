import { getPath, members, resultOf, type Readable } from "../../../data/documents";
import { formula, tryRead } from "../../../data/fields";
import type { Fumble } from "../../../rules/creature";
import { dice, parseFormula, plus } from "../../../rules/dice/formula";
import { systemOf, text } from "../../reading";
import { isOn, withoutMarkup } from "./common";

const CHARACTERS_TABLE = "Table 4-2: Fumbles";
const MONSTERS_PACK = "dcc-core-book.dcc-monster-fumble-tables";

/** A monster's fumble table follows from its crit table. */
function monstersTable(critTable: string): string {
  if (/^(III|IV|V)$/.test(critTable)) return "Fumble Table H";
  return critTable === "EL" ? "Crit/Fumble Table EL" : `Fumble Table ${critTable}`;
}

/** A character rolls the die of their armour, less their Luck modifier. A monster or a mount rolls a d10. */
export function fumbleOf(actor: Readable, luckModifier: number): Fumble {
  const get = systemOf(actor);
  if (actor.type === "Player") {
    const die = tryRead(formula("1d4"), get("attributes.fumble.die")) ?? "1d4";
    return { formula: plus(parseFormula(die), -luckModifier), table: CHARACTERS_TABLE };
  }
  const table = monstersTable((actor.type === "NPC" && text(get("attributes.critical.table"))) || "M");
  return { formula: dice(1, 10), table, ...(isOn("monsterFumbles") && { byVictimsLuck: true }) };
}

/** A translated table keeps its first name in Babele's flag. "Fumble Table D" is not "Fumble Table DR". */
const named = (tables: unknown, name: string): unknown =>
  members(tables).find((table) =>
    [getPath(table, "name"), getPath(table, "flags.babele.originalName")]
      .map(text)
      .some((own) => own.startsWith(name) && !/^\w/.test(own.slice(name.length))),
  );

/** The tables are sold apart from the system, so a world may have them in a compendium, as its own, or not at all. */
async function findTable(name: string): Promise<unknown> {
  const own = named(getPath(game, "tables"), name);
  if (own) return own;
  const [scope, packName, chosen = name] = (
    name === CHARACTERS_TABLE ? text(getPath(CONFIG, "DCC.fumbleTable")) : MONSTERS_PACK
  ).split(".");
  const pack = game.packs.get(`${scope}.${packName}`);
  const id = text(getPath(named(pack?.index, chosen), "_id"));
  return id ? pack?.getDocument(id) : undefined;
}

export async function fumbleResult(table: string, total: number): Promise<string> {
  const [result] = members(resultOf(await findTable(table), "getResultsForRoll", total));
  return withoutMarkup(getPath(result, "description"))
    .replace(/(?:@\w+\[[^\]]*\]|\[\[[^\]]*\]\])\{([^}]*)\}/g, "$1")
    .replace(/\[\[(?:\/\w+ )?([^\]#]*?)\s*(?:#[^\]]*)?\]\]/g, "$1");
}
