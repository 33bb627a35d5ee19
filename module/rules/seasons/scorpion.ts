import type { Roller } from "../dice/seeded";
import { pointsOf } from "../scorpion/blows";
import type { Circle } from "../scorpion/circle";
import { play } from "../scorpion/play";
import { callDraw, oneMoreScorpion } from "../scorpion/score";
import { simulate } from "../steps/simulate";
import type { Played } from "./season";

export function circlePlayed({ score, winner, seats }: Circle): Played {
  const players = seats.toSorted((a, b) => a.team - b.team);
  return { score, winner, appearances: players.map((player) => ({ points: pointsOf(player) })) };
}

/** Plays a whole match. Level scores are a draw, or get one more scorpion if someone must win (S23). */
export function playCircle(circle: Circle, mustBeWon: boolean, roller: Roller): Played {
  while (circle.phase !== "over") {
    if (circle.phase === "playing") simulate(play(circle, "match", []), roller);
    else (mustBeWon ? oneMoreScorpion : callDraw)(circle, []);
  }
  return circlePlayed(circle);
}
