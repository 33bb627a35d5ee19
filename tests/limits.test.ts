// Each stated limit, at each way in that needs no browser: what is at the limit is taken, and one more is refused.
import { describe, expect, it } from "vitest";
import { defenceList } from "../module/data/defences";
import { bonus, die, formula } from "../module/data/fields";
import { checkInput } from "../module/data/stored";
import { checkFlight, priceMatch, readMatch } from "../module/rules";
import { CombatActionSchema } from "../module/rules/aerial/combat/actions";
import { DamageSchema } from "../module/rules/aerial/combat/attack";
import { parseTables } from "../module/rules/aerial/tables/check";
import { SHIPPED_TABLES } from "../module/rules/aerial/tables/shipped";
import { parseFormula } from "../module/rules/dice/formula";
import { LIMITS } from "../module/rules/limits";
import { oneMoreScorpion } from "../module/rules/scorpion/score";
import { OptionsSchema } from "../module/rules/vines/state";
import { emptyLedger, propose } from "../module/rules/wagers/ledger";
import { readSource } from "../tools/build/files";
import { circleOf } from "./rules/scorpion/circles";

const example = (game: string) => JSON.parse(readSource(`docs/matches/${game}.json`));
const letters = (length: number) => "x".repeat(length);

function withPlayer(changes: object) {
  const match = example("scorpion");
  Object.assign(match.teams[0].players[0], changes);
  return readMatch(match);
}

const sent = (schema, value) => checkInput(schema, value, "badCommand");
const attack = (more: object) =>
  sent(CombatActionSchema, { type: "attack", attacker: "a", target: "b", weapon: "c", ...more });
const FLIER = { speed: 60, turns: 2, turnSpacing: 10, maxTurn: 45 };

function firstProgress(runs: number) {
  const stop = new Error("stopped");
  try {
    priceMatch(readMatch(example("scorpion")), {
      runs,
      onProgress: () => {
        throw stop;
      },
    });
  } catch (error) {
    if (error !== stop) throw error;
  }
}

const WAYS_IN: Record<keyof typeof LIMITS, Record<string, (size: number) => unknown>> = {
  formulaLength: {
    "a formula": (length) => parseFormula("1d6".padEnd(length)),
    "a sheet": (length) => formula("1").read(`1d6${" ".repeat(length - 5)}+1`),
  },
  diceInFormula: {
    "a formula": (count) => parseFormula(`${count}d6`),
    "a formula of several terms": (count) => parseFormula(`${count - 1}d6 - 1d4`),
    "a sheet": (count) => formula("1").read(`${count}d6`),
    "a command": (count) => sent(DamageSchema, { dice: Array(count).fill(6), bonus: 0 }),
    "a match file": (count) => withPlayer({ damage: `${count}d4` }),
  },
  dieSides: {
    "a formula": (sides) => parseFormula(`1d${sides}`),
    "a sheet": (sides) => die(6).read(`d${sides}`),
    "a circle": (initiativeDie) => circleOf({ initiativeDie }),
    "a match file": (initiativeDie) => readMatch({ ...example("scorpion"), initiativeDie }),
  },
  modifier: {
    "a formula": (size) => parseFormula(`1d6 - ${size}`),
    "a sheet": (size) => bonus().read(`+${size}`),
    "a command": (modifier) => attack({ modifier }),
    "a command, below zero": (size) => attack({ modifier: -size }),
    "a match file": (size) => withPlayer({ attack: size }),
  },
  innings: {
    "a circle": (innings) => circleOf({ innings }),
    "one more scorpion": (innings) => oneMoreScorpion({ ...circleOf({ innings: innings - 1 }), phase: "level" }, []),
    "a match file": (innings) => readMatch({ ...example("scorpion"), innings }),
  },
  pathLegs: {
    checkFlight: (count) => checkFlight(FLIER, Array(count).fill({ turn: 0, forward: 0.5, climb: 0 })),
  },
  halfRounds: {
    "a command": (halfRounds) => sent(OptionsSchema, { halfRounds }),
    "a match file": (halfRounds) => readMatch({ ...example("vines"), halfRounds }),
  },
  runs: { priceMatch: firstProgress },
  nameLength: {
    "a bet": (length) => propose(emptyLedger(), letters(length), null),
    "a match file": (length) => withPlayer({ name: letters(length) }),
  },
  listLength: { "a list of defences": (length) => defenceList("immune").read(letters(length)) },
  fileBytes: {
    "a match file": (length) => readMatch(JSON.stringify(example("scorpion")).padEnd(length)),
    "a file of tables": (length) => parseTables(JSON.stringify(SHIPPED_TABLES).padEnd(length)),
  },
};

describe.each(Object.entries(LIMITS))("the limit %s", (name, limit) => {
  it.each(Object.entries(WAYS_IN[name]))("holds for %s, and the refusal names it", (_way, enter) => {
    enter(limit);
    expect(() => enter(limit + 1)).toThrow(new RegExp(`\\b(${limit}|${limit.toLocaleString("en")})\\b`));
  });

  it("is in docs/guide/limits.md", () => {
    const row = readSource("docs/guide/limits.md")
      .split("\n")
      .find((line) => line.includes(`\`${name}\``));
    expect(row).toContain(` ${limit.toLocaleString("en")} `);
  });
});

it("refuses a vast count of dice without making them", () => {
  expect(() => parseFormula("99999999999999999999d6")).toThrow("tooManyDice");
});
