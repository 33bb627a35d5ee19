import type { Formula } from "./dice/formula";

export const PHYSICAL_TYPES = ["bludgeoning", "piercing", "slashing"] as const;

/** The types that a GM can pick. A host system's weapon may bring any other, by the system's own name for it. */
export const DAMAGE_TYPES = [
  ...PHYSICAL_TYPES,
  ...["acid", "cold", "fire", "force", "lightning", "necrotic", "poison", "psychic", "radiant", "thunder"],
] as const;

/** What an attack can be made of or with, which gets past some defences. */
export const QUALITIES = ["magical", "silver", "adamantine", "cold-iron"] as const;

/** Some of an attack's damage that is all of one type. The type is null where the system has none. */
export interface DamagePart {
  formula: Formula;
  type: string | null;
}

/** Damage that applies only sometimes, such as a sneak attack. It is offered, and never assumed. */
export interface ConditionalDamage extends DamagePart {
  name: string;
}

/** An immunity, resistance or vulnerability to damage. */
export interface Defence {
  kind: "immune" | "resistant" | "vulnerable";
  /** A damage type, a weapon's quality such as "silver", or "all". */
  to: string;
  /** Taken off or added, as in Pathfinder. Without it, resistance halves and vulnerability doubles. */
  amount?: number;
  /** Qualities of an attack, such as "magical", or damage types, against which this does not hold. */
  unless?: string[];
}

/** What the games can do to a creature besides damage, and it may be immune to. */
export const AFFLICTIONS = ["poison", "sleep", "paralysis"] as const;
export type Affliction = (typeof AFFLICTIONS)[number];
