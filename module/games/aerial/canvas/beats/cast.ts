import type { Point } from "../../../../foundry/geometry";
import { ahead, type Flat } from "../../../../rules/aerial/sky/space";
import type { Sky } from "../../../../rules/aerial/sky/sky";
import { at } from "../../../../rules/lists";
import type { Cue, CueOf, Move, Script, StepToShow } from "../../../../show/beats";
import { sizeAtLift } from "../../../../show/poses";
import type { SoundName } from "../../../../show/soundNames";
import type { SkyReport } from "../../referee/report";
import { liftAt } from "../height";

export type SkyStep = StepToShow<Sky, SkyReport>;

/** What the beats need to know of the scene and of the user who watches. */
export interface Viewer {
  /** The size of the grid, in pixels. */
  cell: number;
  canSee(uuid: string): boolean;
  length(feet: number): string;
}

/** A mount with its riders, or a creature by itself, as the beats so far have left it. Points and sizes are in pixels. */
export interface Crew {
  id: string;
  riders: string[];
  spot: Point;
  /** Feet above the ground. */
  height: number;
  /** In compass degrees. */
  heading: number;
  size: number;
}

type Motion = Omit<Move, "cue" | "who" | "lift" | "scale"> & { height?: number };
type Float = Partial<Omit<CueOf<"float">, "cue" | "text">>;

export const sound = (name: SoundName, delay = 0): Cue => ({ cue: "sound", name, delay });

/** From compass degrees to the show's radians from east. */
export const radians = (heading: number): number => ((heading - 90) * Math.PI) / 180;

/** How many words are stacked over one crew before the lowest row is used again. */
const ROWS = 3;

/** Keeps track of everyone's picture through a step's events. */
export class Cast {
  readonly places: Script["places"] = {};
  readonly #crews = new Map<string, Crew>();
  readonly #words = new Map<Crew, number>();

  constructor(
    readonly step: SkyStep,
    readonly viewer: Viewer,
  ) {
    // Pictures are stacked in the order of their places.
    const lowestFirst = Object.entries(step.report.staging ?? {}).sort(
      ([, a], [, b]) => at(a.path, 0).z - at(b.path, 0).z,
    );
    for (const [id, { path, width, riders }] of lowestFirst) {
      const { z: height, heading, ...start } = at(path, 0);
      const crew = { id, riders, spot: this.point(start), height, heading, size: this.pixels(width) };
      for (const who of [id, ...riders]) {
        this.#crews.set(who, crew);
        const pose = { ...this.#seat(crew, who, crew.spot), ...this.#raised(crew, who, height) };
        // The flier's marks draw its shadow.
        if (viewer.canSee(who)) this.places[who] = { ...pose, heading: radians(heading), shadow: 0 };
      }
    }
  }

  pixels(feet: number): number {
    return feet * this.step.report.scale.pixelsPerFoot;
  }

  point({ x, y }: Flat): Point {
    return { x: this.pixels(x), y: this.pixels(y) };
  }

  /** Undefined for a token that the user cannot see, so that no beat is placed or timed by one. */
  crewOf(who: string): Crew | undefined {
    return this.viewer.canSee(who) ? this.#crews.get(who) : undefined;
  }

  /** Has a rider part from the mount, and returns the rider's own crew. */
  part(who: string, mount: Crew): Crew {
    const own = { ...mount, id: who, riders: [], size: Math.min(mount.size, this.viewer.cell) };
    mount.riders = mount.riders.filter((rider) => rider !== who);
    this.#crews.set(who, own);
    return own;
  }

  seat(who: string, mount: Crew): void {
    mount.riders = [who, ...mount.riders];
    this.#crews.set(who, mount);
  }

  /** Riders after the first sit further back, as their tokens do. */
  #seat({ riders, size, heading }: Crew, who: string, point: Point): Point {
    const place = Math.max(0, riders.indexOf(who));
    const { x, y } = ahead({ ...point, z: 0 }, heading, (-size / 2) * (place / (place + 1)));
    return { x, y };
  }

  /** A flier's marks follow its lift. Riders have no marks, so they only grow and shrink with their height. */
  #raised({ id }: Crew, who: string, height: number): Pick<Move, "lift" | "scale"> {
    const isCarrier = who === id && who in (this.step.report.staging ?? {});
    return isCarrier ? { lift: liftAt(height) } : { scale: sizeAtLift(liftAt(height)) };
  }

  /** Moves a crew as one. */
  move(crew: Crew, { height, path, ...rest }: Motion): Cue[] {
    Object.assign(crew, { spot: path?.at(-1) ?? crew.spot, height: height ?? crew.height });
    return [crew.id, ...crew.riders].filter(this.viewer.canSee).map((who) => ({
      ...{ cue: "move", who, ...rest },
      ...(path && { path: path.map((point) => this.#seat(crew, who, point)) }),
      ...(height !== undefined && this.#raised(crew, who, height)),
    }));
  }

  text(key: string, words?: Parameters<SkyStep["t"]>[1]): string {
    return this.step.t(`SWV.aerial.beat.${key}`, words);
  }

  /** Words over a crew, clear of those that went before. */
  float(crew: Crew, text: string, more: Float = {}): Cue {
    const count = this.#words.get(crew) ?? 0;
    this.#words.set(crew, count + 1);
    const above = { x: crew.spot.x, y: crew.spot.y - crew.size * 0.4 };
    return { cue: "float", at: above, text, tone: "plain", row: count % ROWS, ...more };
  }

  say(crew: Crew, key: string, more?: Float): Cue {
    return this.float(crew, this.text(key), more);
  }
}
