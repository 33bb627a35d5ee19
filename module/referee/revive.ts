import { hostOf } from "../hosts/registry";
import { hasStatus } from "../hosts/writes";

type Changes = Record<string, unknown>;

function newHp(actor: Actor, changes: Changes): number {
  const path = hostOf(actor).paths?.(actor).hp;
  return path ? Number(changes[path]) : NaN;
}

/** The statuses that the host may set by itself in answer to these changes. */
export function provokedBy(actor: Actor, changes: Changes): string[] {
  return newHp(actor, changes) <= 0 ? (hostOf(actor).zeroHpStatuses ?? []).filter((id) => !hasStatus(actor, id)) : [];
}

/**
 * Takes off the statuses that an undone wound provoked. It comes before the hit points go back, which a host would
 * otherwise take for a narrow escape from death, and leave a mark for.
 */
export async function revive(actor: Actor, provoked: string[], refund: Changes): Promise<void> {
  if (!(newHp(actor, refund) > 0)) return;
  for (const id of provoked.filter((status) => hasStatus(actor, status))) {
    await actor.toggleStatusEffect(id, { active: false });
  }
  if (!provoked.includes(CONFIG.specialStatusEffects.DEFEATED)) return;
  for (const combatant of game.combats.contents.flatMap(({ combatants }) => combatants.contents)) {
    if (combatant.defeated && combatant.actor?.uuid === actor.uuid) await combatant.update({ defeated: false });
  }
}
