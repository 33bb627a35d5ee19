import { describe, expect, it } from "vitest";
import { standardArena, treesOf } from "../../../module/rules/vines/arena";
import { leapOption } from "../../../module/rules/vines/options";
import { absenceOf } from "../../../module/rules/vines/players";
import {
  botch,
  CAPTAIN,
  GOALIE,
  hits,
  inPlay,
  move,
  only,
  spot,
  THEIR_BACK,
  THEIR_CAPTAIN,
  type Script,
} from "./pitch";

describe("leaps", () => {
  it("V14: reach Strength + Athletics up, and twice that along", () => {
    const match = inPlay({ holder: CAPTAIN, at: { [CAPTAIN]: spot(10) } });
    const problem = (x: number, z: number) => leapOption(match, match.players[CAPTAIN], spot(x, 50, z)).problem;
    expect([problem(22, 31), problem(22.1, 25), problem(10, 31.1)]).toEqual([null, "vinesTooFar", "vinesTooFar"]);
  });

  it("V15: need no roll to a vine", () => {
    const match = inPlay({ holder: CAPTAIN, at: { [CAPTAIN]: spot(10) } });
    move(match, { type: "leap", to: spot(20) });
    expect(match.players[CAPTAIN].at).toEqual(spot(20));
  });

  function toTree(script: Script, z = 25) {
    const [{ x, y }] = treesOf(standardArena());
    const match = inPlay({ holder: CAPTAIN, at: { [CAPTAIN]: spot(x - 5, y, z) } });
    // Nobody else is near enough to scramble.
    for (const other of match.players.slice(1)) other.at = { ...other.at, z: 50 };
    const events = move(match, { type: "leap", to: spot(x, y, z) }, script);
    return { match, events, player: match.players[CAPTAIN] };
  }

  it("V15: land on a tree unless the roll is a botch", () => {
    expect(toTree({ landing: [hits(0)] }).player.tally.falls).toBe(0);
    expect(toTree({ landing: [botch()], grab: ["keep"], grabVine: [hits(4)] }).player.tally.falls).toBe(1);
  });

  it("V16: a grab takes 4 successes with the cordon or 2 without, and ends 5 yards lower, or at the floor", () => {
    const kept = toTree({ landing: [botch()], grab: ["keep"], grabVine: [hits(4)] });
    expect([kept.match.cordon.holder, kept.player.at.z]).toEqual([CAPTAIN, 20]);
    const dropped = toTree({ landing: [botch()], grab: ["drop"], grabVine: [hits(2)], scramble: [hits(0)] }, 3);
    expect([dropped.match.cordon.holder, dropped.player.at.z]).toEqual([THEIR_CAPTAIN, 0]);
  });

  it("V16: a miss is a die for each 5 yards less soak, three rounds out and a turnover", () => {
    const { match, events, player } = toTree({
      landing: [botch()],
      grab: ["keep"],
      grabVine: [hits(3)],
      damage: [hits(2)],
    });
    expect(events).toContainEqual({ type: "fell", player: CAPTAIN, yards: 45 });
    expect(events).toContainEqual({ type: "out", player: CAPTAIN, reason: "fallen", rounds: 3 });
    expect(player).toMatchObject({ bashing: 2, at: spot(145) });
    expect(match.cordon.holder).toBe(THEIR_CAPTAIN);
  });
});

