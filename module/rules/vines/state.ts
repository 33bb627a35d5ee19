import * as v from "valibot";
import { CHARM_GAINS, USUAL_WILLPOWER, VINES_POOLS, VINES_ROLES } from "../creature";
import { LIMITS } from "../limits";
import { TeamSchema } from "../team";
import { ArenaSchema } from "./arena";
import { DEFENCES, SlotSchema, StandingOrdersSchema } from "./choices";
import { RatedTeamSchema } from "./quick";
import { ArenaPointSchema } from "./space";
import { fromKeys } from "./teams";

const Count = v.pipe(v.number(), v.integer(), v.minValue(0));

/** The columns of the box score. `tackles` are blows landed, in a Carry or a Tackle. */
export const BOX_SCORE_COLUMNS = [
  "goals",
  "shots",
  "passes",
  "completed",
  "saves",
  "interceptions",
  "tackles",
  "falls",
  "fouls",
] as const;

const AWAY = ["tackled", "fallen", "suspended"] as const;
const BARRED = ["ejected", "coma", "left"] as const;

/** Why a player is out of play. */
export type Absence = (typeof AWAY)[number] | (typeof BARRED)[number] | "incapacitated" | "euphoric" | "down";

const CharmSchema = v.object({
  name: v.string(),
  buys: v.picklist(CHARM_GAINS),
  cost: Count,
  gives: Count,
  cap: v.nullable(Count),
  pools: v.array(v.picklist(VINES_POOLS)),
});

export const PlayerSchema = v.object({
  id: v.string(),
  name: v.string(),
  slot: SlotSchema,
  team: TeamSchema,
  role: v.picklist(VINES_ROLES),
  /** The player's place on the team sheets, which a substitution does not change. Absent while it is their `slot`. */
  number: v.optional(Count),
  /** A substitute who has not been on yet. */
  unused: v.optional(v.boolean()),
  /** -1 or 1 for the two of a pair, and 0 for the captain and the goalie. */
  wing: v.number(),

  pools: v.object(fromKeys(VINES_POOLS, () => Count)),
  strength: Count,
  stamina: Count,
  healthLevels: v.array(v.number()),
  soak: v.object({ bashing: v.number(), lethal: v.number() }),
  immune: v.boolean(),
  charmRank: v.number(),
  charms: v.optional(v.array(CharmSchema), []),
  motes: v.optional(Count, 0),
  willpower: v.optional(Count, USUAL_WILLPOWER),
  oiled: v.boolean(),
  goggles: v.boolean(),
  claw: v.boolean(),

  at: ArenaPointSchema,
  /** Levels marked before the match. `bashing` and `lethal` are the match's own. */
  wounds: Count,
  bashing: Count,
  lethal: Count,
  /** Rounds of stun left, counting this one, as `away` does too. */
  stunned: Count,
  exposures: Count,
  /** Every exposure of the match, for a career (V34). `exposures` are those since the last roll against the sap. */
  exposed: v.optional(Count),
  euphoria: Count,
  away: v.nullable(v.object({ reason: v.picklist(AWAY), rounds: Count })),
  /** Out for the rest of the match. */
  barred: v.nullable(v.picklist(BARRED)),
  /** Unconscious, helpless or dead by a status on the sheet, and out until that is taken off. */
  down: v.optional(v.boolean()),
  /** Whether a user owned the player when the sheet was last read. 0.1.0 did not record it. */
  isPerson: v.optional(v.boolean()),
  /** For this round: the player has used their one intercept; a stun cost them the cordon, so they cannot catch it. */
  intercepted: v.boolean(),
  fumbled: v.boolean(),
  carriedOff: v.boolean(),
  /** Stunt dice that the GM has awarded, kept until the player rolls them (V8). */
  stunt: v.optional(Count),
  /** What the GM has allowed beyond the sheet, kept in the same way (V29). */
  allowed: v.optional(v.object({ dice: Count, successes: Count })),
  /** Yards of height that a Charm has added to this turn's leap. */
  leapBonus: v.optional(Count),
  /** All that the player has paid in this match. */
  spent: v.optional(v.object({ motes: Count, willpower: Count })),

  /** Choices put to the player's user in this half or, in highlights, in the match. 0.1.0 did not count them. */
  asked: v.optional(Count),
  /** The player's standing orders. */
  standing: StandingOrdersSchema,
  tally: v.object(fromKeys(BOX_SCORE_COLUMNS, () => Count)),
});
export type Player = v.InferOutput<typeof PlayerSchema>;

