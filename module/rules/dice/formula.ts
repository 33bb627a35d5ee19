import * as v from "valibot";
import { LIMITS } from "../limits";
import { Refusal } from "../refusal";

export const FormulaSchema = v.object({
  /** The sides of each die, so 2d6 is [6, 6]. A negative die is subtracted. */
  dice: v.array(v.number()),
  bonus: v.number(),
});
export type Formula = v.InferOutput<typeof FormulaSchema>;

export function dice(count: number, sides: number, bonus = 0): Formula {
  const formula: Formula = { dice: [], bonus };
  for (let die = 0; die < count; die++) formula.dice.push(sides);
  return formula;
}

export const plus = (formula: Formula, bonus: number): Formula => ({
  dice: formula.dice,
  bonus: formula.bonus + bonus,
});

export const joinFormulas = (formulas: Formula[]): Formula => ({
  dice: formulas.flatMap(({ dice }) => dice),
  bonus: formulas.reduce((total, { bonus }) => total + bonus, 0),
});

const TERM = String.raw`(\d*)\s*d\s*(\d+)|(\d+)`;
const WHOLE = new RegExp(String.raw`^[+\-\s]*(?:${TERM})(?:\s*[+-][+\-\s]*(?:${TERM}))*$`);
const SIGNED_TERMS = new RegExp(String.raw`([+\-\s]*)(?:${TERM})`, "g");

/** Reads a sum of dice and whole numbers as people type it: "1d8 + 2", "+d7+1", "2D6 − 1[fire]". */
export function parseFormula(text: string): Formula {
  if (text.length > LIMITS.formulaLength) throw new Refusal("formulaTooLong", { limit: LIMITS.formulaLength });
  const plain = text
    .replace(/\[[^\]]*\]/g, "")
    .replace(/[−–—]/g, "-")
    .toLowerCase()
    .trim();
  if (!WHOLE.test(plain)) throw new Refusal("badFormula", { formula: text });

  const formula: Formula = { dice: [], bonus: 0 };
  for (const [, signs = "", count, sides, constant] of plain.matchAll(SIGNED_TERMS)) {
    const sign = signs.split("-").length % 2 === 0 ? -1 : 1;
    if (constant) {
      formula.bonus += sign * Number(constant);
      continue;
    }
    const number = count ? Number(count) : 1;
    if (formula.dice.length + number > LIMITS.diceInFormula) {
      throw new Refusal("tooManyDice", { formula: text, limit: LIMITS.diceInFormula });
    }
    if (Number(sides) < 1 || Number(sides) > LIMITS.dieSides) {
      throw new Refusal("badDie", { formula: text, limit: LIMITS.dieSides });
    }
    formula.dice.push(...dice(number, sign * Number(sides)).dice);
  }
  if (Math.abs(formula.bonus) > LIMITS.modifier) throw new Refusal("badModifier", { limit: LIMITS.modifier });
  return formula;
}

/** Writes a formula the usual way, such as "2d6+1d4-1". */
export function formatFormula({ dice, bonus }: Formula): string {
  let text = "";
  let count = 0;
  dice.forEach((sides, index) => {
    count += 1;
    if (dice[index + 1] === sides) return;
    text += `${sides < 0 ? "-" : "+"}${count}d${Math.abs(sides)}`;
    count = 0;
  });
  if (bonus !== 0 || !text) text += bonus < 0 ? `${bonus}` : `+${bonus}`;
  return text.replace(/^\+/, "");
}
