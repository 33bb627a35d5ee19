import type { Formula } from "../dice/formula";
import { Refusal } from "../refusal";

/** With advantage a second d20 is rolled and the higher is kept; with disadvantage, the lower. */
export const D20_MODES = ["normal", "advantage", "disadvantage"] as const;
export type D20Mode = (typeof D20_MODES)[number];

/** Dice as they fell. Events carry these whole, so that a card can show every die and the GM can change it. */
export interface Rolled {
  /** Names the question within its step. Empty in the simulator. */
  key: string;
  formula: Formula;
  faces: number[];
  /** The situational modifier that someone added. */
  modifier: number;
  total: number;
  /** Both d20s of a roll with advantage or disadvantage, as they fell. The one that counts is the first of `faces`. */
  twice?: { mode: D20Mode; faces: [number, number] };
  /** Whoever rolled it has not been shown the result. */
  blind?: boolean;
}

/**
 * By game and then by purpose, the plain JSON that comes with each question that can wait for a person. Each game adds
 * its own with `declare module`, so that the rule that asks and the prompt that shows it agree on the detail.
 */
// eslint-disable-next-line @typescript-eslint/no-empty-object-type -- each game adds its own
export interface QuestionDetails {}

/** A purpose with its own kind of detail. */
export type Topic<Game extends keyof QuestionDetails = keyof QuestionDetails> = Game extends unknown
  ? {
      [Purpose in keyof QuestionDetails[Game]]: { purpose: Purpose; detail: QuestionDetails[Game][Purpose] };
    }[keyof QuestionDetails[Game]]
  : never;

interface Asked {
  /** A token's UUID, or a word such as "referee" for what only the GM may answer. */
  who: string;
  purpose: string;
  /** Whether the table waits for a click. Automatic play and the simulator never wait. */
  waits: boolean;
  detail?: unknown;
  /** Sets apart the parts of one step, so that changing the first claw does not hand its dice to the second. */
  scope?: string;
  /** The key of the roll that this adds to, as Luck does. It then stays with that roll, whatever is added to others. */
  addsTo?: string;
}

export interface DiceAsk extends Asked {
  kind: "dice";
  formula: Formula;
  /** Holds unless the answer names another. */
  mode?: D20Mode;
}

export interface ChoiceAsk extends Asked {
  kind: "choice";
  options: readonly unknown[] | undefined;
  /** What the choice rests on, in plain JSON. If an edit changes this, it is asked again. */
  grounds: unknown;
  /** Takes the coach's answer, and returns it. */
  coach(key: string): unknown;
  /** Takes someone's answer, or throws a Refusal. */
  take(key: string, value: unknown): void;
}

export type Ask = DiceAsk | ChoiceAsk;

/** A rule yields what it needs and is resumed by a driver. It changes the state that it is given and appends events. */
export type Rule<Result = void> = Generator<Ask, Result, Rolled>;

/** What a driver resumes a rule with after a choice, whose answer arrives through the ask itself. */
export const NO_DICE: Rolled = { key: "", formula: { dice: [], bonus: 0 }, faces: [], modifier: 0, total: 0 };

/** `const attack = yield roll(…)` */
export function roll(who: string, purpose: string, formula: Formula): DiceAsk {
  return { kind: "dice", who, purpose, waits: false, detail: undefined, formula };
}

/** A roll that waits for a person's click if `waits` is true. */
export function askRoll(who: string, formula: Formula, waits: boolean, { purpose, detail }: Topic): DiceAsk {
  return { kind: "dice", who, purpose, waits, detail, formula };
}

export const startsWithD20 = ({ dice }: Formula): boolean => dice[0] === 20;

export function rolled(key: string, formula: Formula, faces: number[], modifier = 0): Rolled {
  let total = formula.bonus + modifier;
  for (let die = 0; die < formula.dice.length; die++) {
    const face = faces[die] ?? 0;
    total += (formula.dice[die] ?? 0) < 0 ? -face : face;
  }
  return { key, formula, faces, modifier, total };
}

export type Choice<T> = Asked &
  ({ waits: false } | Topic) & {
    coach: () => T;
    /** By default a choice rests on its `detail`. */
    grounds?: unknown;
  } & (
    | { options: readonly T[] }
    /** For answers that cannot be listed: returns the value if it is a legal one, or throws a Refusal. */
    | { check: (value: unknown) => T }
  );

export interface Chosen<T> {
  key: string;
  value: T;
}

/** `const { value } = yield* choose(…)`. Values are plain JSON; listed options are strings, numbers or booleans. */
export function* choose<T>(choice: Choice<T>): Rule<Chosen<T>> {
  let chosen: Chosen<T> | undefined;
  yield {
    kind: "choice",
    who: choice.who,
    purpose: choice.purpose,
    waits: choice.waits,
    detail: choice.detail,
    scope: choice.scope,
    addsTo: choice.addsTo,
    grounds: choice.grounds ?? choice.detail,
    options: "options" in choice ? choice.options : undefined,
    coach: (key) => (chosen = { key, value: choice.coach() }).value,
    take: (key, value) => {
      chosen = { key, value: "options" in choice ? listed(choice.options, value) : choice.check(value) };
    },
  };
  if (!chosen) throw new Error(`The driver did not answer ${choice.purpose}`);
  return chosen;
}

function listed<T>(options: readonly T[], value: unknown): T {
  const option = options.find((candidate) => candidate === value);
  if (option === undefined) throw new Refusal("notAnOption");
  return option;
}
