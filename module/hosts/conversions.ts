import { toNumber } from "../data/fields";
import { parseHealthLevels, type Stat, type Stats } from "../data/stats";
import type { Size, VinesPool, VinesTrait } from "../rules/creature";
import { formatFormula } from "../rules/dice/formula";
import type { Modifiers } from "./host";

/** What is known of an actor before conversion. A stat that would only be a default is absent. */
type Known = Partial<Stats>;
type Converted = Partial<Record<Stat, number | string | undefined>>;

/** An ordinary person: two dots in everything, +0 on a d20, and these rolls needed where saves are not bonuses. */
const ORDINARY_DOTS = 2;
const ORDINARY_POOL = 4;
export const ORDINARY_SAVES = { poisonSave: 12, reflexSave: 15, willSave: 16 };

const clamp = (value: number, min: number, max: number): number => Math.min(max, Math.max(min, value));

/** NaN stands for what is not known, and carries through the sums. */
const number = (raw: unknown): number => toNumber(raw ?? NaN);

function toExalted(known: Known, modifiers: Modifiers): Converted {
  const attribute = (modifier: unknown): number => clamp(ORDINARY_DOTS + number(modifier), 1, 5);
  const ability = (bonus: unknown): number => clamp(ORDINARY_DOTS + Math.floor(number(bonus) / 3), 0, 5);
  const save = (stat: keyof typeof ORDINARY_SAVES): number =>
    known.saveStyle === "needed" ? ORDINARY_SAVES[stat] - number(known[stat]) : number(known[stat]);
  return {
    strength: attribute(modifiers.strength),
    dexterity: attribute(modifiers.dexterity),
    stamina: attribute(modifiers.stamina),
    wits: attribute(modifiers.wits),
    athletics: ability(modifiers.athletics ?? number(modifiers.strength) + number(modifiers.dexterity)),
    thrown: ability(known.missileAttack),
    melee: ability(known.meleeAttack),
    brawl: ability(known.meleeAttack),
    dodge: ability(save("reflexSave")),
    resistance: ability(save("poisonSave")),
  };
}

function toD20(known: Known): Converted {
  const pool = (name: VinesPool, attribute: VinesTrait, ability: VinesTrait): number =>
    known[`${name}Pool`] ?? number(known[attribute]) + number(known[ability]);
  const dodge = pool("dodge", "dexterity", "dodge");
  const save = (stat: keyof typeof ORDINARY_SAVES, dice: number): number =>
    known.saveStyle === "needed" ? ORDINARY_SAVES[stat] - (dice - ORDINARY_POOL) : dice - ORDINARY_POOL;
  return {
    ac: 10 + Math.ceil(dodge / 2),
    initiative: Math.floor((pool("order", "dexterity", "wits") - ORDINARY_POOL) / 2),
    meleeAttack: poolAsAttack(pool("melee", "dexterity", "melee")),
    missileAttack: poolAsAttack(pool("thrown", "dexterity", "thrown")),
    meleeDamage: number(known.strength) - ORDINARY_DOTS,
    poisonSave: save("poisonSave", pool("resistance", "stamina", "resistance")),
    reflexSave: save("reflexSave", dodge),
    willSave: save("willSave", 2 * number(known.wits)),
  };
}

/** The d20 bonus of an Exalted attack with so many dice. */
export const poolAsAttack = (dice: number): number => dice - ORDINARY_POOL;

const WEAPON_DICE = [4, 6, 8, 10, 12];

/** The damage of an Exalted weapon that is so many steps heavier than a knife, and of the Strength behind it. */
export function weightAsDamage(steps: number, strength = ORDINARY_DOTS): string {
  const die = clamp(Math.floor(steps), 0, WEAPON_DICE.length - 1);
  const bonus = Math.max(0, Math.floor(steps) - die) + strength - ORDINARY_DOTS;
  return Number.isFinite(bonus) ? formatFormula({ dice: WEAPON_DICE.slice(die, die + 1), bonus }) : "";
}

/** One hit point for each health level, Incapacitated included. */
export const levelsAsHp = (healthLevels: string): number => parseHealthLevels(healthLevels).length + 1;

/** V33: the health levels that a d20 character's missing hit points stand for. */
export const missingHpAsLevels = ({ hp, maxHp, healthLevels }: Stats): number =>
  Math.floor((clamp(maxHp - hp, 0, maxHp) * levelsAsHp(healthLevels)) / maxHp);

/** V33: the hit points that so many lethal levels cost a d20 character. */
export const lethalAsDamage = (levels: number, { maxHp, healthLevels }: Stats): number =>
  Math.floor((levels * maxHp) / levelsAsHp(healthLevels));

function sizeOf(tokenWidth: number): Size | undefined {
  if (!(tokenWidth > 1)) return undefined;
  return tokenWidth >= 4 ? "gargantuan" : tokenWidth >= 3 ? "huge" : "large";
}

/** The stats that follow from others, by the tables in docs/guide/profile.md. NaN or undefined for those that do not. */
export const convert = (known: Known, modifiers: Modifiers, tokenWidth: unknown): Converted => ({
  ...toExalted(known, modifiers),
  ...toD20(known),
  size: sizeOf(number(tokenWidth)),
});
