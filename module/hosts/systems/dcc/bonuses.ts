import type { ReadableActor } from "../../../data/documents";
import { toNumber } from "../../../data/fields";
import { systemOf, text } from "../../reading";

export type Reach = "melee" | "missile";
type Bonus = "attackHitBonus" | "attackDamageBonus";

const withSign = (raw: unknown): string => text(raw).replace(/^\s*(?=[\dd])/i, "+");

export const plusBonus = (formula: string, bonus: number): string =>
  formula && bonus ? `${formula}${bonus < 0 ? "" : "+"}${bonus}` : formula;

/** An actor's bonuses to hit and to damage. DCC writes the deed die into each, and the games roll it apart. */
export class DccBonuses {
  /** Its sides. */
  readonly deedDie: string | undefined;
  readonly #actor: ReadableActor;
  readonly #base: string;

  constructor(actor: ReadableActor) {
    const get = systemOf(actor);
    this.#actor = actor;
    this.#base = withSign(get("details.attackBonus"));
    // The importer leaves a monster's deed die among its special properties.
    const special = /deed die\W*1?d(\d+)/i.exec(text(get("attributes.special.value")))?.[1];
    this.deedDie = /d(\d+)/i.exec(this.#base)?.[1] ?? special;
  }

  /** Takes the deed die out of "+d7+1" or "1d8+@ab". It is the last of its size, since a weapon may use the same. */
  withoutDeed(raw: unknown): string {
    const formula = text(raw).replace(/\+?\s*@ab/g, this.#base);
    if (!/d/i.test(this.#base) || !formula) return formula;
    return formula.replace(new RegExp(String.raw`^(.*)\+\s*1?d${this.deedDie}\b`, "i"), "$1") || "0";
  }

  flat(raw: unknown): string {
    return this.withoutDeed(withSign(raw));
  }

  /** DCC works a character's adjustment into each weapon, and adds a monster's as it rolls. */
  adjustment(bonus: Bonus, reach: Reach): number {
    const raw = systemOf(this.#actor)(`details.${bonus}.${reach}.adjustment`);
    return this.#actor.type === "NPC" ? toNumber(raw) || 0 : 0;
  }

  total(bonus: Bonus, reach: Reach): string {
    const value = this.flat(systemOf(this.#actor)(`details.${bonus}.${reach}.value`));
    return plusBonus(value, this.adjustment(bonus, reach));
  }

  /** What a character gains by throwing a melee weapon: Agility in place of Strength. */
  gainByThrowing(bonus: Bonus): number {
    if (this.#actor.type === "NPC") return 0;
    return toNumber(this.total(bonus, "missile")) - toNumber(this.total(bonus, "melee")) || 0;
  }
}
