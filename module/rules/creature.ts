import type { Affliction, ConditionalDamage, DamagePart, Defence } from "./damage";
import type { Formula } from "./dice/formula";

/** Old-school systems give the d20 roll needed; others give a bonus against a DC. */
export type Save = { needed: number } | { bonus: number };

/** The roll and the number that it must reach (S9). */
export function saveAgainst(save: Save, dc: number): { bonus: number; target: number } {
  return "needed" in save ? { bonus: 0, target: save.needed } : { bonus: save.bonus, target: dc };
}

export const TURN_CLASSES = ["darting", "nimble", "swift", "flapping", "steady", "heavy", "ponderous"] as const;
export type TurnClass = (typeof TURN_CLASSES)[number];

export const SIZES = ["tiny", "small", "medium", "large", "huge", "gargantuan"] as const;
export type Size = (typeof SIZES)[number];

/** A29. It gives the hit locations their names, and says which of them count as the body. */
export const BODY_PLANS = ["winged", "wingless", "object"] as const;
export type BodyPlan = (typeof BODY_PLANS)[number];

export interface Weapon {
  id: string;
  name: string;
  kind: "melee" | "missile" | "catapult";
  /** The whole bonus to hit, without the deed die. */
  attack: number;
  /** Dice that are added to the attack roll, as by a blessing. */
  attackDice?: number[];
  /** Its own action die, in place of the wielder's. */
  actionDie?: number;
  /** With the wielder's modifier, without the deed die. */
  damage: Formula;
  /** The same damage, split by type. Left out where none of it has a type. */
  parts?: DamagePart[];
  conditional?: ConditionalDamage[];
  /** What the dice of its first part are multiplied by, before the bonus is added. */
  multiplier?: number;
  /** A lance: its dice are doubled when the wielder rides. */
  doubleIfMounted?: boolean;
  /** Such as "magical" and "silver", which get past some defences. */
  qualities?: string[];
  /** Carried but not in hand, so a one-click attack does not take it. */
  stowed?: boolean;
  /** Needs a chance that only the table can judge, as a backstab does. It is offered, and never taken in one click. */
  situational?: boolean;
  /** What its sheet says that could not be read. The card says that it is not counted. */
  unread?: string[];
  /** The fields that its sheet leaves blank, such as "shortRange". The card says that defaults were used. */
  missing?: string[];
  /** How often it strikes in one action: 2 for a pair of claws. */
  count: number;
  /** Part of a beast, so it joins the others in a claw, claw and bite. */
  natural: boolean;
  /** The lowest face that is a critical hit; above the action die for a weapon that has none. */
  critRange: number;
  /** Short, medium and long, in feet. Null in melee. */
  range: [number, number, number] | null;
  /** A17, in feet. A null peak is the default for the range. */
  shot: { radius: number; peak: number | null; straightUp: boolean } | null;
  /** The id of the bomb that a catapult throws as special shot, and uses up (A34). */
  bomb?: string;
}

/** The attacks that one action is made of, such as a bite and two claws. `weapon` is a weapon's id. */
export type Routine = { weapon: string; count: number }[];

/** A15. What is rolled after a natural 1, and on which of the host's tables. */
export interface Fumble {
  formula: Formula;
  table: string;
  /** The die is one size larger for each point of the Luck modifier of a player's character who was attacked. */
  byVictimsLuck?: boolean;
}

export interface Bomb {
  id: string;
  name: string;
  damage: Formula;
  damageType?: string | null;
  qualities?: string[];
  multiplier: number;
  size: Size;
  /** Feet a round lost for each one carried. */
  speedPenalty: number;
  /** It gains a die for each so many feet that it drops (A34). */
  feetPerDie?: number;
  quantity: number;
}

/** Fifth Edition has a save for every ability. A creature that lacks one of these three rolls the save beside it. */
export const ABILITY_SAVES = { strength: "fortitude", intelligence: "will", charisma: "will" } as const;
export type AbilitySave = keyof typeof ABILITY_SAVES;

export const SPELL_SAVES = ["reflex", "fortitude", "will", "strength", "intelligence", "charisma"] as const;
export type SpellSave = (typeof SPELL_SAVES)[number];

export const isAbilitySave = (kind: string): kind is AbilitySave => Object.hasOwn(ABILITY_SAVES, kind);

/** A31. A spell or a breath. Lengths are in feet. */
export interface Power {
  id: string;
  name: string;
  /** A breath starts at the head, within the front arc. */
  kind: "spell" | "breath";
  /** Null where it picks its targets. A sphere is `width` across. */
  area: { shape: "cone" | "line" | "sphere"; length: number; width: number } | null;
  /** To a target, or to the middle of a sphere. Null for no limit. */
  range: number | null;
  /** Null where it deals none, or where the host rolls it at each casting. */
  damage: Formula | null;
  damageType: string | null;
  save: { kind: SpellSave; dc: number; halves: boolean } | null;
  /** What it does to those who fail the save. */
  disables: "sleep" | "paralysis" | null;
  /** Null for one that can be used at will. */
  uses: { left: number; max: number } | null;
  /** At each new round its uses come back: on a d6 of `roll` or more, or when it has waited so many `rounds`. */
  recharge: { roll: number } | { rounds: number; waited: number } | null;
}

