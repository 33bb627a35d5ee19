import type * as v from "valibot";
import { checkInput } from "../data/stored";
import type { Rule } from "../rules/steps/ask";
import type { Effect } from "./effects";

export interface Context {
  sender: User;
  /** The match's own scene, whichever one the referee is viewing. Reading it refuses if there is none. */
  readonly scene: Scene;
}

export interface Begin<Input> {
  /** A snapshot, in plain JSON, of all that the step reads from outside the match. */
  input: Input;
  /** Never waits: the coach answers for everyone, no Rolls are attached and no die can be changed. */
  automatic?: boolean;
  /** Waits as usual, but only the dice that someone is asked for are attached as Rolls. */
  summary?: boolean;
}

export interface Ruling<Input> {
  step?: Begin<Input>;
  /** For a command that begins no step. They cannot be undone. */
  effects?: Effect[];
}

export interface CommandOptions {
  gmOnly?: boolean;
  /** Refused if another step has begun since the sender last saw the match, so a double click plays once. */
  inTurn?: boolean;
  /** The coach first finishes a step that is waiting for someone. */
  interrupts?: boolean;
  /** For a sideline's command: the game first takes in what has changed on the sheets. */
  readsSheets?: boolean;
}

/**
 * A command begins a step, or amends the state that it is given (a plan is ready, a standing order), or throws a Refusal.
 * While a step waits, none can begin, and an amendment goes into the state from which that step is replayed.
 */
export interface Command<State, Input> extends CommandOptions {
  run(payload: unknown, state: State, context: Context): Ruling<Input> | undefined;
}

export function readPayload<T>(schema: v.GenericSchema<unknown, T>, payload: unknown): T {
  return checkInput(schema, payload, "badCommand");
}

export function command<Payload, State, Input>(
  schema: v.GenericSchema<unknown, Payload>,
  options: CommandOptions,
  run: (payload: Payload, state: State, context: Context) => Ruling<Input> | undefined,
): Command<State, Input> {
  return { ...options, run: (payload, state, context) => run(readPayload(schema, payload), state, context) };
}

export interface Opening<State, Input> extends Ruling<Input> {
  /** Of the match's journal entry. */
  name: string;
  state: State;
}

export interface Played<State, Input, Event> {
  before: State;
  state: State;
  input: Input;
  events: Event[];
}

/** What the referee needs to know of a game. */
export interface Game<State = unknown, Input = unknown, Event = unknown, Report = unknown> {
  id: string;
  schema: v.GenericSchema<unknown, State>;
  /** Makes a match, for the command "open", which only a GM may send. */
  open?(payload: unknown, context: Context): Opening<State, Input>;
  /** In place of `open`: the game has one match a scene, made by the first command that needs it. */
  standing?(scene: Scene): { name: string; state: State };
  commands: Record<string, Command<State, Input>>;
  /** The step's rule. Each replay gets fresh copies of the state and the input, and may change both. */
  play(state: State, input: Input, events: Event[]): Rule;
  /** Adds to the events what the report needs and the rules cannot read, such as a table in a compendium. */
  lookUp?(events: Event[]): Promise<void>;
  /** What a finished step does to actors and tokens. `input` is the copy that the rule changed. */
  effects(played: Played<State, Input, Event>): Effect[];
  /** All that the step's card is drawn from, in plain JSON; null for no card. Also called while the step waits. */
  report(played: Played<State, Input, Event>): Report | null;
  isOver(state: State): boolean;
  /** A step that only takes in what has changed on the sheets, if anything has. With no card, it is not kept as a step. */
  catchUp?(state: State): Begin<Input> | undefined;
  /** Its first step only lines the players up, so the way back from it is to abandon the match. */
  linesUp?: boolean;
  /** Refuses to take back the end of a match whose tokens have gone on to another. */
  checkReopening?(state: State, scene: string | null): void;
  /** What becomes of the tokens when the GM abandons the match. */
  abandon?(state: State): Effect[];
  /** A step that follows a finished one without a click. */
  next?: {
    follows(state: State, input: Input): boolean;
    /** Called once the effects of the step before have been made. */
    begin(state: State, scene: Scene): Begin<Input>;
  };
  /** The tokens that the match cannot do without, and the command that the referee sends when one has been deleted. */
  absence?: { needs(state: State): string[]; command: string };
  /** Who else may answer for `who`, beside its owners and the GMs. */
  mayAnswer?(state: State, user: User, who: string): boolean;
  /** Refuses an answer that the rules allow, but not from this user. */
  checkAnswer?(state: State, user: User, who: string, value: unknown): void;
  /** Copies into a restored state what undo should not take back, such as standing orders. */
  keep?(restored: State, current: State): void;
  /** HTML for the page that a finished match leaves in its journal entry. Pass users' text through `inert`. */
  record?(state: State): string;
}

/** A match between steps, as a sideline sees it. */
export interface Standing {
  id: string;
  game: string;
  /** Leaves out a step that is still waiting. */
  state: unknown;
  /** How many steps have finished. Undo, and changing a die, take it down. */
  steps: number;
  waiting: boolean;
  status: "playing" | "over" | "abandoned";
}

/** Keeps data of its own beside a match, written with it but never undone: the wagers. */
export interface Sideline<Own = unknown> {
  id: string;
  games: string[];
  schema: v.GenericSchema<unknown, Own>;
  initial(): Own;
  /** Sent as "<id>.<name>". They change `own`, and never begin a step. */
  commands: Record<string, Command<{ own: Own; match: Standing }, never>>;
  /** The match has taken in a changed sheet, without a step. */
  onNews?(own: Own): void;
  /** Runs before every write of the match. It brings `own` into line, and returns the coins that move. */
  follow(own: Own, match: Standing): Effect[];
}

export const games = new Map<string, Game>();
export const sidelines = new Map<string, Sideline>();
