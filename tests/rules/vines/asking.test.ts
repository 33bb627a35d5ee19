import { describe, expect, it } from "vitest";
import { seededRoller } from "../../../module/rules/dice/seeded";
import { simulate } from "../../../module/rules/steps/simulate";
import { awaitedPlayer } from "../../../module/rules/vines/awaited";
import { defaultOrders, type StandingOrders } from "../../../module/rules/vines/choices";
import { moveWithCordon } from "../../../module/rules/vines/coach/holder";
import { moveWithoutCordon } from "../../../module/rules/vines/coach/positions";
import { defendersToAsk } from "../../../module/rules/vines/defence";
import type { VinesEvent } from "../../../module/rules/vines/events";
import { checkersOf, shotOption } from "../../../module/rules/vines/options";
import { playFullMatch, playOn, reactionAhead } from "../../../module/rules/vines/play";
import { MODES, type FullMatch } from "../../../module/rules/vines/state";
import { playWithPeople, TABLES, timesAsked } from "../../../tools/vines/questions";
import { evenMatch } from "../../../tools/vines/sample";
import { scripted } from "../../support/script";
import { ATTACKER, CAPTAIN, DEFENDER, GOALIE, inPlay, move, ready, spot, THEIR_BACK, THEIR_CAPTAIN } from "./pitch";

const SEEDS = Array.from({ length: 10 }, (_, index) => index + 1);
const TABLE = TABLES["captain, attacker, defender, goalie"];

function withPeople(match: FullMatch, slots: number[], answers: Partial<StandingOrders["answers"]> = {}) {
  for (const slot of slots) {
    const standing = defaultOrders(true);
    Object.assign(standing.answers, answers);
    Object.assign(match.players[slot], { isPerson: true, standing });
  }
  return match;
}

describe("V30: highlights", () => {
  const watch = (seed: number) => playWithPeople(evenMatch(seed, [3, 3], { mode: "highlights" }), TABLE, seed);

  it.each(MODES)("with the coach answering, a %s match is the match that nobody plays", (mode) => {
    const onThePitch = ({ players, score, result }: FullMatch) => ({
      players: players.map((player) => ({ ...player, isPerson: null, standing: null, asked: null })),
      score,
      result,
    });
    for (const seed of SEEDS) {
      const [alone, events] = [evenMatch(seed), [] as VinesEvent[]];
      simulate(playFullMatch(alone, events), seededRoller(seed));
      const watched = playWithPeople(evenMatch(seed, [3, 3], { mode }), [0, 1, 3, 5, 6, 10], seed);
      expect(JSON.stringify(watched.events.filter(({ type }) => type !== "defence"))).toBe(JSON.stringify(events));
      expect(onThePitch(watched.match)).toEqual(onThePitch(alone));
    }
  });

  it("ask four people at least 4 times each and at most 45 in all, only at key plays, and in both halves", () => {
    const played = SEEDS.map(watch);
    const fair = played.filter((one) => TABLE.every((slot) => timesAsked(one, slot) >= 4));
    expect(fair.length).toBeGreaterThanOrEqual(8);
    for (const one of played) {
      expect(one.asked.length).toBeLessThanOrEqual(45);
      expect(timesAsked(one, CAPTAIN, 2)).toBeGreaterThan(0);
      expect(TABLE.map((slot) => one.match.players[slot].asked)).toEqual(TABLE.map((slot) => timesAsked(one, slot)));
    }
    const purposes = new Set(played.flatMap(({ asked }) => asked.map(({ purpose }) => purpose)));
    expect([...purposes].sort()).toEqual(["check", "contest", "defend", "intercept", "move", "save"]);
  });

  it.each([false, true])("ask mostly for rolls, and leave people their shots (always pressing: %s)", (presses) => {
    const played = SEEDS.map((seed) =>
      playWithPeople(evenMatch(seed, [3, 3], { mode: "highlights" }), [0, 1], seed, presses),
    );
    const asked = played.flatMap((one) => one.asked);
    expect(asked.filter(({ isRoll }) => isRoll).length / asked.length).toBeGreaterThan(0.8);
    const shots = played.flatMap(({ events }) => events).filter((event) => event.type === "shot" && event.player < 2);
    expect(shots.length).toBeGreaterThan(2 * SEEDS.length);
    expect(asked.filter(({ purpose }) => purpose === "contest").length).toBeGreaterThan(3 * SEEDS.length);
  });

  const shooting = () => {
    const match = inPlay({ mode: "highlights", holder: ATTACKER, at: { [ATTACKER]: spot(270, 30) } });
    return withPeople(match, [ATTACKER]);
  };

  it("keep questions for the closing rounds", () => {
    const isAsked = (half: 1 | 2, round: number) => {
      const match = Object.assign(shooting(), { half, round, turn: { leapt: true, acted: false } });
      match.players[ATTACKER].asked = 8;
      return awaitedPlayer(match) !== null;
    };
    expect([isAsked(1, 45), isAsked(2, 20), isAsked(2, 40)]).toEqual([false, false, true]);
  });

  it("leave the throw to someone who has made their own leap", () => {
    const match = shooting();
    match.players[ATTACKER].asked = 10;
    move(match, { type: "leap", to: spot(270, 30, 27) });
    expect(awaitedPlayer(match)?.slot).toBe(ATTACKER);
  });
});