describe("checks", () => {
  function past(script: Script, changes = {}) {
    const match = inPlay({ holder: CAPTAIN, at: { [CAPTAIN]: spot(10), [THEIR_BACK]: spot(15, 52) } });
    Object.assign(match.players[CAPTAIN], changes);
    const events = move(match, { type: "leap", to: spot(20) }, script);
    return { match, events, mover: match.players[CAPTAIN], defender: match.players[THEIR_BACK] };
  }

  it("V21: come from within 2 yards of any point of the leap", () => {
    const from = (y: number) => {
      const match = inPlay({ holder: CAPTAIN, at: { [CAPTAIN]: spot(10), [THEIR_BACK]: spot(15, y) } });
      return leapOption(match, match.players[CAPTAIN], spot(20)).interceptors;
    };
    expect([from(52), from(52.1)]).toEqual([[THEIR_BACK], []]);
  });

  it("V21: may be a player's action against a holder who stands still, but not against a goalie", () => {
    const beside = (holder: number) =>
      inPlay({ holder, mover: THEIR_BACK, at: { [holder]: spot(0), [THEIR_BACK]: spot(2) } });
    const events = move(beside(CAPTAIN), { type: "check", blow: "knee" }, { strike: [hits(1)], carry: [hits(1)] });
    expect(only(events, "check")).toMatchObject([{ player: THEIR_BACK, mover: CAPTAIN }]);
    expect(() => move(beside(GOALIE), { type: "check", blow: "knee" })).toThrow("vinesNobodyInReach");
  });

  it("V22: a Carry flies on after a tie", () => {
    const { mover } = past({ meet: ["carry"], strike: [hits(3)], carry: [hits(3)] });
    expect(mover).toMatchObject({ at: spot(20), bashing: 0 });
  });

  it.each([
    ["shoulder", 2, {}],
    ["knee", 4, {}],
    ["strap", 6, { sight: [hits(1, 5)] }],
  ])(
    "V22: a %s that wins by 2 rolls %i dice of damage, and the leaper flies on with 3 successes",
    (blow, dice, more) => {
      const script = {
        check: [blow],
        strike: [hits(3)],
        carry: [hits(1)],
        damage: [hits(1, dice)],
        landing: [hits(3)],
      };
      const { match, mover } = past({ ...script, ...more });
      expect(mover).toMatchObject({ at: spot(20), bashing: 1 });
      expect(match.cordon.holder).toBe(CAPTAIN);
    },
  );

  it("V22: rolls at least one die of damage, and the leaper falls if the margin takes all their successes", () => {
    const script = { strike: [hits(3)], carry: [hits(1)], damage: [hits(0, 1)], landing: [hits(2)] };
    const { mover } = past({ ...script, grab: ["keep"], grabVine: [hits(4)] }, { soak: { bashing: 20, lethal: 0 } });
    expect(mover.at).toEqual(spot(15, 50, 20));
  });

  it("V22: a stun costs two dice and the cordon, which the stunned player may not catch again", () => {
    const script = { strike: [hits(3)], carry: [hits(1)], damage: [hits(4, 4)], stun: [hits(0, 4)] };
    const { match, events } = past({ ...script, landing: [hits(3, 2)], scramble: [hits(1)] });
    expect(only(events, "stun")).toMatchObject([{ difficulty: 1, rounds: 3 }]);
    expect(only(events, "scramble")[0].tries.map(({ player }) => player)).toEqual([THEIR_BACK]);
    expect(match.cordon.holder).toBe(THEIR_BACK);
  });

  it("V23: a tied Tackle only ends the leap where they meet", () => {
    const { match, mover } = past({ meet: ["tackle"], strike: [hits(2)], tackle: [hits(2)] });
    expect([mover.at, match.cordon.holder]).toEqual([spot(15), CAPTAIN]);
  });

  it("V23: a beaten defender takes a blow, and is out for the margin in rounds, three at most", () => {
    const { events, defender } = past({ meet: ["tackle"], strike: [hits(0)], tackle: [hits(4)], damage: [hits(1)] });
    expect(events).toContainEqual({ type: "out", player: THEIR_BACK, reason: "tackled", rounds: 3 });
    expect([defender.bashing, absenceOf(defender)]).toEqual([1, "tackled"]);
  });

  it("V23: a beaten mover drops the cordon", () => {
    const script = { meet: ["tackle"], strike: [hits(2)], tackle: [hits(1)], damage: [hits(0, 3)], landing: [hits(2)] };
    expect(past({ ...script, scramble: [hits(1), hits(2)] }).match.cordon.holder).toBe(THEIR_BACK);
  });

  it("V26: the claw is +2 lethal dice against half Stamina, and is judged as a strap attack", () => {
    const script = { check: ["claw"], strike: [hits(2)], carry: [hits(1)], damage: [hits(2, 5)], sight: [hits(2, 5)] };
    const { events, mover } = past(script);
    expect(mover).toMatchObject({ lethal: 2, bashing: 0 });
    expect(only(events, "foul")).toMatchObject([{ offence: "clawAttack", penalty: "restart" }]);
  });

  it("V24: a strap attack that the referee sees restarts play, and the GM may overrule the dice", () => {
    const swing = { check: ["strap"], strike: [hits(0)], carry: [hits(1)] };
    expect(past({ ...swing, sight: [hits(2, 5)] }).mover.at).toEqual(spot(145));
    expect(past({ ...swing, sight: [hits(1, 5)] }).mover.at).toEqual(spot(20));
    expect(past({ ...swing, sight: [hits(2, 5)], call: ["waveOff"] }).mover.at).toEqual(spot(20));
    expect(past({ ...swing, sight: [hits(1, 5)], callUnseen: ["call"] }).mover.at).toEqual(spot(145));
  });

  it("V24: knocking a player out of the arena is a foul only if the referee says so", () => {
    const knock = { strike: [hits(3)], carry: [hits(1)], damage: [hits(0, 4), hits(0)], landing: [hits(0)] };
    const calls = (more: Script) =>
      only(past({ ...knock, grab: ["keep"], grabVine: [hits(0)], ...more }).events, "foul").map(
        ({ offence, penalty }) => `${offence} ${penalty}`,
      );
    expect(calls({})).toEqual(["knockingOut null", "leaving turnover"]);
    expect(calls({ call: ["call"] })).toEqual(["knockingOut suspension"]);
  });
});
