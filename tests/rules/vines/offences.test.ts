import { expect, it } from "vitest";
import { OFFENCES } from "../../../module/rules/vines/offences";
import { readSource } from "../../../tools/build/files";

it("names every offence under SWV.vines.offence in lang/en.json", () => {
  const names = JSON.parse(readSource("lang/en.json")).SWV.vines.offence;
  expect(Object.keys(names).sort()).toEqual(OFFENCES.toSorted());
});
