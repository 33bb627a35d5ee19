import { describe, expect, it } from "vitest";
import { seededRoller } from "../../../module/rules/dice/seeded";
import type { Rule } from "../../../module/rules/steps/ask";
import { replay, type Answers } from "../../../module/rules/steps/replay";
import { rollFaces, simulate } from "../../../module/rules/steps/simulate";
import { awaitedPlayer } from "../../../module/rules/vines/awaited";
import { defaultOrders, NO_SECRETS, type Secrets, type StandingOrders } from "../../../module/rules/vines/choices";
import { moveWithoutCordon } from "../../../module/rules/vines/coach/positions";
import type { VinesEvent } from "../../../module/rules/vines/events";
import { search } from "../../../module/rules/vines/inspection";
import { playFullMatch, playMove, playOn, reactionAhead } from "../../../module/rules/vines/play";
import { scripted } from "../../support/script";
import { ATTACKER, CAPTAIN, DEFENDER, hits, inPlay, only, ready, spot, THEIR_BACK } from "./pitch";

function run(rule: Rule, answers: Answers = {}, seed = 1) {
  const roller = seededRoller(seed);
  return replay(rule, { answers, waits: (ask) => ask.waits, roll: async (ask) => rollFaces(ask.formula, roller) });
}

describe("people", () => {
  it("are awaited with the cordon, or on every turn if they wish", () => {
    const isAwaited = (holder: number, control: StandingOrders["control"]) => {
      const match = inPlay({ holder, mover: CAPTAIN });
      match.players[CAPTAIN].standing.control = control;
      return awaitedPlayer(match) !== null;
    };
    expect([isAwaited(CAPTAIN, "cordon"), isAwaited(ATTACKER, "always")]).toEqual([true, true]);
    expect([isAwaited(ATTACKER, "cordon"), isAwaited(CAPTAIN, "coach")]).toEqual([false, false]);
  });

  function checked(meet: StandingOrders["answers"]["meet"]) {
    const match = inPlay({ holder: CAPTAIN, mover: THEIR_BACK, at: { [CAPTAIN]: spot(20), [THEIR_BACK]: spot(22) } });
    const standing = defaultOrders(true);
    match.players[CAPTAIN].standing = { ...standing, answers: { ...standing.answers, meet } };
    return match;
  }

  it("are asked to react, with the dice and the chance of each answer", async () => {
    const match = checked("ask");
    expect(reactionAhead(match)).toBe(true);
    const { question } = await run(playMove(match, THEIR_BACK, { type: "check", blow: "knee" }, []));
    expect(question).toMatchObject({ who: "Herons.0", purpose: "meet", detail: { against: THEIR_BACK } });
    const [carry, tackle] = (question?.detail as { options: { chance: number }[] }).options;
    // Equal pools: the Carry has the ties as well as the wins.
    expect(carry.chance + tackle.chance).toBeCloseTo(1, 10);
    expect(carry.chance).toBeGreaterThan(0.55);
  });

  it("are not asked what a standing answer settles", async () => {
    const events: VinesEvent[] = [];
    const { question } = await run(playMove(checked("tackle"), THEIR_BACK, { type: "check", blow: "knee" }, events));
    expect(question?.purpose).not.toBe("meet");
    expect(only(events, "check")[0].response).toBe("tackle");
  });

  it("are moved by their standing orders", () => {
    const heading = (order: StandingOrders["order"]) => {
      const match = inPlay({ holder: DEFENDER, mover: CAPTAIN, at: { [CAPTAIN]: spot(140, 10) } });
      match.players[CAPTAIN].standing.order = order;
      const chosen = moveWithoutCordon(match, match.players[CAPTAIN], false);
      return chosen.type === "leap" ? Math.sign(chosen.to.x - 140) : 0;
    };
    expect((["attack", "defend", "chase", "hold"] as const).map(heading)).toEqual([1, -1, -1, 0]);
  });
});

describe("secrets", () => {
  const carrying = (pieces: number, bribed = false): Secrets => ({
    throwing: [],
    contraband: [{ player: "Herons.1", pieces, bribed }],
  });

  it("V27: the referee rolls for each piece at difficulty 2, or 4 if bribed", () => {
    const caught = (secrets: Secrets, ...rolls: number[]) =>
      scripted(search({ match: ready(), events: [], secrets }), { search: rolls.map((roll) => hits(roll, 5)) });
    expect([caught(carrying(1), 1), caught(carrying(2), 1, 2)]).toEqual([[], [ATTACKER]]);
    expect([caught(carrying(1, true), 3), caught(carrying(1, true), 4)]).toEqual([[], [ATTACKER]]);
  });

  it("V27: inspects before the match and at half-time, and ejects whoever is caught", () => {
    const match = ready({ halfRounds: 1 });
    const events: VinesEvent[] = [];
    simulate(playFullMatch(match, events, carrying(30)), seededRoller(1));
    expect(only(events, "inspection").map(({ caught }) => caught)).toEqual([[ATTACKER], []]);
    expect(match.players[ATTACKER].barred).toBe("ejected");
  });

  it("V27: contraband that is not found leaves no trace in state, events or answers", async () => {
    const step = async (secrets: Secrets) => {
      const [match, events] = [ready(), [] as VinesEvent[]];
      return { ...(await run(playOn(match, "move", events, secrets), {}, 2)), match, events };
    };
    expect(await step(carrying(1, true))).toEqual(await step(NO_SECRETS));
  });

  const throwing = { throwing: ["Herons.0", "Herons.1", "Herons.3"], contraband: [] };

  it("V28: players who throw a match lose it", () => {
    let wins = 0;
    for (let seed = 0; seed < 15; seed++) {
      const match = ready();
      simulate(playFullMatch(match, [], throwing), seededRoller(seed));
      wins += Number(match.result?.winner === 0);
    }
    expect(wins).toBeLessThan(3);
  });

  it("V28: a thrown match replays alike where the secret is not known, full pools and all", async () => {
    const [match, events] = [ready({ halfRounds: 15 }), [] as VinesEvent[]];
    const { answers } = await run(playOn(match, "end", events, throwing));
    const [again, eventsAgain] = [ready({ halfRounds: 15 }), [] as VinesEvent[]];
    await run(playOn(again, "end", eventsAgain), answers, 99);
    expect({ match: again, events: eventsAgain }).toEqual({ match, events });
  });
});
