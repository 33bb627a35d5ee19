import * as v from "valibot";
import { DefenceSchema } from "../damage";
import { LuckSchema } from "../dice/d20";
import { dice, FormulaSchema } from "../dice/formula";
import { LIMITS } from "../limits";
import { at } from "../lists";
import { Refusal } from "../refusal";
import { TeamSchema, type Pair, type Team } from "../team";

export const MAX_A_SIDE = 6;

const ScorpionSchema = v.object({
  hitDice: FormulaSchema,
  ac: v.number(),
  attack: v.number(),
  initiative: v.number(),
  sting: FormulaSchema,
  poisonRounds: FormulaSchema,
});
export type Scorpion = v.InferOutput<typeof ScorpionSchema>;

/** A sting's type of damage, under systems that have types. */
export const STING_TYPE = "piercing";

/** S4 */
export const BLUE_SCORPION: Scorpion = {
  hitDice: dice(3, 8),
  ac: 15,
  attack: 2,
  initiative: 0,
  sting: { dice: [], bonus: 1 },
  poisonRounds: dice(3, 10),
};
export const BLUE_POISON_DC = 12;

/** What a character sheet says of a player. */
export const CircleStatsSchema = v.object({
  hp: v.number(),
  ac: v.number(),
  /** The action die, then the deed die if the player has one. */
  attack: FormulaSchema,
  damage: FormulaSchema,
  initiative: v.number(),
  save: v.object({ bonus: v.number(), target: v.number() }),
  luck: v.nullable(LuckSchema),
  /** The defences that apply to a sting. */
  defences: v.optional(v.array(DefenceSchema)),
  /** Why the scorpion's poison cannot put this player to sleep. */
  immuneTo: v.optional(v.picklist(["poison", "unconsciousness"])),
  /** Defences on the sheet that could not be read. */
  unreadDefences: v.optional(v.array(v.string())),
});
export type CircleStats = v.InferOutput<typeof CircleStatsSchema>;

const EntrantSchema = v.object({
  ...CircleStatsSchema.entries,
  id: v.string(),
  name: v.string(),
  isPerson: v.boolean(),
});
export type CircleEntrant = v.InferOutput<typeof EntrantSchema>;

const PlayerSchema = v.object({
  ...EntrantSchema.entries,
  team: TeamSchema,
  /** "asleep" is the poison's doing. "down" is by a status on the sheet, and lasts until that is taken off. */
  condition: v.picklist(["standing", "asleep", "down", "dead", "gone"]),
  /** The last round that the player sleeps through (S22). */
  sleepsUntil: v.number(),
  swings: v.number(),
  singles: v.number(),
  doubles: v.number(),
  triples: v.number(),
  stings: v.number(),
  /** S26. "called" lasts until the next charge. */
  taunt: v.optional(v.picklist(["called", "spent"])),
});
export type CirclePlayer = v.InferOutput<typeof PlayerSchema>;

const InningSchema = v.object({
  rounds: v.number(),
  /** Null while it is being played, and for one that the end of the match cut short. */
  end: v.nullable(v.picklist(["killed", "escaped", "burned"])),
  /** What each team gained or lost in it. */
  points: v.tuple([v.number(), v.number()]),
});
export type Inning = v.InferOutput<typeof InningSchema>;

export const CircleSchema = v.object({
  teams: v.tuple([v.string(), v.string()]),
  agreedInnings: v.number(),
  triples: v.boolean(),
  /** S25. Whether people are asked to roll their initiative and the fire. */
  ownRolls: v.optional(v.boolean()),
  /** S26 */
  taunts: v.optional(v.boolean()),
  initiativeDie: v.number(),
  scorpion: ScorpionSchema,
  /** In order round the circle. */
  seats: v.array(PlayerSchema),
  /** The team that lost the toss. */
  lighters: v.nullable(TeamSchema),
  /** The scorpion in the ring; null between innings. */
  burning: v.nullable(v.object({ hp: v.number(), maxHp: v.number() })),
  innings: v.array(InningSchema),
  round: v.number(),
  score: v.tuple([v.number(), v.number()]),
  firstStung: v.nullable(v.string()),
  /** "level" is after the last inning, until the GM calls a draw or one more scorpion (S23). */
  phase: v.picklist(["playing", "level", "over"]),
  winner: v.nullable(TeamSchema),
  byDefault: v.boolean(),
});
export type Circle = v.InferOutput<typeof CircleSchema>;

interface Terms {
  teams: Pair<{ name: string; players: CircleEntrant[] }>;
  innings: number;
  triples: boolean;
  ownRolls?: boolean;
  taunts?: boolean;
  initiativeDie: number;
  scorpion: Scorpion;
}

export function checkTeamSizes(first: number, second: number): void {
  if (first !== second) throw new Refusal("unevenTeams", { first, second });
  if (first < 1 || first > MAX_A_SIDE) throw new Refusal("teamSize", { size: first, limit: MAX_A_SIDE });
}

/** S1, S2 */
export function formCircle({ teams, innings, triples, ownRolls, taunts, initiativeDie, scorpion }: Terms): Circle {
  const [first, second] = teams;
  checkTeamSizes(first.players.length, second.players.length);
  if (!Number.isInteger(innings) || innings < 1 || innings > LIMITS.innings) {
    throw new Refusal("badInnings", { limit: LIMITS.innings });
  }
  // A die of one side would never settle a roll-off.
  if (!Number.isInteger(initiativeDie) || initiativeDie < 2 || initiativeDie > LIMITS.dieSides) {
    throw new Refusal("badInitiativeDie", { limit: LIMITS.dieSides });
  }
  const seats: CirclePlayer[] = [];
  first.players.forEach((entrant, index) => seats.push(seat(entrant, 0), seat(at(second.players, index), 1)));
  return {
    teams: [first.name, second.name],
    agreedInnings: innings,
    triples,
    ...(ownRolls && { ownRolls }),
    ...(taunts && { taunts }),
    initiativeDie,
    scorpion,
    seats,
    lighters: null,
    burning: null,
    innings: [],
    round: 0,
    score: [0, 0],
    firstStung: null,
    phase: "playing",
    winner: null,
    byDefault: false,
  };
}

function seat(entrant: CircleEntrant, team: Team): CirclePlayer {
  if (entrant.hp <= 0) throw new Refusal("cannotPlay", { name: entrant.name });
  const tally = { swings: 0, singles: 0, doubles: 0, triples: 0, stings: 0 };
  return {
    ...entrant,
    luck: entrant.luck && { ...entrant.luck },
    team,
    condition: "standing",
    sleepsUntil: 0,
    ...tally,
  };
}

/** A copy that can be played on without touching the original, many times cheaper than a deep clone. */
export function copyCircle(circle: Circle): Circle {
  return {
    ...circle,
    seats: circle.seats.map((player) => (player.luck ? { ...player, luck: { ...player.luck } } : { ...player })),
    burning: circle.burning && { ...circle.burning },
    innings: circle.innings.map((inning) => ({ ...inning, points: [...inning.points] })),
    score: [...circle.score],
  };
}

export const isStanding = (player: CirclePlayer): boolean => player.condition === "standing";

export const currentInning = (circle: Circle): Inning => at(circle.innings, circle.innings.length - 1);

/** The rounds that must still be played before a sleeper can wake. */
export const roundsAsleep = (circle: Circle, player: CirclePlayer): number =>
  Math.max(0, player.sleepsUntil - circle.round);
