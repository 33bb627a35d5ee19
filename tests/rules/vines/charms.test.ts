import { describe, expect, it } from "vitest";
import type { Charm } from "../../../module/rules/creature";
import { seededRoller } from "../../../module/rules/dice/seeded";
import { checkCharms, coachBoost, usesOn } from "../../../module/rules/vines/charms";
import { newFullMatch } from "../../../module/rules/vines/open";
import { leapRange, passOption } from "../../../module/rules/vines/options";
import { playLeapCharm } from "../../../module/rules/vines/play";
import { NO_BOOST } from "../../../module/rules/vines/pools";
import { vinesSport } from "../../../module/rules/wagers/vines";
import { ATTACKER, CAPTAIN, hits, inPlay, move, only, roster } from "./pitch";

const eye: Charm = { name: "Eye", buys: "dice", cost: 1, gives: 1, cap: null, pools: ["thrown", "athletics"] };
const sure: Charm = { name: "Sure", buys: "successes", cost: 2, gives: 1, cap: null, pools: ["thrown"] };
const seed: Charm = { name: "Seed", buys: "leap", cost: 2, gives: 4, cap: null, pools: [] };
const using = (charms: Record<string, number>, more = {}) => ({ ...NO_BOOST, charms, ...more });

function exalt(motes = 20) {
  const match = inPlay({ holder: CAPTAIN });
  return { match, player: Object.assign(match.players[CAPTAIN], { charms: [eye, sure, seed], motes }) };
}

describe("V29", () => {
  it("buys dice and successes with motes, and one success with Willpower", () => {
    const { match, player } = exalt();
    const boost = using({ Eye: 2, Sure: 2 }, { willpower: true });
    expect(passOption(match, player, match.players[ATTACKER], boost).dice).toBe(8);
    const events = move(match, { type: "pass", target: ATTACKER, boost }, { pass: [hits(1)], boostDice: [[7, 2]] });
    expect(only(events, "pass")[0].roll.successes).toBe(5);
    expect(player).toMatchObject({ motes: 14, willpower: 4, spent: { motes: 6, willpower: 1 } });
  });

  it("keeps Charms together within Attribute + Ability, and charges nothing for one that does not help", () => {
    const { player } = exalt();
    expect(usesOn(player, "thrown", using({ Eye: 4, Sure: 3 })).map(({ gain }) => gain)).toEqual([4, 1]);
    expect(usesOn(player, "dodge", using({ Eye: 4 }))).toEqual([]);
  });

  it.for([
    [{ Eye: 7 }, "vinesOverCap"],
    [{ Sure: 4 }, "vinesOverCap"],
    [{ Eye: 6 }, "vinesTooFewMotes"],
    [{ Other: 1 }, "vinesNoSuchCharm"],
  ] as const)("refuses %o", ([charms, reason]) => {
    expect(() => checkCharms(exalt(5).player, using(charms))).toThrow(reason);
  });

  it("lengthens one leap, to twice its length at most", () => {
    const { match, player } = exalt();
    const lengthen = () => playLeapCharm(match, CAPTAIN, "Seed", []);
    lengthen();
    lengthen();
    expect(leapRange(player)).toEqual({ horizontal: 24, vertical: 12 });
    expect(lengthen).toThrow("vinesOverCap");
    move(match, { type: "leap", to: { ...player.at, x: player.at.x - 20 } });
    expect([leapRange(player).horizontal, player.motes]).toEqual([12, 16]);
  });

  it("has the coach spend an NPC's motes on a shot, and never a person's", () => {
    const { player } = exalt(12);
    expect(coachBoost(player, "thrown", "shot")?.charms).toEqual({ Eye: 4 });
    expect(coachBoost(player, "thrown", "pass")).toBeNull();
    expect(coachBoost({ ...player, isPerson: true }, "thrown", "shot")).toBeNull();
  });

  it("makes Exalts the bookmaker's favourites, and leaves the priced match as it was", () => {
    const match = newFullMatch([roster("Exalts", { charms: [eye], motes: 30 }), roster("Mortals")]);
    const before = structuredClone(match);
    const roller = seededRoller(1);
    const wins = Array.from({ length: 30 }, () => vinesSport.pricing.playOut(match, roller).winner);
    expect(wins.filter((winner) => winner === 0).length).toBeGreaterThan(23);
    expect(match).toEqual(before);
  });
});
