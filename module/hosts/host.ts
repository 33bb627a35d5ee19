import type { Readable, ReadableActor } from "../data/documents";
import type { Stat } from "../data/stats";

export interface Coin {
  id: string;
  /** In the smallest coin. */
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

export interface RawWeapon {
  item: Readable;
  /** The whole bonus, without a deed die. */
  attack: unknown;
  damage: unknown;
  /** Short, medium and long, in feet or with a unit. Left out for melee. */
  range?: unknown[];
  count?: unknown;
  /** Part of a beast. Left out, it is told from the name. */
  natural?: boolean;
  critRange?: unknown;
}

/** The modifiers of a d20 character, from which its Vines traits are converted. */
export type Modifiers = Partial<Record<"strength" | "dexterity" | "stamina" | "wits" | "athletics", unknown>>;

export interface Reading extends RawStats {
  weapons?: RawWeapon[];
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
  /** Each path is lowered: a permanent loss may touch a score and its maximum. */
  strength?: string[];
  agility?: string[];
}

/** A game system's adapter. */
export interface Host {
  /** The system ids that it serves. */
  systems: string[];
  read(actor: ReadableActor): Reading;
  paths?(actor: ReadableActor): HarmPaths;
  /** Hit points may go below zero. */
  negativeHp?: boolean;
  /** S8. A d6 if left out. */
  initiativeDie?: number;
  /** Its id for that status, where it is not Foundry's. */
  unconscious?: string;
  /** Where it keeps statuses as something other than active effects. */
  hasStatus?(actor: ReadableActor, id: string): boolean;
  /** Largest first, down to one of value 1. */
  coins?: Coin[];
  /** Null for an actor that cannot hold money. */
  stacks?(actor: ReadableActor): Stack[] | null;
  /** Item data for a new stack, where coins are items. */
  mint?(coin: Coin, count: number): object;
}
