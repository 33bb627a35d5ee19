import { playedStep, type Check } from "../press";
import type { World } from "../world";

/** The fills that mean danger on the map: a spell's, and a shot's or a falling bomb's. */
const [FLAME, SHOT] = [0xff8a3d, 0xff4d6a];
const DANGER = [FLAME, SHOT];
/** A curve is drawn as straight edges, which cut inside it by up to this many pixels. */
const SLACK = 3;

/** How far a point is from a drawn circle or polygon, which is 0 inside it. */
function gapTo({ x, y }, shape): number {
  if (!shape.points) return Math.hypot(x - shape.x, y - shape.y) - (shape.radius ?? -Infinity);
  let [gap, isInside] = [Infinity, false];
  for (let corner = 0; corner < shape.points.length; corner += 2) {
    const [ax, ay, bx, by] = [0, 1, 2, 3].map((next) => shape.points[(corner + next) % shape.points.length]);
    const along = ((x - ax) * (bx - ax) + (y - ay) * (by - ay)) / ((bx - ax) ** 2 + (by - ay) ** 2 || 1);
    const share = Math.min(1, Math.max(0, along));
    gap = Math.min(gap, Math.hypot(ax + share * (bx - ax) - x, ay + share * (by - ay) - y));
    if (ay > y !== by > y && x < ax + ((y - ay) * (bx - ax)) / (by - ay)) isInside = !isInside;
  }
  return isInside ? 0 : gap;
}

function victimsIn(events): string[] {
  const isShot = events.some(({ type }) => type === "shot");
  return events.flatMap((event) => {
    if (event.type === "spell") return event.area ? event.caught : [];
    if (event.type === "bombFalls") return event.first;
    return isShot && event.type === "engaged" ? event.target : [];
  });
}

/** Whether a token is level with the middle of a spell's area. The map shows an area from above, and only there is it as wide as is drawn. */
function isLevelWith({ shape, from, to }, token, perPixel: number): boolean {
  const [east, south] = [to.x - from.x, to.y - from.y];
  const along =
    ((token.x * perPixel - from.x) * east + (token.y * perPixel - from.y) * south) / (east ** 2 + south ** 2);
  const share = shape === "sphere" ? 1 : along;
  const above = from.z + share * (to.z - from.z) - token.elevation;
  return share >= 0 && share <= 1 && above >= 0 && above <= 2 * token.radius * perPixel;
}

/** Whoever is in the middle of a spell's drawn shape is caught by it. */
function spared(spell, shapes, { tokens, facts, perPixel }: World, tried: Parameters<Check>[1]): string[] {
  const carrierOf = ({ uuid, label }) => facts[`mount of ${label}`] ?? uuid;
  const caster = tokens.find(({ uuid }) => uuid === spell.who);
  return tokens.flatMap((token) => {
    // A cone or a line spares its caster, and those who share the caster's mount.
    const isBehind = spell.area.shape !== "sphere" && caster && carrierOf(token) === carrierOf(caster);
    const isInside = shapes.some((shape) => shape.colour === FLAME && gapTo(token, shape) <= 0);
    if (isBehind || !isInside || !isLevelWith(spell.area, token, perPixel)) return [];
    tried("inside an area");
    return spell.caught.includes(token.uuid) ? [] : `${token.name} is inside the shape on the map, and is not caught`;
  });
}

/** Whoever is hit by an area is inside the shape that is drawn, and whoever is inside a spell's is hit. */
export const areasAreDrawn = (): Check => (press, tried) => {
  const { before, after } = press;
  const { shapes, front } = after.screens.gm;
  // While the GM is aiming, the map shows the aim. After an edit, a victim may since have been moved.
  const isNew = after.world.match.stepCount > before.world.match.stepCount || before.world.match.question;
  if (!shapes || front?.isAiming || !isNew || !playedStep(press)) return [];
  const { tokens, facts } = before.world;
  const drawn = shapes.filter(({ colour }) => DANGER.includes(colour));
  const isCovered = (token) => token && drawn.some((shape) => gapTo(token, shape) <= token.radius + SLACK);
  const tokenAt = (uuid) => tokens.find((token) => token.uuid === uuid);

  const events = after.world.match.report?.combat?.events ?? [];
  // While a step waited, someone may have been moved into its area.
  const spell = !before.world.match.question && events.find(({ type, area }) => type === "spell" && area);
  const outside = victimsIn(events).flatMap((uuid) => {
    const victim = tokenAt(uuid);
    if (!victim) return [];
    tried("area");
    // What strikes a mount can strike its rider.
    const isInside = isCovered(victim) || isCovered(tokenAt(facts[`mount of ${victim.label}`]));
    return isInside ? [] : `${victim.name} is hit, and is outside all ${drawn.length} shapes on the map`;
  });
  return [...outside, ...(spell ? spared(spell, shapes, before.world, tried) : [])];
};
