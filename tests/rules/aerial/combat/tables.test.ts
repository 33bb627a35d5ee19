import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import { checkTables, faultsIn, parseTables } from "../../../../module/rules/aerial/tables/check";
import { formatShare, formatSpan, parseSpan } from "../../../../module/rules/aerial/tables/notation";
import { parseShare } from "../../../../module/rules/typed";
import { covers, LOCATIONS, type Tables } from "../../../../module/rules/aerial/tables/schema";
import { SHIPPED_TABLES } from "../../../../module/rules/aerial/tables/shipped";
import { dogfight, ones, ridden, strike } from "./dogfights";

const edited = (edit: (tables: Tables) => unknown) => {
  const tables = structuredClone(SHIPPED_TABLES);
  edit(tables);
  return tables;
};

it("has the turns and spacing of table 2-1", () => {
  const rows = Object.entries(SHIPPED_TABLES.turning).map(
    ([name, { turns, spacing }]) => `${name} ${turns}/${spacing}`,
  );
  expect(rows.join(", ")).toBe(
    "darting 5/5, nimble 4/10, swift 6/15, flapping 3/15, steady 4/20, heavy 3/25, ponderous 2/30",
  );
});

describe("table 2-2", () => {
  it.each([
    ["front", "rrhhhhwwbb"],
    ["side", "rrhwwwwbbt"],
    ["above", "rrrrhwwwbt"],
    ["below", "hwwwbbbbbt"],
    ["rear", "rrwwbbtttt"],
  ])("from %s, gives %s for 1 to 10", (direction, initials) => {
    const rolled = [...initials].map((_, face) => {
      const fight = ridden();
      fight.attack({ direction: [direction], luckCheck: [20], location: [face + 1], attack: [2] });
      return fight.one("located").location[0];
    });
    expect(rolled.join("")).toBe(initials);
  });

  it("makes a rider result the body when there is no rider", () => {
    const fight = dogfight();
    fight.attack({ luckCheck: [20], location: [1], attack: [2] });
    expect(fight.one("located")).toMatchObject({ location: "body", who: "griffon" });
  });
});

/** What binds the griffon, in a few words. It usually has 4 turns. */
function bound(fight: ReturnType<typeof dogfight>) {
  const { speed, turns, attackPenalty, ...flags } = fight.limits();
  return [
    speed.cause && `speed ${speed.value}`,
    turns.cause && `turns ${turns.value}`,
    attackPenalty.cause && `attacks -${attackPenalty.value}`,
    ...Object.entries(flags).map(([name, cause]) => cause && name),
    ...fight.all("unseating").map(({ dc }) => `DC ${dc.value}`),
    ...fight.all("fell").map(() => "thrown"),
    ...fight.all("crit").map(({ effects }) => effects.some(({ kind }) => kind === "drops") && "drops"),
  ]
    .filter(Boolean)
    .join(", ");
}

describe("table 2-3", () => {
  it.each([
    ["rider", 75, "DC 5"],
    ["rider", 50, "DC 10"],
    ["rider", 25, "DC 15"],
    ["head", 75, "attacks -2"],
    ["head", 50, "withdraws"],
    ["head", 25, "mustLand"],
    ["wing", 75, "speed 0.75"],
    ["wing", 50, "speed 0.5, noClimbing"],
    ["wing", 25, "crashes"],
    ["body", 75, ""],
    ["body", 50, "speed 0.75"],
    ["body", 25, "mustLand"],
    ["tail", 75, "turns 3"],
    ["tail", 50, "turns 2"],
    ["tail", 25, "turns 0"],
  ])("%s below %i%: %s", (location, hp, expected) => {
    const fight = ridden({ griffon: { hp }, knight: { hp } });
    const crash = expected === "crashes" ? [ones(10), ones(10)] : [];
    fight.attack({ ...strike(location, 1), stayMounted: location === "rider" ? [20] : [], crash });
    expect(bound(fight)).toBe(expected);
    expect(fight.fliers.griffon.position.z).toBe(expected === "crashes" ? 0 : 100);
  });
});

describe("table 2-4", () => {
  const cells = {
    rider: [[0, "drops"], [0, "DC 10"], [1, "DC 15"], [2, "thrown"]],
    head: [[0, "attacks -2"], [1, "withdraws"], [1, "mustLand"], [2, "crashes"]],
    wing: [[0, "speed 0.75"], [0, "speed 0.5"], [0, "mustLand"], [0, "crashes"]],
    body: [[1, ""], [1, "speed 0.75"], [2, "withdraws"], [2, "mustLand"]],
    tail: [[0, "turns 3"], [0, "turns 2"], [0, "turns 0"], [0, "mustLand"]],
  } as const; // prettier-ignore
  const columns = { "-2": 0, 3: 0, 4: 1, 6: 1, 7: 2, 9: 2, 10: 3, 13: 3 };
  const cases = LOCATIONS.flatMap((location) =>
    Object.entries(columns).map(([total, column]) => [location, Number(total), ...cells[location][column]] as const),
  );

  it.each(cases)("%s on %i: %i d6 more, %s", (location, total, extra, expected) => {
    const fight = ridden({ harpy: { luckModifier: total - 5 } });
    const fallers = expected === "crashes" ? 2 : expected === "thrown" ? 1 : 0;
    fight.attack({
      ...strike(location, 1, 20),
      crit: [5],
      extraDamage: extra ? [ones(extra)] : [],
      stayMounted: expected.startsWith("DC") ? [20] : [],
      crash: new Array(fallers).fill(ones(10)),
    });
    expect(bound(fight)).toBe(expected);
    expect(fight.fliers[location === "rider" ? "knight" : "griffon"].hp).toBe(99 - extra - (fallers ? 10 : 0));
  });
});

