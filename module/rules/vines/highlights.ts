// V30: which questions reach a person. Nothing here changes what the coach would answer.
import type { Reaction } from "./choices";
import type { FullMatch, Player } from "./state";

/** The most questions that one person has been put by the closing rounds, by full time, and by the end of sudden death. */
const QUESTIONS = { beforeClose: 8, fullTime: 10, suddenDeath: 11 };
/** The share of the match that is played before its closing rounds. */
const CLOSE = 5 / 6;
/** How far ahead of an even spread a shot or a save may be asked, so that lesser plays do not use up their questions. */
const KEPT_FOR_GOALS = 2;

/** A shot and a save are `atGoal`. Every other key play is part of the `buildUp`. */
export type KeyPlay = "atGoal" | "buildUp";

const KEY_REACTIONS: Record<Reaction, KeyPlay | null> = {
  save: "atGoal",
  contest: "buildUp",
  jump: "buildUp",
  defend: "buildUp",
  intercept: "buildUp",
  check: "buildUp",
  meet: null,
  grab: null,
};

/** Someone who has chosen to play every turn still does so in highlights. */
export const playsHighlights = ({ options }: FullMatch, { standing }: Player): boolean =>
  options.mode === "highlights" && standing.control === "cordon";

function questionsDue({ half, round, options }: FullMatch, play: KeyPlay): number {
  if (half === 3) return QUESTIONS.suddenDeath;
  const played = (half - 1 + round / options.halfRounds) / 2;
  if (played >= CLOSE) return QUESTIONS.fullTime - Number(play === "buildUp");
  const evenly = 1 + Math.floor(QUESTIONS.beforeClose * played);
  return Math.min(QUESTIONS.beforeClose, evenly + (play === "atGoal" ? KEPT_FOR_GOALS : 0));
}

export const hasQuestionDue = (match: FullMatch, player: Player, play: KeyPlay | null): boolean =>
  play !== null && (player.asked ?? 0) < questionsDue(match, play);

export function countQuestion(player: Player): void {
  if (player.asked !== undefined) player.asked += 1;
}

/** Whether this reaction would be put to the player's user now. */
export function isAskedTo(match: FullMatch, player: Player, reaction: Reaction): boolean {
  const { control, answers, boostEveryRoll } = player.standing;
  if (control === "coach" || answers[reaction] !== "ask") return false;
  // Someone who stops before every roll is asked to roll the tip-off already.
  if (reaction === "contest" && boostEveryRoll) return false;
  return !playsHighlights(match, player) || hasQuestionDue(match, player, KEY_REACTIONS[reaction]);
}
