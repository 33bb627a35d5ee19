import type { Readable, ReadableActor } from "../data/documents";
import type { PowerInput } from "../data/powers";
import type { Stat } from "../data/stats";
import type { HostRoll } from "../rules/aerial/combat/hostRoll";
import type { AbilitySave, Charm, Fumble } from "../rules/creature";
import type { Affliction, Defence } from "../rules/damage";

export interface Coin {
  id: string;
  /** What several are called, if not the same as one. */
  plural?: string;
  /** The coin's worth, counted in the smallest coin. */
  value: number;
  /** Spent when a purse holds it, but never paid out or given as change. */
  rare?: boolean;
}

/** Some coins of one kind, and where their count is kept: a path on the actor, or on one of its items. */
export interface Stack {
  coin: Coin;
  path: string;
  item?: Readable;
}

/** Stats as the host keeps them: 3, "+3" or "fly 60'". They are parsed, and flagged if that fails, in one place. */
export type RawStats = Partial<Record<Stat, unknown>>;

/** A formula as the host keeps it, and one of `DAMAGE_TYPES` or the host's own name for another type. */
export interface RawDamage {
  formula: unknown;
  type?: string | null;
}

/** One way to attack with an item. A spear gives two: in the hand, and thrown. */
export interface RawWeapon {
  item: Readable;
  /** Shown in place of the item's name. */
  name?: string;
  /** The whole bonus, without a deed die. It may hold other dice: "5+1d4". */
  attack: unknown;
  /** A formula, or a `RawDamage` for each type. "1d6*10" is read too. Null for an attack that deals no damage. */
  damage: unknown;
  /** Damage that applies only sometimes, such as a sneak attack. */
  conditional?: (RawDamage & { name: string })[];
  /** Short, medium and long, in feet or with a unit. Left out for melee. */
  range?: unknown[];
  count?: unknown;
  /** Whether it is a claw, a bite or the like. If this is left out, it is told from the name. */
  natural?: boolean;
  critRange?: unknown;
  /** Its own action die, in place of the wielder's. */
  actionDie?: unknown;
  doubleIfMounted?: boolean;
  /** Such as "magical", "silver", "adamantine" and "cold-iron". */
  qualities?: string[];
  /** Carried but not equipped. */
  stowed?: boolean;
  /** Needs a chance that only the table can judge, as a backstab does. It is offered, and never taken in one click. */
  situational?: boolean;
  /** Short quotations of what the sheet says of it that the adapter cannot turn into numbers. */
  unread?: string[];
}

/** A number on a sheet that counts the uses of a power, such as the spell slots of one level. */
export interface UseCounter {
  /** The id of the item that holds it. Left out for the actor itself. */
  item?: string;
  path: string;
  left: number;
  max: number;
  /** The number is the uses that are left. Otherwise it is those that have been spent. */
  countsDown?: boolean;
}

/** A spell or breath on the host's sheet. Without `counters`, its `uses` are counted in the profile. */
export type HostPower = PowerInput & { counters?: UseCounter[] };

/** Something on a sheet that bears on play and that the adapter cannot turn into numbers. */
export interface Unread {
  about: "attacks" | "defences" | "flight" | "purse";
  /** A short quotation, such as an item's name. */
  found: string;
}

/** The modifiers of a d20 character, from which its Vines traits are converted. */
export type Modifiers = Partial<Record<"strength" | "dexterity" | "stamina" | "wits" | "athletics", unknown>>;

export interface Reading extends RawStats {
  weapons?: RawWeapon[];
  /**
   * Which of `weapons` strike together in one action. A weapon that is in no routine strikes alone.
   * Left out, all natural weapons strike together.
   */
  routines?: { weapon: RawWeapon; count: number }[][];
  defences?: Defence[];
  immunities?: Affliction[];
  charms?: Charm[];
  abilitySaves?: Record<AbilitySave, unknown>;
  unread?: Unread[];
  modifiers?: Modifiers;
}

