import type * as v from "valibot";
import type { Rule } from "../rules/steps/ask";
import type { Question } from "../rules/steps/replay";
import type { Pair, Team } from "../rules/team";
import type { Commands, NewStep, OpenCommand } from "./command";
import type { Effect } from "./effects";

/** A step as far as it has been played. */
export interface Played<State, Input, Event> {
  before: State;
  state: State;
  input: Input;
  events: Event[];
}

/**
 * What a game keeps from a user, who may be a GM. Each function returns its argument, or a changed copy of the same
 * shape. The views, the API and the step hook get only the result.
 */
export interface Concealment<State, Report> {
  /** The patch that rewinds a step is applied to the result too, so blank a secret rather than remove what holds it. */
  state?(state: State, user: User): State;
  question?(question: Question, user: User): Question;
  report?(report: Report, user: User): Report;
}

/** What a game is told when the GM undoes a step. */
export interface Undoing<State = unknown> {
  /** The state from before the step, which may be changed. */
  restored: State;
  current: State;
  scene: Scene | undefined;
  /** Where a token will be once the step's effects have been taken back. */
  placeOf(token: TokenDocument): Record<"x" | "y" | "elevation" | "rotation", number>;
  /** Brings back a document that was given to `referee.keepForUndo`. False if it cannot be. */
  restore(uuid: string): boolean;
}

/** What the referee needs to know of a game. Write one with `satisfies`, so that its commands keep their types. */
export interface Game<State = unknown, Input = unknown, Event = unknown, Report = unknown> {
  id: string;
  schema: v.GenericSchema<unknown, State>;
  open?: OpenCommand<State, Input>;
  /** In place of `open`, for a game with one match in each scene. The first command that needs the match makes it. */
  perScene?(scene: Scene): { name: string; state: State };
  commands: Commands<State, Input>;
  /** The step's rule. Each replay gets fresh copies of the state and the input, and may change both. */
  play(state: State, input: Input, events: Event[]): Rule;
  /** Adds to the events what the report needs and the rules cannot read, such as a table in a compendium. */
  lookUp?(events: Event[]): Promise<void>;
  /** What a finished step does to actors and tokens. `input` is the copy that the rule changed. */
  effects(played: Played<State, Input, Event>): Effect[];
  /** All that the step's card is drawn from, in plain JSON, or null for no card. Also called while the step waits. */
  report(played: Played<State, Input, Event>): Report | null;
  conceal?: Concealment<State, Report>;
  /**
   * The keys that quote a sheet, in any part of the state or the report whose `id` or `who` is a token. A script gets
   * them only if its user may read that sheet.
   */
  sheetFields?(part: Record<string, unknown>): string[];
  /** A step that only takes in what has changed on the sheets, if anything has. One with no card cannot be undone. */
  syncSheets?(state: State): NewStep<Input> | undefined;
  /** Brings a waiting step's input up to date, if whoever it is asking has gained Luck or can no longer answer. */
  reviseInput?(input: Input, question: Question, before: State): Input;
  /** Whether the match counts Luck by itself, and takes none from the sheets. */
  keepsOwnLuck?(state: State): boolean;
  /** Moves the tokens to where the state has them. It is used after the scene has been resized. */
  placeTokens?(state: State): Effect[];
  /** The first step only sets the match up, so it cannot be undone. The GM can abandon the match instead. */
  firstStepSetsUp?: boolean;
  /** Refuses to undo the end of a match whose tokens have gone on to another match. */
  checkReopening?(state: State, scene: string | null): void;
  /** What becomes of the tokens when the GM abandons the match. */
  abandon?(state: State): Effect[];
  /** What is kept of an abandoned match's state, if not all of it. */
  keepOnAbandon?(state: State): State;
  /**
   * The UUID of the token whose person must act while no question is open. A game that has this also has the command
   * `coach`, which makes that one choice for them.
   */
  waitingFor?(state: State, scene: Scene | undefined): string | undefined;
  /** A step that follows a finished one without a click. */
  next?: {
    /** A game with several kinds of such step returns the kind, which `begin` is given. */
    follows(state: State, input: Input): boolean | string;
    /** Called once the effects of the step before have been applied, which may leave nothing to do. */
    begin(state: State, scene: Scene, kind?: string): NewStep<Input> | undefined;
  };
  /** The UUIDs of the tokens that the match uses, and the command that the referee sends when one has been deleted. */
  deletedTokens?: { watched(state: State): string[]; command: string };
  /** Refuses an answer that the rules allow, but not from this user. */
  checkAnswer?(state: State, user: User, who: string, value: unknown): void;
  /** Copies into a restored state what Undo should not take back, such as standing orders. */
  keepOnUndo?(restored: State, current: State): void;
  /** Takes back what the step's own effects do not cover, or refuses the Undo. It is not called for an edit. */
  onUndo?(undoing: Undoing<State>): Effect[];
  /** For a game that never ends, whether it is not being played just now. Only the latest such matches keep their Undo. */
  isIdle?(state: State): boolean;
  /** How a finished match ended, for the name of its journal entry. */
  result?(state: State): { teams: Pair<string>; score: Pair<number>; winner: Team | null };
  /**
   * The page that a finished match leaves in its journal entry: a template, named by its path under templates/, and its
   * data. Pass users' text through `escapeEnrichers`.
   */
  record?(state: State): { template: string; data: object };
}

/** A match as of its last finished step. */
export interface MatchSnapshot {
  id: string;
  game: string;
  /** Leaves out a step that is still waiting for an answer. */
  state: unknown;
  /** How many steps have finished. Undo, and changing a die, take it down. */
  steps: number;
  waiting: boolean;
  status: "playing" | "over" | "abandoned";
  /** The states before this one that Undo could go back to, latest first. */
  earlier(): { steps: number; state: unknown }[];
}

/** Keeps data of its own beside a match. The data is stored with the match, but Undo leaves it alone. Wagers use this. */
export interface MatchExtension<Data = unknown> {
  id: string;
  /** The ids of the games that it extends. */
  games: string[];
  schema: v.GenericSchema<unknown, Data>;
  initial(): Data;
  /** Sent as "<id>.<name>". They change `own`, and never begin a step. */
  commands: Commands<{ own: Data; match: MatchSnapshot }, never>;
  /** Called when the match has taken in a changed sheet without a step. */
  onSheetsSynced?(own: Data): void;
  /** Whether it has no business left. Until then an old match is not tidied. */
  isSettled(own: Data): boolean;
  /** The flag in which it leaves something on actors, by match id, that can go once it is settled. */
  actorFlag: string;
  /** Runs before every write of the match. It brings `own` up to date, and returns the effects that follow. */
  beforeSave(own: Data, match: MatchSnapshot): Effect[];
}
