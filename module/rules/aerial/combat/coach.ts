import type { Weapon } from "../../creature";
import type { Formula } from "../../dice/formula";
import { sum } from "../../lists";
import { orRefusal } from "../../orRefusal";
import { Refusal } from "../../refusal";
import { isOut, type Flier } from "../sky/flier";
import { distance3d } from "../sky/space";
import { engage, weaponOf, type AttackAction } from "./attack";
import { releasePoint, type BombAction } from "./bombs";
import { carrierOf, dispositionOf, type Dogfight } from "./dogfight";
import { openLocations } from "./location";
import { aimPower, bestAim, isReady, powerOf, type PowerAction } from "./powers";
import { mightCarry, mightHaveFlownOver, mightHaveMet } from "./reach";
import { routineOf } from "./routine";
import { multiplierOf } from "./weaponDamage";

/** The coach's rough odds, for weighing a power against a weapon. */
const [HITS, SAVES] = [0.6, 0.5];

const meanOf = ({ dice, bonus }: Formula, multiplier = 1): number =>
  bonus + multiplier * sum(dice.map((sides) => (sides + Math.sign(sides)) / 2));

const routineDamage = (wielder: Flier, weapon: Weapon): number =>
  sum(routineOf(wielder, weapon).map((swing) => meanOf(swing.weapon.damage, multiplierOf(wielder, swing.weapon))));

/** The weapons in hand that deal damage. A sheet on which nothing is marked as equipped offers all that it has. */
export function readyWeapons(weapons: Weapon[]): Weapon[] {
  const ready = weapons.filter(({ stowed, situational, parts }) => !stowed && !situational && parts?.length !== 0);
  return ready.length > 0 ? ready : weapons;
}

/** Fliers and mounts of another side that are still up, nearest first. */
export function foesOf(fight: Pick<Dogfight, "fliers">, attacker: Flier): Flier[] {
  const own = carrierOf(fight, attacker);
  const side = dispositionOf(fight, attacker);
  return Object.values(fight.fliers)
    .filter((flier) => flier.mount === null && flier !== own && dispositionOf(fight, flier) !== side && !isOut(flier))
    .map((foe) => ({ foe, away: distance3d(own.position, foe.position) }))
    .sort((nearer, farther) => nearer.away - farther.away)
    .map(({ foe }) => foe);
}

/** The foes among those in a fight, nearest first. A neutral is left alone for as long as there is an enemy. */
export function enemiesOf(fight: Pick<Dogfight, "fliers">, attacker: Flier, among: Set<string>): Flier[] {
  const foes = foesOf(fight, attacker).filter(({ id }) => among.has(id));
  const side = dispositionOf(fight, attacker);
  const enemies = foes.filter((foe) => dispositionOf(fight, foe) * side < 0);
  return enemies.length > 0 ? enemies : foes;
}

/**
 * The attack that the coach would make on the first of some targets that can be attacked: melee before a bomb, a bomb
 * before a missile, and the routine that does most damage. If there is none, it throws why the first could not be.
 */
export function coachAttack(fight: Dogfight, attacker: Flier, targets: Flier[]): AttackAction | BombAction {
  const worth = (weapon: Weapon): number => routineDamage(attacker, weapon);
  const weapons = readyWeapons(attacker.weapons).toSorted((better, worse) => worth(worse) - worth(better));
  const melee = weapons.find(({ kind }) => kind === "melee");
  const ranged = weapons.filter(({ kind }) => kind !== "melee");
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
    // A refusal is slow to make, and only the first target's is wanted.
    const isFirst = target === targets[0];
    const tries = [
      ...(melee && (isFirst || mightHaveMet(attacker, target)) ? [strike(melee)] : []),
      ...(bomb && (isFirst || mightHaveFlownOver(carrierOf(fight, attacker), target)) ? [drop(bomb.id)] : []),
      ...ranged.filter((weapon) => isFirst || mightCarry(weapon, attacker, target)).map(strike),
    ];
    for (const attempt of tries) {
      const action = orRefusal<AttackAction | BombAction>(attempt);
      if (!(action instanceof Refusal)) return action;
      // The first target's last refusal is the most useful one, since it is for the weapon with the longest reach.
      if (isFirst) refusal = action;
    }
  }
  throw refusal ?? new Refusal("noTarget");
}

type Action = AttackAction | BombAction | PowerAction;

/** The harm that a power can be expected to do. Sleep or paralysis counts as all of a victim's HP. */
function powerWorth(fight: Dogfight, caster: Flier, action: PowerAction): number {
  const { damage, damageType, disables, save } = powerOf(caster, action.power);
  const fails = save ? 1 - SAVES : 1;
  const harmTo = ({ hp, immunities }: Flier): number => {
    const isImmune = (to: string | null): boolean => immunities?.some((one) => one === to) ?? false;
    const dealt = damage && !isImmune(damageType) ? meanOf(damage) * (save?.halves ? fails + SAVES / 2 : fails) : 0;
    return Math.max(dealt, disables && !isImmune(disables) ? hp * fails : 0);
  };
  return sum(aimPower(fight, action).caught.map((victim) => (isOut(victim) ? 0 : harmTo(victim))));
}

function worthOf(fight: Dogfight, attacker: Flier, action: Action): number {
  if (action.type === "power") return powerWorth(fight, attacker, action);
  if (action.type === "attack") return HITS * routineDamage(attacker, weaponOf(attacker, action));
  const bomb = attacker.bombs.find(({ id }) => id === action.bomb);
  return bomb ? HITS * meanOf(bomb.damage) : 0;
}

/** As `coachAttack`, but with one of the attacker's powers if that can be expected to do more harm. */
export function coachAction(fight: Dogfight, attacker: Flier, targets: Flier[]): Action {
  const attack = orRefusal<Action>(() => coachAttack(fight, attacker, targets));
  let best = { action: attack, worth: attack instanceof Refusal ? 0 : worthOf(fight, attacker, attack) };
  for (const power of attacker.powers?.filter(isReady) ?? []) {
    const action = orRefusal(() => bestAim(fight, attacker, power, targets));
    const worth = action instanceof Refusal ? 0 : worthOf(fight, attacker, action);
    if (worth > best.worth) best = { action, worth };
  }
  if (best.action instanceof Refusal) throw best.action;
  return best.action;
}
