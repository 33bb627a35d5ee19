import type { Point } from "../../../foundry/geometry";
import { TEAMS } from "../../../rules/team";
import { fromGoal, isImperial, treesOf, type Arena, type Tree } from "../../../rules/vines/arena";
import { groundDistance } from "../../../rules/vines/space";
import { SURROUND } from "../referee/pitch";
import { BACKGROUNDS } from "../setup/arenaScene";
import { SceneryBrush } from "./brush";
import { paintCrystal } from "./crystal";

/** Every graphics card takes a texture of this size. */
const LONGEST_SIDE_PX = 4096;
const MOST_PX_A_YARD = 16;
/** Dark to light. */
const LEAVES = ["#1d4a2b", "#2b6a35", "#3f8a41", "#6aae4e"];
const CROWD = ["#e9d9b5", "#c8553d", "#f2b84b", "#5d8fc9", "#7fb685", "#b57fb0", "#8a6f52"];
const CHALK = "#f4ecc8";
const GOLD = "#e3bb5c";

/** The arena's edge from above, grown by so many yards. */
function edgeOf({ kind, length, width }: Arena, grown = 0): Path2D {
  const path = new Path2D();
  if (kind === "spheroid")
    path.ellipse(length / 2, width / 2, length / 2 + grown, width / 2 + grown, 0, 0, 2 * Math.PI);
  else path.roundRect(-grown, -grown, length + 2 * grown, width + 2 * grown, Math.max(0, grown));
  return path;
}

const line = (from: Point, to: Point): Path2D => new Path2D(`M${from.x} ${from.y}L${to.x} ${to.y}`);

/** Calls `place` at about one point in so many square yards of the whole picture, and at no more than `most`. */
function scatter(
  brush: SceneryBrush,
  arena: Arena,
  squareYards: number,
  most: number,
  place: (point: Point) => void,
): void {
  const { length, width } = arena;
  const count = Math.min(most, ((length + 2 * SURROUND) * (width + 2 * SURROUND)) / squareYards);
  for (let index = 0; index < count; index++) {
    place({ x: brush.between(-SURROUND, length + SURROUND), y: brush.between(-SURROUND, width + SURROUND) });
  }
}

/** By how many yards the arena's edge must grow to reach a point. */
function beyond({ kind, length, width }: Arena, { x, y }: Point): number {
  const [long, short] = [length / 2, width / 2];
  const [along, across] = [Math.abs(x - long), Math.abs(y - short)];
  if (kind !== "spheroid") return Math.hypot(Math.max(0, along - long), Math.max(0, across - short));
  let grown = 0;
  for (let step = SURROUND; step > 0.1; step /= 2) {
    if ((along / (long + grown + step)) ** 2 + (across / (short + grown + step)) ** 2 > 1) grown += step;
  }
  return grown;
}

function paintStands(brush: SceneryBrush, arena: Arena): void {
  brush.stroke(edgeOf(arena, 12.5), 17, "#3a3733");
  for (let tier = 6; tier <= 20; tier += 2.8) brush.stroke(edgeOf(arena, tier), 0.5, "#1c1b1a");
  scatter(brush, arena, 1.1, 50_000, (point) => {
    const out = beyond(arena, point);
    const seated = out > 6 && out < 20 && Math.abs(((out - 6) % 2.8) - 1.4) < 0.6;
    if (seated) brush.disc(point.x, point.y, 0.45, `${brush.anyOf(CROWD)}90`);
  });
  brush.stroke(edgeOf(arena, 4.4), 1.2, "#8c2f24");
  brush.stroke(edgeOf(arena, 4.4), 1.5, GOLD, [0, 12]);
  brush.stroke(edgeOf(arena, 21.2), 0.9, "#6f675b");
}

/** Boughs of uneven size, each a heap of leaves that is lit from the top left. */
function paintCrown(brush: SceneryBrush, { x, y }: Point, radius: number, shades: string[], alpha: string): void {
  brush.glow(x + radius * 0.25, y + radius * 0.35, radius * 1.5, "#030a05", "70");
  const boughs = [{ x, y, size: radius * 0.5 }];
  brush.around(x, y, radius * 0.56, 6, (x, y) => boughs.unshift({ x, y, size: radius * brush.between(0.3, 0.55) }));
  shades.forEach((shade, layer) => {
    for (const { x, y, size } of boughs) {
      const [lit, reach] = [layer * size * 0.13, size * (0.75 - layer * 0.13)];
      const leaf = size * (0.5 - layer * 0.1);
      if (layer === 0) brush.disc(x, y, reach, shade + alpha);
      brush.around(x - lit, y - lit, reach, 6, (x, y, angle) =>
        brush.oval(x, y, leaf, leaf * 0.7, angle + layer, shade + alpha),
      );
    }
  });
}

function paintWildwood(brush: SceneryBrush, arena: Arena): void {
  scatter(brush, arena, 22, 2400, (point) => {
    const out = beyond(arena, point);
    if (out < 6 || out > SURROUND - 7) return;
    const shades = out < 12 ? ["#12301c", "#1a4426", "#255a30"] : ["#0e2215", "#13311c", "#183d22"];
    paintCrown(brush, point, brush.between(3.5, 6), shades, "e0");
  });
}

