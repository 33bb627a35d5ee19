import { it } from "vitest";
import { play, type Session } from "../anyButton/session";

const SHORT: Session[] = [
  {
    game: "circle",
    seed: 2,
    presses: 40,
    canvas: false,
    mustTry: ["edit", "undo", "HP", "stakes", "wait", "dice behind a question"],
  },
  {
    game: "aerial",
    seed: 1,
    presses: 70,
    canvas: true,
    mustTry: ["edit", "undo", "HP", "distance", "area", "edit under Luck"],
  },
  { game: "vines", seed: 3, presses: 40, canvas: true, mustTry: ["edit", "undo", "form", "wait"] },
  { game: "quickVines", seed: 2, presses: 15, canvas: true, mustTry: ["stakes"] },
];

/** `SEEDS=1-20` plays every game at length with each of those seeds. */
function longSessions(range: string): Session[] {
  const [first, last = first] = range.split("-").map(Number);
  return Array.from({ length: last - first + 1 }, (_, index) => first + index).flatMap((seed) =>
    SHORT.map(({ game, presses }) => ({ game, seed, presses: presses * 3, canvas: seed % 3 > 0 })),
  );
}

it.for(process.env.SEEDS ? longSessions(process.env.SEEDS) : SHORT)(
  "$game with seed $seed: what the screen says is what happened, whatever is pressed",
  { timeout: 600_000 },
  play,
);
