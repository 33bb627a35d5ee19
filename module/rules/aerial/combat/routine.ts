import type { Creature, Routine, Weapon } from "../../creature";

const MOST_SWINGS = 20;

/** One attack roll: a weapon and the action die that it uses. */
export interface Swing {
  weapon: Weapon;
  die: number;
}

type Armed = Pick<Creature, "weapons" | "actionDice" | "routines">;

const isClaw = ({ natural, kind }: Weapon): boolean => natural && kind === "melee";

/** All the natural weapons among these, as one routine. */
export const clawsOf = (weapons: Weapon[]): Routine =>
  weapons.filter((one) => isClaw(one) && !one.stowed).map(({ id, count }) => ({ weapon: id, count }));

/** The routine that a weapon leads, or else the first that it is in. Where the host gives none, claws go together. */
function routineWith({ weapons, routines }: Armed, weapon: Weapon): Routine | undefined {
  if (routines) {
    const sharing = routines.filter((routine) => routine.some((strike) => strike.weapon === weapon.id));
    return sharing.find(([first]) => first?.weapon === weapon.id) ?? sharing[0];
  }
  if (!isClaw(weapon) || weapon.stowed) return undefined;
  return clawsOf(weapons);
}

/** One attack with a weapon, on the first action die. */
export const singleSwing = ({ actionDice }: Armed, weapon: Weapon): Swing => ({
  weapon,
  die: weapon.actionDie ?? actionDice[0] ?? 20,
});

/** A whole action with a weapon: its routine if it is in one, and otherwise one attack for each action die. */
export function routineOf(attacker: Armed, weapon: Weapon): Swing[] {
  if (weapon.kind === "catapult") return [singleSwing(attacker, weapon)];
  const { weapons, actionDice } = attacker;
  const repeated = (one: Weapon, count: number): Weapon[] => new Array<Weapon>(Math.min(count, MOST_SWINGS)).fill(one);
  const routine = routineWith(attacker, weapon);
  const strikes =
    routine?.flatMap(({ weapon: id, count }) => {
      const one = id === weapon.id ? weapon : weapons.find((other) => other.id === id);
      // Reach and range are judged once for the whole action, so a bite does not join a volley.
      return one && String(one.range) === String(weapon.range) ? repeated(one, count) : [];
    }) ?? repeated(weapon, Math.max(weapon.count, actionDice.length));
  return strikes.slice(0, MOST_SWINGS).map((one, index) => {
    const isExtraAction = !routine && index >= weapon.count;
    return { weapon: one, die: (isExtraAction ? null : one.actionDie) ?? actionDice[index] ?? actionDice[0] ?? 20 };
  });
}
