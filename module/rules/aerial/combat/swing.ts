import type { Weapon } from "../../creature";
import { judgeAttack, type Check } from "../../dice/d20";
import { dice } from "../../dice/formula";
import { at, sum } from "../../lists";
import { roll, type Rolled, type D20Mode, type Rule } from "../../steps/ask";
import type { Flier } from "../sky/flier";
import { passesThrough, RAIN_PENALTY } from "../sky/weather";
import type { Direction, Location } from "../tables/schema";
import type { Dogfight } from "./dogfight";
import type { AttackOutcome, Modifier, RangeBand } from "./events";
import { fighterStateOf } from "./fighterState";
import type { HostRoll } from "./hostRoll";
import { limitsOf } from "./injuries";
import { acOf, isLucky, pickLocation, rollLocation, victimAt } from "./location";
import { windBetween, type Engagement } from "./reach";
import type { Swing } from "./routine";
import { burnLuck } from "./saves";
import { dealDamage } from "./weaponDamage";
import { blowTo, crit, settleFalls } from "./wounds";

const DICE_CHAIN = [3, 4, 5, 6, 7, 8, 10, 12, 14, 16, 20, 24, 30];
const MEDIUM_RANGE = -2;
const DEED_SUCCEEDS = 3;

/** The die that is so many places up the dice chain, or down it, as far as the chain goes. */
function alongChain(sides: number, places: number): number {
  const ahead =
    places < 0 ? DICE_CHAIN.filter((die) => die < sides).reverse() : DICE_CHAIN.filter((die) => die > sides);
  return ahead.slice(0, Math.abs(places)).at(-1) ?? sides;
}

/** A14. What a range band does to an attack roll. */
export const atRange = (band: RangeBand | null, die: number): { die: number; modifier: number } => ({
  die: band === "long" ? alongChain(die, -1) : die,
  modifier: band === "medium" ? MEDIUM_RANGE : 0,
});

/** A threat range is so many faces at the top of a d20, and the same number at the top of any other action die. */
function threatens({ critRange }: Weapon, { faces, formula }: Rolled): boolean {
  return at(faces, 0) >= (critRange > 20 ? critRange : at(formula.dice, 0) - (20 - critRange));
}

/** The parts of a bonus that are worth naming on the card. */
export function modifiersOf(attacker: Flier, parts: Partial<Record<Modifier["source"], number>>): Modifier[] {
  const injury = -limitsOf(attacker.injuries, attacker).attackPenalty.value;
  const all = { ...parts, injury };
  const sources = ["weapon", "deed", "injury", "range", "wind", "rain", "situation", "shift"] as const;
  return sources.flatMap((source) => (all[source] ? { source, value: all[source] } : []));
}

export const bonusOf = (modifiers: Modifier[]): number => sum(modifiers.map(({ value }) => value));

export function* rollDeed(fight: Dogfight, attacker: Flier): Rule<number> {
  if (attacker.deedDie === null) return 0;
  const result = yield roll(attacker.id, "deed", dice(1, attacker.deedDie));
  fight.events.push({ type: "deed", who: attacker.id, roll: result, success: result.total >= DEED_SUCCEEDS });
  return result.total;
}

export interface DeclaredAttack {
  attacker: Flier;
  /** The token that was targeted. */
  target: Flier;
  engagement: Engagement;
  /** Null for a target on the ground. */
  direction: Direction | null;
  modifier: number;
  mode?: D20Mode;
  hostRoll: HostRoll | null;
  intendedAim?: Location;
}

