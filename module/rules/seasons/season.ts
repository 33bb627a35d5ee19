// What a season stores. Fixtures, the table and careers are not stored: they are worked out from the results.
import * as v from "valibot";
import { LIMITS } from "../limits";
import { at } from "../lists";
import { Refusal } from "../refusal";
import { TeamSchema, type Pair } from "../team";

export const SPORTS = ["vines", "scorpion"] as const;
export const FORMATS = ["league", "knockout"] as const;
export const MOST_TEAMS = 16;

const Count = v.pipe(v.number(), v.integer(), v.minValue(0));
const pair = <T extends v.GenericSchema>(item: T): v.TupleSchema<[T, T], undefined> => v.tuple([item, item]);

/** What one player did in one fixture, and the state that it left them in (V34). */
export interface Appearance {
  points: number;
  exposures?: number;
  wounds?: number;
  euphoria?: number;
  coma?: boolean;
  banned?: boolean;
}

/** An appearance as a list: the player's index, then the fields above in order, without the zeros at the end. */
const LineSchema = v.array(Count);
type Line = v.InferOutput<typeof LineSchema>;

export function lineOf(player: number, { points, exposures, wounds, euphoria, coma, banned }: Appearance): Line {
  const figures = [points, exposures, wounds, euphoria, coma, banned].map((figure) => Number(figure ?? 0));
  return [player, ...figures.slice(0, figures.findLastIndex(Boolean) + 1)];
}

export function readLine(line: Line): Required<Appearance> & { player: number } {
  const [player = 0, points = 0, exposures = 0, wounds = 0, euphoria = 0, coma, banned] = line;
  return { player, points, exposures, wounds, euphoria, coma: Boolean(coma), banned: Boolean(banned) };
}

const ResultSchema = v.object({
  /** The teams that played. In a knock-out, the result counts only while these are the ones that the bracket names. */
  sides: pair(Count),
  score: pair(Count),
  /** Null for a draw. After a forfeit it need not be the side with the higher score. */
  winner: v.nullable(TeamSchema),
  /** The first side's, then the second's. */
  lines: v.array(LineSchema),
  /** How many of the lines are the first side's, if that is not half. */
  split: v.optional(Count),
  /** What each side's reserves and substitutes scored. They have no line. */
  reserves: v.optional(pair(Count)),
  /** The GM typed the score in. */
  corrected: v.optional(v.boolean()),
});
export type Result = v.InferOutput<typeof ResultSchema>;

/** A finished match, as either sport reports it. `appearances` are the first team's places, then the second's. */
export interface Played extends Pick<Result, "score" | "winner"> {
  appearances: Appearance[];
  /** What each side's substitutes scored. */
  fromBench?: Pair<number>;
}

const CareerSchema = v.object({ played: Count, points: Count, exposures: Count, banned: v.boolean() });
export type Career = v.InferOutput<typeof CareerSchema>;

const PlayerSchema = v.object({
  name: v.string(),
  /** An actor's or a token's UUID, or a generated player's numbers in the sport's own shape. */
  sheet: v.union([v.string(), v.record(v.string(), v.unknown())]),
  /** From earlier seasons. */
  past: v.optional(CareerSchema),
});
export type SeasonPlayer = v.InferOutput<typeof PlayerSchema>;

const SeasonTeamSchema = v.object({
  name: v.string(),
  color: v.optional(v.string()),
  /** By place in the line-up, indexes into the season's players. */
  players: v.array(Count),
  /** Substitutes for a Vines fixture at the table. They have no career. */
  bench: v.optional(v.array(PlayerSchema)),
  /** From earlier seasons. */
  past: v.optional(v.object({ titles: Count, prizes: Count })),
});
export type SeasonTeam = v.InferOutput<typeof SeasonTeamSchema>;

/** A fixture that is played at the table. `players` is by place, with null for a stand-in. */
const LinkSchema = v.object({
  match: v.string(),
  sides: pair(Count),
  players: v.array(v.nullable(Count)),
  /** It was called a draw in a knock-out, so the fixture is to be played again unless that is undone. */
  replay: v.optional(v.boolean()),
});
export type Link = v.InferOutput<typeof LinkSchema>;

export const SeasonSchema = v.object({
  game: v.picklist(SPORTS),
  /** One of FORMATS. Stored data keeps the name `format` for its own version. */
  kind: v.picklist(FORMATS),
  /** For a win, in the smallest coin. */
  prize: Count,
  /** How the GM last chose to play a fixture at the table. */
  mode: v.optional(v.string()),
  teams: v.pipe(v.array(SeasonTeamSchema), v.minLength(2), v.maxLength(MOST_TEAMS)),
  players: v.array(PlayerSchema),
  /** These two are by a fixture's key. */
  results: v.record(v.string(), ResultSchema),
  links: v.record(v.string(), LinkSchema),
  /** V28. Only GMs are shown this. */
  bought: v.array(v.object({ round: Count, player: Count })),
});
export type Season = v.InferOutput<typeof SeasonSchema>;

/** A team as it is entered. */
export interface Squad extends Pick<SeasonTeam, "name" | "color" | "bench"> {
  players: SeasonPlayer[];
}

export function checkTeamCount(count: number): void {
  if (!(count >= 2 && count <= MOST_TEAMS)) throw new Refusal("seasonTeamCount", { given: count, limit: MOST_TEAMS });
}

/** Teams go by name, so each needs one of its own. */
export function checkTeamNames(names: string[]): void {
  const plain = names.map((name) => name.trim().toLowerCase());
  if (plain.includes("")) throw new Refusal("seasonNoName");
  if (names.some(({ length }) => length > LIMITS.nameLength))
    throw new Refusal("vinesLongName", { limit: LIMITS.nameLength });
  const twice = names.find((_, index) => plain.indexOf(at(plain, index)) < index);
  if (twice) throw new Refusal("seasonTeamTwice", { name: twice });
}

export function newSeason(terms: Pick<Season, "game" | "kind" | "prize">, squads: Squad[]): Season {
  checkTeamCount(squads.length);
  checkTeamNames(squads.map(({ name }) => name));
  const players: SeasonPlayer[] = [];
  const teams = squads.map((squad) => ({ ...squad, players: squad.players.map((one) => players.push(one) - 1) }));
  return { ...terms, teams, players, results: {}, links: {}, bought: [] };
}

/** `players` are by place, with null for a stand-in, who has no career. */
export function resultOf(sides: Pair<number>, players: Link["players"], played: Played): Result {
  const { score, winner, appearances, fromBench = [0, 0] } = played;
  const lines = players.flatMap((player, place) => (player === null ? [] : [lineOf(player, at(appearances, place))]));
  const size = players.length / 2;
  const split = players.slice(0, size).filter((player) => player !== null).length;
  const reserves: Pair<number> = [...fromBench];
  for (const [place, player] of players.entries())
    if (player === null) reserves[place < size ? 0 : 1] += at(appearances, place).points;
  return {
    sides,
    score,
    winner,
    lines,
    ...(2 * split !== lines.length && { split }),
    ...(reserves.some(Boolean) && { reserves }),
  };
}

export const teamOf = ({ teams }: Season, player: number): number =>
  teams.findIndex(({ players }) => players.includes(player));