/** Where harm is written, as paths from the document. What has no path is counted in the profile. */
export interface HarmPaths {
  hp?: string;
  /** Spent before hit points. */
  tempHp?: string;
  /** Counts of marked health levels. */
  bashing?: string;
  lethal?: string;
  luck?: string;
  /** Pools of motes, in the order in which they are spent. */
  motes?: string[];
  willpower?: string;
  /** Each path is lowered: a permanent loss may touch a score and its maximum. */
  strength?: string[];
  agility?: string[];
}

/** An attack roll that was a critical hit or a fumble. */
export interface Natural {
  actor: Actor;
  result: "crit" | "fumble";
}

/** New numbers at dotted paths on a user. */
export interface UserChanges {
  user: User;
  values: Record<string, number>;
}

/** An attack that this user has rolled from the host's own sheet, and whose card is not yet posted. */
export interface HostAttack {
  actor: Actor;
  /** The id of the weapon's item. */
  weapon: string;
  roll: HostRoll;
  /** Stops the host from dealing the damage, and resolves when its card is posted. Call it before any `await`. */
  takeOver(): Promise<void>;
}

export type FollowAttack = (attack: HostAttack) => Promise<void>;

/** A game system's adapter. */
export interface Host {
  /** The system ids that it serves. */
  systems: string[];
  read(actor: ReadableActor): Reading;
  powers?(actor: ReadableActor): HostPower[];
  paths?(actor: ReadableActor): HarmPaths;
  /** Hit points may go below zero. */
  negativeHp?: boolean;
  /** The sides of the scorpion circle's initiative die (S8). It is a d6 if this is left out. */
  initiativeDie?: number;
  /** The system's d20 rolls can be made with advantage or disadvantage. */
  advantage?: boolean;
  /** The system's word for the ability that broken bones cost beside Strength, where it is not Agility. */
  agilityName?: "dexterity";
  /** The system has a save for each of its six abilities, and names them so. */
  savesByAbility?: boolean;
  /** What gives a new NPC this ascending armour class, by paths from the document. */
  armour?(ac: number): Record<string, unknown>;
  /** The system's id for the unconscious status, where it is not Foundry's. */
  unconscious?: string;
  /** Needed only if the system keeps statuses as something other than active effects. */
  hasStatus?(actor: ReadableActor, id: string): boolean;
  /** Statuses that the system sets by itself when hit points fall to 0. Undo takes them off before it gives those back. */
  zeroHpStatuses?: string[];
  /** Further changes to make in the same update of an actor, such as an entry in its log. */
  alongWith?(actor: ReadableActor, changes: Record<string, unknown>, isRefund: boolean): object;
  /** Passed with every update of an actor. */
  updateOptions?: object;
  /** Needed only if the system has fumble tables. `of` is also asked about the module's own actors; `result` is plain text, or blank. */
  fumbles?: {
    of(actor: ReadableActor, luckModifier: number): Fumble;
    result(table: string, total: number): Promise<string>;
  };
  /** What a step's critical hits and fumbles, in their order, do to numbers that it keeps for each player. */
  afterNaturals?(naturals: Natural[]): UserChanges[];
  /** Registers hooks that call `follow` for each attack rolled from the system's own sheets. Called once, after `ready`. */
  watchAttacks?(follow: FollowAttack): void;
  /** The system's coins, largest first, down to one of value 1. */
  coins?: Coin[];
  /** Where an actor keeps each kind of coin, or null for an actor that cannot hold money. */
  stacks?(actor: ReadableActor): Stack[] | null;
  /** For an actor that is a form taken for a while, and whose sheet will be thrown away: the world actor's id that it came from. */
  transformedFrom?(actor: ReadableActor): string | undefined;
  /** Item data for a new stack, where coins are items. */
  mint?(coin: Coin, count: number): object;
}
