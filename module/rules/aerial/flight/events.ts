import type { Rolled } from "../../steps/ask";
import type { Dogfight } from "../combat/dogfight";
import type { CombatEvent } from "../combat/events";
import type { FlightProblem } from "./check";
import type { SceneLimits } from "./envelope";

export type FlightEvent =
  | {
      type: "flew";
      who: string;
      forward: number;
      /** Above the ground, before and after. */
      from: number;
      to: number;
      /** The obstacles on which it stood, before and after. */
      off?: string;
      onto?: string;
      turns: number;
      bombingRun: boolean;
      /** How it came to fly this way, if not simply by its plan. */
      note: "allowed" | "illegal" | "unplanned" | "forced" | "trapped" | null;
      /** The first rule that its plan broke. */
      problem: FlightProblem | null;
    }
  /** Rolled once for a band, in the name of the first flier in it. */
  | { type: "gust"; who: string; floor: number; chance: number; roll: Rolled; gusts: boolean }
  | { type: "drifted"; who: string; feet: number; direction: number }
  | { type: "flightGranted"; who: string; speed: number; rounds: number | null }
  | { type: "lastRound" | "flightEnded"; who: string }
  | { type: "mounted"; who: string; mount: string }
  | { type: "dismounted"; who: string; height: number; isSetDown?: boolean };

export type SkyEvent = FlightEvent | CombatEvent;

/** What the rules of flight work on. They change `sky` and `fliers`, and append to `events`. */
export interface FlightContext extends Dogfight {
  field: SceneLimits;
  events: SkyEvent[];
}
