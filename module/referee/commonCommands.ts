import * as v from "valibot";
import { mayActFor } from "../foundry/tokens";
import { Refusal, required } from "../rules/refusal";
import { D20_MODES } from "../rules/steps/ask";
import type { Answers } from "../rules/steps/replay";
import { stepAudience } from "./cards";
import { readPayload, requireGM, requireOwner } from "./command";
import { planWrites } from "./effects";
import { findHealed } from "./healed";
import { findLeftAlone, heldBack } from "./leftAlone";
import { latestStep, stateBefore, type Match, type Step } from "./match";
import { gameOf, isOver } from "./registry";
import type { Request } from "./request";
import { placeTokens, playStep, replayStep, undoStep, type Draft } from "./steps";
import { undoLatest } from "./undo";

const GivenSchema = v.object({
  key: v.string(),
  value: v.optional(v.unknown()),
  modifier: v.optional(v.number()),
  faces: v.optional(v.array(v.number())),
  mode: v.optional(v.picklist(D20_MODES)),
  second: v.optional(v.number()),
});

type Handler = (match: Match, request: Request, sender: User) => Promise<Draft>;

export const mayAnswer = ({ question }: Match, user: User): boolean =>
  question !== null && mayActFor(user, question.who);

/** The latest step, provided that it is the one that the sender saw. */
function seenStep(match: Match, request: Request): Step {
  const step = latestStep(match);
  return required(step?.id === request.step ? step : null, "stale");
}

function requireRevision(match: Match, request: Request, sender: User): void {
  requireGM(sender);
  if (request.revision !== match.revision) throw new Refusal("stale");
}

const answer: Handler = (match, request, sender) => {
  const { key, ...given } = readPayload(GivenSchema, request.payload);
  const step = seenStep(match, request);
  if (match.question?.key !== key) throw new Refusal("alreadyAnswered");
  requireOwner(sender, match.question.who);
  if (given.faces || given.second !== undefined) requireGM(sender);
  gameOf(match).checkAnswer?.(match.state, sender, match.question.who, given.value);
  // A card has one audience, so a private roll makes a public card private and never the reverse.
  const narrows = match.question.formula && (step.audience.whisper.length === 0 || request.rollMode === "blind");
  const audience = narrows ? stepAudience(request.rollMode, sender) : step.audience;
  return playStep(match, { answers: { ...step.script?.answers, [key]: given }, fresh: key, audience });
};

const finish: Handler = (match, request, sender) => {
  requireGM(sender);
  seenStep(match, request);
  required(match.question, "alreadyAnswered");
  return playStep(match, { finish: true });
};

/** The coach answers the open question, and no other. While none is open, the command is the game's own. */
const coach: Handler = (match, request, sender) => {
  const { key, who, formula } = required(match.question, "nothingAsked");
  if (formula) return answer(match, { ...request, payload: { key } }, sender);
  seenStep(match, request);
  requireOwner(sender, who);
  return playStep(match, { coached: key });
};

/** Changes a die or a choice of the latest step. Dice given no faces are rolled again. */
const edit: Handler = async (match, request, sender) => {
  requireRevision(match, request, sender);
  const { key, ...given } = readPayload(GivenSchema, request.payload);
  const step = seenStep(match, request);
  const old: Answers = step.script?.answers ?? {};
  if (!Object.hasOwn(old, key)) throw new Refusal("nothingToChange");
  const replayed = await replayStep(match, { answers: { ...old, [key]: given }, fresh: key });
  if (match.question) return replayed.measure();

  // The step is undone first, so that its new effects and its wagers are measured from where it began.
  // The same write holds the changed step, so a failure between the two cannot lose it.
  const played = await replayStep(match, {});
  const leftAlone = findLeftAlone(played.effects() ?? [], replayed.effects(), step.refund);
  const writes = step.refund.filter((write) => !heldBack(leftAlone).includes(write));
  const changed = { ...step, script: replayed.script, leftAlone, healed: findHealed(writes, step.healed) };
  const redo = { type: "redo", step: changed, before: stateBefore(match) } as const;
  // Effects that would be refused are refused now, while nothing has changed.
  replayed.measure();
  return { ...undoStep(match), writes, followUp: redo, rolls: replayed.rolls };
};

const undo: Handler = async (match, request, sender) => {
  requireRevision(match, request, sender);
  return undoLatest(match);
};

const abandon: Handler = async (match, _request, sender) => {
  requireGM(sender);
  const definition = gameOf(match);
  const ended = match.question ? undoStep(match).match : match;
  if (isOver(ended)) throw new Refusal("matchOver");
  const writes = planWrites(definition.abandon?.(ended.state) ?? []);
  // An unfinished step never reaches the sheets, so its card goes with it.
  const undoneStep = match.question ? latestStep(match)?.id : undefined;
  const state = definition.keepOnAbandon?.(ended.state) ?? ended.state;
  return { match: { ...ended, state, abandoned: true, steps: [], report: null }, writes, undoneStep };
};

const place: Handler = async (match, _request, sender) => {
  requireGM(sender);
  return placeTokens(match);
};

/** The commands that every game has. */
export const COMMON_COMMANDS = {
  answer: { schema: GivenSchema, run: answer },
  edit: { schema: GivenSchema, run: edit },
  finish: { schema: v.unknown(), run: finish },
  coach: { schema: v.unknown(), run: coach },
  undo: { schema: v.unknown(), run: undo },
  abandon: { schema: v.unknown(), run: abandon },
  placeTokens: { schema: v.unknown(), run: place },
};

export function isCommonCommand(name: string, match: Match): name is keyof typeof COMMON_COMMANDS {
  const isGamesOwn = name === "coach" && !match.question && Object.hasOwn(gameOf(match).commands, name);
  return !isGamesOwn && Object.hasOwn(COMMON_COMMANDS, name);
}
