/** Document data as Foundry stores it. */
export type Data = Record<string, unknown>;

/** The plain numbers from which a scene makes a character, whatever the system. */
export interface Character {
  name: string;
  /** A player's character rather than an NPC. */
  player: boolean;
  hp: number;
  /** Ascending armour class. */
  ac: number;
  attack: number;
  level: number;
  luck: number;
  /** The bonus to every saving throw. */
  save: number;
  /** Ability scores from 3 to 18. */
  strength: number;
  agility: number;
  coins: { gp: number; sp: number; cp: number };
  /** Feet a round; 0 for a creature that cannot fly. */
  flySpeed: number;
  /** Such as "warrior", "thief", "halfling" or "wizard"; empty for none. */
  className: string;
}

export const ORDINARY: Omit<Character, "name"> = {
  ...{ player: false, className: "", level: 1, hp: 8, ac: 12, attack: 1, save: 1 },
  ...{ luck: 10, strength: 10, agility: 10, flySpeed: 0, coins: { gp: 12, sp: 20, cp: 30 } },
};

interface HostHooks {
  on(hook: string, listener: (...args: never[]) => unknown): number;
}

/** What a host's code sees of an Actor or an Item. */
export interface HostDocument {
  readonly documentName: string;
  readonly type: string;
  /** Prepared data: a copy of what is stored, or the data model of a module's type. */
  readonly system: Data;
  readonly _source: Data;
  readonly items?: Iterable<HostDocument>;
  update(changes: Data, options?: Data): Promise<unknown>;
}

/**
 * A game system, as far as the module can notice it. Each file in hosts/ exports one as its default,
 * and `?system=<id>` picks it.
 */
export interface StandInHost {
  id: string;
  title: string;
  version: string;
  actorTypes: string[];
  itemTypes: string[];
  /** Runs in `init` before the module's handler, as a system's does. Also the place to listen to hooks. */
  init?(globals: { CONFIG: Data; game: Data; Hooks: HostHooks }): void;
  /** Runs in the constructor of every Actor and Item. Throw here to refuse a type. */
  construct?(documentName: "Actor" | "Item", type: string): void;
  /** The system accepts a module's actor types, but its own code then throws on them. */
  needsOwnActors?: boolean;
  /** The system's creatures are stopped by a foe in their way, unless the move has the option `ignoreTokens`. */
  foesBlock?: boolean;
  /** The Actor class's own steps, each run after the data model's. A throw is logged and ends the preparation. */
  prepareBaseData?(actor: HostDocument): void;
  prepareDerivedData?(actor: HostDocument): void;
  /** Values that the real system derives, by dotted path below `system`. They are laid over the prepared data last. */
  prepared?(actor: HostDocument): Data;
  /** Methods and getters for the Actor class, such as `getRollData` or `applyDamage`. */
  actorMethods?: Data & ThisType<HostDocument>;
  /** The `type`, `system` and, if need be, `items` of one of this system's actors. */
  character(numbers: Character): { type: string; system: Data; items?: Data[] };
}
