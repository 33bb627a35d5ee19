import type { Bomb, Weapon } from "../../../../module/rules/creature";
import { act, type CombatAction } from "../../../../module/rules/aerial/combat/actions";
import { DEFAULT_COMBAT_OPTIONS, type Dogfight } from "../../../../module/rules/aerial/combat/dogfight";
import type { CombatEvent, EventOf } from "../../../../module/rules/aerial/combat/events";
import { limitsOf } from "../../../../module/rules/aerial/combat/injuries";
import type { Flier } from "../../../../module/rules/aerial/sky/flier";
import { newSky } from "../../../../module/rules/aerial/sky/sky";
import { SHIPPED_TABLES } from "../../../../module/rules/aerial/tables/shipped";
import { dice } from "../../../../module/rules/dice/formula";
import { scripted } from "../../../support/script";

export const weapon = (changes: Partial<Weapon> = {}): Weapon => ({
  id: "spear",
  name: "Spear",
  kind: "melee",
  attack: 0,
  damage: dice(1, 100),
  count: 1,
  natural: false,
  critRange: 20,
  range: null,
  shot: null,
  ...changes,
});

export const bow = weapon({ id: "bow", kind: "missile", range: [50, 100, 150] });

export const bomb = (changes: Partial<Bomb> = {}): Bomb => ({
  id: "rock",
  name: "Rock",
  damage: dice(1, 100),
  multiplier: 2,
  size: "small",
  speedPenalty: 5,
  quantity: 2,
  ...changes,
});

type Sketch = Partial<Flier> & { at?: [number, number, number] };

/** 10 feet wide, 100 feet up, facing north, with 100 HP and AC 10. */
function flier(id: string, { at: [x, y, z] = [0, 0, 100], ...changes }: Sketch): Flier {
  return {
    id,
    name: id,
    hp: 100,
    maxHp: 100,
    ac: 10,
    size: "large",
    actionDice: [20],
    deedDie: null,
    missileAttack: 0,
    poisonSave: { bonus: 0 },
    reflexSave: { bonus: 0 },
    luck: null,
    luckModifier: 0,
    luckDie: null,
    luckFactor: 1,
    weapons: [weapon(), bow],
    bombs: [bomb()],
    flySpeed: 80,
    flight: { turnClass: "steady", turns: null, turnSpacing: null, climbRatio: 1, hovers: false, loyal: false },
    position: { x, y, z },
    width: 10,
    heading: 0,
    path: [],
    mount: null,
    riders: [],
    side: 0,
    played: false,
    injuries: [],
    ...changes,
  } as Flier;
}

export type Script = Record<string, unknown[]>;

/** A harpy is beside a griffon, to its right. Anyone given a `mount` is put in that saddle. */
export function dogfight(sketches: Record<string, Sketch> = {}) {
  const cast = { ...sketches, harpy: { at: [10, 0, 100], ...sketches.harpy }, griffon: { ...sketches.griffon } };
  const fliers = Object.fromEntries(Object.entries(cast).map(([id, sketch]) => [id, flier(id, sketch as Sketch)]));
  for (const rider of Object.values(fliers)) {
    if (!rider.mount) continue;
    const { position, width, heading, path, riders } = fliers[rider.mount];
    Object.assign(rider, { position: { ...position }, width, heading, path });
    riders.push(rider.id);
  }
  const events: CombatEvent[] = [];
  const fight = {
    sky: newSky(),
    fliers,
    tables: structuredClone(SHIPPED_TABLES),
    options: { ...DEFAULT_COMBAT_OPTIONS },
    events,
  } satisfies Dogfight;

  const play = (action: CombatAction, script: Script = {}) => scripted(act(fight, action), script);
  const all = <Type extends CombatEvent["type"]>(type: Type) =>
    events.filter((event): event is EventOf<Type> => event.type === type);
  return {
    ...fight,
    play,
    all,
    one: <Type extends CombatEvent["type"]>(type: Type) => all(type)[0],
    limits: (id = "griffon") => limitsOf(fliers[id].injuries, fliers[id], 4),
    /** The harpy attacks the griffon. */
    attack: (script: Script = {}, changes: Partial<Extract<CombatAction, { type: "attack" }>> = {}) =>
      play({ type: "attack", attacker: "harpy", target: "griffon", weapon: "spear", ...changes }, script),
  };
}

export const ridden = (sketches: Record<string, Sketch> = {}) =>
  dogfight({ ...sketches, knight: { mount: "griffon", flySpeed: null, ...sketches.knight } });

/** A lucky strike on a location, for so much damage. */
export const strike = (location: string, damage: number, attack = 15): Script => ({
  luckCheck: [1],
  aim: [location],
  attack: [attack],
  damage: [damage],
});

export const ones = (count: number) => new Array<number>(count).fill(1);
