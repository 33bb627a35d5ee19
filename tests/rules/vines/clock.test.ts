import { describe, expect, it } from "vitest";
import { NO_SECRETS } from "../../../module/rules/vines/choices";
import { beginRound } from "../../../module/rules/vines/clock";
import type { VinesEvent } from "../../../module/rules/vines/events";
import { bettingOpen, outcomeOf } from "../../../module/rules/vines/open";
import { playMove, playOn, removePlayers } from "../../../module/rules/vines/play";
import { isActive } from "../../../module/rules/vines/players";
import type { FullMatch } from "../../../module/rules/vines/state";
import { scripted } from "../../support/script";
import {
  ATTACKER,
  CAPTAIN,
  DEFENDER,
  hits,
  inPlay,
  move,
  only,
  ready,
  spot,
  THEIR_CAPTAIN,
  type Script,
} from "./pitch";

const END_TURN = { type: "endTurn" } as const;
const FLAT = Array(12).fill(5);

const nextRound = (match: FullMatch, faces = FLAT) =>
  scripted(beginRound({ match, events: [], secrets: NO_SECRETS }), { order: [faces] });

describe("the tip-off", () => {
  function tipOff(script: Script, match = ready()) {
    const events: VinesEvent[] = [];
    scripted(playOn(match, "move", events), { inspection: [[1, 1, 1]], ...script });
    return { match, events };
  }

  it("V13: goes to the captain with more successes, and a tie is rolled again", () => {
    const { match, events } = tipOff({ tipOff: [hits(2), hits(2), hits(1), hits(2)] });
    expect(only(events, "tipOff").map(({ winner }) => winner)).toEqual([null, 1]);
    expect([match.cordon.holder, bettingOpen(match)]).toEqual([THEIR_CAPTAIN, false]);
  });

  it("V13: goes to the better Charm without a roll", () => {
    const match = ready();
    [match.players[CAPTAIN].charmRank, match.players[THEIR_CAPTAIN].charmRank] = [2, 1];
    expect(tipOff({}, match).match.cordon.holder).toBe(CAPTAIN);
  });

  it("V13, V24: a jump over the line is off-sides, and one short of it is free", () => {
    const rushed = tipOff({ jump: ["rush"] });
    expect(only(rushed.events, "foul")).toMatchObject([{ offence: "offSides", player: CAPTAIN, penalty: "turnover" }]);
    expect(rushed.match.cordon.holder).toBe(THEIR_CAPTAIN);

    const { match, events } = tipOff({ jump: ["wait", "rush"], tipOff: [hits(2), hits(1)] });
    expect(match.players[ATTACKER].at.x).toBeGreaterThan(135);
    expect(only(events, "foul")).toEqual([]);
  });

  it("V12: is taken by the nearest teammate of an absent captain", () => {
    const match = ready();
    match.players[CAPTAIN].barred = "ejected";
    expect(tipOff({ tipOff: [hits(2), hits(1)] }, match).match.cordon.holder).toBe(ATTACKER);
  });
});

describe("rounds", () => {
  it("V11: go by 1d10 + Dexterity + Wits", () => {
    const match = inPlay({ holder: CAPTAIN });
    match.players[DEFENDER].pools.order = 9;
    nextRound(match, FLAT.with(ATTACKER, 7).with(CAPTAIN, 1));
    expect([...match.order.slice(0, 2), match.order.at(-1)]).toEqual([DEFENDER, ATTACKER, CAPTAIN]);
  });

  it("V11: give one leap and one action, in either order, and only in turn", () => {
    const match = inPlay({ holder: CAPTAIN, at: { [CAPTAIN]: spot(10), [ATTACKER]: spot(30) } });
    expect(() => scripted(playMove(match, ATTACKER, END_TURN, []), {})).toThrow("vinesNotHisTurn");
    move(match, { type: "pass", target: ATTACKER }, { pass: [hits(1)] });
    expect(() => move(match, { type: "shoot" })).toThrow("vinesAlreadyActed");
    move(match, { type: "leap", to: spot(20) });

    expect(match.order[0]).toBe(ATTACKER);
    move(match, { type: "leap", to: spot(22) });
    expect(() => move(match, { type: "leap", to: spot(20) })).toThrow("vinesAlreadyLeapt");
  });

  it("V16: bring a fallen player back after three whole rounds", () => {
    const match = inPlay({ holder: CAPTAIN, at: { [CAPTAIN]: spot(20, 3) } });
    move(match, { type: "leap", to: spot(20, -1) }, { damage: [hits(0)] });
    const inPlayAgain = [1, 2, 3, 4].map(() => (nextRound(match), isActive(match.players[CAPTAIN])));
    expect(inPlayAgain).toEqual([false, false, false, true]);
  });
});

