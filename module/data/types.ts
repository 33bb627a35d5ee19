import { CHARM_GAINS, CONTRABAND_AIDS, SIZES } from "../rules/creature";
import { DAMAGE_TYPES } from "../rules/damage";
import { bonus, choice, feet, formula, optional, prose, toggle, whole, withUnit, type Values } from "./fields";
import { ATHLETE_STATS, DEFENCE_LISTS, FIGHTING_STATS, FLIGHT_STATS, POOL_STATS, STATS, TRAIT_STATS } from "./stats";

const description = prose();
const damageKind = { damageType: optional(choice(DAMAGE_TYPES, "bludgeoning")), magical: toggle(false) };

const ACTOR_TYPES = {
  /** The defaults are the blue scorpion's (S4). */
  scorpion: {
    hitDice: formula("3d8", 1),
    ac: { ...STATS.ac, initial: 15 },
    attack: bonus(2),
    initiative: bonus(),
    sting: formula("1"),
    poisonDc: withUnit(whole(12, 1, 100), "dc"),
    poisonRounds: formula("3d10"),
    description,
  },
  mount: {
    // In the shape that a token's bar needs.
    hp: { value: { ...STATS.hp, initial: 20 }, max: { ...STATS.maxHp, initial: 20 } },
    ...FIGHTING_STATS,
    ...DEFENCE_LISTS,
    ac: { ...STATS.ac, initial: 13 },
    size: choice(SIZES, "large"),
    ...FLIGHT_STATS,
    flySpeed: feet(80),
    description,
  },
  vinesPlayer: { ...TRAIT_STATS, ...POOL_STATS, ...ATHLETE_STATS, description },
};

export const ITEM_TYPES = {
  /** A club and a torch deal the same damage (S6). */
  club: {
    kind: choice(["club", "torch"], "club"),
    attack: bonus(),
    damage: formula("1d4"),
    /** Of the clubs that an actor carries, the one with the highest is in hand. */
    priority: whole(0, 0, Number.MAX_SAFE_INTEGER),
    description,
  },
  aerialWeapon: {
    kind: choice(["melee", "missile", "catapult"], "melee"),
    attack: bonus(),
    damage: formula("1d6"),
    ...damageKind,
    count: withUnit(whole(1, 1, 20), "times"),
    natural: toggle(false),
    critRange: withUnit(whole(20, 2, 100), "upwards"),
    shortRange: feet(50),
    mediumRange: feet(100),
    longRange: feet(150),
    radius: feet(5),
    peak: optional(feet(0)),
    straightUp: toggle(false),
    description,
  },
  /** The GM fixes a bomb's damage in advance (A21). */
  bomb: {
    damage: formula("2d6"),
    ...damageKind,
    multiplier: withUnit(whole(2, 1, 20), "times"),
    size: choice(SIZES, "small"),
    speedPenalty: feet(5),
    feetPerDie: optional(feet(0)),
    quantity: withUnit(whole(1, 0, 1000), "times"),
    description,
  },
  vinesGear: {
    kind: choice(["strap", "claw", "oil", "goggles", "contraband"], "strap"),
    aid: choice(CONTRABAND_AIDS, "enhancedOil"),
    description,
  },
  /** V29. The defaults are a mote for each die of a throw. */
  vinesCharm: {
    buys: choice(CHARM_GAINS, "dice"),
    cost: whole(1, 0, 100),
    gives: whole(1, 1, 30),
    cap: optional(whole(1, 1, 30)),
    helps: {
      athletics: toggle(false),
      thrown: toggle(true),
      melee: toggle(false),
      brawl: toggle(false),
      dodge: toggle(false),
      grab: toggle(false),
      resistance: toggle(false),
    },
    description,
  },
};

export const TYPES = { ...ACTOR_TYPES, ...ITEM_TYPES };

export type ActorType = keyof typeof ACTOR_TYPES;
export type ItemType = keyof typeof ITEM_TYPES;
export type ModuleType = keyof typeof TYPES;
export type DataOf<T extends ModuleType> = Values<(typeof TYPES)[T]>;

export const isModuleType = (name: unknown): name is ModuleType =>
  typeof name === "string" && Object.hasOwn(TYPES, name);
export const isActorType = (type: ModuleType): type is ActorType => type in ACTOR_TYPES;
export const documentNameOf = (type: ModuleType): "Actor" | "Item" => (isActorType(type) ? "Actor" : "Item");
