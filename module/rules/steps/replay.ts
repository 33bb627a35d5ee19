import * as v from "valibot";
import { dice, FormulaSchema } from "../dice/formula";
import { LIMITS } from "../limits";
import { orRefusal } from "../orRefusal";
import { Refusal } from "../refusal";
import {
  NO_DICE,
  D20_MODES,
  rolled,
  startsWithD20,
  type Ask,
  type ChoiceAsk,
  type DiceAsk,
  type QuestionDetails,
  type Rolled,
  type D20Mode,
  type Rule,
  type Topic,
} from "./ask";
import { diceOf, keys, placeOf } from "./keys";

export const AnswerSchema = v.object({
  /** Absent until the dice are rolled: a player's click gives only the modifier. */
  faces: v.optional(v.array(v.number())),
  modifier: v.optional(v.number()),
  mode: v.optional(v.picklist(D20_MODES)),
  /** The second d20 of a roll with advantage or disadvantage. */
  second: v.optional(v.number()),
  value: v.optional(v.unknown()),
  /** What a choice rested on when it was made, as JSON. The coach has none unless it stood in for a person. */
  grounds: v.optional(v.string()),
  byCoach: v.optional(v.boolean()),
  blind: v.optional(v.boolean()),
});
export type Answer = v.InferOutput<typeof AnswerSchema>;
export type Answers = Record<string, Answer>;

export const QuestionSchema = v.object({
  key: v.string(),
  who: v.string(),
  purpose: v.string(),
  /** Present when the question is a roll. */
  formula: v.optional(FormulaSchema),
  options: v.optional(v.array(v.unknown())),
  detail: v.optional(v.unknown()),
});
/** What a step is waiting for. Checking its `purpose` gives its `detail` a type. */
export type Question<Game extends keyof QuestionDetails = keyof QuestionDetails> = Omit<
  v.InferOutput<typeof QuestionSchema>,
  keyof Topic
> &
  Topic<Game>;

export interface Replay {
  answers: Answers;
  /** The answer just given. A fault in it is refused; an older one that no longer fits is asked again. */
  fresh?: string;
  /** Whether the table waits for the questions that ask it to. */
  waits: (ask: Ask, key: string) => boolean;
  /** Whether the dice that are rolled now are hidden from whoever rolls them. */
  blind?: boolean;
  roll: (ask: DiceAsk) => Promise<number[]>;
}

export interface Replayed {
  /** Only those that were asked for. */
  answers: Answers;
  /** Those that were not, but may be yet: after the open question, or after another edit. */
  spare: Answers;
  /** Null once the rule has ended. */
  question: Question | null;
}

/** Runs a rule from its start on the answers so far, until it ends or must wait for someone. */
export async function replay(rule: Rule, driver: Replay): Promise<Replayed> {
  const { fresh } = driver;
  // The replay may stop at a question before it reaches these dice, so they are checked first.
  if (fresh) checkRoll(diceOf(fresh), driver.answers[fresh] ?? {});
  const keyOf = keys(driver.answers);
  const answers: Answers = {};
  let next = rule.next(NO_DICE);
  while (!next.done) {
    const ask = next.value;
    const key = keyOf(ask);
    const followsChange = fresh !== undefined && Object.hasOwn(answers, fresh);
    const answer =
      ask.kind === "dice" ? await answerDice(ask, key, driver) : answerChoice(ask, key, driver, followsChange);
    if (!answer) return { answers, spare: spareAnswers(driver.answers, answers, true), question: questionOf(ask, key) };
    answers[key] = answer;
    const result = resumption(ask, key, answer);
    next = rule.next(answer.blind ? { ...result, blind: true } : result);
  }
  return { answers, spare: spareAnswers(driver.answers, answers, false), question: null };
}

/** A choice that nobody would have been asked about, so that the coach can make it again without troubling anyone. */
const isCoachsOwn = ({ byCoach, grounds }: Answer): boolean => byCoach === true && grounds === undefined;

/** The coach's own choices are left out. So are all choices, once the step has ended. */
function spareAnswers(given: Answers, asked: Answers, isOpen: boolean): Answers {
  const places = new Set(Object.keys(asked).map(placeOf));
  const isSpare = ([key, answer]: [string, Answer]): boolean =>
    !places.has(placeOf(key)) && (answer.faces !== undefined || (isOpen && !isCoachsOwn(answer)));
  return Object.fromEntries(Object.entries(given).filter(isSpare));
}

