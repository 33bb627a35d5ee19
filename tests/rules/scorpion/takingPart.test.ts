import { describe, expect, it } from "vitest";
import { dice } from "../../../module/rules/dice/formula";
import { seededRoller } from "../../../module/rules/dice/seeded";
import { nomad } from "../../../module/rules/scorpion/entrants";
import { play, playOut } from "../../../module/rules/scorpion/play";
import { taunt } from "../../../module/rules/scorpion/taunts";
import { NO_DICE, rolled } from "../../../module/rules/steps/ask";
import { rollFaces, simulate } from "../../../module/rules/steps/simulate";
import { circleOf, litCircle, playCharge, player } from "./circles";

const HITS = { initiative: [6, 1], swing: [15], damage: [1] };
const who = (events, type) => events.find((event) => event.type === type)?.who;

describe("S25", () => {
  function waitedFor(terms) {
    const [asked, roller] = [new Set(), seededRoller(1)];
    const rule = play(circleOf({ a: { isPerson: true }, innings: 30, ...terms }), "match", []);
    for (let next = rule.next(NO_DICE); !next.done;) {
      const { purpose, waits, who, formula } = next.value;
      if (waits) asked.add(`${who[0]} ${purpose}`);
      next = rule.next(rolled("", formula, purpose === "toss" ? [1] : rollFaces(formula, roller)));
    }
    return [...asked].sort();
  }

  it("asks people, and no NPC, for initiative and the fire", () => {
    expect(waitedFor({ ownRolls: true })).toEqual(["A burn", "A initiative", "A save", "A swing"]);
    expect(waitedFor({})).toEqual(["A save", "A swing"]);
  });
});

describe("S26", () => {
  it("is refused unless the match has taunts", () => {
    expect(() => taunt(litCircle(), "A1", [])).toThrow("noTaunts");
  });

  it("draws the charge to one taunter, and the others keep their taunt", () => {
    const circle = litCircle({ taunts: true });
    for (const id of ["A2", "B3"]) taunt(circle, id, []);
    expect(who(playCharge(circle, { target: [2], ...HITS }), "charged")).toBe("B3");
    expect([player(circle, "A2").taunt, player(circle, "B3").taunt]).toEqual([undefined, "spent"]);
    taunt(circle, "A2", []);
    // No die is rolled to choose among one.
    expect(who(playCharge(circle, HITS), "charged")).toBe("A2");
  });

  it.each([{ swings: 1 }, { condition: "asleep" }, { taunt: "spent" }, { taunt: "called" }])("refuses %o", (change) => {
    const circle = litCircle({ taunts: true });
    Object.assign(player(circle, "A1"), change);
    expect(() => taunt(circle, "A1", [])).toThrow("cannotTaunt");
  });

  it("passes over a taunter who has gone down since", () => {
    const circle = litCircle({ taunts: true });
    taunt(circle, "A1", []);
    player(circle, "A1").condition = "down";
    expect(who(playCharge(circle, { target: [5], ...HITS }), "charged")).toBe("B3");
  });

  it("has the coach taunt for the best NPC of the team that is behind, and never for a person", () => {
    const circle = litCircle({ taunts: true, score: [1, 0] });
    player(circle, "B2").attack = dice(1, 20, 3);
    Object.assign(player(circle, "B3"), { attack: dice(1, 20, 5), isPerson: true });
    expect(who(playCharge(circle, HITS), "taunted")).toBe("B2");
  });
});

it("makes stronger nomads win more often", () => {
  const roller = seededRoller(2);
  const lead = (strength) => {
    let wins = 0;
    for (let match = 0; match < 1000; match++) {
      const circle = circleOf({ a: nomad(roller, 12, strength), b: nomad(roller, 12) });
      simulate(playOut(circle, []), roller);
      wins += [1, -1][circle.winner] ?? 0;
    }
    return wins;
  };
  expect(Math.abs(lead(1))).toBeLessThan(80);
  expect(lead(3)).toBeGreaterThan(120);
  expect(lead(5)).toBeGreaterThan(lead(3));
});