function paintFloor(brush: SceneryBrush, arena: Arena): void {
  const { pen } = brush;
  const { length, width } = arena;
  pen.fillStyle = isImperial(arena) ? "#4fa05a40" : "#4c8a3c38";
  pen.fillRect(0, 0, length, width);
  scatter(brush, arena, 260, 400, ({ x, y }) => {
    brush.glow(x, y, brush.between(6, 16), brush.anyOf(["#b9d96a", "#03120a"]), isImperial(arena) ? "12" : "26");
  });
  if (isImperial(arena)) {
    pen.fillStyle = "#d8ffb00b";
    for (let band = 0; band < 12; band += 2) pen.fillRect((band * length) / 12, 0, length / 12, width);
  } else {
    const stream = new Path2D(
      `M${length * 0.2} -5C${length * 0.42} ${width * 0.3} ${length * 0.12} ${width * 0.6} ${length * 0.36} ${width + 5}`,
    );
    for (const breadth of [6, 4, 2]) brush.stroke(stream, breadth, "#4f9fb024");
  }
}

function paintVine(brush: SceneryBrush, from: Point, to: Point, alpha: string): void {
  const sag = brush.between(-0.3, 0.3);
  const bend = { x: (from.x + to.x) / 2 + (to.y - from.y) * sag, y: (from.y + to.y) / 2 - (to.x - from.x) * sag };
  brush.stroke(new Path2D(`M${from.x} ${from.y}Q${bend.x} ${bend.y} ${to.x} ${to.y}`), 0.2, `#8fbf5a${alpha}`);
  for (let share = 0.08; share < 1; share += brush.between(0.06, 0.16)) {
    const on = (axis: "x" | "y"): number =>
      (1 - share) ** 2 * from[axis] + 2 * share * (1 - share) * bend[axis] + share ** 2 * to[axis];
    brush.oval(on("x"), on("y"), 0.6, 0.25, brush.between(0, Math.PI), `#9fd060${alpha}`);
  }
}

function paintVines(brush: SceneryBrush, arena: Arena, trees: readonly Tree[]): void {
  scatter(brush, arena, 130, 900, (from) => {
    paintVine(brush, from, { x: from.x + brush.between(-20, 20), y: from.y + brush.between(-20, 20) }, "30");
  });
  for (const tree of trees) {
    const neighbours = trees.toSorted((a, b) => groundDistance(a, tree) - groundDistance(b, tree));
    for (const other of neighbours.slice(1, 3)) paintVine(brush, tree, other, "58");
  }
}

/** The trunk is drawn at the size that the rules give it. */
function paintTrunk(brush: SceneryBrush, { x, y, radius }: Tree): void {
  brush.disc(x, y, radius, "#3a2414d0");
  for (const ring of [0.84, 0.6, 0.36]) {
    brush.disc(x, y, radius * ring, "#8f683ea0");
    brush.disc(x, y, radius * (ring - 0.12), "#5c3c20a0");
  }
}

function paintGoalTrees(brush: SceneryBrush, arena: Arena): void {
  const radius = isImperial(arena) ? 5.5 : 3.6;
  for (const team of TEAMS) {
    const trunk = { ...fromGoal(arena, team, -radius - 0.5), radius };
    const mouth = fromGoal(arena, team, -radius * 0.45);
    paintCrown(brush, fromGoal(arena, team, -radius - 4), 11, ["#7a5a17", "#a87f22", "#d3a935", "#f0d264"], "e8");
    paintTrunk(brush, trunk);
    brush.oval(mouth.x, mouth.y, radius * 0.4, radius * 0.6, 0, "#0b0603c0");
  }
}

function paintLines(brush: SceneryBrush, arena: Arena): void {
  const { length, width } = arena;
  const across = (x: number): Path2D => line({ x, y: 0 }, { x, y: width });
  for (let out = 50; out < length / 2 - 10; out += 50) {
    for (const x of [out, length - out]) brush.stroke(across(x), 0.2, `${CHALK}48`, [0.6, 1.6]);
  }
  brush.stroke(across(length / 2), 2.4, `${CHALK}18`);
  brush.stroke(across(length / 2), 0.5, `${CHALK}b8`, [3, 2]);
}

/** The arena and its surroundings from above. All that a token can stand on is translucent. */
export function paintArena(arena: Arena): HTMLCanvasElement {
  const [length, width] = [arena.length + 2 * SURROUND, arena.width + 2 * SURROUND];
  const scale = Math.min(MOST_PX_A_YARD, LONGEST_SIDE_PX / Math.max(length, width));
  const picture = Object.assign(document.createElement("canvas"), { width: length * scale, height: width * scale });
  const pen = picture.getContext("2d");
  if (!pen) return picture;
  pen.setTransform(scale, 0, 0, scale, SURROUND * scale, SURROUND * scale);
  const brush = new SceneryBrush(pen, arena.seed);
  const trees = treesOf(arena);

  if (arena.kind === "spheroid") {
    paintStands(brush, arena);
    paintCrystal(brush, arena, edgeOf(arena), () => paintLines(brush, arena));
    paintGoalTrees(brush, arena);
    return picture;
  }
  (isImperial(arena) ? paintStands : paintWildwood)(brush, arena);
  pen.save();
  pen.clip(edgeOf(arena));
  paintFloor(brush, arena);
  paintVines(brush, arena, trees);
  paintLines(brush, arena);
  pen.restore();
  for (const tree of trees) paintCrown(brush, tree, tree.radius * 1.5 + 2.2, LEAVES, "78");
  for (const tree of trees) paintTrunk(brush, tree);
  if (!isImperial(arena)) {
    scatter(
      brush,
      arena,
      1500,
      60,
      (point) => beyond(arena, point) === 0 && brush.glow(point.x, point.y, 20, "#cfe8dc", "18"),
    );
  }
  brush.stroke(edgeOf(arena), 1.3, BACKGROUNDS[arena.kind]);
  brush.stroke(edgeOf(arena), 0.55, isImperial(arena) ? GOLD : "#c9a878", isImperial(arena) ? [] : [1.6, 1]);
  paintGoalTrees(brush, arena);
  return picture;
}
