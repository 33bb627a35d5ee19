import { signed, t } from "../foundry/i18n";
import type { Defended } from "../rules/damage";
import { checkTotal, type Check } from "../rules/dice/d20";
import { at, sum } from "../rules/lists";
import type { Rolled } from "../rules/steps/ask";
import type { Team } from "../rules/team";
import type { FormField } from "./fields";

export interface DieView {
  face: number;
  sides: number;
  /** "high" and "low" stand out; "dull" is a die that counts for nothing. */
  tone?: "high" | "low" | "dull";
}

export interface RollView {
  /** Lets the GM change it on the latest card. */
  rolled: Rolled;
  label?: string;
  dice: DieView[];
  /** Each thing added to the dice: "+2", "+3 Luck". */
  extras: string[];
  total?: string;
  /** "AC 15" */
  target?: string;
  success?: boolean;
  /** The Luck burned on this roll, which the GM can change as they can a line's `choice`. */
  luck?: FormField;
}

export interface ChoiceField extends FormField {
  /** An option's `answer` is sent in place of its value, for an answer that a list cannot hold. */
  options?: { value: string | number; label: string; answer?: unknown }[];
}

/** One thing that happened. All text is plain, and is escaped when it is drawn. */
export interface Line {
  text: string;
  /** A Font Awesome Free name. */
  icon?: string;
  team?: Team;
  /** "heading" starts a section, "result" is what the card comes to, "aside" is small print. */
  tone?: "good" | "bad" | "heading" | "result" | "aside";
  /** A short figure at the end of the line: "+2". */
  badge?: string;
  rolls?: RollView[];
  /** A choice that the GM can change on the latest card. Its `name` is the question's key; its value's type is kept. */
  choice?: ChoiceField;
  /** "S12" */
  rule?: string;
  /** The UUIDs of the tokens that the line would reveal. A user who cannot see one of them does not get the line. */
  about?: string[];
}

export function rollView(rolled: Rolled, label?: string): RollView {
  const { faces, formula, modifier, total, twice } = rolled;
  const extras = [formula.bonus, modifier].filter(Boolean).map(signed);
  const dice = faces.map((face, die): DieView => {
    const sides = formula.dice[die] ?? 0;
    return { face: face * Math.sign(sides), sides: Math.abs(sides) };
  });
  if (twice) {
    dice.splice(1, 0, { face: sum(twice.faces) - at(faces, 0), sides: 20, tone: "dull" });
    label = [label, t(`SWV.rollMode.${twice.mode}`)].filter(Boolean).join(", ");
  }
  return { rolled, label, dice, extras, total: extras.length > 0 || dice.length > 1 ? String(total) : undefined };
}

/** A check with its target, and a thief's Luck dice after it. */
export function checkViews(check: Check, against: "ac" | "dc" | "needs", label?: string): RollView[] {
  const { burned, luckChoice, natural, success } = check;
  const view = {
    ...rollView(check.roll, label),
    success,
    luck: luckChoice && { name: luckChoice.key, label: t("SWV.luck.burned"), value: luckChoice.value, short: true },
    target: t(`SWV.against.${against}`, { target: check.target }),
  };
  if (natural && view.dice[0]) view.dice[0].tone = natural === "top" ? "high" : "low";
  if (!burned) return [view];
  view.extras.push(t("SWV.luck.gain", { gain: burned.gain }));
  view.total = String(checkTotal(check));
  return burned.roll ? [view, rollView(burned.roll, t("SWV.luck.name"))] : [view];
}

/** The name of a type of damage. A type that only the host system has keeps the system's own word. */
export function damageName(type: string): string {
  const key = `SWV.damage.${type}`;
  return game.i18n.has(key) ? t(key) : type;
}

/** "Wyvern resists fire: 7 becomes 3." */
export const defendedText = (name: string, { kind, to, from, into }: Defended): string =>
  t(`SWV.defended.${kind}`, { name, type: damageName(to), from, into });
