import { TABLES_VERSION, type TableEffect, type RollSpan, type Tables } from "./schema";

const on = (from: number | null, to = from): RollSpan => ({ from, to });

const d6 = (value: number): TableEffect => ({ kind: "damage", value });
const stayMounted = (value: number): TableEffect => ({ kind: "stayMounted", value });
const speed = (value: number): TableEffect => ({ kind: "speed", value });
const dazed: TableEffect = { kind: "attackPenalty", value: 2 };
const oneTurnFewer: TableEffect = { kind: "turnsLost", value: 1 };
const halfTheTurns: TableEffect = { kind: "turnsKept", value: 1 / 2 };
const noTurns: TableEffect = { kind: "turnsKept", value: 0 };
const withdraws: TableEffect = { kind: "withdraws" };
const mustLand: TableEffect = { kind: "mustLand" };
const crashes: TableEffect = { kind: "crashes" };

/** Our own figures, built to the article's descriptions. They are not the tables printed in the zine. */
export const SHIPPED_TABLES: Tables = {
  version: TABLES_VERSION,
  turning: {
    darting: { turns: 5, spacing: 5 },
    nimble: { turns: 4, spacing: 10 },
    swift: { turns: 6, spacing: 15 },
    flapping: { turns: 3, spacing: 15 },
    steady: { turns: 4, spacing: 20 },
    heavy: { turns: 3, spacing: 25 },
    ponderous: { turns: 2, spacing: 30 },
  },
  hitLocation: {
    front: { rider: on(1, 2), head: on(3, 6), wing: on(7, 8), body: on(9, 10), tail: null },
    side: { rider: on(1, 2), head: on(3), wing: on(4, 7), body: on(8, 9), tail: on(10) },
    above: { rider: on(1, 4), head: on(5), wing: on(6, 8), body: on(9), tail: on(10) },
    below: { rider: null, head: on(1), wing: on(2, 4), body: on(5, 9), tail: on(10) },
    rear: { rider: on(1, 2), head: null, wing: on(3, 4), body: on(5, 6), tail: on(7, 10) },
  },
  consequences: [
    { below: 75, rider: [stayMounted(5)], head: [dazed], wing: [speed(3 / 4)], body: [], tail: [oneTurnFewer] },
    {
      below: 50,
      rider: [stayMounted(10)],
      head: [withdraws],
      wing: [speed(1 / 2), { kind: "noClimbing" }],
      body: [speed(3 / 4)],
      tail: [halfTheTurns],
    },
    { below: 25, rider: [stayMounted(15)], head: [mustLand], wing: [crashes], body: [mustLand], tail: [noTurns] },
  ],
  crits: [
    {
      ...on(null, 3),
      rider: [{ kind: "drops" }],
      head: [dazed],
      wing: [speed(3 / 4)],
      body: [d6(1)],
      tail: [oneTurnFewer],
    },
    {
      ...on(4, 6),
      rider: [stayMounted(10)],
      head: [d6(1), withdraws],
      wing: [speed(1 / 2)],
      body: [d6(1), speed(3 / 4)],
      tail: [halfTheTurns],
    },
    {
      ...on(7, 9),
      rider: [d6(1), stayMounted(15)],
      head: [d6(1), mustLand],
      wing: [mustLand],
      body: [d6(2), withdraws],
      tail: [noTurns],
    },
    {
      ...on(10, null),
      rider: [d6(2), { kind: "thrown" }],
      head: [d6(2), crashes],
      wing: [crashes],
      body: [d6(2), mustLand],
      tail: [mustLand],
    },
  ],
  bombing: [
    { ...on(null, -1), result: "wildMiss", die: null },
    { ...on(0, 2), result: "offCentre", die: 20 },
    { ...on(3, 5), result: "offCentre", die: 10 },
    { ...on(6, 9), result: "offCentre", die: 4 },
    { ...on(10, null), result: "directHit", die: null },
  ],
  scatter: {
    ahead: { ...on(1), part: "head" },
    aheadRight: { ...on(2), part: "body" },
    right: { ...on(3), part: "wing" },
    behindRight: { ...on(4), part: "body" },
    behind: { ...on(5), part: "tail" },
    behindLeft: { ...on(6), part: "body" },
    left: { ...on(7), part: "wing" },
    aheadLeft: { ...on(8), part: "body" },
  },
};
