import type { Bomb, Weapon } from "../../creature";
import type { Formula } from "../../dice/formula";
import { sum } from "../../lists";
import { clamp } from "../../numbers";
import { orRefusal } from "../../orRefusal";
import { Refusal, required } from "../../refusal";
import { isOut, type Flier } from "../sky/flier";
import { distance3d } from "../sky/space";
import { engage, weaponOf, type AttackAction } from "./attack";
import { releasePoint, type BombAction } from "./bombs";
import { carrierOf, dispositionOf, flierOf, type Dogfight } from "./dogfight";
import { acOf, openLocations } from "./location";
import { aimPower, bestAim, isReady, powerOf, type PowerAction } from "./powers";
import { bandAt, mightCarry, mightHaveFlownOver, mightHaveMet } from "./reach";
import { routineOf } from "./routine";
import { atRange } from "./swing";
import { multiplierOf } from "./weaponDamage";

/** The coach's rough odds, for weighing a power against a bomb or a weapon. */
const [HITS, SAVES] = [0.6, 0.5];

const meanOf = ({ dice, bonus }: Formula, multiplier = 1): number =>
  bonus + multiplier * sum(dice.map((sides) => (sides + Math.sign(sides)) / 2));

/** A shot that uses up the weapon or a bomb must be this much better than one that does not. */
const USED_UP = 0.8;

/** A spear is two weapons of one name: in the hand, and thrown. */
export const isThrown = ({ weapons }: Pick<Flier, "weapons">, { name, kind }: Weapon): boolean =>
  kind === "missile" && weapons.some((other) => other.name === name && other.kind === "melee");

/** The mean damage of a weapon's whole routine, by its chance to hit this target from here. */
function expectedHarm(wielder: Flier, weapon: Weapon, target: Flier): number {
  const band = weapon.range && bandAt(weapon, distance3d(wielder.position, target.position));
  const harms = routineOf(wielder, weapon).map((swing) => {
    const { die, modifier } = atRange(band, swing.die);
    const bonus = meanOf({ dice: swing.weapon.attackDice ?? [], bonus: swing.weapon.attack + modifier });
    const hits = clamp(die + 1 + bonus - acOf(target), 1, die - 1) / die;
    return hits * meanOf(swing.weapon.damage, multiplierOf(wielder, swing.weapon));
  });
  return sum(harms) * (weapon.bomb || isThrown(wielder, weapon) ? USED_UP : 1);
}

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

type Attack = AttackAction | BombAction;

/** One way to attack. `might` rules a target out quickly, since `against` is slow to refuse one. */
interface Means {
  might(target: Flier): boolean;
  against(target: Flier): Attack;
}

/** Melee before a bomb, a bomb before a missile, and the routine that should do most harm to a target. */
function meansOf(fight: Dogfight, attacker: Flier): (target: Flier) => Means[] {
  const strike = (weapon: Weapon): Means => ({
    might: (target) =>
      weapon.kind === "melee" ? mightHaveMet(attacker, target) : mightCarry(weapon, attacker, target),
    against(target) {
      engage(fight, attacker, target, weapon);
      return { type: "attack", attacker: attacker.id, target: target.id, weapon: weapon.id };
    },
  });
  const drop = ({ id }: Bomb): Means => ({
    might: (target) => mightHaveFlownOver(carrierOf(fight, attacker), target),
    against(target) {
      releasePoint(fight, attacker, target);
      const parts = openLocations(fight.tables, "above", false);
      const part = parts.includes("wing") ? "wing" : (parts[0] ?? "body");
      return { type: "bomb", attacker: attacker.id, target: target.id, bomb: id, part };
    },
  });
  const ready = readyWeapons(attacker.weapons);
  const bomb = attacker.bombs.find(({ quantity }) => quantity > 0);
  const { melee = [], ranged = [] } = Object.groupBy(ready, ({ kind }) => (kind === "melee" ? kind : "ranged"));
  return (target) => {
    const byHarm = (weapons: Weapon[]): Means[] =>
      weapons
        .toSorted((better, worse) => expectedHarm(attacker, worse, target) - expectedHarm(attacker, better, target))
        .map(strike);
    return [...byHarm(melee).slice(0, 1), ...(bomb ? [drop(bomb)] : []), ...byHarm(ranged)];
  };
}

/** The attack that the coach would make on the first of some targets that can be attacked, if there is one. */
export function possibleAttack(fight: Dogfight, attacker: Flier, targets: Flier[]): Attack | undefined {
  const meansFor = meansOf(fight, attacker);
  for (const target of targets) {
    for (const means of meansFor(target)) {
      const attack = orRefusal(() => (means.might(target) ? means.against(target) : undefined));
      if (attack && !(attack instanceof Refusal)) return attack;
    }
  }
  return undefined;
}

/** As `possibleAttack`. If there is none, it throws why the weapon with the longest reach fails against the first target. */
export function coachAttack(fight: Dogfight, attacker: Flier, targets: Flier[]): Attack {
  const attack = possibleAttack(fight, attacker, targets);
  if (attack) return attack;
  const weapons = readyWeapons(attacker.weapons);
  const reachOf = ({ range }: Weapon): number => range?.[2] ?? 0;
  const farthest = weapons.toSorted((nearer, farther) => reachOf(nearer) - reachOf(farther)).slice(-1);
  const means = meansOf(fight, { ...attacker, weapons: farthest })(attacker);
  const longest = required(means.at(-1), "noWeapons", { name: attacker.name });
  return longest.against(required(targets[0], "noTarget"));
}

/** A10. The best of the defender's melee attacks on whoever has just attacked it. */
export function coachStrikeBack(fight: Dogfight, defender: Flier, foe: Flier): AttackAction {
  const weapons = readyWeapons(defender.weapons).filter(({ kind }) => kind === "melee");
  const action = coachAttack(fight, { ...defender, weapons, bombs: [] }, [foe]);
  if (action.type !== "attack") throw new Refusal("noWeapons", { name: defender.name });
  return { ...action, strikesBack: true };
}

type Action = Attack | PowerAction;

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
  if (action.type === "attack")
    return expectedHarm(attacker, weaponOf(attacker, action), flierOf(fight, action.target));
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
