import * as v from "valibot";
import type { Match } from "../../../referee/match";
import type { Pair, Team } from "../../../rules/team";
import type { Move, Slot } from "../../../rules/vines/choices";
import type { VinesEvent } from "../../../rules/vines/events";
import type { Offence } from "../../../rules/vines/offences";
import type { SheetNumbers } from "../../../rules/vines/open";
import type { Until } from "../../../rules/vines/play";
import type { ArenaPoint } from "../../../rules/vines/space";
import { FullMatchSchema, type FullMatch, type Player } from "../../../rules/vines/state";

/** The stored state of extended play: the rules' match, and its links to the world. Player ids are token UUIDs. */
export const VinesStateSchema = v.object({
  match: FullMatchSchema,
  /** The key under which the GM's browser stores this match's secrets. */
  key: v.string(),
  /** By player id, the actor or token that takes the player's wounds even if the match's token is deleted. */
  homes: v.optional(v.record(v.string(), v.string()), {}),
  /** The latest step had a foul called, so play does not go on by itself before the GM can wave it off. */
  whistled: v.boolean(),
});
export type VinesState = v.InferOutput<typeof VinesStateSchema>;

export type VinesAction =
  | { type: "open" }
  | { type: "move"; player: Slot; move: Move }
  /** `onward` goes on with further steps until a person must choose. */
  | { type: "playOn"; until: Until; onward: boolean }
  | { type: "call"; player: Slot; offence: Offence }
  | { type: "place"; player: Slot; to: ArenaPoint }
  | { type: "remove"; player: Slot | null };

export interface VinesInput {
  /** The action. Steps are stored with this key, so it keeps its name. */
  deed: VinesAction;
  /** Those whose tokens have been deleted since the last step. */
  gone: Slot[];
  /** Sheets that have changed, read before a tip-off. */
  builds?: [Slot, SheetNumbers][];
  /** Set by the rule as it ends, for the report. */
  finished?: boolean;
}

export interface VinesReport {
  deed: VinesAction["type"];
  /** A summary keeps only the events that matter; `skipped` says how many of those it had no room for. */
  summary: boolean;
  events: VinesEvent[];
  skipped: number;
  players: Pick<Player, "id" | "name" | "team" | "role">[];
  teams: Pair<{ name: string; color: string | null }>;
  score: Pair<number>;
  /** The clock when the step began. */
  from: Pick<FullMatch, "half" | "round">;
  half: FullMatch["half"];
  round: number;
  phase: FullMatch["phase"];
  winner: Team | null;
}

/** The referee's match, with its steps and open question. Code calls it `stored`, and the rules' FullMatch `match`. */
export type StoredVinesMatch = Match<VinesState, VinesReport>;