export interface Flight {
  turnClass: TurnClass;
  /** The GM's overrides of table 2-1. */
  turns: number | null;
  turnSpacing: number | null;
  /** Feet of climb allowed for each foot forward (A6). */
  climbRatio: number;
  hovers: boolean;
  /** Dives to catch a fallen rider (A19). */
  loyal: boolean;
}

export const VINES_ROLES = ["captain", "attacker", "defender", "goalie"] as const;
export type VinesRole = (typeof VINES_ROLES)[number];

export const VINES_TRAITS = [
  "strength",
  "dexterity",
  "stamina",
  "wits",
  "athletics",
  "thrown",
  "melee",
  "brawl",
  "martialArts",
  "dodge",
  "resistance",
] as const;
export type VinesTrait = (typeof VINES_TRAITS)[number];

/** The pools that are rolled for successes. The turn order is one die and a sum. */
export const ROLLED_POOLS = ["athletics", "thrown", "melee", "brawl", "dodge", "grab", "resistance"] as const;

/** What a piece of contraband does (V32): it is an enhanced oil, or adds a die to a pool. */
export const CONTRABAND_AIDS = ["enhancedOil", ...ROLLED_POOLS] as const;
export type ContrabandAid = (typeof CONTRABAND_AIDS)[number];

/** Dexterity with each ability; `grab` is Strength + Athletics, `resistance` Stamina + Resistance, `order` Dexterity + Wits. */
export const VINES_POOLS = [...ROLLED_POOLS, "order"] as const;
export type VinesPool = (typeof VINES_POOLS)[number];

/** The Willpower of someone whose sheet does not say. */
export const USUAL_WILLPOWER = 5;

/** What a Charm's motes buy (V29). */
export const CHARM_GAINS = ["dice", "successes", "leap"] as const;

export interface Charm {
  /** No two of an athlete's Charms have the same name. */
  name: string;
  buys: (typeof CHARM_GAINS)[number];
  /** Each use costs this many motes, and `gives` so many dice, successes or yards of a leap's height. */
  cost: number;
  gives: number;
  /** The most dice on one roll, where a success counts as two, or the most yards. Null for Attribute + Ability. */
  cap: number | null;
  pools: VinesPool[];
}

export interface Athlete {
  role: VinesRole | null;
  traits: Record<VinesTrait, number>;
  /** Finished pools, as Exalted NPCs have. Each stands in place of its two traits. */
  pools: Partial<Record<VinesPool, number>>;
  /** Dice lost at each health level before Incapacitated: [0, 1, 1, 2, 2, 4] for a mortal. */
  healthLevels: number[];
  /** Levels already marked. */
  wounds: number;
  /** Null where it follows from Stamina. */
  soak: { bashing: number | null; lethal: number | null };
  euphoria: number;
  immune: boolean;
  charmRank: number;
  charms: Charm[];
  motes: number;
  willpower: number;
  oiled: boolean;
  goggles: boolean;
  claw: boolean;
}

/** All that the games read from an actor, whatever its system. */
export interface Creature {
  name: string;
  hp: number;
  maxHp: number;
  /** Ascending armour class: higher is better. */
  ac: number;
  size: Size;
  bodyPlan: BodyPlan;
  initiative: number;
  /** The sides of each action die: [20], or [20, 14]. */
  actionDice: number[];
  /** The sides of the deed die, for those capable of Mighty Deeds. */
  deedDie: number | null;
  meleeAttack: number;
  missileAttack: number;
  meleeDamage: number;
  poisonSave: Save;
  reflexSave: Save;
  willSave: Save;
  /** Bonuses, where the host has such saves. */
  abilitySaves?: Partial<Record<AbilitySave, number>>;
  luck: number | null;
  luckModifier: number;
  luckDie: number | null;
  luckFactor: number;
  /** The club or torch that it carries; its bonuses come on top of the wielder's. */
  club: { kind: "club" | "torch"; attack: number; damage: Formula };
  weapons: Weapon[];
  /** Where the host says which attacks go together. Otherwise all natural weapons do. */
  routines?: Routine[];
  fumble?: Fumble;
  defences?: Defence[];
  immunities?: Affliction[];
  /** Defences on its sheet that could not be read. */
  unreadDefences?: string[];
  bombs: Bomb[];
  powers: Power[];
  /** In feet a round, or null for a creature that cannot fly. */
  flySpeed: number | null;
  flight: Flight;
  /** Flight that the GM has granted (A30). `rounds` are those left, and `ownSpeed` is what it has when they run out. */
  granted?: { speed: number; turnClass: TurnClass; rounds: number | null; ownSpeed: number | null };
  vines: Athlete;
  /** In the system's smallest coin; null where it has no money. */
  purse: number | null;
}

/** What the host's statuses say of a creature. One that is `helpless` is awake, but paralysed or turned to stone. */
export type Condition = "able" | "helpless" | "unconscious" | "dead";
