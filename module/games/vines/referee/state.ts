import * as v from "valibot";
import type { Harm } from "../../../hosts/writes";
import type { Match } from "../../../referee/match";
import type { Pair, Team } from "../../../rules/team";
import {
  NO_SECRETS,
  SecretsSchema,
  SlotSchema,
  type Move,
  type Secrets,
  type Slot,
} from "../../../rules/vines/choices";
import type { VinesEvent } from "../../../rules/vines/events";
import type { Offence } from "../../../rules/vines/offences";
import type { SheetNumbers } from "../../../rules/vines/open";
import type { Until } from "../../../rules/vines/play";
import { BoostSchema } from "../../../rules/vines/pools";
import type { ArenaPoint } from "../../../rules/vines/space";
import { FullMatchSchema, type FullMatch, type Player } from "../../../rules/vines/state";

export const LONGEST_STUNT = 500;

/** What a player asks of the GM: a stunt as they describe it, and any dice or successes that their sheet does not give. */
export const StuntRequestSchema = v.object({
  player: SlotSchema,
  text: v.optional(v.pipe(v.string(), v.trim(), v.maxLength(LONGEST_STUNT)), ""),
  dice: BoostSchema.entries.charm,
  successes: BoostSchema.entries.automatic,
});

/** `awarded` answers the description. Dice and successes leave a request when they are allowed, and `declined` answers the rest. */
const StoredRequestSchema = v.object({
  ...StuntRequestSchema.entries,
  awarded: v.optional(v.boolean()),
  declined: v.optional(v.boolean()),
});
export type StuntRequest = v.InferOutput<typeof StoredRequestSchema>;

export const isUnanswered = ({ text, dice, successes, awarded, declined }: StuntRequest): boolean =>
  !declined && ((text !== "" && !awarded) || dice + successes > 0);

/** The stored state of extended play: the rules' match, and its links to the world. Player ids are token UUIDs. */
export const VinesStateSchema = v.object({
  match: FullMatchSchema,
  secrets: v.optional(SecretsSchema, NO_SECRETS),
  /** The key under which 0.1.0 kept this match's secrets in the GM's browser. */
  key: v.optional(v.string()),
  /** By player id, the actor or token that takes the player's wounds even if the match's token is deleted. */
  homes: v.optional(v.record(v.string(), v.string()), {}),
  /** The latest step had a foul called, so play waits for the GM, who may wave it off. */
  whistled: v.boolean(),
  /** Play does not wait for the GM to answer them, and each lapses when its player rolls. */
  requests: v.optional(v.array(StoredRequestSchema)),
});
export type VinesState = v.InferOutput<typeof VinesStateSchema>;

export type VinesAction =
  | { type: "open" }
  | { type: "move"; player: Slot; move: Move }
  /** `onward` goes on with further steps until a person must choose. */
  | { type: "playOn"; until: Until; onward: boolean }
  | { type: "leapCharm"; player: Slot; charm: string }
  /** `on` is the id of a player on the bench. */
  | { type: "substitute"; player: Slot; on: string }
  | {
      type: "editPlayer";
      player: Slot;
      name: string;
      numbers: Pick<SheetNumbers, "pools" | "strength" | "stamina" | "soak">;
    }
  | { type: "call"; player: Slot; offence: Offence }
  | { type: "place"; player: Slot; to: ArenaPoint }
  | { type: "remove"; player: Slot | null };

export interface VinesInput {
  /** The action. Steps are stored with this key, so it keeps its name. */
  deed: VinesAction;
  /** Those whose tokens have been deleted since the last step. */
  gone: Slot[];
  /** Sheets that have changed, read before a tip-off. During play only Charms, motes and Willpower are read. */
  builds?: [Slot, Partial<SheetNumbers>][];
  /** As they were when the step began, so that a later change does not alter its replay. 0.1.0 stored none. */
  secrets?: Secrets;
  /** Those whom a status has put out of play since the last step, or who have lost it. */
  statuses?: [Slot, down: boolean][];
  /** Those who have been given to a user, or taken from one. */
  owners?: [Slot, isPerson: boolean][];
  /** By player id, the new homes of those whose tokens have been relinked. */
  homes?: VinesState["homes"];
  /** Set by the rule as it ends, for the report. */
  finished?: boolean;
}

/** What the end of a match writes to one player's sheet. */
export interface LastingHarm {
  /** An index into the report's `players`, which on the last card go on to the bench. */
  player: number;
  harm: Pick<Harm, "damage" | "bashing" | "lethal">;
  coma: boolean;
}

export interface VinesReport {
  deed: VinesAction["type"];
  /** A summary keeps only the events that matter; `skipped` says how many of those it had no room for. */
  summary: boolean;
  events: VinesEvent[];
  skipped: number;
  /** A summary leaves most leaps out, so for each of its events this says who had moved since the one before. */
  moved?: [player: Slot, x: number, y: number][][];
  players: Pick<Player, "id" | "name" | "team" | "role">[];
  teams: Pair<{ name: string; color: string | null }>;
  score: Pair<number>;
  /** The clock when the step began. */
  from: Pick<FullMatch, "half" | "round">;
  half: FullMatch["half"];
  round: number;
  phase: FullMatch["phase"];
  winner: Team | null;
  /** What the step has taken from the sheets of those who spent anything. */
  spent?: { player: number; motes: number; willpower: number }[];
  /** The descriptions of the stunts that were rolled. */
  stunts?: { player: Slot; text: string }[];
  /** Only on the last card. */
  written?: LastingHarm[];
}

/** The referee's match, with its steps and open question. Code calls it `stored`, and the rules' FullMatch `match`. */
export type StoredVinesMatch = Match<VinesState, VinesReport>;
