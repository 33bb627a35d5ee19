import type { Character, Data } from "./standInHost";

export type Player = "player1" | "player2" | "player3" | "player4";

/** Actor data: `name`, `type`, and any of `img`, `system`, `items`, `flags` and `prototypeToken`. */
export interface ActorSeed extends Data {
  name: string;
  type: string;
}

export interface TokenSeed {
  /** Tokens given the same object share one actor. Null makes a token with no actor. */
  actor: ActorSeed | null;
  /** The token's centre, in pixels from the map's top-left corner. It is snapped to the grid. */
  x: number;
  y: number;
  /** Makes the actor this player's, and links the token to it. Other tokens are unlinked. */
  owner?: Player;
  /** Selected for the GM when the scene opens. */
  selected?: boolean;
  /** Token data, such as `name`, `disposition`, `elevation`, `rotation`, `width` or `flags`. */
  token?: Data;
}

export interface SeedTools {
  /** An actor of the chosen system. `art` is a name from packs/art.json. */
  character(numbers: Partial<Character> & { name: string }, art: string): ActorSeed;
  /** The path of a picture named in packs/art.json. */
  art(name: string): string;
  /** False where the system refuses a type of actor or item, such as "sting-wing-vine.mount". */
  accepts(type: string): boolean;
}

/** Each file in scenes/ exports one as its default, and `?scene=<id>` opens it. */
export interface SceneSeed {
  id: string;
  name: string;
  /** The scene's place in the navigation bar. */
  order: number;
  /** A few steps for a newcomer, each a line of HTML. */
  hint: string[];
  /** Scene data, such as `width`, `height` and `grid`. */
  scene: { width: number; height: number } & Data;
  /** The map, as the inside of an SVG element as large as the scene. */
  ground?(): string;
  /** How many pixels the ground goes on beyond each edge, so that a panned view shows no void. */
  bleed?: number;
  tokens(tools: SeedTools): TokenSeed[] | Promise<TokenSeed[]>;
  /** Journal entries that the world starts with, such as a match under way. */
  journal?(sceneId: string, uuidOf: (tokenName: string) => string): Data[];
  /** They are made only if the table opens on this scene, so that elsewhere a script finds no match of theirs. */
  journalOnlyIfActive?: boolean;
}
