import { saveAgainst, type Creature } from "../creature";
import { dice, plus } from "../dice/formula";
import type { Roller } from "../dice/seeded";
import { at } from "../lists";
import { STING_TYPE, type CircleStats } from "./circle";

/** S6, S7, S9 */
export function statsOf(creature: Creature, poisonDc: number): CircleStats {
  const { club, deedDie, luck, unreadDefences } = creature;
  const defences = creature.defences?.filter(({ to }) => to === STING_TYPE || to === "all");
  const immuneTo = (["poison", "unconsciousness"] as const).find((affliction) =>
    creature.immunities?.includes(affliction),
  );
  return {
    hp: creature.hp,
    ac: creature.ac,
    attack: {
      dice: [at(creature.actionDice, 0), ...(deedDie ? [deedDie] : [])],
      bonus: creature.meleeAttack + club.attack,
    },
    damage: plus(club.damage, creature.meleeDamage),
    initiative: creature.initiative,
    save: saveAgainst(creature.poisonSave, poisonDc),
    luck: luck === null ? null : { score: luck, die: creature.luckDie, factor: creature.luckFactor },
    ...(defences?.length && { defences }),
    ...(immuneTo && { immuneTo }),
    ...(unreadDefences && { unreadDefences }),
  };
}

/** How strong a nomad can be: about a character's level. */
export const NOMAD_STRENGTHS = [1, 2, 3, 4, 5];

/** A desert dweller, to fill an empty seat. */
export function nomad(roller: Roller, poisonDc: number, strength = 1): CircleStats {
  const levels = strength - 1;
  const half = Math.floor(levels / 2);
  return {
    hp: 3 + roller(4) + 4 * levels,
    ac: 10 + roller(3) + levels,
    attack: dice(1, 20, roller(3) - 1 + levels),
    damage: dice(1, 4, roller(2) - 1 + half),
    initiative: roller(3) - 2 + half,
    save: saveAgainst({ bonus: roller(3) - 2 + half }, poisonDc),
    luck: null,
  };
}
