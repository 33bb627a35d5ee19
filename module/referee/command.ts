import type * as v from "valibot";
import { checkInput } from "../data/stored";
import { requireAllowed } from "../foundry/permissions";
import { required } from "../rules/refusal";
import type { Effect } from "./effects";

export interface CommandContext {
  sender: User;
  /** The match's own scene, whichever one the referee is viewing. Reading it refuses if there is none. */
  readonly scene: Scene;
}

export const contextFor = (sender: User, scene: Scene | undefined): CommandContext => ({
  sender,
  get scene() {
    return required(scene, "noScene");
  },
});

/** A step that a command asks the referee to play. */
export interface NewStep<Input> {
  /** A snapshot, in plain JSON, of all that the step reads from outside the match. */
  input: Input;
  /** Never waits: the coach answers for everyone, no Rolls are attached and no die can be changed. */
  automatic?: boolean;
  /** Waits as usual, but only the dice that someone is asked for are attached as Rolls. */
  summary?: boolean;
}

export interface CommandResult<Input> {
  step?: NewStep<Input>;
  /** Changes to the world by a command that begins no step. They cannot be undone. */
  effects?: Effect[];
}

export interface CommandOptions {
  gmOnly?: boolean;
  /** Refused if another step has begun since the sender last saw the match, so a double click plays once. */
  inTurn?: boolean;
  /** A GM's command that is put off while a step is waiting for someone, and carried out when that step has ended. */
  defers?: boolean;
  /** For an extension's command: the game first takes in what has changed on the actors' sheets. */
  readsSheets?: boolean;
}

/** Anything that is sent with a payload. The payload's type is inferred from the schema that checks it. */
export interface Sendable<Payload = unknown> {
  schema: v.GenericSchema<Payload, unknown>;
}

/** The arguments after a command's name: its payload, which can be left out if the command needs none. */
export type PayloadOf<Sent> =
  Sent extends Sendable<infer Payload> ? (undefined extends Payload ? [payload?: Payload] : [payload: Payload]) : never;

/**
 * A command begins a step, or changes the state that it is given (as for a standing order), or throws a Refusal.
 * While a step waits for an answer no other can begin, and a change goes into the state from which that step is replayed.
 * `soFar` is then the state as far as that step has been played, and must not be changed.
 */
export interface Command<State, Input, Payload = unknown> extends CommandOptions, Sendable<Payload> {
  run(payload: unknown, state: State, context: CommandContext, soFar?: State): CommandResult<Input> | undefined;
}

export type Commands<State, Input> = Record<string, Command<State, Input>>;

export function readPayload<T>(schema: v.GenericSchema<unknown, T>, payload: unknown): T {
  return checkInput(schema, payload, "badCommand");
}

export function command<Payload, Checked, State, Input = never>(
  schema: v.GenericSchema<Payload, Checked>,
  options: CommandOptions,
  run: (payload: Checked, state: State, context: CommandContext, soFar: State) => CommandResult<Input> | undefined,
): Command<State, Input, Payload> {
  return {
    ...options,
    schema,
    run: (payload, state, context, soFar = state) => run(readPayload(schema, payload), state, context, soFar),
  };
}

export interface Opening<State, Input> extends CommandResult<Input> {
  /** The name of the match's journal entry. */
  name: string;
  state: State;
  /** The payload that would open the same match again, if that is not the one that was sent. */
  terms?: unknown;
}

export interface OpenCommand<State, Input, Payload = unknown> extends Sendable<Payload> {
  run(payload: unknown, context: CommandContext): Opening<State, Input>;
}

/** The command that makes a new match. Only a GM may send it. */
export function openCommand<Payload, Checked, State, Input>(
  schema: v.GenericSchema<Payload, Checked>,
  run: (payload: Checked, context: CommandContext) => Opening<State, Input>,
): OpenCommand<State, Input, Payload> {
  return { schema, run: (payload, context) => run(readPayload(schema, payload), context) };
}

export const requireGM = (sender: User): void => requireAllowed(sender, { as: [] });

export const requireOwner = (sender: User, uuid: string): void => requireAllowed(sender, { as: [uuid] });
