import { defend } from "../damage";
import { judgeAttack, judgeSave } from "../dice/d20";
import { plus } from "../dice/formula";
import { askRoll, roll, type Rolled, type Rule } from "../steps/ask";
import { STING_TYPE, type Circle, type CirclePlayer } from "./circle";
import { SCORPION, type CircleEvent, type Hit, type CheckEvent } from "./events";
import { tryLuck } from "./luck";
import { award, checkDefault, endInning } from "./score";

const D20 = [20];

/** S18 */
const POINTS: Record<Hit, number> = { single: 1, double: 2, triple: 3 };

/** What a player's own hits have scored. */
export const pointsOf = ({ singles, doubles, triples }: CirclePlayer): number =>
  singles * POINTS.single + doubles * POINTS.double + triples * POINTS.triple;

/** By id, those who were knocked out or killed outside the game while the charge waited for their swing. */
export type Fallen = Record<string, "down" | "dead">;

export function putDown(circle: Circle, player: CirclePlayer, condition: "down" | "dead", events: CircleEvent[]): void {
  player.condition = condition;
  events.push({ type: "wentDown", who: player.id, dead: condition === "dead" });
  checkDefault(circle, player.team, events);
}

/** S6, S7, S18. Returns whether the player hit. */
export function* swing(circle: Circle, player: CirclePlayer, events: CircleEvent[], fallen?: Fallen): Rule<boolean> {
  const { id: who, isPerson } = player;
  if (fallen?.[who]) {
    putDown(circle, player, fallen[who], events);
    return false;
  }
  const { ac } = circle.scorpion;
  const check = judgeAttack(yield askRoll(who, player.attack, isPerson, { purpose: "swing", detail: ac }), ac);
  player.swings += 1;
  const event: CheckEvent = { type: "swung", who, check };
  events.push(event);
  if (isPerson) yield* tryLuck(circle, player, event);
  if (!check.success) return false;

  const crushed = circle.triples && check.natural === "top";
  // One roll of the deed die serves both the attack and its damage.
  const deed = check.roll.faces[1] ?? 0;
  strike(circle, player, crushed ? null : yield roll(who, "damage", plus(player.damage, deed)), events);
  return true;
}

/** A blow with no damage roll crushes it outright. */
function strike(circle: Circle, player: CirclePlayer, roll: Rolled | null, events: CircleEvent[]): void {
  const { burning } = circle;
  if (!burning) throw new Error("There is no scorpion in the ring");
  const damage = roll ? Math.max(1, roll.total) : burning.hp;
  burning.hp = Math.max(0, burning.hp - damage);
  const hit = !roll ? "triple" : burning.hp === 0 ? "double" : "single";
  if (hit === "single") player.singles += 1;
  else if (hit === "double") player.doubles += 1;
  else player.triples += 1;
  const points = award(circle, player.team, POINTS[hit]);
  events.push({ type: "hit", who: player.id, hit, roll, damage, hp: burning.hp, points });
  if (burning.hp === 0) endInning(circle, "killed", events);
}

/** S9, S14 */
export function* sting(circle: Circle, player: CirclePlayer, events: CircleEvent[]): Rule {
  const { scorpion } = circle;
  const { id: who, isPerson, save } = player;
  const attack = judgeAttack(yield roll(SCORPION, "sting", { dice: D20, bonus: scorpion.attack }), player.ac);
  events.push({ type: "stingTried", who, check: attack });
  if (!attack.success) return;

  const wound = scorpion.sting.dice.length > 0 ? yield roll(SCORPION, "stingDamage", scorpion.sting) : null;
  let damage = Math.max(0, wound?.total ?? scorpion.sting.bonus);
  if (player.defences) {
    const { amount, applied } = defend(player.defences, { amounts: [{ amount: damage, type: STING_TYPE }] });
    for (const defence of applied) events.push({ type: "defended", who, ...defence });
    damage = amount;
  }
  player.hp -= damage;
  player.stings += 1;
  circle.firstStung ??= who;
  events.push({ type: "stung", who, roll: wound, damage, points: award(circle, player.team, -1) });
  if (player.unreadDefences) events.push({ type: "uncounted", who, found: player.unreadDefences });
  if (player.hp <= 0) return killPlayer(circle, player, events);
  if (player.immuneTo) return void events.push({ type: "immune", who, to: player.immuneTo });

  const check = judgeSave(
    yield askRoll(who, { dice: D20, bonus: save.bonus }, isPerson, { purpose: "save", detail: save.target }),
    save.target,
  );
  const event: CheckEvent = { type: "saved", who, check };
  events.push(event);
  if (isPerson) yield* tryLuck(circle, player, event);
  if (check.success) return;

  const poison = yield roll(SCORPION, "poison", scorpion.poisonRounds);
  const rounds = Math.max(0, poison.total);
  player.condition = "asleep";
  player.sleepsUntil = circle.round + rounds;
  events.push({ type: "fellAsleep", who, roll: poison, rounds });
  checkDefault(circle, player.team, events);
}

export function killPlayer(circle: Circle, player: CirclePlayer, events: CircleEvent[]): void {
  player.condition = "dead";
  events.push({ type: "died", who: player.id });
  checkDefault(circle, player.team, events);
}
