// Its index would bring in the whole library.
import { applyPatch, type Operation } from "fast-json-patch/module/core";
import { compare } from "fast-json-patch/module/duplex";
import * as v from "valibot";
import { required } from "../rules/refusal";
import { AnswerSchema, QuestionSchema } from "../rules/steps/replay";
import { games, type Game, type Standing } from "./game";
import { WriteSchema } from "./writes";

export const UNDO_DEPTH = 20;

export const AudienceSchema = v.object({ whisper: v.array(v.string()), blind: v.boolean() });
export type Audience = v.InferOutput<typeof AudienceSchema>;

const ChangeSchema = v.object({ op: v.string(), path: v.string() });

export const StepSchema = v.object({
  /** Also the id of its card. */
  id: v.string(),
  /** Dropped once there is nothing in the step to change. */
  script: v.nullable(v.object({ input: v.unknown(), answers: v.record(v.string(), AnswerSchema) })),
  automatic: v.boolean(),
  summary: v.boolean(),
  audience: AudienceSchema,
  hasCard: v.boolean(),
  /** A JSON patch that turns the state back into the one before this step. */
  rewind: v.array(v.custom<Operation>((change) => v.is(ChangeSchema, change))),
  /** What gives back its effects. */
  refund: v.array(WriteSchema),
});
export type Step = v.InferOutput<typeof StepSchema>;

/** What is to be played once a revision's effects have been made. It is stored, so that a failure cannot lose it. */
const SequelSchema = v.variant("type", [
  /** A step that follows without a click. */
  v.object({ type: v.literal("next"), audience: AudienceSchema }),
  /** A step that has been undone so that it can be played with another die or choice. */
  v.object({ type: v.literal("redo"), step: StepSchema, before: v.unknown() }),
]);
export type Sequel = v.InferOutput<typeof SequelSchema>;

export const MatchSchema = v.object({
  game: v.string(),
  scene: v.nullable(v.string()),
  revision: v.number(),
  /** With as much of the latest step as has been played. */
  state: v.unknown(),
  abandoned: v.boolean(),
  /** How many steps have begun, less those undone. */
  stepCount: v.number(),
  /** The steps that can be undone, oldest first. The rest of each is stored apart: see history.ts. */
  steps: v.array(v.object({ id: v.string() })),
  /** What the latest step is waiting for. */
  question: v.nullable(QuestionSchema),
  /** Of the latest step; null after an undo. */
  report: v.unknown(),
  /** Whether this revision threw dice that views should wait for. */
  rolled: v.boolean(),
  writtenAt: v.number(),
  /** This revision's writes to other documents. They are made after it is stored, so a reload can finish them. */
  outbox: v.array(WriteSchema),
  sequel: v.optional(SequelSchema),
  /** The ids of the latest requests, so that a repeated one changes nothing. */
  requests: v.array(v.string()),
  sidelines: v.record(v.string(), v.unknown()),
});

export interface Match<State = unknown, Report = unknown> extends v.InferOutput<typeof MatchSchema> {
  /** Of its journal entry. */
  id: string;
  state: State;
  steps: Step[];
  report: Report | null;
}

export const gameOf = ({ game }: { game: string }): Game => required(games.get(game), "unknownGame", { game });

export const latestStep = (match: Match): Step | undefined => match.steps.at(-1);

export const isLive = (match: Match): boolean => !match.abandoned && !gameOf(match).isOver(match.state);

export function newMatch(id: string, game: string, scene: string | null, state: unknown): Match {
  const noSteps = { stepCount: 0, steps: [], question: null, report: null };
  const unwritten = { revision: 0, rolled: false, writtenAt: 0, outbox: [], requests: [] };
  return { id, game, scene, state, abandoned: false, sidelines: {}, ...noSteps, ...unwritten };
}

/** A copy as it will read back from storage. */
export const plain = <T>(value: T): T => JSON.parse(JSON.stringify(value ?? null));

export const rewindTo = (before: unknown, after: unknown): Operation[] => compare(after as object, before as object);

/** A fresh copy of the state before the latest step. */
export function stateBefore(match: Match): unknown {
  return applyPatch(plain(match.state), plain(latestStep(match)?.rewind ?? [])).newDocument;
}

export function standingOf(match: Match): Standing {
  const waiting = match.question !== null;
  const state = waiting ? stateBefore(match) : match.state;
  const status = match.abandoned ? "abandoned" : gameOf(match).isOver(state) ? "over" : "playing";
  return { id: match.id, game: match.game, state, steps: match.stepCount - Number(waiting), waiting, status };
}
