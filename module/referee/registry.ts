import { required } from "../rules/refusal";
import type { Game, MatchExtension } from "./game";

/** What is known of a game before its code has been fetched. */
export interface GameListing {
  /** The state may not have been checked against the game's schema yet. */
  isOver(state: unknown): boolean;
  /** Fetches the game's code, which then calls `addGame`. It may be called many times. */
  load(): Promise<void>;
}

type OfGame = { game: string };

const listings = new Map<string, GameListing>();
const games = new Map<string, Game>();
const extensions: MatchExtension[] = [];

export const listGame = (id: string, listing: GameListing): void => void listings.set(id, listing);

export const addGame = (definition: Game): void => void games.set(definition.id, definition);

export const addExtension = (extension: MatchExtension): void => void extensions.push(extension);

const listingOf = ({ game }: OfGame): GameListing => required(listings.get(game), "unknownGame", { game });

export const isLoaded = ({ game }: OfGame): boolean => games.has(game);

export const loadGame = async (of: OfGame): Promise<void> => listingOf(of).load();

/** Refuses unless the game has been loaded. */
export const gameOf = ({ game }: OfGame): Game => required(games.get(game), "unknownGame", { game });

export const isOver = (match: OfGame & { state: unknown }): boolean => listingOf(match).isOver(match.state);

export const extensionsOf = ({ game }: OfGame): MatchExtension[] =>
  extensions.filter((extension) => extension.games.includes(game));
