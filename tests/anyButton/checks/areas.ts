import { playedStep, type Check } from "../press";

/** The fills that mean danger on the map: a spell's, and a shot's or a falling bomb's. */
const DANGER = [0xff8a3d, 0xff4d6a];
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

/** Whoever is hit by an area is inside the shape that is drawn. */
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

  return victimsIn(after.world.match.report?.combat?.events ?? []).flatMap((uuid) => {
    const victim = tokenAt(uuid);
    if (!victim) return [];
    tried("area");
    // What strikes a mount can strike its rider.
    const isInside = isCovered(victim) || isCovered(tokenAt(facts[`mount of ${victim.label}`]));
    return isInside ? [] : `${victim.name} is hit, and is outside all ${drawn.length} shapes on the map`;
  });
};
