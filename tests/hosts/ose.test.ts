import { describe, expect, it } from "vitest";
import { readCreature } from "../../module/hosts/creature";
import { readDossier } from "../../module/hosts/dossier";
import { character } from "../support/actors";

describe("Old-School Essentials", () => {
  it("does not take the zeros of a blank OSE sheet for saves", async () => {
    const blank = await character("ose", {}, { "system.saves.death.value": 0 });
    expect(readCreature(blank).poisonSave).toEqual({ needed: 12 });
    expect(readDossier(blank).origins.poisonSave).toBe("default");
  });
});
