import type { SpellSave } from "../../creature";
import type { Affliction, Defended } from "../../damage";
import type { Check } from "../../dice/d20";
import type { Formula } from "../../dice/formula";
import type { Chosen, Rolled } from "../../steps/ask";
import type { Point3 } from "../sky/space";
import type { Bearing, BombResult, Direction, TableEffect, Location } from "../tables/schema";
import type { SpellArea } from "./areas";

export type SaveKind = SpellSave | "luck";
export type SavePurpose = "stayMounted" | "catch" | "bombLuck" | "dodgeBomb" | "interceptBomb" | "spellSave";
export type Unseating = "hit" | "unconscious" | "slip";
export type RangeBand = "short" | "medium" | "long";

/** Why a location was the one attacked. */
export type AimSource = "deed" | "luck" | "rolled" | "failedDeed";

/** A named part of an attack's bonus. */
export interface Modifier {
  source: "weapon" | "deed" | "injury" | "range" | "wind" | "rain" | "situation" | "shift";
  value: number;
}

/** The decisions that the rules suggest and the GM may reverse. */
export type Ruling = "inTheAir" | "strikeBack" | "dives" | "mayIntercept" | "fallsOn";

export const LOST_FLIGHT_OUTCOMES = ["falls", "lands", "stands"] as const;