/** The same roll as it was made with more dice or fewer. It keeps the faces that it can, and only the rest are rolled. */
async function resized(ask: DiceAsk, key: string, driver: Replay): Promise<Answer | undefined> {
  const place = `${placeOf(key)}|`;
  const oldKey = Object.keys(driver.answers).find((other) => other.startsWith(place));
  const old = oldKey === undefined ? undefined : driver.answers[oldKey];
  if (!oldKey || !old?.faces) return undefined;
  const oldDice = diceOf(oldKey);
  const unused = Map.groupBy(old.faces, (_face, die) => oldDice[die]);
  const kept = ask.formula.dice.map((sides) => unused.get(sides)?.shift());
  if (kept.every((face) => face === undefined)) return undefined;
  const missing = ask.formula.dice.filter((_sides, die) => kept[die] === undefined);
  const added = missing.length > 0 ? await driver.roll({ ...ask, formula: { dice: missing, bonus: 0 } }) : [];
  return { ...old, faces: kept.map((face) => face ?? added.shift() ?? 0) };
}

async function answerDice(ask: DiceAsk, key: string, driver: Replay): Promise<Answer | null> {
  const kept = driver.answers[key] ?? (await resized(ask, key, driver));
  const given = kept && fits(key, driver, () => checkRoll(ask.formula.dice, kept)) ? kept : undefined;
  if (!given && driver.waits(ask, key)) return null;
  const modifier = given?.modifier;
  const faces = given?.faces ?? (await driver.roll(ask));
  const answer: Answer = { faces, ...(modifier && { modifier }), ...(given?.mode && { mode: given.mode }) };
  if (given?.faces ? given.blind : driver.blind) answer.blind = true;
  if (modeOf(ask, answer) === "normal") return answer;
  const [second] = given?.second === undefined ? await driver.roll({ ...ask, formula: D20 }) : [given.second];
  return { ...answer, second };
}

const D20 = dice(1, 20);

const modeOf = (ask: DiceAsk, answer: Answer): D20Mode =>
  (startsWithD20(ask.formula) && (answer.mode ?? ask.mode)) || "normal";

function checkRoll(dice: number[], { faces, second, modifier }: Answer): void {
  if (modifier && !(Number.isInteger(modifier) && Math.abs(modifier) <= LIMITS.modifier)) {
    throw new Refusal("badModifier", { limit: LIMITS.modifier });
  }
  if (faces) checkFaces(dice, faces);
  if (second !== undefined) checkFaces(D20.dice, [second]);
}

function checkFaces(dice: number[], faces: number[]): void {
  const count = dice.length;
  if (faces.length !== count) throw new Refusal("wrongDiceCount", { count });
  faces.forEach((face, die) => {
    const sides = Math.abs(dice[die] ?? 0);
    if (!Number.isInteger(face) || face < 1 || face > sides) throw new Refusal("badFace", { face, sides });
  });
}

/** Whether an answer passes its check. Only the fresh one is refused, so that no older one can block the step. */
function fits(key: string, { fresh }: Replay, check: () => void): boolean {
  const fault = orRefusal(check);
  if (fault instanceof Refusal && key === fresh) throw fault;
  return !(fault instanceof Refusal);
}

/** After a change the coach makes its own choices again. Any other choice stands for as long as its grounds do. */
function answerChoice(ask: ChoiceAsk, key: string, driver: Replay, followsChange: boolean): Answer | null {
  const given = driver.answers[key];
  const grounds = JSON.stringify(ask.grounds);
  const stands = given && (isCoachsOwn(given) ? !followsChange : (given.grounds ?? grounds) === grounds);
  if (stands && fits(key, driver, () => ask.take(key, given.value)))
    return given.byCoach ? given : { ...given, grounds };
  return driver.waits(ask, key) ? null : { value: ask.coach(key), byCoach: true, ...(ask.waits && { grounds }) };
}

function resumption(ask: Ask, key: string, answer: Answer): Rolled {
  if (ask.kind !== "dice") return NO_DICE;
  const { faces = [], modifier, second } = answer;
  if (second === undefined) return rolled(key, ask.formula, faces, modifier);
  const [first = 0, ...others] = faces;
  const mode = modeOf(ask, answer);
  const kept = mode === "advantage" ? Math.max(first, second) : Math.min(first, second);
  return { ...rolled(key, ask.formula, [kept, ...others], modifier), twice: { mode, faces: [first, second] } };
}

function questionOf(ask: Ask, key: string): Question {
  // `askRoll` and `choose` let only a Topic wait.
  const asked = { key, who: ask.who, ...({ purpose: ask.purpose, detail: ask.detail } as Topic) };
  return ask.kind === "dice"
    ? { ...asked, formula: ask.formula }
    : { ...asked, options: ask.options && [...ask.options] };
}
