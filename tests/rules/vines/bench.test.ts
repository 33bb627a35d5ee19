import { describe, expect, it } from "vitest";
import { nextOff, substitute } from "../../../module/rules/vines/bench";
import { expose, rest } from "../../../module/rules/vines/harm";
import { newFullMatch } from "../../../module/rules/vines/open";
import { playMove } from "../../../module/rules/vines/play";
import { vinesSport } from "../../../module/rules/wagers/vines";
import { scripted } from "../../support/script";
import { ATTACKER, CAPTAIN, GOALIE, hits, inPlay, only, ready, roster, THEIR_CAPTAIN } from "./pitch";

const withBench = () =>
  newFullMatch([{ ...roster("Herons"), bench: roster("Spare").players.slice(0, 2) }, roster("Lynxes")]);

describe("substitutes", () => {
  it("take the role and place of whoever comes off, who rests and may return", () => {
    const match = withBench();
    const { at } = Object.assign(match.players[GOALIE], { euphoria: 2, lethal: 1 });
    substitute(match, GOALIE, "Spare.0", []);
    expect(match.players[GOALIE]).toMatchObject({ id: "Spare.0", slot: GOALIE, role: "goalie", at, euphoria: 0 });
    rest({ match, events: [], secrets: { throwing: [], contraband: [] } }, 1);
    substitute(match, ATTACKER, "Herons.5", []);
    expect(match.players[ATTACKER]).toMatchObject({ id: "Herons.5", role: "attacker", euphoria: 1, lethal: 1 });
  });

  it("are refused during play, for the other team, and for a player who serves a penalty", () => {
    const match = withBench();
    match.players[CAPTAIN].barred = "ejected";
    expect(() => substitute(match, CAPTAIN, "Spare.0", [])).toThrow("vinesServesPenalty");
    expect(() => substitute(match, THEIR_CAPTAIN, "Spare.0", [])).toThrow("vinesNotOnBench");
    expect(() => substitute({ ...match, phase: "play" }, GOALIE, "Spare.0", [])).toThrow("vinesNoStoppage");
  });

  it("leave a bet on the first scorer with the player who was backed", () => {
    const match = withBench();
    const winningPick = () => vinesSport.markets.firstScorer.result(vinesSport.endOf(match));
    substitute(match, ATTACKER, "Spare.1", []);
    match.firstGoal = { team: 0, player: ATTACKER };
    expect(vinesSport.players(match)[winningPick()].id).toBe("Spare.1");
    substitute(match, ATTACKER, "Herons.1", []);
    expect(vinesSport.players(match)[winningPick()].id).toBe("Spare.1");
    expect(vinesSport.players(match)[ATTACKER].id).toBe("Herons.1");
  });
});

describe("V32", () => {
  const carrying = (aid: object) => ({
    throwing: [],
    contraband: [{ player: "Herons.0", pieces: 1, bribed: false, ...aid }],
  });

  it("has the wearer of an enhanced oil roll at every sixth exposure", () => {
    const play = { match: inPlay({ holder: CAPTAIN }), events: [], secrets: carrying({ oil: true }) };
    scripted(expose(play, play.match.players[CAPTAIN], 5), {});
    expect(play.events).toEqual([]);
    scripted(expose(play, play.match.players[CAPTAIN], 1), { sap: [hits(2)] });
    expect(only(play.events, "sap")).toHaveLength(1);
  });

  it.for([
    ["thrown", 7],
    ["dodge", 6],
  ] as const)("gives a pass, with contraband for %s, %i dice", ([pool, dice]) => {
    const events = [];
    const pass = { type: "pass", target: ATTACKER } as const;
    scripted(playMove(inPlay({ holder: CAPTAIN }), CAPTAIN, pass, events, carrying({ pool })), {
      pass: [hits(1, dice)],
    });
    expect(only(events, "pass")[0].roll.roll.formula.dice).toHaveLength(dice);
  });
});

it("suggests taking off whoever is worst off, and else a generated player", () => {
  const { players } = ready();
  const off = () => nextOff(players.slice(0, 6), players[9], ({ slot }) => slot > 0)?.slot;
  expect(off()).toBe(3);
  players[0].bashing = 3;
  expect(off()).toBe(0);
});
