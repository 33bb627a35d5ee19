import type { Data } from "../standInHost";

/** The entries of a monster's stat line, by their labels. */
export interface StatLine {
  name: string;
  Atk: string;
  AC: number;
  hp: number;
  MV: string;
  Act: string;
  SP: string;
}

const BEAST: StatLine = { name: "Beast", Atk: "bite +2 melee (1d6)", AC: 12, hp: 9, MV: "30’", Act: "1d20", SP: "" };

/** As DCC's importer reads an attack: its count stays in its name, a missile has no range, and damage that does not open the brackets is 0. */
function weapon(attack: string): Data {
  const [, name = attack, toHit = "", rest = ""] =
    /^(.*?) ([+-]\S+) (.*)$/.exec(attack.replace("deed die", "@ab")) ?? [];
  const dice = /\((\d\w*(?:[+-]\d+)?)/.exec(rest)?.[1];
  const damage = dice ? dice + (toHit.includes("@ab") ? "+@ab" : "") : "0";
  return { name, type: "weapon", system: { toHit, damage, melee: !/missile|ranged/.test(rest), range: "" } };
}

/** An NPC in the shape that DCC's importer stores: one speed, one action die, and the whole line in its notes. */
export function imported(line: Partial<StatLine>): Data {
  const { name, Atk, AC, hp, MV, Act, SP } = { ...BEAST, ...line };
  const notes = `${name}: Init +0; Atk ${Atk}; AC ${AC}; hp ${hp}; MV ${MV}; Act ${Act}; SP ${SP || "none"}; AL N.`;
  const unadjusted = (): Data => ({ melee: { value: "+0" }, missile: { value: "+0" } });
  return {
    name,
    type: "NPC",
    system: {
      attributes: {
        hp: { value: hp, max: hp },
        ac: { value: AC },
        speed: { value: MV.split(" or ")[0], fly: "" },
        actionDice: { value: `1${/d\d+/.exec(Act)?.[0] ?? "d20"}` },
        special: { value: SP },
      },
      config: { actionDice: Act },
      details: {
        attackBonus: "+0",
        attackHitBonus: unadjusted(),
        attackDamageBonus: unadjusted(),
        notes: { value: notes },
      },
    },
    items: Atk.split(/ or | and /).map(weapon),
  };
}
