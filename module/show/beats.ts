// What a game gives the show: plain data, so that it can be made and tested without Foundry.
// Points and sizes are in the scene's pixels, times in milliseconds, and tokens are named by UUID.
import type { Point } from "../foundry/geometry";
import type { Substitutions } from "../foundry/i18n";
import type { SoundName } from "./soundNames";

/** A point, or a token, whose picture is followed as it moves. */
export type Place = Point | string;

/** How a token's picture is drawn. */
export interface Pose extends Point {
  scale: number;
  /** Degrees clockwise, added to its facing. */
  tilt: number;
  alpha: number;
  /** From 0 to 1: how far it is darkened. */
  shade: number;
  /** From 0 to 1: how fiercely it burns. A burning picture trails embers. */
  fire: number;
  /** Height, which shows as size and shadow. 1 is a high leap. */
  lift: number;
  /** From 0 to 1: how dark the shadow of a lifted picture is. */
  shadow: number;
}

/** How a picture stands as a step begins. `heading` is the way that it faces, in radians from east. */
export type Start = Point & Partial<Pose> & { heading?: number };

interface Timing {
  /** From the start of its beat. */
  delay?: number;
  /** The rest of its beat, unless given. It may outlast the beat. */
  ms?: number;
}

/** Takes a token's picture on from where the last move left it. The token's document is not touched. */
export interface Move extends Timing, Partial<Omit<Pose, "x" | "y">> {
  cue: "move";
  who: string;
  path?: Point[];
  ease?: "linear" | "in" | "out" | "inOut";
  /** Turns it to face along the path, unless its rotation is locked. */
  face?: boolean;
  /** These three are at their height halfway, and gone by the end: more lift, a roll from 0 to 1, and a tremble in pixels. */
  hop?: number;
  bank?: number;
  shake?: number;
}

export type ParticleKind = "embers" | "sparks" | "dust" | "smoke" | "drops" | "leaves" | "feathers";

export interface Best {
  who: string;
  name: string;
  /** What they did, in a few words. */
  feat: string;
}

interface Headline {
  title: string;
  subtitle?: string;
  /** A Font Awesome Free name. */
  icon: string;
  colour: number;
}

export type Cue =
  | Move
  | (Timing &
      (
        | {
            /** A burst, or with `ms` a stream, which leaves a trail behind a token. `size` is how far they fly. */
            cue: "particles";
            kind: ParticleKind;
            at: Place;
            size: number;
            count?: number;
            colour?: number;
            toward?: Point;
          }
        /** `lob` is the height of its arc, and `size` its length. */
        | {
            cue: "projectile";
            kind: "arrow" | "ball" | "fire";
            path: Point[];
            size: number;
            lob?: number;
            /** It shrinks as it drops away from the viewer. */
            falls?: boolean;
            colour?: number;
          }
        /** The sweep of a blow. With `club`, the weapon is drawn too. */
        | { cue: "swipe"; at: Place; toward: Point; size: number; colour?: number; club?: boolean }
        /** A vine or a rope. With `barb` it is a tail, which lashes out and draws back. `bend` is a share of its length. */
        | { cue: "line"; from: Place; to: Place; width: number; colour: number; bend?: number; barb?: boolean }
        /** Breath. `width` is that of its far end. */
        | { cue: "cone"; from: Point; to: Point; width: number; colour: number }
        | { cue: "blast"; at: Place; radius: number; colour: number }
        /** A ring that spreads, to draw the eye. `width` is that of its line as it starts. */
        | { cue: "ring"; at: Place; radius: number; colour: number; width?: number }
        /** Ribbons behind a picture that is flying. `width` is its wingspan. */
        | { cue: "wake"; who: string; width: number }
        /** Streaks `width` thick, which cross `size` pixels at an angle in radians from east. */
        | { cue: "wind"; at: Point; angle: number; size: number; width: number }
        /** A pale copy of a token's picture. `rotation` is Foundry's. */
        | { cue: "ghost"; who: string; at: Point; rotation?: number }
        /** Damage, points or a word. `row` lifts it clear of another at the same place. */
        | { cue: "float"; at: Place; text: string; tone: "harm" | "good" | "plain"; colour?: number; row?: number }
        | ({ cue: "banner" } & Headline)
        | ({ cue: "finale"; teams: { name: string; score: number; colour: number }[]; best?: Best } & Headline)
        /** Leaves the game's ball with a token or at a point, or with null takes it off the map. The game's overlay draws it. */
        | { cue: "ball"; at: Place | null }
        | { cue: "sound"; name: SoundName }
      ));

export type CueOf<Name extends Cue["cue"]> = Extract<Cue, { cue: Name }>;

/** One moment of a step. `type`, `who`, `target` and `at` are what the hook `sting-wing-vine.beat` tells. */
export interface Beat {
  type: string;
  who?: string;
  target?: string;
  /** Where it happens. The view is moved if this is out of sight. */
  at?: Point;
  /** Any tokens that it would give away, besides `who`, `target` and those that its cues name. */
  about?: string[];
  /** The time until the next beat begins. With 0 they begin together. */
  ms: number;
  /** It is kept when the show is brief, or when there are too many beats for the time. */
  major?: boolean;
  /** The score and the card are shown as it begins. Otherwise they wait for the last beat to end. */
  reveals?: boolean;
  cues: Cue[];
}

export interface Script {
  /** How pictures stand as the step begins. One whose token is elsewhere by now, or deleted, is drawn here instead. */
  places: Record<string, Start>;
  beats: Beat[];
  /** Screen pixels around a beat's `at` that must be in view too. With null the view never moves. */
  margin?: number | null;
  /** The step holds the turns of several, and gets the time of a stretch of automatic play. */
  isStretch?: boolean;
}

/** All that beats are made from. */
export interface StepToShow<State, Report> {
  report: Report;
  before: State;
  after: State;
  /** The step has stopped at a question. When it goes on, only the beats that are new or different are played. */
  waiting: boolean;
  t(key: string, words?: Substitutions): string;
}
