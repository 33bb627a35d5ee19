import * as v from "valibot";
import { isDeletedToken } from "../foundry/tokens";
import { formatFormula } from "../rules/dice/formula";
import { seededRoller } from "../rules/dice/seeded";
import { Refusal, required } from "../rules/refusal";
import type { DiceAsk } from "../rules/steps/ask";
import { replay, type Answers } from "../rules/steps/replay";
import { rollFaces } from "../rules/steps/simulate";
import type { NewStep } from "./command";
import { planWrites, type Effect } from "./effects";
import { planStep } from "./leftAlone";
import { checkLuck } from "./luck";
import {
  isLive,
  latestStep,
  jsonCopy,
  rewindTo,
  snapshotOf,
  stateBefore,
  UNDO_DEPTH,
  type Audience,
  type FollowUp,
  type Match,
  type Step,
} from "./match";
import { gameOf } from "./registry";
import type { Write } from "./writes";

/** A match as it is about to be stored, with what goes out after it. */
export interface Draft {
  match: Match;
  writes?: Write[];
  /** The dice thrown for the latest step. If this is present, even empty, the step's card is posted or updated. */
  rolls?: Roll[];
  followUp?: FollowUp;
  /** The id of an undone step, whose card is to be deleted. */
  undoneStep?: string;
  /** For a new match, the name of its journal entry. */
  name?: string;
}

export function beginStep(
  match: Match,
  { input, automatic = false, summary = false }: NewStep<unknown>,
  audience: Audience,
): Promise<Draft> {
  if (match.question) throw new Refusal("busy");
  const script = { input: jsonCopy(input), answers: {} };
  const step = {
    id: foundry.utils.randomID(),
    script,
    automatic,
    summary,
    audience,
    hasCard: false,
    rewind: [],
    refund: [],
  };
  const steps = [...match.steps, step].slice(-UNDO_DEPTH);
  return playStep({ ...match, steps, stepCount: match.stepCount + 1 }, {});
}

export interface Change {
  answers?: Answers;
  fresh?: string;
  /** The coach answers whatever is still open. */
  finish?: boolean;
  /** The key of one question that the coach answers. */
  coached?: string;
  audience?: Audience;
  /** Replaces the state from which the step is replayed. */
  before?: unknown;
}

interface Replayed {
  script: Step["script"];
  rolls: Roll[];
  /** Null if the step waits for someone. */
  effects(): Effect[] | null;
  /** Makes the draft, measuring the step's effects against the sheets, which must be as they were when the step began. */
  measure(): Draft;
}

export async function replayStep(match: Match, change: Change): Promise<Replayed> {
  const definition = gameOf(match);
  const step = required(latestStep(match), "nothingToChange");
  const script = required(step.script, "nothingToChange");
  const before = v.parse(definition.schema, change.before ? jsonCopy(change.before) : stateBefore(match));
  const input = (match.question && definition.reviseInput?.(script.input, match.question, before)) ?? script.input;
  const played = { before, state: jsonCopy(before), input: jsonCopy(input), events: [] };

  const rolls: Roll[] = [];
  const roller = seededRoller(Math.floor(CONFIG.Dice.randomUniform() * 2 ** 32));
  const { answers, spare, question } = await replay(definition.play(played.state, played.input, played.events), {
    answers: { ...script.spare, ...(change.answers ?? script.answers) },
    fresh: change.fresh,
    blind: (change.audience ?? step.audience).blind,
    waits: (ask, key) =>
      ask.waits && !step.automatic && !change.finish && key !== change.coached && !isDeletedToken(ask.who),
    roll: async (ask) => {
      if (step.automatic || (step.summary && !ask.waits)) return rollFaces(ask.formula, roller);
      return throwDice(ask, rolls);
    },
  });

  if (change.fresh) checkLuck(match, answers, change.fresh);

  await definition.lookUp?.(played.events);
  const state = v.parse(definition.schema, jsonCopy(played.state));
  const report = jsonCopy(definition.report(played));
  const editable = question !== null || (!step.automatic && report !== null && Object.keys(answers).length > 0);
  const replayed = { input, answers, ...(Object.keys(spare).length > 0 && { spare }) };
  const latest: Step = {
    ...step,
    script: editable ? replayed : null,
    deferred: question ? step.deferred : undefined,
    audience: change.audience ?? step.audience,
    hasCard: report !== null,
    rewind: rewindTo(before, state),
    refund: [],
  };
  const effects = (): Effect[] | null => (question ? null : definition.effects(played));
  const sequel = (): FollowUp | undefined => {
    if (step.deferred) return { type: "deferred", commands: step.deferred };
    const kind = definition.next?.follows(state, input);
    return kind ? { type: "next", audience: latest.audience, ...(kind !== true && { kind }) } : undefined;
  };
  const measure = (): Draft => {
    const { writes, refund, healed } = planStep(effects(), step);
    const steps = match.steps.with(-1, { ...latest, refund, healed });
    const followUp = question ? undefined : sequel();
    return { match: { ...match, state, steps, question, report }, writes, rolls, followUp };
  };
  return { script: replayed, rolls, effects, measure };
}

