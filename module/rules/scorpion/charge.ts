import { at } from "../lists";
import { roll, type Rule } from "../steps/ask";
import { sting, swing, type Fallen } from "./blows";
import { isStanding, type Circle, type CirclePlayer } from "./circle";
import { SCORPION, type CircleEvent } from "./events";
import { rollInitiative } from "./initiative";
import { award, endInning } from "./score";
import { takeTaunters } from "./taunts";

const NOBODY: CirclePlayer[] = [];

const isOver = ({ phase }: Circle): boolean => phase === "over";

/** S11 to S13, S26 */
export function* charge(circle: Circle, events: CircleEvent[], fallen?: Fallen): Rule {
  const taunters = circle.taunts ? takeTaunters(circle) : NOBODY;
  const standing = taunters.length > 0 ? taunters : circle.seats.filter(isStanding);
  const { length } = standing;
  const draw = length > 1 ? yield roll(SCORPION, "target", { dice: [length], bonus: 0 }) : null;
  // A GM's modifier counts on round the circle (S7).
  const target = at(standing, draw ? (((draw.total - 1) % length) + length) % length : 0);
  if (taunters.length > 0) target.taunt = "spent";
  events.push({ type: "charged", who: target.id, roll: draw });

  const playerFirst = at(yield* rollInitiative(circle, [target], events), 0).who !== SCORPION;
  if (playerFirst && (yield* swing(circle, target, events, fallen))) return;
  if (isStanding(target)) yield* sting(circle, target, events);
  if (!playerFirst && isStanding(target) && (yield* swing(circle, target, events, fallen))) return;
  if (!isOver(circle)) yield* makeForGap(circle, target, events, fallen);
}

/** S22 */
export function wakeSleepers(circle: Circle, events: CircleEvent[]): void {
  for (const player of circle.seats) {
    if (player.condition !== "asleep" || player.sleepsUntil > circle.round) continue;
    player.condition = "standing";
    events.push({ type: "woke", who: player.id });
  }
}

/** S15 to S17 */
function* makeForGap(circle: Circle, target: CirclePlayer, events: CircleEvent[], fallen?: Fallen): Rule {
  const left = neighbour(circle, target, -1);
  const right = neighbour(circle, target, 1);
  const closers = left === right ? [left] : [left, right];
  events.push({ type: "gap", who: target.id, closers: closers.map(({ id }) => id) });

  let blamed = target;
  for (const { who } of yield* rollInitiative(circle, closers, events)) {
    if (who === SCORPION) break;
    const closer = who === left.id ? left : right;
    if ((yield* swing(circle, closer, events, fallen)) || isOver(circle)) return;
    if (isStanding(closer)) blamed = closer;
  }
  events.push({ type: "escaped", who: blamed.id, points: award(circle, blamed.team, -1) });
  endInning(circle, "escaped", events);
}

/** The nearest standing player in a direction. There always is one, or the match would be over (S21). */
function neighbour({ seats }: Circle, player: CirclePlayer, direction: -1 | 1): CirclePlayer {
  let index = seats.indexOf(player);
  do index = (index + direction + seats.length) % seats.length;
  while (!isStanding(at(seats, index)));
  return at(seats, index);
}
