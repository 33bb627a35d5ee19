import { it } from "vitest";
import { firstCharge, seatedTable } from "../../../tests/support/circle";
import { strip, type StripOptions } from "../strip";

/** By name: the dice of a first charge at Azrur, in the order that `firstCharge` gives, and the frames to take. */
const CHARGES: Record<string, [dice: Record<string, number[]>, StripOptions]> = {
  lighting: [firstCharge(2, [20, 1, 18]), { ms: 210 }],
  single: [firstCharge(2, [20, 1, 18]), { from: "swing", ms: 120 }],
  triple: [firstCharge(2, [20, 1, 20]), { from: "triple", ms: 150 }],
  sting: [firstCharge(2, [1, 20, 19, 1, 1, 1, 20]), { from: "sting", ms: 120 }],
  escape: [firstCharge(2, [1, 20, 19, 1, 1, 1, 20]), { from: "gap", ms: 170 }],
};

it.for(Object.keys(CHARGES))("scorpion %s", async (name) => {
  const [dice, options] = CHARGES[name];
  const { gm } = await seatedTable({ show: "full", reducedMotion: "no-preference" });
  await gm.scriptDice(dice);
  await strip(gm, `scorpion-${name}`, () => gm.click("Light the scorpion"), options);
});

it("scorpion finale", async () => {
  const { gm } = await seatedTable({ show: "full", reducedMotion: "no-preference" });
  const clip = { x: 0, y: 0, width: 1366, height: 768 };
  await strip(gm, "scorpion-finale", () => gm.click(/match/i), { ms: 800, columns: 2, clip });
});
