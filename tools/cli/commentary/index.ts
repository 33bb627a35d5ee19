import type { PlayedMatch } from "../../../module/rules/matches/play";
import { scorpionCommentary } from "./scorpion";
import { vinesCommentary } from "./vines";

/** A match play by play, in plain words. */
export function commentary(played: PlayedMatch): string[] {
  const { teams, score, seed } = played;
  const lines =
    played.game === "scorpion" ? scorpionCommentary(played.events, played) : vinesCommentary(played.events, played);
  return [
    `${teams.join(" against ")} (seed ${seed})`,
    ...lines,
    `Final score: ${teams[0]} ${score[0]}, ${teams[1]} ${score[1]}.`,
  ];
}
