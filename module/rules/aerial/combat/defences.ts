import { DAMAGE_TYPES, defend, PHYSICAL_TYPES, type Damage } from "../../damage";
import { loseHp, type Flier } from "../sky/flier";
import type { Dogfight } from "./dogfight";

/** Damage, and whether a weapon dealt it. A weapon with no damage type is at least known not to be fire or cold. */
export interface DealtDamage extends Damage {
  byWeapon?: boolean;
}

/** Takes off the HP that the victim's defences let through, and returns that amount. */
export function takeDamage(
  { events }: Dogfight,
  victim: Flier,
  harm: DealtDamage,
): { amount: number; absorbed?: number } {
  const { id: who, defences = [], unreadDefences } = victim;
  const { amount, applied } = defend(defences, harm);
  for (const defence of applied) events.push({ type: "defended", who, ...defence });

  const possible: readonly string[] = harm.byWeapon ? PHYSICAL_TYPES : DAMAGE_TYPES;
  const undecided = defences.map(({ to }) => to).filter((to) => possible.includes(to));
  if (undecided.length > 0 && harm.amounts[0]?.type === null) {
    events.push({ type: "untyped", who, types: [...new Set(undecided)] });
  }
  if (unreadDefences) events.push({ type: "uncounted", who, found: unreadDefences });
  const absorbed = loseHp(victim, amount);
  return absorbed > 0 ? { amount, absorbed } : { amount };
}
