import {
  BODY_PLANS,
  SIZES,
  TURN_CLASSES,
  USUAL_WILLPOWER,
  VINES_ROLES,
  type VinesPool,
  type VinesTrait,
} from "../rules/creature";
import { parseFormula } from "../rules/dice/formula";
import { Refusal } from "../rules/refusal";
import { parseShare } from "../rules/typed";
import { defenceList } from "./defences";
import {
  bonus,
  choice,
  decimal,
  die,
  feet,
  optional,
  parsed,
  toggle,
  whole,
  withUnit,
  type Field,
  type Values,
} from "./fields";

/** The sides of each die in "1d20, 1d14", "d20 + d14" or "2d20". */
export function parseActionDice(text: string): number[] {
  const { dice } = parseFormula(text.replace(/[,;/]/g, "+"));
  if (dice.length === 0 || dice.some((sides) => sides < 2)) throw new Refusal("notADie", { value: text });
  return dice;
}

/** The dice lost at each level in "0, 1, 1, 2, 2, 4" or "−0 −1 −1 −2 −2 −4". */
export function parseHealthLevels(text: string): number[] {
  const levels = text.split(/[\s,;/−–-]+/).filter(Boolean);
  if (levels.length === 0 || !levels.every((level) => /^\d$/.test(level))) {
    throw new Refusal("badHealthLevels", { value: text });
  }
  return levels.map(Number).sort();
}

const MOST_HP = 100_000;
const attribute = whole(2, 1, 20);
const ability = whole(2, 0, 20);
const pool = optional(whole(0, 0, 50));

export const TRAIT_STATS = {
  strength: attribute,
  dexterity: attribute,
  stamina: attribute,
  wits: attribute,
  athletics: ability,
  thrown: ability,
  melee: ability,
  brawl: ability,
  martialArts: whole(0, 0, 20),
  dodge: ability,
  resistance: ability,
} satisfies Record<VinesTrait, Field>;

export const POOL_STATS = {
  athleticsPool: pool,
  thrownPool: pool,
  meleePool: pool,
  brawlPool: pool,
  dodgePool: pool,
  grabPool: pool,
  resistancePool: pool,
  orderPool: pool,
} satisfies Record<`${VinesPool}Pool`, Field>;

export const DEFENCE_LISTS = {
  immuneTo: defenceList("immune"),
  resistantTo: defenceList("resistant"),
  vulnerableTo: defenceList("vulnerable"),
};

export const FIGHTING_STATS = {
  ac: withUnit(whole(10, -10, 100), "ac"),
  size: choice(SIZES, "medium"),
  initiative: bonus(),
  actionDice: parsed("1d20", parseActionDice),
  meleeAttack: bonus(),
  missileAttack: bonus(),
  meleeDamage: bonus(),
  poisonSave: bonus(),
  reflexSave: bonus(),
  willSave: bonus(),
  luck: optional(withUnit(whole(10, 0, 100), "luck")),
  luckModifier: bonus(),
};

export const FLIGHT_STATS = {
  flySpeed: optional(feet(0)),
  turnClass: choice(TURN_CLASSES, "steady"),
  turns: optional(whole(0, 0, 100)),
  turnSpacing: optional(feet(0)),
  climbRatio: { ...decimal(1, 0, 1), tidy: (typed: string) => String(parseShare(typed)) },
  hovers: toggle(false),
  loyal: toggle(false),
};

/** What is spent on Charms and successes (V29). */
export const RESERVE_STATS = {
  motes: whole(0, 0, 10_000),
  maxMotes: whole(0, 0, 10_000),
  willpower: whole(USUAL_WILLPOWER, 0, 100),
  maxWillpower: whole(USUAL_WILLPOWER, 0, 100),
};

export const ATHLETE_STATS = {
  role: optional(choice(VINES_ROLES, "attacker")),
  healthLevels: parsed("0, 1, 1, 2, 2, 4", parseHealthLevels),
  wounds: whole(0, 0, 1000),
  bashingSoak: optional(whole(0, 0, 100)),
  lethalSoak: optional(whole(0, 0, 100)),
  euphoria: whole(0, 0, 20),
  immune: toggle(false),
  charmRank: whole(0, 0, 10),
  ...RESERVE_STATS,
};

/** Every number that the games read from an actor, with its default. Any of them can be overridden in the profile. */
export const STATS = {
  hp: withUnit(whole(4, -MOST_HP, MOST_HP), "hp"),
  maxHp: withUnit(whole(4, 1, MOST_HP), "hp"),
  ...FIGHTING_STATS,
  ...DEFENCE_LISTS,
  saveStyle: choice(["bonus", "needed"], "bonus"),
  deedDie: optional(die(3)),
  luckDie: optional(die(3)),
  luckFactor: withUnit(whole(1, 1, 10), "times"),
  purse: optional(whole(0, 0, Number.MAX_SAFE_INTEGER)),
  ...FLIGHT_STATS,
  bodyPlan: choice(BODY_PLANS, "winged"),
  ...TRAIT_STATS,
  ...POOL_STATS,
  ...ATHLETE_STATS,
  oiled: toggle(true),
  goggles: toggle(true),
  claw: toggle(true),
};

export type Stats = Values<typeof STATS>;
export type Stat = keyof Stats;
export const STAT_NAMES = Object.keys(STATS) as Stat[];
