// An edit takes a step back and plays it again. A token that someone has moved in the meantime is left out of both,
// unless the edit changes where the step puts it.
import { planWrites, type Effect } from "./effects";
import type { MovedSince } from "./match";
import { refundOf, type Write } from "./writes";

type Move = Extract<Effect, { type: "move" }>;

const movesIn = (effects: Effect[]): Move[] => effects.filter((effect) => effect.type === "move");

const isMoveOf = (who: string, write: Write): boolean =>
  write.who === who && write.on === "token" && ["x", "y", "elevation"].some((axis) => write.set?.[axis]);

/** The tokens that are no longer where a finished step put them, given its effects and its refund. */
export const findMovedSince = (effects: Effect[], refund: Write[]): MovedSince[] =>
  movesIn(effects)
    .filter((move) => planWrites([move]).length > 0)
    .map(({ who, to }) => ({ who, to: JSON.stringify(to), refund: refund.filter((write) => isMoveOf(who, write)) }));

/** Measures a step's effects, which are null while it waits, and gives the refund that takes the whole step back. */
export function planAroundMoved(
  effects: Effect[] | null,
  moved: MovedSince[] = [],
): { writes: Write[]; refund: Write[] } {
  const heldBack = (tokens: MovedSince[]): Write[] => tokens.flatMap(({ refund }) => refund);
  if (!effects) return { writes: [], refund: heldBack(moved) };
  const isRepeat = (effect: Effect): boolean =>
    effect.type === "move" && moved.some(({ who, to }) => who === effect.who && to === JSON.stringify(effect.to));
  const writes = planWrites(effects.filter((effect) => !isRepeat(effect)));
  const moves = movesIn(effects);
  const stillMoved = moved.filter(({ who }) => moves.some((move) => move.who === who));
  // If the step no longer moves a token at all, as when the match is not over after all, it goes back.
  const goingBack = heldBack(moved.filter((token) => !stillMoved.includes(token)));
  return { writes: [...goingBack, ...writes], refund: [...writes.map(refundOf), ...heldBack(stillMoved)] };
}
