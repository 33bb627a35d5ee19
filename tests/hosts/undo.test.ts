import { describe, expect, it, vi } from "vitest";
import { getPath } from "../../module/data/documents";
import { readCreature } from "../../module/hosts/creature";
import { readStatSources } from "../../module/hosts/statSources";
import { changesTo } from "../../module/referee/applyWrites";
import { planWrites } from "../../module/referee/effects";
import { refundOf } from "../../module/referee/writes";
import { assign, character, MODULE, profile } from "../support/actors";

/** Harms an actor as a step does, and gives the function that undoes it. */
function harm(actor, harm) {
  Object.assign(actor, { uuid: "Actor.actor", _source: actor });
  Object.assign(game, { scenes: new Map(), actors: new Map([["actor", actor]]) });
  vi.stubGlobal("foundry", { utils: { getProperty: getPath } });
  const writes = planWrites([{ type: "harm", who: actor.uuid, harm }]);
  assign(actor, changesTo(actor, writes));
  return () => assign(actor, changesTo(actor, writes.map(refundOf)));
}

describe("undo", () => {
  it("leaves a profile that the step made readable", async () => {
    const fighter = await character("dcc");
    const undo = harm(fighter, { bashing: 2 });
    expect(readCreature(fighter).vines.wounds).toBe(2);
    undo();
    expect(readStatSources(fighter)).toMatchObject({ fault: null, stats: { wounds: 0 } });
  });

  it("does not give back a loss that the GM has cleared", async () => {
    const fighter = await character("dcc", {}, profile({ overrides: { hp: "10", maxHp: "10" } }));
    const undo = harm(fighter, { damage: 3 });
    assign(fighter, { [`flags.${MODULE}.profile.tallies.hp`]: 0 });
    undo();
    expect(readCreature(fighter).hp).toBe(10);
  });
});
