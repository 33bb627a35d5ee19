import { it } from "vitest";
import { play, SYSTEMS, type Session } from "../anyButton/session";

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
    mustTry: ["edit", "undo", "HP", "distance", "area", "inside an area", "edit under Luck"],
  },
  { game: "circle", system: "exaltedthird", seed: 3, presses: 12, canvas: false, mustTry: ["HP", "rematch"] },
  { game: "vines", seed: 3, presses: 40, canvas: true, mustTry: ["edit", "undo", "form", "wait"] },
  { game: "vines", seed: 1, presses: 15, canvas: true, mustTry: ["wait"] },
  {
    game: "crowdedVines",
    system: "dnd5e",
    seed: 1,
    presses: 20,
    canvas: false,
    mustTry: ["leap", "choice asked again"],
  },
  { game: "quickVines", system: "dnd5e", seed: 2, presses: 15, canvas: true, mustTry: ["stakes", "rematch"] },
  // A HUD that has the question is closed by a script.
  { game: "vines", system: "dnd5e", seed: 4, presses: 30, canvas: true },
  // A flier breaks a rule with nothing drawn.
  { game: "aerial", system: "dnd5e", seed: 4, presses: 210, canvas: true },
];

/** Any three seeds from 1, 4, 7 and so on play every system. The order shifts, so that each is played with the canvas off too. */
const systemFor = (seed: number) => SYSTEMS[(seed - 1 + Math.floor((seed - 1) / 3)) % SYSTEMS.length];

/** `SEEDS=1-20` plays every game at length with each of those seeds. */
function longSessions(range: string): Session[] {
  const [first, last = first] = range.split("-").map(Number);
  return Array.from({ length: last - first + 1 }, (_, index) => first + index).flatMap((seed) =>
    SHORT.filter((session) => session === SHORT.find(({ game }) => game === session.game)).map(({ game, presses }) => ({
      game,
      seed,
      system: systemFor(seed),
      presses: presses * 3,
      canvas: seed % 3 > 0,
    })),
  );
}

it.for(process.env.SEEDS ? longSessions(process.env.SEEDS) : SHORT)(
  "$game with seed $seed: what the screen says is what happened, whatever is pressed",
  { timeout: 600_000 },
  play,
);
