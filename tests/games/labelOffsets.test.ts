import { expect, it } from "vitest";
import { labelOffsetsOf, chooseLabelOffsets } from "../../module/games/aerial/canvas/labelPlacement";

const box = { left: -30, top: -40, right: 30, bottom: 35 };
const flier = (x: number) => ({ centre: { x, y: 0 }, radius: 40, heading: 90, box });

it("leaves the coins of a flier with room behind it", () => {
  const fliers = [flier(0), flier(500)];
  expect(chooseLabelOffsets(fliers)).toEqual(fliers.map((each) => labelOffsetsOf(each)[0]));
});

it("keeps apart the figures of four fliers in one place", () => {
  const offsets = chooseLabelOffsets([flier(0), flier(0), flier(0), flier(0)]);
  for (const [index, { x, y }] of offsets.entries()) {
    const covered = offsets.slice(0, index).filter((other) => Math.abs(other.x - x) < 60 && Math.abs(other.y - y) < 75);
    expect(covered).toEqual([]);
  }
});
