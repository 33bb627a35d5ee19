import { describe, expect, it } from "vitest";
import { readCreature } from "../../module/hosts/creature";
import { actorOf, character, useSystem } from "../support/actors";

describe("the Exalted systems", () => {
  it.for([
    ["exaltedthird", [0, 1, 1, 2, 2, 4], { athletics: 6, melee: 7, dodge: 4 }],
    ["exaltedessence", [0, 1, 1, 2, 2], { athletics: 8, melee: 8, resistance: 4 }],
    ["exalted2e", [0, 1, 1, 2, 2, 4], {}],
  ])("reads a character's traits and an NPC's pools under %s", async ([system, healthLevels, pools]) => {
    expect(readCreature(await character(system))).toMatchObject({
      hp: healthLevels.length + 1,
      purse: null,
      vines: { healthLevels, traits: { strength: 4, dexterity: 3, stamina: 3, athletics: 3, melee: 4, thrown: 4 } },
    });
    expect(readCreature(await character(system, { player: false })).vines.pools).toMatchObject(pools);
  });

  it("takes the pools of an Exalted 2e NPC that has nothing else", () => {
    useSystem("exalted2e");
    const soldier = actorOf({ system: { health: { lethal: 0 }, pools: { combat: 7, physical: 5 } } });
    expect(readCreature(soldier).vines.pools).toMatchObject({ athletics: 5, melee: 7 });
  });
});
