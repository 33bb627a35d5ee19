import type { Point } from "../../../foundry/geometry";

export interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

/** A flier, and the bounds of its label (the coins and the height) around the label's origin. All in pixels. */
export interface FlierLabel {
  centre: Point;
  radius: number;
  heading: number;
  box: Box;
}

const shifted = ({ left, top, right, bottom }: Box, { x, y }: Point): Box => ({
  left: left + x,
  top: top + y,
  right: right + x,
  bottom: bottom + y,
});

const overlap = (a: Box, b: Box): number =>
  Math.max(0, Math.min(a.right, b.right) - Math.max(a.left, b.left)) *
  Math.max(0, Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top));

/** Places for the coins, from the token's centre. The first is the side that it flies away from, clear of the arrow. */
export function labelOffsetsOf({ radius, heading, box }: FlierLabel): [Point, ...Point[]] {
  const x = (heading > 190 ? 1 : -1) * (radius * 0.9 + box.right);
  const [above, below] = [-radius - box.bottom, radius - box.top];
  const beside = { x, y: radius * 0.45 };
  const others = [0, x, -x].flatMap((x) => [below, above].map((y) => ({ x, y })));
  return [beside, ...others, { ...beside, x: -x }];
}

/** For each label in turn, the offset that covers least of the fliers and of the labels before it. */
export function chooseLabelOffsets(labels: FlierLabel[]): Point[] {
  const taken = labels.map(({ centre, radius }) => {
    const half = radius * 0.85;
    return shifted({ left: -half, top: -half, right: half, bottom: half }, centre);
  });
  return labels.map((label) => {
    const boxAt = (offset: Point): Box => shifted(shifted(label.box, label.centre), offset);
    const offsets = labelOffsetsOf(label);
    let [best, least] = [offsets[0], Infinity];
    for (const offset of offsets) {
      const box = boxAt(offset);
      const covered = taken.reduce((total, other) => total + overlap(box, other), 0);
      if (covered < least) [best, least] = [offset, covered];
      if (least === 0) break;
    }
    taken.push(boxAt(best));
    return best;
  });
}
