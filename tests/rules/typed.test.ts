import { expect, it } from "vitest";
import { parseShare } from "../../module/rules/typed";
import { wholeNumber } from "../../module/ui/fields";

it.each([
  ["90%", "percent", 90],
  [" 90 % ", "percent", 90],
  ["60’", "feet", 60],
  ["1,500 ft.", "feet", 1500],
  ["80 yards", "yards", 80],
  ["1d10", "die", 10],
  ["DC 14", "dc", 14],
  ["AC 5", "ac", 5],
  ["14 aac", "ac", 14],
  ["Luck: 12", "luck", 12],
  ["×2", "times", 2],
  ["19-20", "upwards", 19],
  ["１２", undefined, 12],
] as const)("reads “%s”", (typed, unit, value) => {
  expect(wholeNumber(typed, "Box", undefined, unit)).toBe(value);
});

it.each(["d6", "90%", "1,5", "0,500"])("does not take “%s” for a plain whole number", (typed) => {
  expect(() => wholeNumber(typed, "Box")).toThrow("notAWholeNumber");
});

it.each(["¾", "× 3/4", "0,750", "75 %"])("reads “%s” as a share", (typed) => {
  expect(parseShare(typed)).toBe(0.75);
});
