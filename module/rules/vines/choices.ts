import * as v from "valibot";
import { ROLLED_POOLS } from "../creature";
import { BoostSchema, type Opposition } from "./pools";
import { ArenaPointSchema } from "./space";

/** A player's place in `match.players`. State, moves and events name players by it; questions name them by id. */
export const SlotSchema = v.pipe(v.number(), v.integer(), v.minValue(0), v.maxValue(11));
export type Slot = number;

export const BLOWS = ["shoulder", "knee", "strap", "claw"] as const;
export type VinesBlow = (typeof BLOWS)[number];

const boost = v.optional(BoostSchema);

/** A turn is one leap and one action, in either order (V11). A boost goes to the move's own roll. */
export const MoveSchema = v.variant("type", [
  v.object({ type: v.literal("leap"), to: ArenaPointSchema, boost }),
  v.object({ type: v.literal("pass"), target: SlotSchema, boost }),
  v.object({ type: v.literal("shoot"), boost }),
  v.object({ type: v.literal("throwAt"), target: SlotSchema, boost }),
  /** A check on the cordon's holder, from within 2 yards. */
  v.object({ type: v.literal("check"), blow: v.picklist(BLOWS), boost }),
  /** Two fouls: taking the cordon from the holder's strap, and holding it in the bare hand. */
  v.object({ type: v.literal("scoop") }),
  v.object({ type: v.literal("grasp") }),
  v.object({ type: v.literal("endTurn") }),
]);
export type Move = v.InferOutput<typeof MoveSchema>;

/** V31: go for the holder, stand by a receiver, or get in the line of the shot. */
export const DEFENCES = ["press", "mark", "block"] as const;
export type Defence = (typeof DEFENCES)[number];

/** What a player may be asked outside their own moves: each question's purpose, and its answers. */
export const REACTIONS = {
  /** A throw passes within the player's reach (V19). */
  intercept: ["try", "letGo"],
  /** An opponent leaps within the player's reach (V21). */
  check: [...BLOWS, "letGo"],
  /** An opponent checks the player (V22, V23). */
  meet: ["carry", "tackle", "strapTackle"],
  /** The player falls while holding the cordon (V16). */
  grab: ["keep", "drop"],
  /** Asked only so that the goalie can boost the roll (V18). */
  save: ["roll"],
  /** The free leap at a tip-off: none, as far as the line, or a full one whatever comes of it (V13). */
  jump: ["wait", "toTheLine", "rush"],
  /** A captain rolls for the cordon at a tip-off, and can boost the roll (V13). */
  contest: ["roll"],
  /** An attack enters the player's half (V31). `role` leaves them to their order for play without the cordon. */
  defend: [...DEFENCES, "role"],
} as const;
export type Reaction = keyof typeof REACTIONS;
export type Response<R extends Reaction = Reaction> = (typeof REACTIONS)[R][number];

export interface ReactionOption<R extends Reaction = Reaction> {
  choice: Response<R>;
  /** The player's dice after penalties, and the exact chance without a boost. Null where nothing is rolled. */
  dice: number | null;
  chance: number | null;
  /** For working out the chance with a boost. A question that 0.1.0 stored has none. */
  opposition?: Opposition;
  /** How far the player would have to go. */
  yards?: number;
}

/** The `detail` of a reaction's question. */
export interface ReactionDetail<R extends Reaction = Reaction> {
  player: Slot;
  /** Who throws, leaps or strikes. */
  against: Slot | null;
  options: ReactionOption<R>[];
}

/** Where the coach takes a player who is without the cordon. */
export const ORDERS = ["role", "attack", "defend", "chase", "hold"] as const;

/** When a player's user is asked: never, only to react or when holding the cordon, or on every turn. */
export const CONTROLS = ["coach", "cordon", "always"] as const;
export type Control = (typeof CONTROLS)[number];

const standing = <const Options extends readonly string[]>(
  options: Options,
): v.GenericSchema<Options[number] | "ask" | "coach"> => v.picklist(["ask", "coach", ...options]);

/** What a user has told the coach, which plays for them when they are not asked. They may change it at any time. */
export const StandingOrdersSchema = v.object({
  control: v.picklist(CONTROLS),
  order: v.picklist(ORDERS),
  answers: v.object({
    intercept: standing(REACTIONS.intercept),
    check: standing(REACTIONS.check),
    meet: standing(REACTIONS.meet),
    grab: standing(REACTIONS.grab),
    save: standing(REACTIONS.save),
    jump: standing(REACTIONS.jump),
    // 0.1.0 stored neither of these.
    contest: v.optional(standing(REACTIONS.contest), "ask"),
    defend: v.optional(standing(REACTIONS.defend), "ask"),
  }),
  /** Also stops before each of the player's other rolls, with the question "boost", whose answer is a Boost. */
  boostEveryRoll: v.boolean(),
});
export type StandingOrders = v.InferOutput<typeof StandingOrdersSchema>;

export const defaultOrders = (person: boolean): StandingOrders => ({
  control: person ? "cordon" : "coach",
  order: "role",
  answers: {
    intercept: "ask",
    check: "ask",
    meet: "ask",
    grab: "ask",
    save: "ask",
    jump: "coach",
    contest: "ask",
    defend: "ask",
  },
  boostEveryRoll: false,
});

/** The options of the referee's questions "call" and "callUnseen", whose `detail` is `{ offence, player }`. */
export const CALLS = ["call", "waveOff"] as const;

export const MOST_CONTRABAND = 100;

/** Known only to the GMs. They are kept apart from the match, which the bookmaker reads. Players are named by id. */
export const SecretsSchema = v.object({
  /** V28 */
  throwing: v.array(v.string()),
  /** V27 */
  contraband: v.array(
    v.object({
      player: v.string(),
      pieces: v.pipe(v.number(), v.integer(), v.minValue(0), v.maxValue(MOST_CONTRABAND)),
      bribed: v.boolean(),
      /** V32: whether one of the pieces is an enhanced oil, and the pool that another adds a die to. */
      oil: v.optional(v.boolean()),
      pool: v.optional(v.picklist(ROLLED_POOLS)),
    }),
  ),
});
export type Secrets = v.InferOutput<typeof SecretsSchema>;

export const NO_SECRETS: Secrets = { throwing: [], contraband: [] };
