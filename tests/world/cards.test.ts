import { describe, expect, it } from "vitest";
import { press } from "../support/attacking";
import { firstCharge, seatedTable, sheetOf, storedMatch } from "../support/circle";
import { openDogfight, put } from "../support/dogfight";
import { call, changeToken, setRollMode } from "../support/scripts";
import { AS_SHIPPED, eventually, openTable, type Tab } from "../support/table";

/** The scorpion goes first, stings Brannoc, who is asked to save. */
const STING = firstCharge(1, [1, 20, 19, 2]);

const board = (tab: Tab) => tab.page.locator(".swv-match");
const part = (tab: Tab, selector: string) => tab.cards.last().locator(selector);
const isOpen = async (tab: Tab) => (await part(tab, ".swv-details[open]").count()) === 1;
const portrait = (tab: Tab) => part(tab, ".swv-lead-picture img").getAttribute("src");
const askedIn = async (tab: Tab) => {
  const places = Object.entries({ card: tab.cards, window: board(tab), hud: tab.hud });
  const counts = await Promise.all(places.map(([, place]) => place.locator(".swv-yours").count()));
  return places.flatMap(([name], index) => (counts[index] ? name : []));
};

describe("a folded card", () => {
  it("has a headline and no round while a player rolls the fire, and tells the GM whose roll it is", async () => {
    const table = await openTable(AS_SHIPPED);
    const gm = await table.join();
    await Promise.all([table.join("player1"), table.join("player2")]);
    await gm.tool("swv-scorpion");
    await gm.click("Start");
    await gm.scriptDice({ d2: [1] });
    await gm.click("Light the scorpion", board(gm));
    expect((await storedMatch(gm)).question.purpose).toBe("burn");
    expect(await part(gm, ".swv-headline").innerText()).toBe("The scorpion is oiled, and waits for the torch.");
    expect(await gm.cards.last().innerText()).toContain("Waiting for Brannoc.");
    expect(await gm.cards.last().innerText()).not.toMatch(/Your move|Round \d/);
  });

  it("reads the same for everyone, says what the sheet lost, and stays as its reader left it", async () => {
    const { gm, others } = await seatedTable(AS_SHIPPED, "player1");
    const [player] = others;
    const { hp } = await sheetOf(gm, "Brannoc");
    await gm.scriptDice(STING);
    await gm.click("Light the scorpion");
    await player.click(part(player, "summary"));
    await call(gm, "send", (await storedMatch(gm)).id, "finish");
    expect([await isOpen(gm), await isOpen(player)]).toEqual([false, true]);

    const story = await part(gm, ".swv-story").innerText();
    expect(story).toContain(`${hp - (await sheetOf(gm, "Brannoc")).hp} damage`);
    expect(await part(gm, ".swv-headline").innerText()).toContain("Brannoc");
    expect(await portrait(gm)).toBe((await gm.token("Brannoc")).texture.src);
    await player.reload();
    expect(await part(player, ".swv-story").innerText()).toBe(story);

    await gm.evaluate(() => game.settings.set("sting-wing-vine", "openCards", true));
    expect([await isOpen(gm), await isOpen(player)]).toEqual([true, false]);
  });

  it("shows or counts everyone whom a whole match has stung", async () => {
    const gm = await (await openTable({ ...AS_SHIPPED, canvas: false })).join();
    const { id, state } = await call(gm, "startScorpion", { innings: 20 });
    await call(gm, "send", id, "match");
    const after = (await storedMatch(gm)).state.circle.seats;
    const stung = state.circle.seats.flatMap(({ name, hp }, seat) => (after[seat].hp < hp ? name : []));
    expect(stung.length).toBeGreaterThan(3);
    const listed = await part(gm, ".swv-consequences li").allTextContents();
    for (const name of stung) expect(listed).toContainEqual(expect.stringMatching(`^${name} \\d+ damage$`));
    const shown = await part(gm, ".swv-story li").count();
    expect(await part(gm, "summary").innerText()).toContain(`and ${listed.length - shown} more`);
  });

  it("gives away no disguise, hidden token or private roll, and keeps a name as text", async () => {
    const { gm, player } = await openDogfight(AS_SHIPPED);
    const name = "<i>Heron</i>";
    const { texture } = await gm.token("Harpy 1");
    const wyvern = await gm.token("Wyvern");
    await put(gm, "Wyvern", "Goldwing", [15, 0, 60], { name, texture });
    const attack = async () => {
      await gm.scriptDice({ d20: [2, 2, 2] });
      await call(gm, "attack", { attacker: wyvern.uuid, target: (await gm.token("Goldwing")).uuid });
    };
    await attack();
    expect(await part(player, ".swv-headline").innerText()).toContain(name);
    expect(await portrait(player)).toBe(texture.src);
    expect(await player.cards.last().innerHTML()).not.toMatch(/wyvern/i);

    await changeToken(gm, wyvern.uuid, { hidden: true });
    await eventually(() => player.cards.last().innerHTML()).not.toContain("Heron");
    expect(await player.cards.last().innerHTML()).not.toContain(texture.src);

    await changeToken(gm, wyvern.uuid, { hidden: false });
    await setRollMode(gm, "gm");
    await attack();
    expect([await part(gm, ".swv-story").count(), await part(player, ".swv-story").count()]).toEqual([1, 0]);
  });

  it("makes the verb agree with a weapon's name", async () => {
    const { gm } = await openDogfight();
    await put(gm, "Wyvern", "Goldwing", [15, 0, 60]);
    for (const [weapon, verb] of Object.entries({ "Talons of Ice": "miss", Cutlass: "misses" })) {
      await gm.evaluate(async (name) => {
        const { actor } = canvas.scene.tokens.getName("Aldith");
        globalThis.lance ??= actor.items.getName("Lance").id;
        await actor.items.get(globalThis.lance).update({ name });
      }, weapon);
      await gm.scriptDice({ d5: [1], d20: [2], d30: [30] });
      await press(gm, "Aldith", `Aldith: ${weapon} → Wyvern`);
      if ((await storedMatch(gm)).question) await gm.click("Play it out");
      expect(await gm.cards.last().innerText()).toContain(`${weapon} ${verb} Wyvern`);
    }
  });
});

it("asks a question in one place, which follows the player and is never out of sight", async () => {
  const { gm, others } = await seatedTable(AS_SHIPPED, "player1");
  const [player] = others;
  const expectIn = (place: string) => eventually(() => askedIn(player)).toEqual([place]);
  await gm.scriptDice(STING);
  await gm.click("Light the scorpion");
  await expectIn("card");
  await player.click("Answer here", board(player));
  await expectIn("window");
  await player.click("Close Window", board(player));
  await expectIn("card");
  await player.openHud("Brannoc");
  await expectIn("hud");
  await player.press("Escape");
  await expectIn("card");
  await player.sidebar("combat");
  await expectIn("window");

  await player.click("Close Window", board(player));
  await expectIn("card");
  expect(await player.notifications()).toEqual([expect.stringContaining("waiting for your answer")]);
});
