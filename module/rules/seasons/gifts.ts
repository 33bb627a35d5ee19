// What an Exalt has that a mortal with the same traits has not.
import * as v from "valibot";
import type { Athlete } from "../creature";
import { PlayerSchema } from "../vines/state";
import { mortalAthlete } from "../vines/teams";

const { charms, motes, charmRank, healthLevels, immune } = PlayerSchema.entries;
const Soak = v.nullable(v.number());

export const GiftsSchema = v.object({
  charms,
  motes,
  charmRank,
  healthLevels,
  immune,
  soak: v.object({ bashing: Soak, lethal: Soak }),
});
type Gifts = v.InferOutput<typeof GiftsSchema>;

/** Undefined for an ordinary mortal, so that a season of them stores nothing more. */
export function giftsOf(athlete: Athlete): Gifts | undefined {
  const own = v.parse(GiftsSchema, athlete);
  const usual = v.parse(GiftsSchema, mortalAthlete("attacker", athlete.traits));
  return JSON.stringify(own) === JSON.stringify(usual) ? undefined : own;
}
