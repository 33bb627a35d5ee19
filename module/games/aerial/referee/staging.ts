import type { Fliers } from "../../../rules/aerial/sky/flier";
import { groundOf, type Sky } from "../../../rules/aerial/sky/sky";
import type { Corner } from "../../../rules/aerial/sky/space";

/** A mount with its riders, or a creature by itself, as a step found it. Lengths are in feet. */
export interface Staged {
  /** Where it was, and then each corner that it flew in the step. `z` is its height above the ground. */
  path: Corner[];
  width: number;
  riders: string[];
}

const tenths = (value: number): number => Math.round(value * 10) / 10;

/** By carrier, what the show needs of some fliers. Their tokens will have moved on by the time that it is played. */
export function stagingOf(sky: Sky, found: Fliers, now: Fliers, named: string[]): Record<string, Staged> {
  const carriers = new Set(named.flatMap((id) => found[found[id]?.mount ?? id] ?? []));
  return Object.fromEntries(
    [...carriers].map((flier) => {
      const { id, position, heading, width, riders } = flier;
      const flown = now[id]?.path.slice(Math.max(1, flier.path.length)) ?? [];
      const path = [{ ...position, heading }, ...flown].map((corner) => ({
        ...{ x: tenths(corner.x), y: tenths(corner.y), heading: tenths(corner.heading) },
        z: tenths(Math.max(0, corner.z - groundOf(sky, flier))),
      }));
      return [id, { path, width, riders }];
    }),
  );
}
