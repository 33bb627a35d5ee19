import { it } from "vitest";
import { play, type Session } from "../anyButton/session";

// The long runs are in tests/world/. These show that the same checks hold when the clicks are real.
const SESSIONS: Session[] = [
  { game: "aerial", seed: 1, presses: 20, canvas: true, mustTry: ["distance"] },
  { game: "vines", seed: 1, presses: 12, canvas: true, mustTry: ["button"] },
  // In a browser the board's prices change by the clock as they firm up, so a seed would not repeat what is clicked there.
  { game: "circle", seed: 2, presses: 15, canvas: false, mustTry: ["edit"], avoid: /^Place a bet$/ },
];

it.for(SESSIONS)("$game with canvas $canvas: what the screen says is what happened, whatever is clicked", play);
