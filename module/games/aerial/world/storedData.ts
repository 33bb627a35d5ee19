import * as v from "valibot";
import { decode, encode } from "../../../data/stored";
import { asRefusal, explain } from "../../../foundry/errors";
import { t } from "../../../foundry/i18n";
import { flagPath, readFlag } from "../../../foundry/id";
import { notify } from "../../../foundry/notifications";
import type { CombatOptions } from "../../../rules/aerial/combat/dogfight";
import { InjuriesSchema, type Injuries } from "../../../rules/aerial/combat/injuries";
import { checkTables } from "../../../rules/aerial/tables/check";
import { TablesSchema, type Tables } from "../../../rules/aerial/tables/schema";
import { SHIPPED_TABLES } from "../../../rules/aerial/tables/shipped";
import type { Refusal } from "../../../rules/refusal";
import { bombingShift, equalLuckSucceeds, failedDeedRolls, ownTables } from "../settings";

let read = { text: "", tables: SHIPPED_TABLES, fault: null as Refusal | null };

/** Tables that cannot be read are reported once and left alone, and play goes on with the shipped ones. */
export function readTables(): { tables: Tables; fault: Refusal | null } {
  const text = ownTables.get();
  if (text === read.text) return read;
  read = { text, tables: SHIPPED_TABLES, fault: null };
  try {
    if (text) read.tables = checkTables(decode("tables", TablesSchema, text, t("SWV.combat.editor.name")));
  } catch (error) {
    read.fault = asRefusal(error);
    if (game.user.isGM) notify("error", `${explain(error)} ${t("SWV.combat.editor.shippedMeanwhile")}`);
  }
  return read;
}

export const aerialTables = (): Tables => readTables().tables;

export const areShipped = (tables: Tables): boolean =>
  JSON.stringify(v.parse(TablesSchema, tables)) === JSON.stringify(v.parse(TablesSchema, SHIPPED_TABLES));

export const saveTables = (tables: Tables): Promise<unknown> =>
  ownTables.set(areShipped(checkTables(tables)) ? "" : encode("tables", tables));

export const combatOptions = (): CombatOptions => ({
  failedDeedRolls: failedDeedRolls.get(),
  equalLuckSucceeds: equalLuckSucceeds.get(),
  bombingShift: Number(bombingShift.get()) || 0,
});

const Stored = v.object({ injuries: InjuriesSchema });

/** Refuses if what is stored is damaged or newer. */
export function injuriesOf(actor: Actor): Injuries {
  const text = readFlag(actor, "injuries");
  return text ? decode("injuries", Stored, text, actor.name).injuries : [];
}

export function readInjuries(actor: Actor): { injuries: Injuries; fault: Refusal | null } {
  try {
    return { injuries: injuriesOf(actor), fault: null };
  } catch (error) {
    return { injuries: [], fault: asRefusal(error) };
  }
}

export const injuriesUpdate = (injuries: Injuries): Record<string, string> => ({
  [flagPath("injuries")]: encode("injuries", { injuries }),
});
