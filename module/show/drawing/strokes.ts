import { between, type Point } from "../../foundry/geometry";
import { CHALK, INK } from "../../ui/paint";
import { angleTo, arch, distance, EASINGS, offset, shareOf } from "../poses";
import { pictureOf, spriteOf } from "../standIns";
import { UNDER_TOKENS, type Painter } from "./painter";
import { mix, softSprite } from "./sprites";

const ORIGIN = { x: 0, y: 0 };
/** How many straight pieces make a curve. */
const PIECES = 14;
const shares = Array.from({ length: PIECES + 1 }, (_, piece) => piece / PIECES);

/** A blow sweeps this many radians to each side of its aim, which it passes halfway through its time. */
const SWEEP = 1.35;
const CLUB = [0.2, -0.03, 0.55, -0.045, 0.88, -0.1, 0.97, -0.07, 1, 0, 0.97, 0.07, 0.88, 0.1, 0.55, 0.045, 0.2, 0.03];

export const swipe: Painter<"swipe"> = ({ at, toward, size, colour = CHALK, club }, { layer, ms, pointAt }) => {
  const trail = layer.addChild(new PIXI.Graphics());
  const weapon = layer.addChild(new PIXI.Graphics());
  if (club)
    weapon
      .lineStyle(size * 0.025, INK)
      .beginFill(0x8a5a2b)
      .drawPolygon(CLUB.map((length) => length * size))
      .endFill();
  const aim = angleTo(pointAt(at, 0), toward);
  const angleAt = (share: number): number => aim + SWEEP * (2 * EASINGS.inOut(shareOf(share, 0.2, 0.8)) - 1);
  return (share) => {
    const [tail, head] = [angleAt(share - 0.4), angleAt(share)];
    const edge = (part: number, depth: number): Point =>
      offset(ORIGIN, tail + (head - tail) * part, size * (1.03 - depth * part));
    layer.position.copyFrom(pointAt(at, share * ms));
    layer.alpha = 1 - shareOf(share, 0.85, 1);
    weapon.rotation = head;
    trail.clear();
    if (head === tail) return;
    const outline = [
      ...shares.map((part) => edge(part, 0)),
      ...shares
        .slice(1)
        .map((part) => edge(part, 0.42))
        .reverse(),
    ];
    trail.beginFill(colour, 0.85).drawPolygon(outline).endFill();
  };
};

export const line: Painter<"line"> = ({ width, colour, bend = 0, barb, ...ends }, { layer, ms, pointAt }) => {
  const graphics = layer.addChild(new PIXI.Graphics());
  if (!barb) layer.zIndex = UNDER_TOKENS;
  return (share) => {
    const [from, to] = [pointAt(ends.from, share * ms), pointAt(ends.to, share * ms)];
    const bow = offset(between(from, to, 0.5), angleTo(from, to) - Math.PI / 2, distance(from, to) * bend * 2);
    const reach = barb ? Math.min(1, 0.2 + arch(share)) : 1;
    const curve = (part: number): Point => between(between(from, bow, part), between(bow, to, part), part);
    const points = shares.map((part) => curve(part * reach));
    graphics.clear();
    graphics.alpha = Math.min(1, arch(share) * 4);
    if (distance(from, to) === 0) return;
    if (barb) return drawTail(graphics, points, width, colour);
    for (const [thickness, tint] of [
      [width * 1.6, INK],
      [width, colour],
    ] as const) {
      graphics.lineStyle(thickness, tint).moveTo(from.x, from.y);
      for (const { x, y } of points.slice(1)) graphics.lineTo(x, y);
    }
  };
};

/** Joints that taper to a point. */
function drawTail(graphics: PIXI.Graphics, points: Point[], width: number, colour: number): void {
  const [neck = ORIGIN, tip = ORIGIN] = [points.at(-4), points.at(-1)];
  const side = (turn: number): Point => offset(neck, angleTo(neck, tip) + turn, width * 0.4);
  graphics
    .lineStyle(width * 0.12, INK)
    .beginFill(CHALK)
    .drawPolygon([side(-1.57), tip, side(1.57)]);
  points.slice(3, -3).forEach(({ x, y }, joint) => {
    graphics.beginFill(mix(colour, 0xffffff, (joint % 2) * 0.25)).drawCircle(x, y, width * (0.62 - joint * 0.02));
  });
  graphics.endFill();
}

export const ring: Painter<"ring"> = ({ at, radius, colour, width = radius * 0.14 }, { layer, ms, pointAt }) => {
  const graphics = layer.addChild(new PIXI.Graphics());
  return (share) => {
    const { x, y } = pointAt(at, share * ms);
    graphics.clear().lineStyle(width * (1 - share * 0.8), colour, 1 - share ** 2);
    graphics.drawCircle(x, y, radius * (0.5 + 0.5 * EASINGS.out(share)));
  };
};

const GHOST = 0xbfe4ff;

export const ghost: Painter<"ghost"> = ({ who, at, rotation }, { layer }) => {
  const picture = pictureOf(who);
  layer.position.copyFrom(at);
  if (picture) {
    const halo = layer.addChild(softSprite("glow", GHOST));
    halo.width = halo.height = picture.size * 1.8;
    const angle = picture.turns ? (rotation ?? picture.angle) : picture.angle;
    layer.addChild(spriteOf({ ...picture, angle, tint: GHOST }));
  }
  return (share) => void (layer.alpha = 0.65 * Math.min(1, arch(share) * 3));
};
