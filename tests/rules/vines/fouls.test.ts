import { describe, expect, it } from "vitest";
import { standardArena } from "../../../module/rules/vines/arena";
import { moveWithoutCordon } from "../../../module/rules/vines/coach/positions";
import type { VinesEvent } from "../../../module/rules/vines/events";
import { callFoul, placePlayer, removePlayers } from "../../../module/rules/vines/play";
import { absenceOf } from "../../../module/rules/vines/players";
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
  THEIR_BACK,
  THEIR_CAPTAIN,
  THEIR_DEFENDER,
} from "./pitch";

describe("fouls", () => {
  const beside = () =>
    inPlay({ holder: ATTACKER, mover: THEIR_BACK, at: { [ATTACKER]: spot(20), [THEIR_BACK]: spot(22) } });

  it("V24: scooping sends both teams back, ends the round and gives the offended captain the cordon", () => {
    const match = beside();
    move(match, { type: "scoop" });
    expect(match.players.map(({ at }) => at)).toEqual(ready().players.map(({ at }) => at));
    expect(match).toMatchObject({ phase: "play", order: [], cordon: { holder: CAPTAIN } });
  });

  it("V24: a scoop that is waved off takes the cordon", () => {
    const match = beside();
    move(match, { type: "scoop" }, { call: ["waveOff"] });
    expect([match.cordon.holder, match.players[THEIR_BACK].tally.fouls]).toEqual([THEIR_BACK, 0]);
  });

  it("V24: leaving is a turnover, with a fall only in an Imperial arena", () => {
    const out = { type: "leap", to: spot(20, -1) } as const;
    const imperial = inPlay({ holder: CAPTAIN, at: { [CAPTAIN]: spot(20, 3) } });
    move(imperial, out, { damage: [hits(1)] });
    expect([imperial.cordon.holder, absenceOf(imperial.players[CAPTAIN])]).toEqual([THEIR_CAPTAIN, "fallen"]);

    const forest = inPlay({ holder: CAPTAIN, at: { [CAPTAIN]: spot(20, 3) }, arena: standardArena("forest") });
    move(forest, out);
    expect([forest.cordon.holder, absenceOf(forest.players[CAPTAIN])]).toEqual([THEIR_CAPTAIN, null]);
    expect(forest.players[CAPTAIN].at).toEqual(spot(20, 3));
  });

  it("V24: touching the goalie is a turnover, and one of the goalie's defenders goes for the offender", () => {
    const match = inPlay({ holder: CAPTAIN, at: { [CAPTAIN]: spot(290) } });
    move(match, { type: "leap", to: spot(299.5) });
    expect(match.cordon.holder).toBe(THEIR_CAPTAIN);
    const revenge = moveWithoutCordon(
      { ...match, turn: { leapt: false, acted: false } },
      match.players[THEIR_BACK],
      false,
    );
    expect(revenge.type === "leap" && revenge.to.x).toBeGreaterThan(248);
  });

  it("V24: the same foul by the side without the cordon is ten rounds off instead", () => {
    const match = inPlay({ holder: THEIR_BACK, mover: CAPTAIN, at: { [CAPTAIN]: spot(290) } });
    const events = move(match, { type: "leap", to: spot(299.5) });
    expect(events).toContainEqual({ type: "out", player: CAPTAIN, reason: "suspended", rounds: 10 });
    expect(match.cordon.holder).toBe(THEIR_BACK);
  });

  it.each([
    [true, "suspended"],
    [false, "coma"],
  ])("V24: a bare hand is sixty rounds off; with immunity %s the player is %s", (immune, absence) => {
    const match = inPlay({ holder: CAPTAIN, at: { [CAPTAIN]: spot(20) } });
    match.players[CAPTAIN].immune = immune;
    expect(only(move(match, { type: "grasp" }), "out")[0]).toMatchObject({ reason: "suspended", rounds: 60 });
    expect(absenceOf(match.players[CAPTAIN])).toBe(absence);
  });

  it("V24, V11: the GM's own call goes to the nearest opponent if their captain is down, and keeps the turn order", () => {
    const match = inPlay({ holder: DEFENDER, at: { [THEIR_DEFENDER]: spot(90) } });
    match.players[THEIR_CAPTAIN].bashing = 7;
    const order = [...match.order];
    scripted(callFoul(match, "knockingOut", ATTACKER, []), {});
    expect([match.cordon.holder, match.order]).toEqual([THEIR_DEFENDER, order]);
  });
});

describe("the GM's hand", () => {
  it("V20: a holder who leaves the table drops the cordon, and the turn moves on", () => {
    const match = inPlay({ holder: CAPTAIN, at: { [CAPTAIN]: spot(20), [ATTACKER]: spot(25) } });
    const events: VinesEvent[] = [];
    scripted(removePlayers(match, [CAPTAIN], "left", events), { scramble: [hits(1)] });
    expect([match.cordon.holder, match.order[0]]).toEqual([ATTACKER, ATTACKER]);
  });

  it("places a player only inside the arena, and calls fouls only in play", () => {
    expect(() => placePlayer(ready(), CAPTAIN, spot(-5))).toThrow("vinesOutside");
    expect(() => scripted(callFoul(ready(), "leaving", CAPTAIN, []), {})).toThrow("vinesNotInPlay");
  });
});
