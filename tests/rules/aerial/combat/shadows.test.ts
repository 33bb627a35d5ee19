import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import {
  areaOf,
  bodiesIn,
  heightsOf,
  shadowOf,
  shareAlong,
  SHAPES,
  type SpellArea,
} from "../../../../module/rules/aerial/combat/areas";
import { covers, outlineOf } from "../../../../module/rules/aerial/combat/shadow";
import { ahead, distance3d, interpolate, type Body, type Point3 } from "../../../../module/rules/aerial/sky/space";

const body = (x: number, y: number, z: number, width = 5): Body => ({ position: { x, y, z }, width });

/** The textbook test of a point against the solid grown by `slack`, which shares nothing with the shadows. */
function holds({ shape, from, to, width }: SpellArea, point: Point3, slack: number): boolean {
  if (shape === "sphere") return distance3d(to, point) <= width / 2 + slack;
  const [share, spare] = [shareAlong(from, to, point), slack / distance3d(from, to)];
  const radius = (shape === "cone" ? share + spare : 1) * (width / 2);
  return share >= -spare && share <= 1 + spare && distance3d(interpolate(from, to, share), point) <= radius + slack;
}

/** Points all through a body, about a foot apart. */
function pointsIn({ position, width }: Body): Point3[] {
  const steps = (count: number) => Array.from({ length: count + 1 }, (_, step) => step / count);
  return steps(width).flatMap((up) =>
    steps(width / 2).flatMap((out) =>
      steps(32).map((round) => ahead(position, round * 360, (out * width) / 2, up * width)),
    ),
  );
}

describe("A28: an area and its shadow", () => {
  it("catches those who are in the solid and nobody else, and all of them touch what is drawn", async () => {
    const feet = fc.integer({ min: -30, max: 30 });
    const size = fc.integer({ min: 5, max: 60 });
    const extent = fc.record({ shape: fc.constantFrom(...SHAPES), length: size, width: size });
    const counts = { caught: 0, spared: 0 };
    await fc.assert(
      fc.property(extent, fc.tuple(feet, feet, feet), fc.tuple(feet, feet, feet), (shape, [x, y, z], place) => {
        fc.pre(Math.hypot(x, y, z) > 0);
        const area = areaOf(body(0, 0, -2.5), { x, y, z }, shape);
        const other = body(...place, 10);
        const isCaught = bodiesIn(area, [other]).length > 0;
        counts[isCaught ? "caught" : "spared"]++;
        expect(pointsIn(other).some((point) => holds(area, point, isCaught ? 1 : -0.2))).toBe(isCaught);
        if (isCaught) expect(covers({ corners: outlineOf(shadowOf(area)), radius: 0.05 }, other)).toBe(true);
      }),
      { numRuns: 600, seed: 14 },
    );
    expect(Math.min(counts.caught, counts.spared)).toBeGreaterThan(40);
  });

  it("spares the rows beside a line", () => {
    const line = areaOf(body(0, 0, 0), { x: 50, y: 0, z: 2.5 }, { shape: "line", length: 60, width: 5 });
    const [inRow, beside] = [body(30, 0, 0), body(30, 5, 0)];
    expect(bodiesIn(line, [inRow, beside])).toEqual([inRow]);
  });

  it.each([
    ["cone", [50, 0, 65], [50, 80]],
    ["line", [50, 0, 65], [50, 80]],
    ["cone", [0, 0, 10], [0, 60]],
    ["sphere", [50, 0, 65], [50, 80]],
  ] as const)("gives the heights of a 60 by 30 %s aimed at %j from 60 feet as %j", (shape, [x, y, z], heights) => {
    const area = areaOf(body(0, 0, 60, 10), { x, y, z }, { shape, length: 60, width: 30 });
    expect(heightsOf(area)).toEqual(heights.map((height) => expect.closeTo(height)));
  });
});
