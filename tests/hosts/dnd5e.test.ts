import { describe, expect, it } from "vitest";
import { readCreature } from "../../module/hosts/creature";
import { actorOf, character } from "../support/actors";

describe("Fifth Edition", () => {
  it("keeps a Fifth Edition attack bonus under Bless, and a flying speed while prone", async () => {
    const flier = await character("dnd5e", { flySpeed: 60 });
    const changes = { "system.bonuses.mwak.attack": "+1d4", "system.attributes.movement.fly": 0 };
    const affected = actorOf({ ...flier, _source: structuredClone(flier) }, changes);
    expect(readCreature(affected)).toMatchObject({ meleeAttack: 5, flySpeed: 60 });
  });
});
