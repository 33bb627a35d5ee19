import * as v from "valibot";
import { Refusal, required } from "../../refusal";
import type { Flier, Fliers } from "../sky/flier";
import type { Sky } from "../sky/sky";
import type { Tables } from "../tables/schema";
import type { CombatEvent } from "./events";
import { limitsOf } from "./injuries";

export const CombatOptionsSchema = v.object({
  /** A failed Deed rolls the location after all (A12). */
  failedDeedRolls: v.boolean(),
  /** A Luck check also succeeds on a roll equal to the score (A13). */
  equalLuckSucceeds: v.boolean(),
  /** Added to every margin on table 2-5 (A22). */
  bombingShift: v.number(),
});
export type CombatOptions = v.InferOutput<typeof CombatOptionsSchema>;

export const DEFAULT_COMBAT_OPTIONS: CombatOptions = {
  failedDeedRolls: false,
  equalLuckSucceeds: false,
  bombingShift: 0,
};

/** What the rules of attack and falling work on. They change `sky` and `fliers`, and append to `events`. */
export interface Dogfight {
  sky: Sky;
  fliers: Fliers;
  tables: Tables;
  options: CombatOptions;
  events: { push(event: CombatEvent): unknown };
}

export const flierOf = ({ fliers }: Pick<Dogfight, "fliers">, id: string): Flier => required(fliers[id], "fighterGone");

/** The creature that does the flying: a rider's mount, or else the creature itself. */
export const carrierOf = ({ fliers }: Pick<Dogfight, "fliers">, flier: Flier): Flier =>
  flier.mount === null ? flier : required(fliers[flier.mount], "riderlessSaddle", { name: flier.name });

export const ridersOf = ({ fliers }: Pick<Dogfight, "fliers">, mount: Flier): Flier[] =>
  mount.riders.flatMap((id) => fliers[id] ?? []);

/** The player's character who decides for a creature: itself, or for a mount that no player owns, its rider (A2). */
export const playerOf = (fight: Pick<Dogfight, "fliers">, flier: Flier): Flier | undefined =>
  [flier, ...ridersOf(fight, flier)].find(({ played }) => played);

/** Whether a creature is neither this flier nor one of its riders. */
export const isApartFrom = (carrier: Flier, { id, mount }: Flier): boolean => id !== carrier.id && mount !== carrier.id;

export const hasBombs = ({ bombs }: Pick<Flier, "bombs">): boolean => bombs.some(({ quantity }) => quantity > 0);

/** A mount is on its rider's side, whatever its own token says. */
export const dispositionOf = (fight: Pick<Dogfight, "fliers">, flier: Flier): number =>
  flier.riders.length === 0 ? flier.side : (ridersOf(fight, flier)[0] ?? flier).side;

/** Refuses a creature that the host's statuses have put out of action. */
export function checkCondition({ name, condition }: Flier): void {
  if (condition === "dead") throw new Refusal("flierDead", { name });
  if (condition) throw new Refusal("flierDisabled", { name });
}

/** Refuses an attack of any kind by someone who is down, or whom a wound has made withdraw. */
export function checkAble(attacker: Flier): void {
  const { name } = attacker;
  if (attacker.hp <= 0) throw new Refusal("attackerDown", { name });
  checkCondition(attacker);
  if (limitsOf(attacker.injuries, attacker).withdraws) throw new Refusal("attackerWithdraws", { name });
}

export function checkFoes(fight: Pick<Dogfight, "fliers">, attacker: Flier, target: Flier): void {
  if (carrierOf(fight, attacker) === carrierOf(fight, target)) throw new Refusal("ownTarget", { name: attacker.name });
}
