import { parseActionDice } from "../../data/stats";
import { hitPoints, withSign, saveBonus, type Facade } from "./facade";

const ORDINARY_SCORE = 10;

const score = (value = ORDINARY_SCORE): object => ({ value, max: value });

/** DCC's Actor class reaches into all of these without looking. */
export const dccFacade: Facade = {
  hpPath: "attributes.hp",
  acPath: "attributes.ac",
  totalAc: (ac) => ac("value") + ac("otherMod"),

  actor(stats) {
    const actionDice = parseActionDice(stats.actionDice).map((sides) => `1d${sides}`);
    return {
      abilities: {
        ...Object.fromEntries(["str", "agl", "sta", "per", "int"].map((id) => [id, score()])),
        lck: score(stats.luck ?? undefined),
      },
      saves: {
        frt: { value: saveBonus(stats, "poisonSave") },
        ref: { value: saveBonus(stats, "reflexSave") },
        wil: { value: saveBonus(stats, "willSave") },
      },
      attributes: {
        hp: hitPoints(stats),
        ac: { value: stats.ac, otherMod: 0 },
        init: { die: "1d20", value: stats.initiative },
        speed: {},
        actionDice: { value: actionDice[0] },
      },
      // Otherwise DCC would work the attack bonuses out again from the ability scores.
      config: { computeMeleeAndMissileAttackAndDamage: false, actionDice: actionDice.join() },
      details: {
        level: { value: 0 },
        attackBonus: "+0",
        attackHitBonus: {
          melee: { value: withSign(stats.meleeAttack) },
          missile: { value: withSign(stats.missileAttack) },
        },
        attackDamageBonus: { melee: { value: withSign(stats.meleeDamage) }, missile: { value: "+0" } },
      },
    };
  },
};
