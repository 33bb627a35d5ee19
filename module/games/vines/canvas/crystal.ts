// The Imperial spheroid: a shell of crystal, hung with crystal vines, around trees that spells have made clear.
import type { Point } from "../../../foundry/geometry";
import { treesOf, type Arena, type Tree } from "../../../rules/vines/arena";
import { groundDistance } from "../../../rules/vines/space";
import type { SceneryBrush } from "./brush";

const ICE = "#bff3ff";
const GOLD = "#e3bb5c";
/** The colours into which the crystal splits the light. */
const PRISM = ["#5fe0e8", "#6fb0ff", "#b79bff", "#7df0c0", "#ffc2e8"];
/** The shell's facets, along it and from one side to the other. */
const FACETS = { along: 28, across: 10 };

const hex = (alpha: number): string =>
  Math.round(alpha * 255)
    .toString(16)
    .padStart(2, "0");

const polygon = (corners: Point[]): Path2D => new Path2D(`M${corners.map(({ x, y }) => `${x} ${y}`).join("L")}Z`);

/** A point of the shell from above. `along` runs from 0 at one goal to 1 at the other, and `across` from side to side. */
function onShell({ length, width }: Arena, along: number, across: number): Point {
  const [latitude, longitude] = [Math.PI * along, Math.PI * across];
  return {
    x: (length / 2) * (1 - Math.cos(latitude)),
    y: (width / 2) * (1 - Math.sin(latitude) * Math.cos(longitude)),
  };
}

/** Draws with the shell as a circle of radius 1, so that a round gradient fits it. */
function asCircle({ pen }: SceneryBrush, { length, width }: Arena, draw: () => void): void {
  pen.save();
  pen.transform(length / 2, 0, 0, width / 2, length / 2, width / 2);
  draw();
  pen.restore();
}

/** Glass is clearest where you look straight through it, and brightest at its edge. */
function paintGlass(brush: SceneryBrush, arena: Arena): void {
  asCircle(brush, arena, () => {
    const depth = brush.pen.createRadialGradient(-0.08, -0.12, 0, 0, 0, 1);
    const stops = { "#1f7f8c58": 0, "#17587a58": 0.55, "#28508f68": 0.82, "#4aa6d880": 0.95, "#b4f0ffb0": 1 };
    for (const [colour, at] of Object.entries(stops)) depth.addColorStop(at, colour);
    brush.disc(0, 0, 1, depth);
    for (let glow = 0; glow < 14; glow++)
      brush.glow(
        brush.between(-0.9, 0.9),
        brush.between(-0.9, 0.9),
        brush.between(0.2, 0.45),
        brush.anyOf(PRISM),
        "14",
      );
  });
}

function paintFacets(brush: SceneryBrush, arena: Arena): void {
  const { pen } = brush;
  const corner = (row: number, column: number): Point =>
    onShell(arena, Math.min(1, Math.max(0, (column + (row % 2) / 2) / FACETS.along)), row / FACETS.across);
  for (let row = 0; row < FACETS.across; row++) {
    const edgeward = Math.abs((2 * row + 1) / FACETS.across - 1) ** 2;
    for (let column = -1; column < FACETS.along; column++) {
      const [near, far] = row % 2 ? [row + 1, row] : [row, row + 1];
      for (const facet of [
        polygon([corner(near, column), corner(near, column + 1), corner(far, column)]),
        polygon([corner(far, column), corner(far, column + 1), corner(near, column + 1)]),
      ]) {
        pen.fillStyle = brush.anyOf(PRISM) + hex(brush.between(0, 1) ** 3 * (0.07 + 0.3 * edgeward));
        pen.fill(facet);
        brush.stroke(facet, 0.1, ICE + hex(0.04 + 0.14 * edgeward));
      }
    }
  }
}

function paintGlint(brush: SceneryBrush, { x, y }: Point, size: number): void {
  brush.glow(x, y, size * 0.8, ICE, "60");
  for (const turn of [0, Math.PI / 2]) brush.oval(x, y, size, size * 0.06, turn, "#ffffffd0");
}

