import * as v from "valibot";

/** What one creature has been through this round. A rider and a mount each have their own. */
const FighterStateSchema = v.object({
  /** Attacking or attacked in melee (A10). */
  inMelee: v.boolean(),
  /** How the round's one Luck check went (A13); null until it is made. */
  lucky: v.nullable(v.boolean()),
  /** Whether it has attacked. The coach then passes it over, but a person may attack with it again. */
  acted: v.optional(v.boolean()),
  /** Whether its turn has ended without an attack. */
  passed: v.optional(v.boolean()),
  /** For an NPC, the latest of the players' creatures that it may strike back at (A10). */
  provokedBy: v.optional(v.string()),
});
export type FighterState = v.InferOutput<typeof FighterStateSchema>;

/** By token UUID. */
export const FightSchema = v.record(v.string(), FighterStateSchema);
export type Fight = v.InferOutput<typeof FightSchema>;

/** The state in which every round starts: nobody has fought yet. */
export const newFight = (): Fight => ({});

export const fighterStateOf = (fight: Fight, id: string): FighterState =>
  (fight[id] ??= { inMelee: false, lucky: null });

export const isInMelee = (fight: Fight, id: string): boolean => fight[id]?.inMelee ?? false;

export const hasFinished = (fight: Fight, id: string): boolean => Boolean(fight[id]?.acted ?? fight[id]?.passed);

export function endTurn(fight: Fight, crew: string[]): void {
  for (const id of crew) if (!hasFinished(fight, id)) fighterStateOf(fight, id).passed = true;
}
