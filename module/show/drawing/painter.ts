import type { Point } from "../../foundry/geometry";
import type { Cue, CueOf, Place } from "../beats";

export interface Surface {
  /** The cue's own container, which is destroyed when the cue ends. */
  layer: PIXI.Container;
  /** Aborts when the cue ends, for anything that is not in the layer. */
  signal: AbortSignal;
  /** How long the cue lasts. */
  ms: number;
  /** Where a place is, this long after the cue's start. */
  pointAt(place: Place, ms: number): Point;
  /** Reduced motion. */
  still: boolean;
  /** Photosensitive mode: nothing may flash or flicker. */
  gentle: boolean;
}

/** Sets a cue up, and returns what draws it at a share of its time, from 0 to 1. Frames may be any distance apart. */
export type Painter<Name extends Cue["cue"]> = (cue: CueOf<Name>, surface: Surface) => (share: number) => void;

/** For the `zIndex` of a layer. The pictures of tokens in the show are at -1, and other cues at 0. */
export const UNDER_TOKENS = -2;
