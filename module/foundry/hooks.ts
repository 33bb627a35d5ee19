import type { Point, PixelSize } from "./geometry";

export interface Waypoint extends Point {
  elevation: number;
  /** V14 only. */
  level?: string;
}

export interface Movement {
  origin: Waypoint & PixelSize;
  destination: Waypoint & PixelSize;
  /** The ids of the earlier parts of a move that was split. */
  chain: string[];
  passed: { waypoints: Waypoint[] };
  pending: { waypoints: Waypoint[] };
  method: string;
  autoRotate: boolean;
}

/** What a hook of ours, `sting-wing-vine.step`, tells macros and other modules. */
export interface FinishedStep {
  matchId: string;
  game: string;
  stepId: string;
  state: unknown;
  report: unknown;
}

/** What the hook `sting-wing-vine.beat` tells of a moment that this client is showing. */
export interface ShownBeat {
  matchId: string;
  game: string;
  stepId: string;
  type: string;
  /** The UUIDs of the token that acts and of the one that it acts on. */
  who: string | null;
  target: string | null;
  /** In the scene's pixels. */
  at: Point | null;
  replay: boolean;
}

declare module "@league-of-foundry-developers/foundry-vtt-types/configuration" {
  // eslint-disable-next-line @typescript-eslint/no-namespace -- the types declare hooks in a namespace
  namespace Hooks {
    interface HookConfig {
      preMoveToken(token: TokenDocument, movement: Movement, operation: object): boolean | undefined;
      moveToken(token: TokenDocument, movement: Movement, operation: object, user: User): void;
      stopToken(token: TokenDocument): void;
      openDetachedWindow(id: string, view: Window): void;
      diceSoNiceMessageProcessed(messageId: string, verdict: { willTrigger3DRoll: boolean }): void;
      diceSoNiceRollComplete(messageId: string): void;
      "sting-wing-vine.step"(step: FinishedStep): void;
      "sting-wing-vine.beat"(beat: ShownBeat): void;
    }
  }
}