export async function playStep(match: Match, change: Change): Promise<Draft> {
  return (await replayStep(match, change)).measure();
}

/** Plays an undone step again. Nothing follows it by itself, since the GM may have more to change. */
export async function redoStep(undone: Match, { step, before }: Extract<FollowUp, { type: "redo" }>): Promise<Draft> {
  const again = { ...undone, steps: [...undone.steps, step], stepCount: undone.stepCount + 1 };
  const { match, writes } = await playStep(again, { before });
  return { match: keepFrom(undone, match), writes };
}

/** The formula is built from numbers alone, so no user's text reaches a Roll. */
async function throwDice({ formula: { dice } }: DiceAsk, rolls: Roll[]): Promise<number[]> {
  if (dice.length === 0) return [];
  const roll = await new Roll(formatFormula({ dice: dice.map(Math.abs), bonus: 0 })).evaluate({
    allowInteractive: false,
  });
  rolls.push(roll);
  return roll.dice.flatMap(({ results }) => results.map(({ result }) => result));
}

/** Puts a match's tokens in their places on the map as it is now. */
export function placeTokens(match: Match): Draft {
  const { status, state } = snapshotOf(match);
  return { match, writes: planWrites(status === "playing" ? (gameOf(match).placeTokens?.(state) ?? []) : []) };
}

export const canUndo = (match: Match): boolean =>
  match.steps.length > 0 && !(match.stepCount === 1 && gameOf(match).firstStepSetsUp);

export function undoStep(match: Match): Draft {
  const step = required(canUndo(match) ? latestStep(match) : null, "nothingToUndo");
  if (!isLive(match)) gameOf(match).checkReopening?.(match.state, match.scene);
  const restored = {
    ...match,
    steps: match.steps.slice(0, -1),
    stepCount: match.stepCount - 1,
    question: null,
    report: null,
  };
  return { match: keepFrom(match, { ...restored, state: stateBefore(match) }), writes: step.refund };
}

/** Carries over what the game does not want taken back. */
function keepFrom(current: Match, restored: Match): Match {
  const state = jsonCopy(restored.state);
  gameOf(current).keepOnUndo?.(state, jsonCopy(current.state));
  return amend(restored, state);
}

/** Changes the state between steps. Undoing the step before it takes the change back too. */
export function amend(match: Match, amended: unknown): Match {
  const text = JSON.stringify(amended);
  // Most commands that begin a step amend nothing, and the step before need not be stored again for them.
  if (text === JSON.stringify(match.state)) return match;
  const state = v.parse(gameOf(match).schema, JSON.parse(text));
  const step = latestStep(match);
  const steps = step ? match.steps.with(-1, { ...step, rewind: rewindTo(stateBefore(match), state) }) : [];
  return { ...match, state, steps };
}
