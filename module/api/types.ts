// The public API, and the package's export "sting-wing-vine/api". docs/api.md has examples. Scripts depend on these
// names. This file must compile without Foundry's types, because a script's author may not have them.
import type { Host } from "../hosts/host";
import type { Creature, TurnClass } from "../rules/creature";

export type { Creature, Host };

/** The members that every Foundry document has. Cast it if your project has Foundry's own types. */
export interface FoundryDocument {
  readonly id: string | null;
  readonly uuid: string;
  readonly name: string;
}

/** A scene, an actor or a token: the document itself, a token on the canvas, or its id, UUID or name. */
export type DocumentRef = FoundryDocument | { readonly document: FoundryDocument } | string;

/** A copy of a match, or its id. */
export type MatchRef = { readonly id: string } | string;

type GameName = "scorpion" | "aerial" | "vines";
export type D20Mode = "normal" | "advantage" | "disadvantage";

/** The roll or choice that a match is waiting for. */
export interface OpenQuestion {
  key: string;
  /** Who is asked, usually as a token's UUID. */
  who: string;
  purpose: string;
  /** Present when the question is a roll. `dice` holds the sides of each die. */
  formula?: { dice: number[]; bonus: number };
  /** The values that a choice allows, where they can be listed. */
  options?: unknown[];
  detail?: unknown;
}

/** A copy of a match, which a script may keep or change. A player's has only what the interface shows that player. */
export interface MatchView {
  id: string;
  game: string;
  /** The scene's id. */
  scene: string | null;
  status: "playing" | "over" | "abandoned";
  /** How many steps have finished. */
  steps: number;
  question: OpenQuestion | null;
  /** The UUID of the token whose person must act, or null. The command `coach` makes that one choice for them. */
  waitingFor: string | null;
  /** The shapes of `state` and `report` belong to each game, and may change between versions. */
  state: unknown;
  report: unknown;
}

export interface ScorpionOptions {
  /** By default, the scene in view. */
  scene?: DocumentRef;
  /** Friendly and player-owned tokens play against the rest. By default, the selected tokens. */
  tokens?: DocumentRef[];
  /** In place of `tokens`. Nomads fill the empty seats. */
  teams?: [ScorpionTeam, ScorpionTeam];
  /** A scorpion actor. By default, the blue scorpion. */
  scorpion?: DocumentRef;
  /** From 1 to 100, and 3 by default. */
  innings?: number;
  /** The number of sides. By default, the game system's. */
  initiativeDie?: number;
  /** Whether a natural 20 kills outright. True by default. */
  triples?: boolean;
  /** Whether sheets are left untouched. By default, the world's setting. */
  friendly?: boolean;
  /** Whether people roll their own initiative, and the fire. False by default. */
  ownRolls?: boolean;
  /** The house rule by which a player may draw a charge. False by default. */
  taunts?: boolean;
  /** The nomads' strength, from 1 (the default) to 5. */
  strength?: number;
}

export interface ScorpionTeam {
  name?: string;
  players?: DocumentRef[];
}

/** Weather and movement stay as they are if they are left out. */
export interface AerialOptions {
  scene?: DocumentRef;
  weather?: "calm" | "breeze" | "gale" | "storm";
  movement?: "hidden" | "open" | "inTurn";
}

export interface GrantFlightOptions {
  /** In feet a round. */
  speed: number;
  /** Counting the present round. Left out, the flight lasts until the GM ends it. */
  rounds?: number | null;
  /** "nimble" unless given. */
  turnClass?: TurnClass;
}

export interface AerialAttackOptions {
  /** By default, the selected token. */
  attacker?: DocumentRef;
  /** By default, the user's target. */
  target?: DocumentRef;
  /** A name or an id. By default, the best weapon that reaches. */
  weapon?: string;
  /** Used if a Deed or Luck allows a choice. */
  location?: "rider" | "head" | "wing" | "body" | "tail";
  /** Added to the attack roll. */
  modifier?: number;
  mode?: D20Mode;
  /** Makes one attack, in place of a whole claw, claw and bite. */
  single?: boolean;
}

/** A saved team's name, null for a made-up team, or a team whose open places get players of about `strength` dots. */
export type VinesTeam =
  | string
  | null
  | { name?: string; color?: string; players?: DocumentRef[]; bench?: (DocumentRef | null)[]; strength?: number };

export interface VinesOptions {
  teams?: [VinesTeam, VinesTeam];
  /** An arena to play in. By default, a new scene is made and activated. */
  scene?: DocumentRef;
  arena?: "box" | "spheroid" | "forest";
  /** In "highlights", people are asked only at key plays. By default, "full". */
  mode?: "full" | "highlights";
  /** The number of rounds in each half. */
  halfRounds?: number;
  defendersOnVines?: boolean;
  askReferee?: boolean;
}

export interface QuickVinesOptions {
  teams?: [VinesTeam, VinesTeam];
  rollByRoll?: boolean;
}

