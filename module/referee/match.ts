// The library's index would bring all of it into the bundle.
import { applyPatch, type Operation } from "fast-json-patch/module/core";
import { compare } from "fast-json-patch/module/duplex";
import * as v from "valibot";
import { AnswerSchema, QuestionSchema, type Question } from "../rules/steps/replay";
import type { Game, MatchSnapshot } from "./game";
import { isOver } from "./registry";
import { WriteSchema } from "./writes";

export const UNDO_DEPTH = 20;

const AudienceSchema = v.object({ whisper: v.array(v.string()), blind: v.boolean() });
export type Audience = v.InferOutput<typeof AudienceSchema>;

const AnswersSchema = v.record(v.string(), AnswerSchema);

/** A GM's command that came while a step was waiting for someone, and is carried out when that step has ended. */
const DeferredSchema = v.object({ command: v.string(), payload: v.optional(v.unknown()), audience: AudienceSchema });
export type Deferred = v.InferOutput<typeof DeferredSchema>;

/** A part of the world that an edit has not taken back: see leftAlone.ts. */
const LeftAloneSchema = v.object({
  part: v.string(),
  /** What the step had done to it, as JSON. */
  effects: v.string(),
  /** The refund that the edit has held back. */
  refund: v.array(WriteSchema),
});
export type LeftAlone = v.InferOutput<typeof LeftAloneSchema>;

/** What of a step's effects someone had taken back before it was edited, by document and path: see healed.ts. */
const HealedSchema = v.object({ amounts: v.record(v.string(), v.number()), values: v.record(v.string(), v.unknown()) });
export type Healed = v.InferOutput<typeof HealedSchema>;

const ChangeSchema = v.object({ op: v.string(), path: v.string() });

export const StepSchema = v.object({
  /** The step's chat message has the same id. */
  id: v.string(),
  /** What the step is replayed from. Null if there is nothing in the step that the GM could change. */
  script: v.nullable(v.object({ input: v.unknown(), answers: AnswersSchema, spare: v.optional(AnswersSchema) })),
  automatic: v.boolean(),
  summary: v.boolean(),
  audience: AudienceSchema,
  hasCard: v.boolean(),
  /** A JSON patch that turns the state back into the one before this step. */
  rewind: v.array(v.custom<Operation>((change) => v.is(ChangeSchema, change))),
  /** The writes that take back the step's effects. */
  refund: v.array(WriteSchema),
  deferred: v.optional(v.array(DeferredSchema)),
  leftAlone: v.optional(v.array(LeftAloneSchema)),
  healed: v.optional(HealedSchema),
});
export type Step = v.InferOutput<typeof StepSchema>;

/** What is to be played once a revision's effects have been applied. It is stored, so that a failure cannot lose it. */
const FollowUpSchema = v.variant("type", [
  /** A step that follows without a click. */
  v.object({ type: v.literal("next"), audience: AudienceSchema, kind: v.optional(v.string()) }),
  /** A step that has been undone so that it can be played with another die or choice. */
  v.object({ type: v.literal("redo"), step: StepSchema, before: v.unknown() }),
  v.object({ type: v.literal("deferred"), commands: v.array(DeferredSchema) }),
]);
export type FollowUp = v.InferOutput<typeof FollowUpSchema>;

export const StoredMatchSchema = v.object({
  /** The id of the journal entry that it was written to, which tells it from a copy. Null if 0.1.0 wrote it. */
  id: v.nullable(v.string()),
  game: v.string(),
  scene: v.nullable(v.string()),
  revision: v.number(),
  /** The game's state, with as much of the latest step as has been played. */
  state: v.unknown(),
  abandoned: v.boolean(),
  /** How many steps have begun, less those undone. */
  stepCount: v.number(),
  /** The steps that can be undone, oldest first. The rest of each is stored apart: see history.ts. */
  steps: v.array(v.object({ id: v.string() })),
  /** The id of a finished match's last card, once tidying has dropped its steps. The box score and the ledger open from it. */
  lastCard: v.optional(v.string()),
  /** What the latest step is waiting for. */
  question: v.nullable(QuestionSchema),
  /** What the latest step's card is drawn from. Null after an undo. */
  report: v.unknown(),
  /** Whether this revision threw dice that views should wait for. */
  rolled: v.boolean(),
  writtenAt: v.number(),
  /** This revision's writes to other documents. They are made after it is stored, so a reload can finish them. */
  outbox: v.array(WriteSchema),
  /** `followUp` in a Match. */
  sequel: v.optional(FollowUpSchema),
  /** The ids of the latest requests, so that a repeated one changes nothing. */
  requests: v.array(v.string()),
  /** `extensions` in a Match. */
  sidelines: v.record(v.string(), v.unknown()),
});

export interface Match<State = unknown, Report = unknown> extends Omit<
  v.InferOutput<typeof StoredMatchSchema>,
  "question" | "sequel" | "sidelines"
> {
  /** The id of its journal entry. */
  id: string;
  state: State;
  steps: Step[];
  report: Report | null;
  question: Question | null;
  followUp?: FollowUp;
  /** The data of each MatchExtension, by its id, and the `terms` that a rematch is opened with. */
  extensions: Record<string, unknown>;
}

export function isOf<State, Report>(
  definition: Game<State, unknown, unknown, Report>,
  match: Match,
): match is Match<State, Report> {
  return match.game === definition.id;
}

export const latestStep = (match: Match): Step | undefined => match.steps.at(-1);

export const isLive = (match: Match): boolean => !match.abandoned && !isOver(match);

export function newMatch(id: string, game: string, scene: string | null, state: unknown): Match {
  const noSteps = { stepCount: 0, steps: [], question: null, report: null };
  const unwritten = { revision: 0, rolled: false, writtenAt: 0, outbox: [], requests: [] };
  return { id, game, scene, state, abandoned: false, extensions: {}, ...noSteps, ...unwritten };
}

/** A copy as it will read back from storage. */
export const jsonCopy = <T>(value: T): T => JSON.parse(JSON.stringify(value ?? null));

export const rewindTo = (before: unknown, after: unknown): Operation[] => compare(after as object, before as object);

const rewound = (state: unknown, step?: Step): unknown =>
  applyPatch(jsonCopy(state), jsonCopy(step?.rewind ?? [])).newDocument;

/** A fresh copy of the state before the latest step. */
export const stateBefore = (match: Match): unknown => rewound(match.state, latestStep(match));

/** The states that Undo could go back to, latest first, each with the number of steps that led to it. */
function earlierStates({ state, steps, stepCount }: Match): { steps: number; state: unknown }[] {
  let later = state;
  return steps.toReversed().map((step, back) => {
    later = rewound(later, step);
    return { steps: stepCount - back - 1, state: later };
  });
}

export function snapshotOf(match: Match): MatchSnapshot {
  const waiting = match.question !== null;
  const state = waiting ? stateBefore(match) : match.state;
  const status = match.abandoned ? "abandoned" : isOver({ ...match, state }) ? "over" : "playing";
  const steps = match.stepCount - Number(waiting);
  const earlier: MatchSnapshot["earlier"] = () => earlierStates(match).filter((past) => past.steps < steps);
  return { id: match.id, game: match.game, state, steps, waiting, status, earlier };
}

/** The id of the latest step that has a card, which is also its message's. */
export const latestCard = (match: Match): string | undefined =>
  match.steps.findLast(({ hasCard }) => hasCard)?.id ?? match.lastCard;
