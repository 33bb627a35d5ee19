// V30: which questions reach a person. Nothing here changes what the coach would answer.
import type { Reaction } from "./choices";
import type { FullMatch, Player } from "./state";

/** The most questions that one person has been put by the closing rounds, by full time, and by the end of sudden death. */
const QUESTIONS = { beforeClose: 8, fullTime: 10, suddenDeath: 11 };
/** The share of the match that is played before its closing rounds. */
const CLOSE = 5 / 6;

/**
 * For each kind of key play, it is asked of someone who has had fewer questions than `first`, and `more` by the end of
 * the match. The lesser plays stop short of the greater, so that they do not use up a person's questions.
 */
const PACE = {
  /** A tip-off, a shot or a save. */
  atGoal: { first: 4, more: 8 },
  /** The last pass before a shot. */
  assist: { first: 3, more: 7 },
  /** A check, an intercept, or a pass that needs a good roll. */
  buildUp: { first: 1, more: 7 },
  /** A choice with no roll in it. */
  position: { first: 0, more: 5 },
};
export type KeyPlay = keyof typeof PACE;

const KEY_REACTIONS: Record<Reaction, KeyPlay | null> = {
  save: "atGoal",
  contest: "atGoal",
  intercept: "buildUp",
  check: "buildUp",
  // Only someone who has ordered it is asked this at all.
  jump: "buildUp",
  defend: "position",
  meet: null,
  grab: null,
};

/** Someone who has chosen to play every turn still does so in highlights. */
export const playsHighlights = ({ options }: FullMatch, { standing }: Player): boolean =>
  options.mode === "highlights" && standing.control === "cordon";

function questionsDue({ half, round, options }: FullMatch, play: KeyPlay): number {
  const played = half === 3 ? 1 : (half - 1 + round / options.halfRounds) / 2;
  const most = half === 3 ? QUESTIONS.suddenDeath : played >= CLOSE ? QUESTIONS.fullTime : QUESTIONS.beforeClose;
  if (played >= CLOSE && play !== "position") return most - Number(play === "buildUp");
  return Math.min(most, Math.round(PACE[play].first + PACE[play].more * played));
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