describe("the full match", () => {
  it("gives each outfield person 8 choices a half, and concedes no goal with nobody asked", () => {
    for (const seed of SEEDS) {
      const played = playWithPeople(evenMatch(seed), [1, 2, 3, 4], seed);
      for (const half of [1, 2])
        expect(Math.min(...[1, 2, 3, 4].map((slot) => timesAsked(played, slot, half)))).toBeGreaterThanOrEqual(8);
      expect(played.unopposed).toBe(0);
    }
  });

  it("V13: has a person roll the tip-off, unless a Charm decides it", () => {
    const match = withPeople(ready(), [CAPTAIN]);
    simulate(playOn(match, "move", []), seededRoller(1));
    expect([match.phase, reactionAhead(match)]).toEqual(["tipOff", true]);
    expect(playWithPeople(ready({ halfRounds: 1 }), [CAPTAIN], 1).asked[0].purpose).toBe("contest");

    const charmed = withPeople(ready(), [CAPTAIN]);
    charmed.players[THEIR_CAPTAIN].charmRank = 1;
    simulate(playOn(charmed, "move", []), seededRoller(1));
    expect(charmed.cordon.holder).toBe(THEIR_CAPTAIN);
  });
});

describe("V31: an attack that enters a half", () => {
  const at = { [THEIR_CAPTAIN]: spot(100), 7: spot(60, 80), [DEFENDER]: spot(50, 60) };
  const attack = (mode: FullMatch["options"]["mode"] = "full") =>
    withPeople(inPlay({ mode, holder: THEIR_CAPTAIN, mover: DEFENDER, at }), [CAPTAIN, DEFENDER, GOALIE]);
  const asked = (match: FullMatch) => defendersToAsk(match).map(({ slot }) => slot);

  it("is put once to each outfield person", () => {
    const match = attack();
    expect(asked(match)).toEqual([CAPTAIN, DEFENDER]);
    scripted(playOn(match, "move", []), { defend: ["role", "press"] });
    expect([asked(match), match.cordon.defences]).toEqual([[], [{ player: DEFENDER, defence: "press" }]]);
  });

  it("is put in highlights only to the one who has been asked least", () => {
    const match = Object.assign(attack("highlights"), { round: 40 });
    match.players[CAPTAIN].at = spot(110);
    match.players[DEFENDER].asked = 1;
    expect(asked(match)).toEqual([CAPTAIN]);
  });

  it("is not put in highlights to someone too far away, nor as the half ends", () => {
    const match = Object.assign(attack("highlights"), { round: 40 });
    match.players[CAPTAIN].at = spot(250);
    match.players[DEFENDER].asked = 1;
    expect([asked(match), asked({ ...match, round: 45 })]).toEqual([[DEFENDER], []]);
  });

  it.each([
    ["press", ({ x }) => x > 61],
    ["mark", ({ y }) => y > 69],
    ["block", ({ x, y }) => x < 48 && y > 66],
  ])("sends a person who chooses to %s their own way", (defence, isThere) => {
    const match = attack();
    scripted(playOn(match, "move", []), { defend: ["role", defence] });
    scripted(playOn(match, "move", []), {});
    expect(match.players[DEFENDER].at).toSatisfy(isThere);
  });
});

describe("the coach, for a person beside the holder", () => {
  const beside = (check: StandingOrders["answers"]["check"]) => {
    const at = { [THEIR_CAPTAIN]: spot(200), [DEFENDER]: spot(199) };
    const match = withPeople(inPlay({ holder: THEIR_CAPTAIN, mover: DEFENDER, at }), [DEFENDER], { check });
    match.teams[0].grudge = THEIR_CAPTAIN;
    return match;
  };
  const blow = (match: FullMatch) => {
    const chosen = moveWithoutCordon(match, match.players[DEFENDER], false);
    return chosen.type === "check" ? chosen.blow : null;
  };

  it("checks only as their orders say, and takes no revenge with the claw", () => {
    expect(awaitedPlayer(beside("ask"))?.slot).toBe(DEFENDER);
    const orders = (["letGo", "shoulder", "coach"] as const).map(beside);
    expect(orders.map(awaitedPlayer)).toEqual([null, null, null]);
    expect(orders.map(blow)).toEqual([null, "shoulder", "knee"]);
  });
});

it("has a goalie who must throw pass to the nearest teammate, and not shoot the length of the pitch", () => {
  const at = { 0: spot(200), 1: spot(250), 2: spot(260), 3: spot(130), 4: spot(160) };
  const match = inPlay({ holder: GOALIE, at });
  match.cordon.turnsHeld = 2;
  for (const isThrowing of [false, true])
    expect(moveWithCordon(match, match.players[GOALIE], isThrowing)).toEqual({ type: "pass", target: 3 });
});

describe("height", () => {
  it("takes the coach over or under a marker who bars the level leap and the shot", () => {
    const match = inPlay({ holder: ATTACKER, at: { [ATTACKER]: spot(245), [THEIR_BACK]: spot(260) } });
    const holder = match.players[ATTACKER];
    expect(shotOption(match, holder, undefined, spot(257)).interceptors).toEqual([THEIR_BACK]);
    const chosen = moveWithCordon(match, holder, false);
    if (chosen.type !== "leap") throw new Error(`The coach chose to ${chosen.type}`);
    expect([chosen.to.y, Math.abs(chosen.to.z - 25)]).toEqual([50, 6]);
    expect(checkersOf(match, holder, chosen.to)).toEqual([]);
    expect(shotOption(match, holder, undefined, chosen.to).interceptors).toEqual([]);
  });
});