/** V30. The modes differ only in when people are asked. */
export const MODES = ["full", "highlights"] as const;

export const OptionsSchema = v.object({
  mode: v.optional(v.picklist(MODES), "full"),
  halfRounds: v.optional(v.pipe(Count, v.minValue(1), v.maxValue(LIMITS.halfRounds)), 45),
  /** V1 */
  defendersOnVines: v.optional(v.boolean(), false),
  /** Play stops at every foul for the GM's call. Otherwise the dice and the coach call it, and the GM may overrule. */
  askReferee: v.optional(v.boolean(), false),
  /** In a season, the motes and Willpower that were spent come back at the final whistle (V34). */
  refills: v.optional(v.boolean()),
});
export type Options = v.InferOutput<typeof OptionsSchema>;

export const TACTICS = ["playOn", "stall"] as const;

const MatchTeamSchema = v.object({
  ...RatedTeamSchema.entries,
  /** What the coach does with a lead. */
  tactic: v.picklist(TACTICS),
  /** The opponent who touched their goalie (V24). */
  grudge: v.nullable(SlotSchema),
});

/** A match of extended play, as the rules see it. In Foundry it is the `state.match` of a StoredVinesMatch. */
export const FullMatchSchema = v.object({
  arena: ArenaSchema,
  options: OptionsSchema,
  teams: v.tuple([MatchTeamSchema, MatchTeamSchema]),
  /** The first team's six, then the second's. */
  players: v.pipe(v.array(PlayerSchema), v.length(12)),
  /** Both teams' substitutes, and those whom they have replaced. Here `slot` and `wing` mean nothing. */
  bench: v.optional(v.array(PlayerSchema)),
  /** `ready` and `halfTime` come before an inspection and a tip-off; `tipOff` follows a goal. */
  phase: v.picklist(["ready", "tipOff", "play", "halfTime", "over"]),
  /** The players are in place for a tip-off, and only the captains' roll is to come. */
  linedUp: v.optional(v.literal(true)),
  /** 3 is sudden death. */
  half: v.picklist([1, 2, 3]),
  /** Rounds begun in this half, and in the whole match. */
  round: Count,
  roundsPlayed: Count,
  /** This round's whole turn order. */
  initiative: v.array(SlotSchema),
  /** Those still to move this round; the first is moving now. Empty between rounds. */
  order: v.array(SlotSchema),
  /** `byPerson`: in highlights, someone has begun this turn with a move of their own, and so gets to finish it. */
  turn: v.object({ leapt: v.boolean(), acted: v.boolean(), byPerson: v.optional(v.boolean()) }),
  cordon: v.object({
    /** Null while the referee has it, or it is loose. */
    holder: v.nullable(SlotSchema),
    /** Where it is loose. Only in the middle of a step. */
    loose: v.nullable(ArenaPointSchema),
    /** The team that holds it or held it last. */
    team: v.nullable(TeamSchema),
    /** V12: turns that the holder has ended with the cordon, and rounds that the team has had it without a shot. */
    turnsHeld: Count,
    roundsHeld: Count,
    /** V31. Null until this attack enters the other half. An attack that began in 0.1.0 has none, and asks nobody. */
    defences: v.nullish(v.array(v.object({ player: SlotSchema, defence: v.picklist(DEFENCES) }))),
  }),
  score: v.tuple([Count, Count]),
  /** `id` is the scorer's, once someone else has taken their slot. */
  firstGoal: v.nullable(v.object({ team: TeamSchema, player: v.nullable(SlotSchema), id: v.optional(v.string()) })),
  result: v.nullable(v.object({ winner: TeamSchema, by: v.picklist(["time", "suddenDeath", "quickPlay", "forfeit"]) })),
});
export type FullMatch = v.InferOutput<typeof FullMatchSchema>;