describe("the clock", () => {
  function lastTurn(changes: Partial<FullMatch>, script: Script = {}) {
    const match = Object.assign(inPlay({ holder: DEFENDER, mover: CAPTAIN }), { round: 45, order: [CAPTAIN] }, changes);
    Object.assign(match.players[ATTACKER], { bashing: 3, euphoria: 2 });
    return { match, events: move(match, END_TURN, script) };
  }

  it("V12, V10, V25: half-time comes after 45 rounds, and clears bashing and a level of euphoria", () => {
    expect(lastTurn({ round: 44 }).match.phase).toBe("play");
    const { match } = lastTurn({});
    expect([match.phase, bettingOpen(match)]).toEqual(["halfTime", true]);
    expect(match.players[ATTACKER]).toMatchObject({ bashing: 0, euphoria: 1 });
  });

  it("V12, V10: two halves decide it, and leave the damage to go on the sheet", () => {
    const { match } = lastTurn({ half: 2, score: [1, 2] });
    expect([match.result, match.players[ATTACKER].bashing]).toEqual([{ winner: 1, by: "time" }, 3]);
  });

  it("V12: a tie goes to sudden death, which the first goal ends", () => {
    expect(lastTurn({ half: 2 }).match).toMatchObject({ half: 3, phase: "tipOff" });
    const match = Object.assign(inPlay({ holder: CAPTAIN, at: { [CAPTAIN]: spot(260) } }), { half: 3 });
    move(match, { type: "shoot" }, { shot: [hits(1)], saveShot: [hits(0, 8)] });
    expect(outcomeOf(match)).toMatchObject({ winner: 0, overtime: true, firstScorer: "Herons.0" });
  });

  it("V12: quick play decides a goalless sudden death", () => {
    const { match } = lastTurn({ half: 3 }, { quickToss: [1, 2], quickAttack: [1, 2] });
    expect([match.result, match.score]).toEqual([{ winner: 1, by: "quickPlay" }, [0, 1]]);
  });

  it("V12: that quick play counts nothing for those who are out of the match", () => {
    const match = Object.assign(inPlay({ holder: CAPTAIN }), { half: 3, round: 45, order: [CAPTAIN] });
    match.players[7].down = true;
    // The teams were even, and the defence would win this tie.
    move(match, { type: "endTurn" }, { quickToss: [2, 1], quickAttack: [5, 5] });
    expect(match.result).toEqual({ winner: 0, by: "quickPlay" });
  });

  it("V12: a team with only its goalie left forfeits, whatever the score", () => {
    const match = Object.assign(inPlay({ holder: CAPTAIN }), { score: [3, 0] });
    scripted(removePlayers(match, [0, 1, 2, 3, 4], "ejected", []), {});
    expect(match.result).toEqual({ winner: 1, by: "forfeit" });
  });

  it.each([
    [1, CAPTAIN],
    [2, THEIR_CAPTAIN],
  ])("V12: a holder who ends a turn after %i others leaves the cordon with player %i", (turnsHeld, holder) => {
    const match = inPlay({ holder: CAPTAIN });
    match.cordon.turnsHeld = turnsHeld;
    move(match, END_TURN);
    expect(match.cordon.holder).toBe(holder);
  });

  it.each([
    [13, DEFENDER],
    [14, THEIR_CAPTAIN],
  ])("V12: a round without a shot after %i others leaves the cordon with player %i", (roundsHeld, holder) => {
    const cordon = { holder: DEFENDER, loose: null, team: 0 as const, turnsHeld: 0, roundsHeld };
    expect(lastTurn({ round: 20, cordon }).match.cordon.holder).toBe(holder);
  });
});
