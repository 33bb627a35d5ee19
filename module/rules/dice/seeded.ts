import { xoroshiro128plus } from "pure-rand/generator/xoroshiro128plus";

/** Rolls one die and gives its face, from 1 to `sides`. */
export type Roller = (sides: number) => number;

/** Neighbouring seeds start out alike; this many draws set them apart. */
const WARM_UP = 32;

export function seededRoller(seed: number): Roller {
  const generator = xoroshiro128plus(seed);
  for (let draw = 0; draw < WARM_UP; draw++) generator.next();
  // Scaling 32 bits favours a face of a d100 by less than one part in forty million.
  return (sides) => ((((generator.next() >>> 0) / 2 ** 32) * sides) | 0) + 1;
}