/** `who` is always the token that the line is about. */
export type CombatEvent =
  | {
      type: "engaged";
      who: string;
      target: string;
      from: Point3;
      to: Point3;
      distance: number;
      /** Null in melee. */
      band: RangeBand | null;
      /** Fought where the two paths met, and not where they ended. */
      passing: boolean;
      /** Null for a target on the ground. */
      direction: Chosen<Direction> | null;
      /** The name of the obstacle that the target stands on. */
      on?: string;
    }
  /** Begins one NPC's part of a step in which several act. `acts` is false if it has no attack to make. */
  | { type: "turn"; who: string; acts: boolean }
  | { type: "swing"; who: string; weapon: string }
  | { type: "luckCheck"; who: string; roll: Rolled; score: number; success: boolean }
  | { type: "deed"; who: string; roll: Rolled; success: boolean }
  | {
      type: "located";
      who: string;
      location: Location;
      aim: AimSource;
      roll: Rolled | null;
      /** Present when someone picked it. */
      pick: { key: string; options: Location[] } | null;
    }
  | { type: "attack"; who: string; target: string; check: Check; modifiers: Modifier[]; outcome: AttackOutcome }
  /** `result` is the table's own text, which is looked up outside the rules. */
  | { type: "fumbled"; who: string; roll: Rolled; table: string; result?: string }
  | { type: "brokenOff"; who: string }
  | {
      type: "damage";
      who: string;
      /** Empty on the ground. */
      locations: Location[];
      roll: Rolled | null;
      /** What the roll was multiplied by: a direct hit, or a save for half. */
      factor: number;
      /** What its dice were multiplied by, before the bonus: a lance, or a bite of 1d6×10. */
      multiplier?: number;
      /** What the roll came to once multiplied, before defences. */
      rolled?: number;
      amount: number;
      /** How much of the amount came off temporary HP, if any did. */
      absorbed?: number;
      hp: number;
      maxHp: number;
    }
  | { type: "conditional"; who: string; name: string; formula: Formula; choice: Chosen<boolean>; roll: Rolled | null }
  | ({ type: "defended"; who: string } & Defended)
  | { type: "immune"; who: string; to: Affliction[] }
  /** The damage had no type, so defences against these types were not applied. */
  | { type: "untyped"; who: string; types: string[] }
  /** Text on the creature's sheet that may affect this, and that could not be parsed. */
  | { type: "uncounted"; who: string; found: string[] }
  /** Fields that a weapon's sheet leaves blank, so that defaults were used. */
  | { type: "defaulted"; who: string; fields: string[] }
  | { type: "consequence"; who: string; location: Location; below: number; effects: TableEffect[] }
  | { type: "crit"; who: string; location: Location; roll: Rolled; effects: TableEffect[] }
  | { type: "unseating"; who: string; cause: Unseating; kind: Chosen<SaveKind>; dc: Chosen<number> }
  | {
      type: "save";
      who: string;
      purpose: SavePurpose;
      kind: SaveKind;
      /** Names the GM's choice of DC. */
      dcKey: string;
      check: Check;
      /** Feet above the ground, for a catch. */
      height: number | null;
    }
  | { type: "ruling"; who: string; ruling: Ruling; choice: Chosen<boolean>; target: string }
  /** One of a mount and its riders has struck back, and those in `others` still may. `who` is the mount. */
  | { type: "struckBack"; who: string; target: string; others: string[] }
  | { type: "fell"; who: string; mount: string; height: number }
  | { type: "fliesClear"; who: string; height: number }
  | { type: "caught"; who: string; mount: string; height: number }
  | { type: "harmed"; who: string; amount: number }
  /** `status` is left out after a spell of ours, which the sheet does not show yet. */
  | { type: "disabled"; who: string; dead?: boolean; status?: "unconscious" | "helpless" }
  /** `choice` is null until the GM has made it. */
  | { type: "lostFlight"; who: string; choice: Chosen<(typeof LOST_FLIGHT_OUTCOMES)[number]> | null }
  | { type: "crashed"; who: string; height: number; at: Point3 }
  | { type: "brokenBones"; who: string; bones: number; strength: Chosen<number> }
  | {
      type: "bombDropped";
      who: string;
      target: string;
      bomb: string;
      part: Location | null;
      from: Point3;
      damageType?: string;
    }
  | {
      type: "bombing";
      who: string;
      target: string;
      check: Check;
      modifiers: Modifier[];
      margin: number;
      result: BombResult;
    }
  | {
      type: "scatter";
      who: string;
      distance: Rolled;
      direction: Rolled;
      bearing: Bearing;
      from: Point3;
      to: Point3;
      strikes: boolean;
      /** Null unless it strikes a flier. */
      part: Location | null;
    }
  | { type: "bombFalls"; who: string; at: Point3; first: string }
  | { type: "bombLands"; who: string }
  | { type: "shot"; who: string; weapon: string; arc: Point3[]; radius: number; peak: number }
  /** `roll` is null for a power that counts the rounds. */
  | { type: "recharge"; who: string; name: string; roll: Rolled | null; success: boolean }
  | {
      type: "spell";
      who: string;
      name: string;
      area: SpellArea | null;
      damage: Rolled | null;
      caught: string[];
      breath?: boolean;
      damageType?: string;
    };

export type AttackOutcome = "fumble" | "miss" | "hit" | "crit";

export type EventOf<Type extends CombatEvent["type"]> = Extract<CombatEvent, { type: Type }>;

/** The events of a step, split into those of each creature's action. */
export function actionsIn(events: CombatEvent[]): CombatEvent[][] {
  const actions: CombatEvent[][] = [[]];
  for (const event of events) {
    if (event.type !== "turn") actions.at(-1)?.push(event);
    else actions.push(event.acts ? [] : [event]);
  }
  return actions.filter((action) => action.length > 0);
}

/** The `detail` of the question "aim". */
export interface AimOffer {
  aim: AimSource;
  direction: Direction;
  target: string;
  ridden: boolean;
  /** The rider who would be struck. */
  rider?: string;
  /** The attacker, where that is the mount of whoever is asked. */
  mount?: string;
}

declare module "../../steps/ask" {
  interface QuestionDetails {
    aerial: Record<SavePurpose, { kind: SaveKind; target: number }> & {
      aim: AimOffer;
      conditional: { name: string; formula: Formula };
      brokenBones: { bones: number };
      lostFlight: { flier: string };
    };
  }
}
