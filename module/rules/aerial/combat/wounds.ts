import { dice, type Formula } from "../../dice/formula";
import { sum } from "../../lists";
import { roll, rolled, type Rolled, type Rule } from "../../steps/ask";
import { isAirborne, type Flier } from "../sky/flier";
import { lookUp } from "../tables/lookUp";
import { CRIT_DIE, type TableEffect, type Location, type Tables } from "../tables/schema";
import { rowFor } from "./bodyPlan";
import { takeDamage, type DealtDamage } from "./defences";
import { ridersOf, type Dogfight } from "./dogfight";
import type { EventOf } from "./events";
import { cannotFly, crash, fallFromSaddle, slump, stayMounted } from "./falling";
import { isBelow, lasts, unhealed } from "./injuries";

/** What one blow has done to one creature so far. Falls wait for `settle`, so that a rider checks only once. */
export interface LandedBlow {
  victim: Flier;
  /** Empty for a victim on the ground, whom the tables spare (A16). */
  locations: Location[];
  effects: TableEffect[];
  /** What dealt it. Extra damage from the tables is of the same type. */
  harm?: DealtDamage;
}

export function blowTo(fight: Dogfight, victim: Flier, locations: Location[]): LandedBlow {
  victim.injuries = unhealed(victim.injuries, victim);
  return { victim, locations: isAirborne(fight.sky, victim) ? locations : [], effects: [] };
}

/** A formula may be a bare number, which there is no need to roll. */
export function* rollDamage(who: string, formula: Formula, purpose = "damage"): Rule<Rolled> {
  return formula.dice.length > 0 ? yield roll(who, purpose, formula) : rolled("", formula, []);
}

/** How some damage came about, for the card. */
type Working = Pick<EventOf<"damage">, "roll" | "multiplier" | "rolled"> & { factor?: number };

/** Returns the damage that got past its defences. */
export function* hurt(fight: Dogfight, blow: LandedBlow, harm: DealtDamage, working: Working): Rule<number> {
  const { victim, locations } = blow;
  const from = victim.hp;
  blow.harm ??= harm;
  const taken = takeDamage(fight, victim, harm);
  const { hp } = victim;
  fight.events.push({
    type: "damage",
    who: victim.id,
    locations,
    factor: 1,
    ...working,
    ...taken,
    hp,
    maxHp: victim.maxHp,
  });
  yield* registerLoss(fight, blow, from, hp);
  return taken.amount;
}

/** The columns of table 2-3 that a loss of HP crosses, highest first. */
export function columnsCrossed(tables: Tables, maxHp: number, from: number, to: number): Tables["consequences"] {
  return tables.consequences
    .filter(({ below }) => isBelow({ hp: to, maxHp }, below) && !isBelow({ hp: from, maxHp }, below))
    .toSorted((higher, lower) => lower.below - higher.below);
}

/** Applies table 2-3 for a loss of HP that has already been taken off. */
export function* registerLoss(fight: Dogfight, blow: LandedBlow, from: number, to: number): Rule {
  const { victim, locations } = blow;
  const crossed = columnsCrossed(fight.tables, victim.maxHp, from, to);
  // Parts that share a row, as a wingless flier's side and body do, suffer it once.
  const rows = new Map(locations.map((location) => [rowFor(location, victim.bodyPlan), location]));
  const registered: TableEffect[] = [];
  for (const column of crossed) {
    for (const [row, location] of rows) {
      const effects = column[row];
      fight.events.push({ type: "consequence", who: victim.id, location, below: column.below, effects });
      register(blow, location, column.below, effects);
      registered.push(...effects);
    }
  }
  yield* extraDamage(fight, blow, registered);
}

/** Rolls a critical hit on table 2-4, and applies it. */
export function* crit(fight: Dogfight, blow: LandedBlow, attacker: Flier): Rule {
  const [location] = blow.locations;
  if (!location) return;
  const result = yield roll(attacker.id, "crit", dice(1, CRIT_DIE, attacker.luckModifier));
  const effects = lookUp(fight.tables.crits, result.total)[rowFor(location, blow.victim.bodyPlan)];
  fight.events.push({ type: "crit", who: blow.victim.id, location, roll: result, effects });
  register(blow, location, null, effects);
  yield* extraDamage(fight, blow, effects);
}

function register(blow: LandedBlow, location: Location, below: number | null, effects: TableEffect[]): void {
  blow.effects.push(...effects);
  const lasting = effects.filter(lasts);
  const injury = { location, below, effects: lasting, ...(!isBelow(blow.victim, 100) && { atFullHp: true }) };
  // A second identical injury has no further effect, so it is not stored.
  const known = blow.victim.injuries.some((old) => JSON.stringify(old) === JSON.stringify(injury));
  if (lasting.length > 0 && !known) blow.victim.injuries.push(injury);
}

const valuesOf = (effects: TableEffect[], kind: "damage" | "stayMounted"): number[] =>
  effects.flatMap((effect) => (effect.kind === kind ? effect.value : []));

function* extraDamage(fight: Dogfight, blow: LandedBlow, effects: TableEffect[]): Rule {
  const count = sum(valuesOf(effects, "damage"));
  if (count === 0) return;
  const damage = yield roll(blow.victim.id, "extraDamage", dice(count, 6));
  const amounts = [{ amount: damage.total, type: blow.harm?.amounts[0]?.type ?? null }];
  yield* hurt(fight, blow, { ...blow.harm, amounts }, { roll: damage });
}

/** The crashes and falls that follow. Mounts go first, since a rider who has crashed has no saddle to keep. */
export function* settleFalls(fight: Dogfight, blows: LandedBlow[]): Rule {
  for (const { victim } of blows) {
    if (victim.mount === null && isAirborne(fight.sky, victim) && cannotFly(victim)) yield* crash(fight, victim);
  }
  for (const rider of new Set(blows.flatMap(({ victim }) => [victim, ...ridersOf(fight, victim)]))) {
    if (rider.mount === null || !isAirborne(fight.sky, rider)) continue;
    const felt = blows.filter(({ victim }) => victim === rider || victim.id === rider.mount);
    const effects = felt.flatMap((blow) => blow.effects);
    const difficulties = valuesOf(effects, "stayMounted");
    if (effects.some(({ kind }) => kind === "thrown")) yield* fallFromSaddle(fight, rider);
    else if (rider.hp <= 0 && felt.some(({ victim }) => victim === rider)) yield* slump(fight, rider);
    else if (difficulties.length > 0) yield* stayMounted(fight, rider, "hit", Math.max(...difficulties));
  }
}