describe("checking edited tables", () => {
  it("finds nothing wrong with the shipped ones, and reads them back from a file", () => {
    expect(checkTables(parseTables(JSON.stringify(SHIPPED_TABLES)))).toEqual(SHIPPED_TABLES);
  });

  it.each<[string, (tables: Tables) => unknown, object]>([
    ["a gap", (t) => (t.hitLocation.rear.wing = null), { fault: "gap", direction: "rear", from: 3, to: 4 }],
    ["an overlap", (t) => (t.hitLocation.side.head!.to = 5), { fault: "overlap", from: 4, to: 5 }],
    ["a face the die lacks", (t) => (t.scatter.aheadLeft.to = 9), { fault: "offTheDie", table: "scatter" }],
    ["a closed low end", (t) => (t.crits[0].from = 1), { fault: "gap", table: "crits", from: null, to: 0 }],
    ["a closed high end", (t) => (t.bombing[4].to = 20), { fault: "gap", table: "bombing", from: 21, to: null }],
    ["two open ends", (t) => (t.crits[2].to = null), { fault: "overlap", from: 10, to: null }],
    ["a threshold twice", (t) => (t.consequences[1].below = 75), { fault: "sameThreshold", from: 75 }],
    ["scatter with no die", (t) => (t.bombing[1].die = null), { fault: "noDie", from: 0, to: 2 }],
  ])("finds %s", (_, edit, fault) => {
    expect(faultsIn(edited(edit))).toEqual([expect.objectContaining(fault)]);
  });

  it("finds a range that runs backwards", () => {
    expect(faultsIn(edited((t) => (t.crits[1].to = 2))).map(({ fault }) => fault)).toEqual(["backwards", "gap"]);
  });

  it("passes a row only if every face has exactly one location", async () => {
    const cuts = fc.array(fc.integer({ min: 0, max: 10 }), { minLength: 4, maxLength: 4 });
    const nudges = fc.array(fc.constantFrom(0, 0, 0, 0, 1, -1), { minLength: 5, maxLength: 5 });
    await fc.assert(
      fc.property(cuts, nudges, (inner, nudge) => {
        const ends = [0, ...inner.toSorted((a, b) => a - b), 10];
        const spans = LOCATIONS.map((_, i) =>
          ends[i] === ends[i + 1] ? null : { from: ends[i] + 1, to: ends[i + 1] + nudge[i] },
        );
        const tables = edited((t) => LOCATIONS.forEach((location, i) => (t.hitLocation.front[location] = spans[i])));
        const counts = Array.from(
          { length: 11 },
          (_, face) => spans.filter((span) => span && covers(span, face + 1)).length,
        );
        const sound = counts.join("") === "11111111110" && spans.every((span) => !span || span.from <= span.to);
        expect(faultsIn(tables).length === 0).toBe(sound);
      }),
      { numRuns: 500 },
    );
  });

  it.each(
    [
      ["{ not json", "tablesNotJson"],
      ["[]", "notTables"],
      ["null", "notTables"],
      ['{"version": 2}', "tablesNewer"],
      [" ".repeat(1_000_001), "tablesTooLarge"],
      [JSON.stringify(edited((t) => (t.turning.swift.turns = -1))), /tablesMisshapen.*turning\.swift\.turns/],
    ].map(([text, reason]) => ({ text: text as string, reason })),
  )("refuses a file with $reason", ({ text, reason }) => {
    expect(() => parseTables(text)).toThrow(reason);
  });

  it("will not play with a table that has a gap", () => {
    expect(() => checkTables(edited((t) => t.crits.pop()))).toThrow(/tablesFaulty.*2-4/);
  });

  it("plays by the GM's values", () => {
    const fight = ridden();
    fight.tables.consequences = [
      { ...fight.tables.consequences[0], below: 90, body: [{ kind: "stayMounted", value: 12 }] },
    ];
    fight.attack({ ...strike("body", 11), stayMounted: [12] });
    expect(fight.one("unseating")).toMatchObject({ who: "knight", dc: { value: 12 } });
  });
});

describe("typing into a table", () => {
  it.each([
    ["3", "3"],
    [" 3 - 6 ", "3–6"],
    ["3 to 6", "3–6"],
    ["-5--1", "−5–−1"],
    ["10 or more", "10+"],
    [">= 10", "10+"],
    ["3 OR LESS", "≤3"],
    ["≤−1", "≤−1"],
    ["", "–"],
    ["—", "–"],
  ])("reads the range %j as %s", (typed, written) => {
    expect(formatSpan(parseSpan(typed))).toBe(written);
    expect(parseSpan(written)).toEqual(parseSpan(typed));
  });

  it.each(["3-", "1 2", "1,2", "wing", "1.5"])("refuses the range %j", (typed) => {
    expect(() => parseSpan(typed)).toThrow("badSpan");
  });

  it("reads a share as a fraction, a decimal or a percentage", () => {
    expect(["3 / 4", "0.75", ",75", "75 %"].map(parseShare)).toEqual([0.75, 0.75, 0.75, 0.75]);
    expect([0, 1, 2 / 3, 0.55].map(formatShare)).toEqual(["0", "1", "2/3", "55%"]);
    for (const typed of ["75", "1/0", "half", ""]) expect(() => parseShare(typed)).toThrow("badShare");
  });
});
