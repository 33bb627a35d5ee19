import * as v from "valibot";

/** What one creature has been through this round. A rider and a mount each have their own. */
export const FraySchema = v.object({
  /** Attacking or attacked in melee (A10). */
  inMelee: v.boolean(),
  /** How the round's one Luck check went (A13); null until it is made. */
  lucky: v.nullable(v.boolean()),
});
export type Fray = v.InferOutput<typeof FraySchema>;

/** Every round starts with this. */
export const freshFray = (): Fray => ({ inMelee: false, lucky: null });