/** A15: location, attack roll, damage, table 2-3, table 2-4, and whatever falls. */
export function* swingAt(fight: Dogfight, attack: DeclaredAttack, swing: Swing): Rule {
  const { attacker, target, engagement, hostRoll } = attack;
  fight.events.push({ type: "swing", who: attacker.id, weapon: swing.weapon.name });
  const { location, deed } = yield* takeAim(fight, attack);
  const victim = location ? victimAt(fight, target, location) : target;
  if (engagement.band === null) {
    for (const { id } of [attacker, victim]) fighterStateOf(fight.sky.fight, id).inMelee = true;
  }

  const { missing } = swing.weapon;
  if (missing && !hostRoll) fight.events.push({ type: "defaulted", who: attacker.id, fields: missing });
  const { check, modifiers } = yield* rollToHit(fight, attack, swing, deed, acOf(victim));
  const outcomeOf = (): AttackOutcome => {
    if (!check.success) return check.natural === "one" ? "fumble" : "miss";
    return (hostRoll ? hostRoll.crit : threatens(swing.weapon, check.roll)) ? "crit" : "hit";
  };
  const event = {
    type: "attack" as const,
    who: attacker.id,
    target: victim.id,
    check,
    modifiers,
    outcome: outcomeOf(),
  };
  fight.events.push(event);
  yield* burnLuck(attacker, check);
  event.outcome = outcomeOf();
  // A host that has rolled the attack rolls its fumble too.
  if (event.outcome === "fumble" && !hostRoll) yield* fumble(fight, attacker, victim);
  if (!check.success) return;

  const { unread } = swing.weapon;
  if (unread) fight.events.push({ type: "uncounted", who: attacker.id, found: unread });
  const blow = blowTo(fight, victim, location ? [location] : []);
  const dealt = yield* dealDamage(fight, attack, swing.weapon, deed, blow);
  if (event.outcome === "crit" && dealt > 0) yield* crit(fight, blow, attacker);
  yield* settleFalls(fight, [blow]);
}

function* fumble(fight: Dogfight, attacker: Flier, victim: Flier): Rule {
  if (!attacker.fumble) return;
  const { formula, table, byVictimsLuck } = attacker.fumble;
  const places = byVictimsLuck && victim.played ? victim.luckModifier : 0;
  const sized = { ...formula, dice: formula.dice.map((sides) => alongChain(sides, places)) };
  fight.events.push({ type: "fumbled", who: attacker.id, roll: yield roll(attacker.id, "fumble", sized), table });
}

/** A12 to A14. The deed die comes with the location, since a setting lets it decide whether the aim holds. */
function* takeAim(fight: Dogfight, attack: DeclaredAttack): Rule<{ location: Location | null; deed: number }> {
  const { attacker, target, direction, engagement, hostRoll } = attack;
  const aimTarget = direction && { named: target, direction, intendedAim: attack.intendedAim };
  const aim = attacker.deedDie === null ? "luck" : "deed";
  const mayPick = aimTarget && (aim === "deed" || (engagement.band === null && (yield* isLucky(fight, attacker))));
  const picked = mayPick ? yield* pickLocation(fight, attacker, aimTarget, aim) : null;
  const deed = hostRoll ? (hostRoll.deed ?? 0) : yield* rollDeed(fight, attacker);
  if (!aimTarget) return { location: null, deed };

  const spoilt = picked && aim === "deed" && fight.options.failedDeedRolls && deed < DEED_SUCCEEDS;
  if (picked && !spoilt) return { location: picked, deed };
  return { location: yield* rollLocation(fight, attacker, aimTarget, spoilt ? "failedDeed" : "rolled"), deed };
}

function* rollToHit(
  fight: Dogfight,
  { attacker, engagement, modifier, mode, hostRoll }: DeclaredAttack,
  { weapon, die }: Swing,
  deed: number,
  ac: number,
): Rule<{ check: Check; modifiers: Modifier[] }> {
  if (hostRoll) {
    const { face, total } = hostRoll;
    const kept = { key: "", formula: dice(1, hostRoll.die, total - face), faces: [face], modifier: 0, total };
    return { check: judgeAttack(kept, ac), modifiers: [] };
  }
  const { band, from, target } = engagement;
  const ranged = atRange(band, die);
  const modifiers = modifiersOf(attacker, {
    weapon: weapon.attack,
    deed,
    range: ranged.modifier,
    wind: band ? windBetween(fight.sky, from, target.position) : 0,
    rain: band && passesThrough(fight.sky, "rain", from.z, target.position.z) ? RAIN_PENALTY : 0,
    situation: modifier,
  });
  const formula = {
    dice: [ranged.die, ...(weapon.attackDice ?? [])],
    bonus: bonusOf(modifiers),
  };
  return { check: judgeAttack(yield { ...roll(attacker.id, "attack", formula), mode }, ac), modifiers };
}
