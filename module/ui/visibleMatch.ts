import { latestStep, type Match } from "../referee/match";
import { gameOf, isLoaded } from "../referee/registry";
import type { Question } from "../rules/steps/replay";

/** Whether the latest step's dice were rolled in private, for others than this user. */
export function isPrivateStep(match: Match): boolean {
  const step = latestStep(match);
  const { whisper = [] } = (step?.script || step?.automatic ? step.audience : undefined) ?? {};
  return whisper.length > 0 && !game.user.isGM && !whisper.includes(game.user.id);
}

/** A player who is offered Luck on a blind roll is not told whether it has failed, or by how much. */
function withoutShortfall(match: Match): Question | null {
  const { question } = match;
  if (question?.purpose !== "luck" || game.user.isGM || !latestStep(match)?.audience.blind) return question;
  return { ...question, detail: { ...question.detail, shortfall: null } };
}

/** A step's report, without what its game keeps from this user. The game must have been loaded. */
export function visibleReport(of: { game: string; report: unknown }): unknown {
  const { conceal } = gameOf(of);
  return of.report !== null && conceal?.report ? conceal.report(of.report, game.user) : of.report;
}

/**
 * A match as this user may know it. Foundry sends every document to every client, so the views, the API and the step
 * hook take a match from here and never from storage.
 */
export function visibleMatch(match: Match): Match {
  // Only the game's own code knows what in its data is secret.
  if (!isLoaded(match)) return game.user.isGM ? match : { ...match, state: null, question: null, report: null };
  const { conceal } = gameOf(match);
  const [state, question] = [match.state, withoutShortfall(match)];
  return {
    ...match,
    state: conceal?.state?.(state, game.user) ?? state,
    question: question && (conceal?.question?.(question, game.user) ?? question),
    report: isPrivateStep(match) ? null : visibleReport(match),
  };
}
