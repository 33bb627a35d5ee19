import type { Weapon } from "../../creature";
import { sum } from "../../lists";
import { orRefusal } from "../../orRefusal";
import { Refusal } from "../../refusal";
import { isOut, type Flier } from "../sky/flier";
import { distance3d } from "../sky/space";
import { engage, type AttackAction } from "./attack";
import { releasePoint, type BombAction } from "./bombs";
import { carrierOf, dispositionOf, type Dogfight } from "./dogfight";
import { openLocations } from "./location";
import { mightHaveMet } from "./reach";
import { routineOf } from "./routine";
import { multiplierOf } from "./weaponDamage";

const meanDamage = (wielder: Flier, weapon: Weapon): number =>
  weapon.damage.bonus +
  multiplierOf(wielder, weapon) * sum(weapon.damage.dice.map((sides) => (sides + Math.sign(sides)) / 2));

/** The weapons in hand that deal damage. A sheet on which nothing is marked as equipped offers all that it has. */
export function readyWeapons(weapons: Weapon[]): Weapon[] {
  const ready = weapons.filter(({ stowed, situational, parts }) => !stowed && !situational && parts?.length !== 0);
  return ready.length > 0 ? ready : weapons;
}

/** Fliers and mounts of another side that are still up, nearest first. */
export function foesOf(fight: Pick<Dogfight, "fliers">, attacker: Flier): Flier[] {
  const own = carrierOf(fight, attacker);
  const away = (flier: Flier): number => distance3d(own.position, flier.position);
  return Object.values(fight.fliers)
    .filter(
      (flier) =>
        flier.mount === null &&
        flier !== own &&
        dispositionOf(fight, flier) !== dispositionOf(fight, attacker) &&
        !isOut(flier),
    )
    .sort((nearer, farther) => away(nearer) - away(farther));
}

/**
 * The attack that the coach would make on the first of some targets that can be attacked: melee before a bomb, a bomb
 * before a missile, and the routine that does most damage. If there is none, it throws why the first could not be.
 */
export function coachAttack(fight: Dogfight, attacker: Flier, targets: Flier[]): AttackAction | BombAction {
  const worth = (weapon: Weapon): number =>
    sum(routineOf(attacker, weapon).map((swing) => meanDamage(attacker, swing.weapon)));
  const weapons = readyWeapons(attacker.weapons).toSorted((better, worse) => worth(worse) - worth(better));
  const melee = weapons.find(({ kind }) => kind === "melee");
  const bomb = attacker.bombs.find(({ quantity }) => quantity > 0);
  if (weapons.length === 0 && !bomb) throw new Refusal("noWeapons", { name: attacker.name });

  let refusal: Refusal | undefined;
  for (const target of targets) {
    const pair = { attacker: attacker.id, target: target.id };
    const strike = (weapon: Weapon) => (): AttackAction => {
      engage(fight, attacker, target, weapon);
      return { type: "attack", ...pair, weapon: weapon.id };
    };
    const drop = (id: string) => (): BombAction => {
      releasePoint(fight, attacker, target);
      const parts = openLocations(fight.tables, "above", false);
      return { type: "bomb", ...pair, bomb: id, part: parts.includes("wing") ? "wing" : (parts[0] ?? "body") };
    };
    const tries = [
      ...(melee && (target === targets[0] || mightHaveMet(attacker, target)) ? [strike(melee)] : []),
      ...(bomb ? [drop(bomb.id)] : []),
      ...weapons.filter(({ kind }) => kind !== "melee").map(strike),
    ];
    for (const attempt of tries) {
      const action = orRefusal<AttackAction | BombAction>(attempt);
      if (!(action instanceof Refusal)) return action;
      // The first target's last refusal is the most useful one, since it is for the weapon with the longest reach.
      if (target === targets[0]) refusal = action;
    }
  }
  throw refusal ?? new Refusal("noTarget");
}
