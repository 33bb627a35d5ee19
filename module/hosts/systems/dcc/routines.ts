import { toNumber } from "../../../data/fields";
import { sum } from "../../../rules/lists";
import type { RawWeapon, Reading } from "../../host";
import { systemOf } from "../../reading";
import { NATURAL } from "../../weapons";
import type { ListedAttack } from "./statLine";
import { entryFor } from "./weapons";

type Routine = NonNullable<Reading["routines"]>[number];

const strikes = (weapons: RawWeapon[]): Routine =>
  weapons.map((weapon) => ({ weapon, count: toNumber(weapon.count) || 1 }));
const countOf = (routine: Routine): number => sum(routine.map(({ count }) => count));

/** Spare action dice go to claws, of which a beast has more than it has heads. */
function filled(routine: Routine, actions: number): Routine {
  const spare = Math.max(0, actions - countOf(routine));
  const repeated = routine.find(({ weapon }) => /claw|talon/i.test(weapon.item.name)) ?? routine[0];
  return routine.map((strike) => (strike === repeated ? { ...strike, count: strike.count + spare } : strike));
}

/**
 * A creature attacks once for each action die. The attacks that its stat line joins with "and" go together, as do two
 * weapons in two hands. Otherwise a beast spreads its dice over its natural weapons, in their order.
 */
export function dccRoutines(weapons: RawWeapon[], choices: ListedAttack[][], actions: number): Reading["routines"] {
  const melee = weapons.filter(({ range, stowed, situational }) => !range && !stowed && !situational);
  const hand = (path: string): RawWeapon[] => melee.filter(({ item }) => systemOf(item)(path)).slice(0, 1);
  const joined = choices
    .map((choice) => melee.filter(({ item }) => entryFor(item, choice)))
    .filter((group) => group.length > 1);
  const paired = [...new Set([...hand("twoWeaponPrimary"), ...hand("twoWeaponSecondary")])];
  if (paired.length > 1) return [strikes(paired)];
  if (joined.length > 0) return joined.map((group) => filled(strikes(group), actions));

  const natural = strikes(melee.filter(({ item }) => NATURAL.test(item.name)));
  // Any claws that it has are then the module's own, which go together.
  if (natural.length === 0) return undefined;
  const within = natural.filter((_, index) => countOf(natural.slice(0, index + 1)) <= actions);
  return within.length > 1 ? [filled(within, actions)] : [];
}
