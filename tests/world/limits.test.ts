import { expect, it } from "vitest";
import { LIMITS } from "../../module/rules/limits";
import { firstCharge, seatedTable } from "../support/circle";
import { openTable } from "../support/table";
import { call, worldOf } from "../support/world";

it("refuses what is past a limit in windows, sheets, chat commands and the API, names the limit, and stores nothing", async () => {
  const gm = await (await openTable({ reducedMotion: "reduce" })).join();
  const sky = await call(gm, "startAerial", { scene: "Over the ford", movement: "inTurn" });
  const uuidOf = (name) => gm.evaluate((name) => game.scenes.getName("Over the ford").tokens.getName(name).uuid, name);
  const [attacker, target, griffon] = [await uuidOf("Aldith"), await uuidOf("Wyvern"), await uuidOf("Goldwing")];
  const before = await worldOf(gm);
  const past = (name: keyof typeof LIMITS) => LIMITS[name] + 1;
  const naming = (name: keyof typeof LIMITS) => new RegExp(`\\b${LIMITS[name]}\\b`);
  const expectTold = async (name: keyof typeof LIMITS) =>
    expect(await gm.notifications(), name).toEqual([expect.stringMatching(naming(name))]);

  const long = "x".repeat(past("nameLength"));
  const legs = Array(past("pathLegs")).fill({ turn: 0, forward: 0.1, climb: 0 });
  for (const [name, ...given] of [
    ["innings", "startScorpion", { innings: past("innings") }],
    ["dieSides", "startScorpion", { initiativeDie: past("dieSides") }],
    ["nameLength", "startScorpion", { teams: [{ name: long }, {}] }],
    ["nameLength", "startQuickVines", { teams: [{ name: long }, null] }],
    ["halfRounds", "startVines", { halfRounds: past("halfRounds") }],
    ["modifier", "attack", { attacker, target, modifier: past("modifier") }],
    ["pathLegs", "send", sky.id, "move", { who: griffon, plan: { legs, bombingRun: false }, allowed: true }],
  ]) {
    await expect(call(gm, ...given), `${name} in ${given[0]}`).rejects.toThrow(naming(name));
  }

  await gm.say(`/swv scorpion ${past("innings")}`);
  await expectTold("innings");

  await gm.tool("swv-scorpion");
  await gm.page.locator('[name="innings"]').fill(String(past("innings")));
  await gm.click("Start");
  await expectTold("innings");

  await gm.evaluate(
    (uuid) =>
      fromUuidSync(uuid)
        .actor.items.contents[0].sheet.render({ force: true })
        .then(() => null),
    target,
  );
  await gm.page.locator('[data-field="damage"]').fill(`${past("diceInFormula")}d6`);
  await gm.press("Tab");
  await expectTold("diceInFormula");

  await gm.sidebar("settings");
  await gm.click(/Edit the tables/);
  const file = { name: "tables.json", mimeType: "application/json", buffer: Buffer.alloc(past("fileBytes"), " ") };
  await gm.page.locator(".swv-table-editor [type=file]").setInputFiles(file);
  await gm.table.idle();
  await expectTold("fileBytes");

  expect(await worldOf(gm)).toEqual(before);
});

it("refuses a roll's modifier that is past the limit, and goes on asking", async () => {
  const { gm } = await seatedTable();
  await gm.scriptDice(firstCharge(1, [20, 1]));
  const [{ id }] = await call(gm, "matches", { game: "scorpion" });
  const { question } = await call(gm, "send", id, "charge");
  await gm.cards
    .last()
    .getByLabel("Modifier")
    .fill(`+${LIMITS.modifier + 1}`);
  await gm.press("Enter");
  expect(await gm.notifications()).toEqual([expect.stringContaining(String(LIMITS.modifier))]);
  expect((await call(gm, "match", id)).question).toEqual(question);
});
