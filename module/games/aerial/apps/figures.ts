import { feetIn, scaleOf } from "../../../foundry/units";
import { Refusal } from "../../../rules/refusal";

/** One or two decimals, so that "1,500" is never taken for one and a half. */
const FIGURE = /^([+-]?\d{1,7}(?:[.,]\d{1,2})?)\s*(.*)$/;

type Range = [least: number, most: number];

/** Reads a typed figure. `factorFor` says what it is multiplied by for whatever follows it, and NaN refuses that. */
function readFigure(label: string, typed: string, [least, most]: Range, factorFor: (suffix: string) => number): number {
  const [, figure = "", suffix = ""] = FIGURE.exec(typed.trim().replace("−", "-")) ?? [];
  const value = parseFloat(figure.replace(",", ".")) * (suffix === "" ? 1 : factorFor(suffix));
  if (value >= least && value <= most) return value;
  throw new Refusal("badFigure", { label, typed, least: Math.ceil(least), most: Math.floor(most) });
}

export const readPercent = (label: string, typed: string): number =>
  readFigure(label, typed, [0, 100], (suffix) => (suffix === "%" ? 1 : NaN));

/** Reads a length that was typed in the scene's unit, or with another after it. The range and the result are in feet. */
export function readLength(scene: Scene, label: string, typed: string | undefined, [least, most]: Range): number {
  const { feetPerUnit, label: unit } = scaleOf(scene);
  const factorFor = (suffix: string): number => (suffix === unit ? 1 : (feetIn(suffix) ?? NaN) / feetPerUnit);
  return readFigure(label, typed ?? "", [least / feetPerUnit, most / feetPerUnit], factorFor) * feetPerUnit;
}

/** A length in feet as it would be typed, in the scene's unit. */
export const typedLength = (scene: Scene, feet: number): string =>
  String(Math.round((feet / scaleOf(scene).feetPerUnit) * 100) / 100);