/** A thread of crystal that sags between two points, strung with beads. */
function paintStrand(brush: SceneryBrush, from: Point, to: Point, alpha: number): void {
  const [sag, colour] = [brush.between(0.12, 0.4) * groundDistance(from, to), brush.anyOf(PRISM)];
  const bend = { x: (from.x + to.x) / 2, y: (from.y + to.y) / 2 + sag };
  const path = new Path2D(`M${from.x} ${from.y}Q${bend.x} ${bend.y} ${to.x} ${to.y}`);
  brush.stroke(path, 0.8, colour + hex(alpha * 0.2));
  brush.stroke(path, 0.14, ICE + hex(alpha));
  for (let share = 0.1; share < 0.95; share += brush.between(0.1, 0.22)) {
    const on = (axis: "x" | "y"): number =>
      (1 - share) ** 2 * from[axis] + 2 * share * (1 - share) * bend[axis] + share ** 2 * to[axis];
    brush.oval(on("x"), on("y") + 0.4, 0.5, 0.18, Math.PI / 2, colour + hex(Math.min(1, alpha * 1.6)));
  }
}

/** Its leaves are shards. The trunk is drawn at the size that the rules give it. */
function paintClearTree(brush: SceneryBrush, { x, y, radius }: Tree): void {
  const { pen } = brush;
  const reach = radius * 1.5 + 2.6;
  brush.glow(x, y, reach * 1.5, "#5fe8c0", "28");
  for (const [share, count] of [
    [1, 11],
    [0.7, 8],
  ] as const) {
    brush.around(x, y, reach * share, count, (tipX, tipY, angle) => {
      const side = (turn: number): Point => ({
        x: x + Math.cos(angle + turn) * reach * share * 0.62,
        y: y + Math.sin(angle + turn) * reach * share * 0.62,
      });
      const shard = polygon([{ x, y }, side(-0.3), { x: tipX, y: tipY }, side(0.3)]);
      // The light comes from the top left.
      pen.fillStyle = brush.anyOf(["#7df0c0", "#5fe0e8", "#a8f5b0"]) + hex(0.16 - 0.09 * Math.sin(angle + Math.PI / 4));
      pen.fill(shard);
      brush.stroke(shard, 0.08, `${ICE}48`);
    });
  }
  brush.disc(x, y, radius, `${ICE}70`);
  brush.disc(x, y, radius - 0.2, "#17505cc0");
  brush.disc(x, y, radius * 0.55, `${ICE}30`);
}

/** The sun on the upper side of the shell, and its weaker echo on the lower. */
function paintShine(brush: SceneryBrush, arena: Arena): void {
  const streak = (from: number, to: number, across: number, depth: number, alpha: string): void => {
    const shares = Array.from({ length: 41 }, (_, index) => index / 40);
    const edge = (side: number): Point[] =>
      shares.map((share) =>
        onShell(arena, from + (to - from) * share, across + side * depth * Math.sin(Math.PI * share)),
      );
    brush.pen.fillStyle = `#ffffff${alpha}`;
    brush.pen.fill(polygon([...edge(1), ...edge(-1).reverse()]));
  };
  for (const depth of [0.06, 0.04, 0.02]) {
    streak(0.14, 0.52, 0.17, depth, "14");
    streak(0.58, 0.86, 0.86, depth * 0.7, "0c");
  }
}

/** `edge` is the shell's outline, and `paintLines` draws the pitch's markings within it. */
export function paintCrystal(brush: SceneryBrush, arena: Arena, edge: Path2D, paintLines: () => void): void {
  const { pen } = brush;
  const trees = treesOf(arena);
  const anywhere = (): Point => onShell(arena, brush.between(0.1, 0.9), brush.between(0.05, 0.95));
  for (const width of [8, 5.5, 3]) brush.stroke(edge, width, "#6fd8ff18");
  pen.save();
  pen.clip(edge);
  paintGlass(brush, arena);
  paintFacets(brush, arena);
  for (let strand = 0; strand < 110; strand++) {
    const from = anywhere();
    paintStrand(brush, from, { x: from.x + brush.between(10, 24), y: from.y + brush.between(-9, 9) }, 0.14);
  }
  for (const tree of trees) {
    const neighbours = trees.toSorted((a, b) => groundDistance(a, tree) - groundDistance(b, tree));
    for (const other of neighbours.slice(1, 3)) paintStrand(brush, tree, other, 0.3);
  }
  paintLines();
  for (const tree of trees) paintClearTree(brush, tree);
  paintShine(brush, arena);
  for (let glint = 0; glint < 30; glint++) paintGlint(brush, anywhere(), brush.between(0.6, 1.4));
  pen.restore();

  brush.stroke(edge, 0.6, `${ICE}e0`);
  for (let clasp = 0; clasp < FACETS.along * 2; clasp += 2) {
    const { x, y } = onShell(arena, clasp / FACETS.along, 0);
    brush.disc(x, y, 0.7, GOLD);
    if (clasp % 6 === 2) paintGlint(brush, { x, y }, 3.4);
  }
}
