import { expect, it } from "vitest";
import { cardText, changeActor, marks, put, sheetValue } from "../support/dogfight";
import { row } from "../support/flying";
import { changeToken, skyWindow } from "../support/moving";
import { openTable, type Tab, type TableOptions } from "../support/table";
import { call } from "../support/world";

async function openTower(options: TableOptions = {}) {
  const table = await openTable({ scene: "tower", ...options });
  const gm = await table.join();
  const { id } = await call(gm, "startAerial", {});
  return { table, gm, id };
}

const creature = (tab: Tab, name: string) =>
  tab.evaluate(
    (token) => game.modules.get("sting-wing-vine").api.creature(canvas.scene.tokens.getName(token).actor),
    name,
  );

it("takes a standing NPC off, shows players the tower, and says who stands on it", async () => {
  const { table, gm, id } = await openTower({ system: "dnd5e" });
  const player = await table.join("player1", { chat: false });
  expect((await marks(player)).join()).toMatch(/ower · 50.ft/);

  const [attacker, target] = [await gm.token("Ysolde"), await gm.token("Archer 1")];
  const { id: weapon } = (await creature(gm, "Ysolde")).weapons.find(({ name }) => name === "Shortbow");
  await gm.scriptDice({ d20: [2] });
  await call(gm, "send", id, "act", { type: "attack", attacker: attacker.uuid, target: target.uuid, weapon });
  expect(await cardText(gm)).toMatch(/Attacks Archer 1 on the \w*ower/);

  await changeToken(gm, "Cinder", { elevation: 0 });
  expect(await row(gm, "Cinder").getByRole("button", { name: "Stay on the ground" }).count()).toBe(1);
  await call(gm, "send", id, "fly");
  expect((await gm.token("Cinder")).elevation).toBeGreaterThan(0);
});

it("rolls and names Fifth Edition's own saves, and says once that someone is out", async () => {
  const { gm, id } = await openTower({ system: "dnd5e" });
  await changeActor(gm, "Ysolde", { "system.abilities.cha.save.value": 9 });
  const [attacker, targets] = [(await gm.token("Cinder")).uuid, [(await gm.token("Ysolde")).uuid]];
  const cast = (kind: string, bonus: number) => {
    const spell = { name: "Dread", area: null, damage: { dice: [], bonus }, disables: false };
    return call(gm, "send", id, "act", {
      type: "spell",
      attacker,
      targets,
      ...spell,
      save: { kind, dc: 15, halves: false },
    });
  };
  await gm.scriptDice({ d20: [6, 1], d10: [9] });
  await cast("charisma", 5);
  await gm.click("Roll Charisma, DC 15");
  expect((await creature(gm, "Ysolde")).hp).toBe(30);

  await cast("reflex", 40);
  await gm.click("Roll Dexterity, DC 15");
  if ((await call(gm, "match", id)).question) await call(gm, "send", id, "finish");
  const lines = (await gm.cards.last().locator(".swv-line").allInnerTexts()).join(" ");
  expect(lines.match(/and is out/g)).toHaveLength(1);
  expect(await cardText(gm)).not.toMatch(/must land|speed ×/);
});

it("asks a rider's player where a mount that they do not own strikes, without showing its HP", async () => {
  const { table, gm, id } = await openTower();
  const player = await table.join("player2");
  const [who, mount] = [(await gm.token("Hadric")).uuid, (await gm.token("Stormfeather")).uuid];
  await gm.evaluate(() => game.actors.getName("Stormfeather").update({ "ownership.default": 0 }).then(Boolean));
  if (!(await call(gm, "match", id)).state.tracks[who]?.mount) await call(gm, "send", id, "mount", { who, mount });
  await put(gm, "Cinder", "Stormfeather", [15, 0, 60]);
  await gm.scriptDice({ d20: [1] });
  const [{ id: weapon }] = (await creature(gm, "Stormfeather")).weapons;
  await call(player, "send", id, "act", {
    type: "attack",
    attacker: mount,
    target: (await gm.token("Cinder")).uuid,
    weapon,
  });
  expect((await call(gm, "match", id)).question).toMatchObject({ who, purpose: "aim" });
  expect(await cardText(player)).toContain("Stormfeather has a lucky strike on Cinder. Where?");
  expect(await row(player, "Stormfeather").innerText()).not.toContain("42/42");
});

it("stays in the old round while the fall that ends it waits, and keeps one sky window", async () => {
  const { gm, id } = await openTower({ chat: false });
  await changeActor(gm, "Ysolde", { "flags.sting-wing-vine.profile.granted.rounds": 1 });
  await gm.evaluate(async () => {
    const { id: tokenId, actorId } = canvas.scene.tokens.getName("Cinder");
    const combatants = [{ tokenId, sceneId: canvas.scene.id, actorId, initiative: 5 }];
    await (await Combat.create({ scene: canvas.scene.id, active: true, combatants })).startCombat();
  });
  await call(gm, "send", id, "fly");
  await gm.click("Next round", skyWindow(gm));
  expect(await skyWindow(gm).innerText()).toContain("End of round 1");

  await gm.evaluate(() => game.modules.get("sting-wing-vine").api.startDemo("aerial").then(Boolean));
  await gm.table.idle();
  expect(await skyWindow(gm).count()).toBe(1);
});

it.each([
  ["dnd5e", "attributes.hp", "attributes.ac.value"],
  ["dcc", "attributes.hp", "attributes.ac.value"],
  ["ose", "hp", "aac.value"],
])("keeps a gallery person's HP and AC on the sheet and the bar under %s", async (system, hp, ac) => {
  const gm = await (await openTable({ scene: "aerial", system, chat: false } as TableOptions)).join();
  await call(gm, "gallery.place", "lancer");
  const name = await gm.evaluate(() => canvas.scene.tokens.contents.at(-1).name);
  expect(await sheetValue(gm, name, `system.${hp}`)).toMatchObject({ value: 24, max: 24 });
  expect(await sheetValue(gm, name, `system.${ac}`)).toBe(15);
  expect(await gm.evaluate(() => canvas.scene.tokens.contents.at(-1).bar1.attribute)).toBe(hp);
  await changeActor(gm, name, { [`system.${hp}.value`]: 15 });
  expect(await creature(gm, name)).toMatchObject({ hp: 15, maxHp: 24, ac: 15 });
});
