// Lets an overlay keep its own marks on the pictures that the show is moving.
import type { Place } from "./beats";
import type { DrawnPose } from "./poses";

export interface Frame {
  matchId: string;
  /** Over the tokens' pictures, and under effects and words. It is destroyed with the show, straight after `leave`. */
  layer: PIXI.Container;
  /** Undefined for a token that the script has not placed. */
  poseOf(uuid: string): DrawnPose | undefined;
  /** Where the latest `ball` cue has put the ball. Undefined before the first. */
  ball: Place | null | undefined;
}

export interface Follower {
  frame(frame: Frame): void;
  /** A show has ended, and another may follow at once. */
  leave(): void;
  /** The last show has ended, and its outcome is no longer held. */
  idle(): void;
}

export const followers = new Set<Follower>();
