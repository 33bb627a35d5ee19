import { describe, expect, it } from "vitest";
import { passOption, turnOptions } from "../../../module/rules/vines/options";
import {
  ATTACKER,
  botch,
  CAPTAIN,
  DEFENDER,
  GOALIE,
  hits,
  inPlay,
  move,
  only,
  spot,
  THEIR_BACK,
  THEIR_CAPTAIN,
  THEIR_DEFENDER,
  THEIR_GOALIE,
} from "./pitch";

const PASS = { type: "pass", target: ATTACKER } as const;
const SHOOT = { type: "shoot" } as const;

describe("passes", () => {
  it.each([
    [ATTACKER, spot(120), 0],
    [ATTACKER, spot(120.5), 1],
    [ATTACKER, spot(130), 1],
    [ATTACKER, spot(131), 2],
    [ATTACKER, spot(120, 50, 45), 1],
    [ATTACKER, spot(5), 1],
    [ATTACKER, spot(60), 0],
    [GOALIE, spot(0), 0],
  ])("V17: from 70 yards out to player %i at %o is difficulty %i", (target, to, difficulty) => {
    const match = inPlay({ holder: CAPTAIN, at: { [CAPTAIN]: spot(70), [target]: to } });
    expect(passOption(match, match.players[CAPTAIN], match.players[target]).difficulty).toBe(difficulty);
  });

  it("V17: is caught when it is good", () => {
    const match = inPlay({ holder: CAPTAIN });
    move(match, PASS, { pass: [hits(0)] });
    expect(match.cordon.holder).toBe(ATTACKER);
    expect(match.players[CAPTAIN].tally).toMatchObject({ passes: 1, completed: 1 });
  });

  const lane = () =>
    inPlay({
      holder: CAPTAIN,
      at: {
        [CAPTAIN]: spot(10),
        [ATTACKER]: spot(70),
        [THEIR_BACK]: spot(20, 52),
        [THEIR_DEFENDER]: spot(40, 50, 24),
        [THEIR_CAPTAIN]: spot(30, 52, 26),
      },
    });

  it("V19: may be intercepted from 2 yards, nearest first, with more successes than it had left", () => {
    const match = lane();
    expect(turnOptions(match)?.passes[0].interceptors).toEqual([THEIR_BACK, THEIR_DEFENDER]);
    const events = move(match, PASS, { pass: [hits(3)], interception: [hits(2), hits(3)] });
    expect(only(events, "intercept").map(({ success }) => success)).toEqual([false, true]);
    expect(match.cordon).toMatchObject({ holder: THEIR_DEFENDER, team: 1 });
  });

  it("V11: allows one intercept a round, which letting a throw go does not use up", () => {
    const match = lane();
    move(match, PASS, { pass: [hits(3)], intercept: ["letGo", "try"], interception: [hits(0)] });
    expect(passOption(match, match.players[ATTACKER], match.players[CAPTAIN]).interceptors).toEqual([THEIR_BACK]);
  });

  it("V20: is loose at its target when it fails, and goes to the best within a leap, ties by turn order", () => {
    const at = { [CAPTAIN]: spot(10), [ATTACKER]: spot(30), [THEIR_BACK]: spot(42), [THEIR_DEFENDER]: spot(30, 60) };
    const match = inPlay({ holder: CAPTAIN, at });
    const events = move(match, PASS, { pass: [botch()], scramble: [hits(1), hits(2), hits(2)] });
    expect(only(events, "loose")[0].at).toEqual(spot(30));
    expect(match.cordon.holder).toBe(THEIR_DEFENDER);
  });

  it("V20: falls out for a turnover when nobody takes it", () => {
    const match = inPlay({ holder: CAPTAIN, at: { [CAPTAIN]: spot(10), [ATTACKER]: spot(30) } });
    const events = move(match, PASS, { pass: [botch()], scramble: [hits(0)] });
    expect(events.at(-1)).toEqual({ type: "possession", player: THEIR_CAPTAIN, how: "turnover" });
  });
});

describe("shots", () => {
  const sixtyOut = () => inPlay({ holder: CAPTAIN, at: { [CAPTAIN]: spot(240) } });

  it("V18: takes the range off first, and a tie with the goalie's eight dice is a save", () => {
    const match = sixtyOut();
    move(match, SHOOT, { shot: [hits(4)], saveShot: [hits(3, 8)] });
    expect(match).toMatchObject({ score: [0, 0], cordon: { holder: THEIR_GOALIE } });
  });

  it("V18: leaves the goalie holding a shot that falls short", () => {
    const match = sixtyOut();
    move(match, SHOOT, { shot: [hits(0)] });
    expect(match.cordon.holder).toBe(THEIR_GOALIE);
  });

  it("V18: need only meet its difficulty at an empty goal", () => {
    const match = sixtyOut();
    match.players[THEIR_GOALIE].barred = "ejected";
    move(match, SHOOT, { shot: [hits(1)] });
    expect(match.score).toEqual([1, 0]);
  });

  it("V10, V11: a goal ends the round, clears bashing and brings back the incapacitated", () => {
    const match = sixtyOut();
    Object.assign(match.players[DEFENDER], { bashing: 6, lethal: 1 });
    const events = move(match, SHOOT, { shot: [hits(4)], saveShot: [hits(2, 8)] });
    expect(match).toMatchObject({ phase: "tipOff", order: [], firstGoal: { team: 0, player: CAPTAIN } });
    expect(match.players[DEFENDER]).toMatchObject({ bashing: 0, lethal: 1 });
    expect(events).toContainEqual({ type: "back", player: DEFENDER });
  });
});

describe("the sap", () => {
  function catchWith(changes: object, script = {}) {
    const match = inPlay({ holder: CAPTAIN, at: { [CAPTAIN]: spot(10), [ATTACKER]: spot(30) } });
    Object.assign(match.players[ATTACKER], changes);
    move(match, PASS, { pass: [hits(1)], ...script });
    return match;
  }

  it("V25: calls for a roll at every fourth catch, or every second unoiled, and never from the immune", () => {
    expect(catchWith({ exposures: 2 }).players[ATTACKER]).toMatchObject({ exposures: 3, euphoria: 0 });
    expect(catchWith({ exposures: 3 }, { sap: [hits(2)] }).players[ATTACKER]).toMatchObject({
      exposures: 0,
      euphoria: 0,
    });
    expect(catchWith({ exposures: 1, oiled: false }, { sap: [hits(1)] }).players[ATTACKER].euphoria).toBe(1);
    expect(catchWith({ exposures: 3, immune: true }).players[ATTACKER].euphoria).toBe(0);
  });

  it("V25, V20: puts a player out at more levels than Stamina, and they drop the cordon", () => {
    const match = catchWith({ exposures: 3, euphoria: 3 }, { sap: [hits(0, 3)] });
    expect(match.players[ATTACKER]).toMatchObject({ euphoria: 4, carriedOff: true });
    expect(match.cordon.holder).toBe(THEIR_CAPTAIN);
  });

  it("V25: a throw at a player is legal, counts twice if it hits, and leaves the cordon loose", () => {
    const match = inPlay({ holder: CAPTAIN, at: { [CAPTAIN]: spot(10), [THEIR_BACK]: spot(30) } });
    const script = { throwAt: [hits(2)], dodge: [hits(1)], scramble: [hits(0)] };
    const events = move(match, { type: "throwAt", target: THEIR_BACK }, script);
    expect(match.players[THEIR_BACK].exposures).toBe(2);
    expect(events.map(({ type }) => type)).toEqual(["throwAt", "loose", "scramble", "possession"]);
  });
});
