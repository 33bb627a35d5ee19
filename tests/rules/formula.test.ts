import { expect, it } from "vitest";
import { formatFormula, parseFormula } from "../../module/rules/dice/formula";

it.each([
  ["1d8 + 2", "1d8+2"],
  ["+d7+1", "1d7+1"],
  [" 2D6 − 1[fire] ", "2d6-1"],
  ["1d4+-1", "1d4-1"],
  ["1d20-1d4", "1d20-1d4"],
  ["+2", "2"],
  ["0", "0"],
])("reads %j as %s", (typed, clean) => {
  expect(formatFormula(parseFormula(typed))).toBe(clean);
});

it.each([
  ["", "badFormula"],
  ["1d", "badFormula"],
  ["1d6 2", "badFormula"],
  ["@abilities.str", "badFormula"],
  ["1d0", "badDie"],
  ["1d1001", "badDie"],
  ["99999999999d6", "tooManyDice"],
  ["1d6+99999", "badModifier"],
  ["1+".repeat(500), "formulaTooLong"],
])("refuses %j", (typed, reason) => {
  expect(() => parseFormula(typed)).toThrow(reason);
});