export interface SeasonOptions {
  /**
   * From 2 to 16. A name is a saved team's or a gallery team's. Any other name, or null, makes a rival that is a match
   * for the rest, and a number makes that many.
   */
  teams: number | (VinesTeam | number)[];
  /** A league by default. */
  format?: "league" | "knockout";
  /** Vines, unless one of the teams is a circle team from the gallery. */
  game?: "vines" | "scorpion";
  name?: string;
  /** For a win, such as "10 gp". The title is worth five wins. */
  prize?: string | number;
}

/** A season, or its id or name. */
export type SeasonRef = { readonly id: string } | string;

export interface SeasonView {
  /** The id of its journal entry. */
  id: string;
  /** A team's name, once every fixture has a result. */
  champion: string | null;
  /** Best first. Only the circle has draws. */
  standings: {
    team: string;
    played: number;
    won: number;
    drawn: number;
    lost: number;
    scored: number;
    conceded: number;
  }[];
}

export interface MatchFilter {
  game?: GameName | "vines-quick";
  scene?: DocumentRef;
  /** Also lists the matches that are over or abandoned. */
  ended?: boolean;
}

/** A choice takes a `value`. A roll takes nothing, a `modifier`, a `mode` or, from a GM, the dice's `faces`. */
export interface AnswerOptions {
  value?: unknown;
  modifier?: number;
  mode?: D20Mode;
  faces?: number[];
}

export interface PlaceOptions {
  scene?: DocumentRef;
  /** In the scene's pixels. By default, a free place near the middle. */
  at?: { x: number; y: number };
}

export interface GalleryListing {
  id: string;
  type: string;
  name: string;
  description: string;
}

export interface GalleryApi {
  open(game?: GameName): Promise<void>;
  list(): Promise<GalleryListing[]>;
  /** Resolves to the world's actors and items. An entry that was imported before is left as it is. */
  import(ids: string | string[]): Promise<FoundryDocument[]>;
  /** Imports a creature or a team, and resolves to its new tokens. */
  place(id: string, options?: PlaceOptions): Promise<FoundryDocument[]>;
  /** Gives a piece of gear to each of the actors or tokens. */
  give(id: string, actors: DocumentRef | DocumentRef[]): Promise<void>;
}

/** What a refused call throws or rejects with. `message` is a sentence for people, and `reason` a name for scripts. */
export interface ApiError extends Error {
  reason: string;
  data: object;
}

/** The argument of the hook "sting-wing-vine.step", which every client gets when a step has finished. */
export interface StepHookData extends Pick<MatchView, "game" | "state" | "report"> {
  matchId: string;
  stepId: string;
}

/**
 * `game.modules.get("sting-wing-vine").api`. Call `registerHost` in Foundry's `setup` hook, and the rest after `ready`.
 * A player's script can do only what that player could do by hand. A refused call changes nothing: see `ApiError`.
 */
export interface StingWingVineApi {
  /** The numbers that the games read from an actor or a token, under any game system. A player must be its Observer or Owner. */
  creature(actor: DocumentRef): Creature;
  /** Adds an adapter for a game system, or replaces the module's own. */
  registerHost(adapter: Host): void;
  /** Seats a scorpion circle. GM only. */
  startScorpion(options?: ScorpionOptions): Promise<MatchView>;
  /** Starts flying rounds on a scene. GM only. */
  startAerial(options?: AerialOptions): Promise<MatchView>;
  /** Makes an aerial attack, whether or not rounds are being flown. */
  attack(options?: AerialAttackOptions): Promise<MatchView>;
  /** Gives a creature a flying speed, for so many rounds or until it is ended. GM only. */
  grantFlight(token: DocumentRef, options: GrantFlightOptions): Promise<MatchView>;
  /** Starts a full Vines match. GM only. */
  startVines(options?: VinesOptions): Promise<MatchView>;
  /** Starts a quick-play Vines match. GM only. */
  startQuickVines(options?: QuickVinesOptions): Promise<MatchView>;
  /** Starts a league or a knock-out. GM only. */
  startSeason(options: SeasonOptions): Promise<SeasonView>;
  /** Plays every fixture of the current round that has not begun, with the coach choosing for everyone. GM only. */
  playSeasonRound(season: SeasonRef): Promise<SeasonView>;
  /** Reads a season as it stands now. */
  season(season: SeasonRef): SeasonView;
  /** Reads a match as it is stored now. */
  match(match: MatchRef): MatchView;
  /** Lists the matches that are being played. */
  matches(filter?: MatchFilter): MatchView[];
  /** Sends a command, such as "undo". docs/api.md lists each game's commands. */
  send(match: MatchRef, command: string, payload?: unknown): Promise<MatchView>;
  /** Answers the match's open question. */
  answer(match: MatchRef, answer?: AnswerOptions): Promise<MatchView>;
  gallery: GalleryApi;
  /** Sets up a game's demonstration on a scene of its own. GM only. */
  startDemo(game: GameName): Promise<MatchView>;
  /** Removes all the demonstrations, without asking first. GM only. */
  removeDemos(): Promise<void>;
  /** Opens the rules at a rule ("S12"), a table ("2-3") or a game ("vines"). */
  openRule(rule: string): Promise<void>;
  /** Shows an error as a notification. */
  report(error: unknown): void;
}
