import * as v from "valibot";
import type { Formula } from "./dice/formula";
import { sum } from "./lists";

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
export const DefenceSchema = v.object({
  kind: v.picklist(["immune", "resistant", "vulnerable"]),
  /** A damage type, a weapon's quality such as "silver", or "all". */
  to: v.string(),
  /** Taken off or added, as in Pathfinder. Without it, resistance halves and vulnerability doubles. */
  amount: v.optional(v.number()),
  /** Qualities of an attack, such as "magical", or damage types, against which this does not hold. */
  unless: v.optional(v.array(v.string())),
});
export type Defence = v.InferOutput<typeof DefenceSchema>;

/**
 * What the games can do to a creature besides damage, and it may be immune to. "sleep" is a sleep spell, which an elf
 * shrugs off, and "unconsciousness" is being knocked out by anything, a scorpion's venom included.
 */
export const AFFLICTIONS = ["poison", "sleep", "paralysis", "unconsciousness"] as const;
export type Affliction = (typeof AFFLICTIONS)[number];

/** The damage of one blow, before the victim's defences. */
export interface Damage {
  amounts: { amount: number; type: string | null }[];
  qualities?: readonly string[];
}

/** A defence that changed some damage `from` one amount `into` another. */
export interface Defended extends Pick<Defence, "kind" | "to"> {
  from: number;
  into: number;
}

function amountAfter({ kind, amount: flat }: Defence, amount: number): number {
  if (kind === "immune") return 0;
  if (kind === "vulnerable") return flat === undefined ? amount * 2 : amount + flat;
  return flat === undefined ? Math.floor(amount / 2) : Math.max(0, amount - flat);
}

/** Pathfinder adds a weakness before it takes off a resistance. Fifth Edition halves before it doubles. */
const STAGES: ((defence: Defence) => boolean)[] = [
  ({ kind }) => kind === "immune",
  ({ kind, amount }) => kind === "vulnerable" && amount !== undefined,
  ({ kind, amount }) => kind === "resistant" && amount !== undefined,
  ({ kind, amount }) => kind === "resistant" && amount === undefined,
  ({ kind, amount }) => kind === "vulnerable" && amount === undefined,
];

/** What is left of some damage. Each type is added up first, and of several like defences only the strongest counts. */
export function defend(
  defences: Defence[],
  { amounts, qualities = [] }: Damage,
): { amount: number; applied: Defended[] } {
  const byType = new Map<string | null, number>();
  for (const { type, amount } of amounts) byType.set(type, (byType.get(type) ?? 0) + amount);
  const applied: Defended[] = [];
  const left = [...byType].map(([type, dealt], index) => {
    const traits = [type, ...qualities];
    // Silver belongs to the blade, and not to the flames on it.
    const subjects = ["all", ...(index === 0 ? traits : [type])];
    const holding = defences.filter(
      ({ to, unless = [] }) => subjects.includes(to) && !unless.some((trait) => traits.includes(trait)),
    );
    return STAGES.reduce(
      (from, isOfStage) => {
        const [strongest] = holding.filter(isOfStage).sort((one, other) => (other.amount ?? 0) - (one.amount ?? 0));
        if (!strongest || from === 0) return from;
        const into = amountAfter(strongest, from);
        applied.push({ kind: strongest.kind, to: strongest.to, from, into });
        return into;
      },
      Math.max(0, dealt),
    );
  });
  return { amount: sum(left), applied };
}
