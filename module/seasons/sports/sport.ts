import { findActor, findToken } from "../../foundry/tokens";
import type { Match } from "../../referee/match";
import type { Roller } from "../../rules/dice/seeded";
import { required } from "../../rules/refusal";
import type { Condition } from "../../rules/seasons/careers";
import type { Played, Season, SeasonPlayer, Squad } from "../../rules/seasons/season";
import type { Pair } from "../../rules/team";

/** A team that is asked for. One with neither players nor a strength is a rival, made to match the others. */
export interface TeamEntry {
  name: string;
  color?: string;
  /** The UUIDs of actors or tokens. */
  players?: string[];
  /** The same, for substitutes in Vines. Each null is a generated one. */
  bench?: (string | null)[];
  /** Of the players who are generated for its open places. */
  strength?: number;
}

/** A player as they start a fixture. */
export interface Starter extends SeasonPlayer, Omit<Condition, "out"> {
  /** An index into the season's players, or null for a stand-in. */
  index: number | null;
  isBought: boolean;
}

export interface Lineup extends Squad {
  players: Starter[];
}

/** What a season needs of a game. */
export interface Sport {
  /** The ways to play a fixture at the table, named under `SWV.season.mode`. The first is the usual one. */
  modes: readonly string[];
  /** Fills every team's places. */
  squads(teams: TeamEntry[]): Squad[];
  /** A generated player for a place, the same for the same seed, who is a little weaker than these teammates. */
  reserve(teammates: SeasonPlayer[], place: number, seed: number): SeasonPlayer;
  /** Whether an actor can be put in a line-up at all. */
  canStart(actor: Actor): boolean;
  /** Plays a fixture at once, by the full rules. No sheet is touched. */
  simulate(sides: Pair<Lineup>, season: Season, roller: Roller): Played;
  /** Starts a fixture at the table, and resolves to the match's id. */
  open(sides: Pair<Lineup>, season: Season, mode: string): Promise<string>;
  /** For a match that is over. */
  played(match: Match): Played;
}

export const randomSeed = (): number => Math.floor(CONFIG.Dice.randomUniform() * 2 ** 32);

export const actorAt = (uuid: string): Actor => required(findActor(uuid), "vinesPlayerGone");

export const isGone = ({ sheet }: SeasonPlayer): boolean => typeof sheet === "string" && !findActor(sheet);

export const isPerson = ({ sheet }: SeasonPlayer): boolean =>
  typeof sheet === "string" && Boolean(findActor(sheet)?.hasPlayerOwner);

/** A linked token is kept as its actor, who outlasts the scene. */
export function playerFrom(uuid: string): SeasonPlayer {
  const [token, actor] = [findToken(uuid), actorAt(uuid)];
  return {
    name: token?.name ?? (actor.prototypeToken.name || actor.name),
    sheet: token?.actorLink ? actor.uuid : uuid,
  };
}
