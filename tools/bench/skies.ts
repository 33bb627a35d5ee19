// Seeded skies, and the work that the referee or the planner does in them. Each function returns the work to be timed.
import { act } from "../../module/rules/aerial/combat/actions";
import { foesOf } from "../../module/rules/aerial/combat/coach";
import { DEFAULT_COMBAT_OPTIONS } from "../../module/rules/aerial/combat/dogfight";
import { bestAim } from "../../module/rules/aerial/combat/powers";
import { legsTo } from "../../module/rules/aerial/flight/draft";
import { envelopeOf } from "../../module/rules/aerial/flight/envelope";
import type { FlightContext } from "../../module/rules/aerial/flight/events";
import { flightBy, problemsWith } from "../../module/rules/aerial/flight/fly";
import { carryOutOrder } from "../../module/rules/aerial/flight/orders";
import { pilot } from "../../module/rules/aerial/flight/pilot";
import type { Flier } from "../../module/rules/aerial/sky/flier";
import { obstacleAround, type Obstacle } from "../../module/rules/aerial/sky/obstacles";
import { newSky } from "../../module/rules/aerial/sky/sky";
import { ahead, type Point3 } from "../../module/rules/aerial/sky/space";
import { SHIPPED_TABLES } from "../../module/rules/aerial/tables/shipped";
import type { Power, Weapon } from "../../module/rules/creature";
import { dice } from "../../module/rules/dice/formula";
import { seededRoller, type Roller } from "../../module/rules/dice/seeded";
import { orRefusal } from "../../module/rules/orRefusal";
import { Refusal } from "../../module/rules/refusal";
import { simulate } from "../../module/rules/steps/simulate";
import type { Workload } from "./measure";

const HAND = { attack: 3, damage: dice(1, 8), count: 1, natural: false, critRange: 20, shot: null };
const SPEAR: Weapon = { ...HAND, id: "spear", name: "Spear", kind: "melee", range: null };
const BOW: Weapon = { ...HAND, id: "bow", name: "Bow", kind: "missile", range: [50, 100, 150] };

const HARM = { damage: dice(4, 6), damageType: "fire", disables: null, uses: null, recharge: null };
const SAVE = { kind: "reflex", dc: 13, halves: true } as const;
const [CONE, SPHERE] = [
  { shape: "cone", length: 60, width: 30 },
  { shape: "sphere", length: 40, width: 40 },
] as const;
const BREATH: Power = { ...HARM, id: "breath", name: "Breath", kind: "breath", area: CONE, range: null, save: SAVE };
const FIREBALL: Power = { ...HARM, id: "ball", name: "Fireball", kind: "spell", area: SPHERE, range: 150, save: SAVE };

/** Of every ten fliers, three have a bow, one breathes fire and one throws it. Sides alternate. */
const flierAt = (index: number, position: Point3, heading: number): Flier => ({
  ...{ id: `flier${index}`, name: `Flier ${index}`, position, heading, width: 5, side: index % 2 ? 1 : -1 },
  ...{ hp: 30, maxHp: 30, ac: 13, size: "medium", bodyPlan: "winged", initiative: 0, actionDice: [20], deedDie: null },
  ...{ meleeAttack: 0, missileAttack: 0, meleeDamage: 0, luck: null, luckModifier: 0, luckDie: null, luckFactor: 1 },
  ...{ poisonSave: { bonus: 2 }, reflexSave: { bonus: 2 }, willSave: { bonus: 2 }, flySpeed: 80 },
  flight: { turnClass: "steady", turns: null, turnSpacing: null, climbRatio: 1, hovers: false, loyal: false },
  weapons: index % 10 > 6 ? [SPEAR, BOW] : [SPEAR],
  powers: [[BREATH], [FIREBALL]][index % 10] ?? [],
  ...{ bombs: [], path: [], mount: null, riders: [], played: false, injuries: [] },
});

/** A round tower, with as many corners as Foundry gives a small ellipse. */
function tower(middle: Point3, roller: Roller): Obstacle {
  const radius = 8 + roller(15);
  const outline = Array.from({ length: 24 }, (_, corner) => ahead(middle, 15 * corner, radius));
  return { name: "Tower", outlines: [outline.map(({ x, y }) => ({ x, y }))], bottom: null, top: 40 + roller(120) };
}

/** The map grows with the number of fliers, and has a tower for every four of them. */
function skyWith(count: number, roller: Roller): FlightContext {
  const side = Math.round(60 * Math.sqrt(count));
  const spot = (): Point3 => ({ x: roller(side), y: roller(side), z: 10 + 10 * roller(12) });
  const obstacles = Array.from({ length: count / 4 }, () => tower(spot(), roller));
  const fliers: Flier[] = [];
  while (fliers.length < count) {
    const position = spot();
    if (!obstacleAround(obstacles, position)) fliers.push(flierAt(fliers.length, position, 60 * roller(6) - 60));
  }
  return {
    sky: { ...newSky(), phase: "declare", round: 1, obstacles },
    fliers: Object.fromEntries(fliers.map((flier) => [flier.id, flier])),
    field: {
      maxTurn: 60,
      stalling: false,
      step: 5,
      bounds: [
        { x: 0, y: 0 },
        { x: side, y: side },
      ],
    },
    ...{ tables: SHIPPED_TABLES, options: DEFAULT_COMBAT_OPTIONS, events: [] },
  };
}

const copyOf = (air: FlightContext): FlightContext => ({
  ...air,
  ...structuredClone({ sky: air.sky, fliers: air.fliers, events: [] }),
});

export const planEveryNpc: Workload = (count, seed) => {
  const air = skyWith(count, seededRoller(seed));
  return () => Object.values(air.fliers).map((flier) => pilot(air, flier, null));
};

/** What the planner works out at each move of the pointer, once for every flier. */
export const previewEveryLeg: Workload = (count, seed) => {
  const roller = seededRoller(seed);
  const air = skyWith(count, roller);
  const aims = Object.values(air.fliers).map((flier) => ({ flier, spot: ahead(flier.position, roller(360), 70) }));
  return () =>
    aims.map(({ flier, spot }) => {
      const legs = legsTo(envelopeOf(air, flier), [], flier, spot, 0);
      return [flightBy(air, flier, legs), problemsWith(air, flier, { legs, bombingRun: false })];
    });
};

export const npcsAttack: Workload = (count, seed) => {
  const roller = seededRoller(seed);
  const air = skyWith(count, roller);
  simulate(carryOutOrder(air, { type: "fly" }), roller);
  const targets = Object.keys(air.fliers);
  const crews = targets.map((id) => [id]);
  return () => simulate(carryOutOrder(copyOf(air), { type: "npcs", crews, targets }), roller);
};

/** Each flier that has a power aims it where it catches most foes, and uses it. */
export const useEveryPower: Workload = (count, seed) => {
  const roller = seededRoller(seed);
  const start = skyWith(count, roller);
  return () => {
    const air = copyOf(start);
    for (const caster of Object.values(air.fliers)) {
      const [power] = caster.powers ?? [];
      const action = power && orRefusal(() => bestAim(air, caster, power, foesOf(air, caster)));
      if (action && !(action instanceof Refusal)) simulate(act(air, action), roller);
    }
  };
};
