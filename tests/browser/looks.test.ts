import { expect, it } from "vitest";
import { firstCharge, seatedTable } from "../support/circle";
import { looksRight } from "../support/looks";
import { openTable, type Tab, type TableOptions } from "../support/table";
import { openBoard, placeBet, playToTheEnd } from "../support/betting";
import { favourIlsabet, unfold } from "../support/vinesTable";

const LONG = "Hrothgar-Wulfstan Ravensblood of the Seven Unpronounceable Marches";

const matchWindow = (tab: Tab) => tab.page.locator(".swv-match");
const newest = (tab: Tab) => tab.page.locator(".application.swv").last();
const card = (tab: Tab) => tab.cards.last().locator(".swv-card");
const palette = (tab: Tab) => tab.hud.locator(".swv-palette");
const focused = (tab: Tab) => tab.evaluate(() => document.activeElement.textContent.trim());

/** The GM, under a system that restyles everything, with one token given a very long name. */
async function hardTable(options: TableOptions, renamed?: string) {
  const gm = await (await openTable({ hostile: true, reducedMotion: "reduce", ...options })).join();
  if (renamed)
    await gm.evaluate(
      ([old, name]) => canvas.scene.tokens.getName(old).update({ name }).then(Boolean),
      [renamed, LONG],
    );
  return gm;
}

async function lookAndClose(tab: Tab, name: string) {
  await looksRight(tab, name, newest(tab));
  await tab.click(newest(tab).locator('[data-action="close"]'));
}

it("the scorpion circle and its wagers", async () => {
  const gm = await hardTable({}, "Brannoc");
  await gm.tool("swv-scorpion");
  await gm.page.getByLabel("Name of team 2").fill(LONG);
  await looksRight(gm, "circle set-up", newest(gm));
  await gm.click("Start");
  await openBoard(gm);
  await placeBet(gm, /^Winner: The Party/, "1 cp");
  await gm.click(/^Winner: Hrothgar/);
  await looksRight(gm, "prices", newest(gm));
  await gm.click("Bets (1)");
  await lookAndClose(gm, "bets");

  await gm.scriptDice(firstCharge(1, [1, 20, 19]));
  await gm.click("Light the scorpion");
  await looksRight(gm, "charge", card(gm));
  await looksRight(gm, "circle window", matchWindow(gm));
  await gm.openHud(LONG);
  await looksRight(gm, "circle palette", palette(gm));
  await gm.click("Play it out", card(gm));
  await playToTheEnd(gm);
  await looksRight(gm, "result", card(gm));
  await looksRight(gm, "box score", matchWindow(gm));
});

it("aerial combat", async () => {
  const gm = await hardTable({ scene: "aerial" }, "Goldwing");
  await gm.tool("swv-aerial");
  await gm.click("Weather and rules");
  await gm.click("Storm");
  await lookAndClose(gm, "weather");
  await gm.evaluate((name) => canvas.scene.createEmbeddedDocuments("Region", [{ name }]).then(Boolean), LONG);
  await gm.click("Obstacles");
  await lookAndClose(gm, "obstacles");
  await gm.click("Begin rounds");
  await gm.click(`Plan flight: ${LONG}`);
  await lookAndClose(gm, "planner");
  await looksRight(gm, "sky, planning", matchWindow(gm));
  await gm.click("Fly");
  await looksRight(gm, "question", gm.page.locator(".swv-confirm"));
  await gm.click("Fly", gm.page.locator(".swv-confirm"));
  await looksRight(gm, "flight", card(gm));
  await looksRight(gm, "sky, attacking", matchWindow(gm));

  await gm.scriptDice({ d20: [17, 6, 14] });
  await gm.click(/^Bite, Sting →/, matchWindow(gm));
  await looksRight(gm, "attack", card(gm));
  await gm.openHud("Wyvern");
  await looksRight(gm, "flier palette", palette(gm));
  await gm.click("Spell or breath…", gm.hud);
  await lookAndClose(gm, "spell");
  await gm.openSheet("Wyvern");
  await lookAndClose(gm, "mount");
  await gm.click("The Vines arena");
  await expect.poll(() => matchWindow(gm).count()).toBe(0);
});

it("Vines", async () => {
  const gm = await hardTable({ scene: "vines" }, "Tamsin");
  await favourIlsabet(gm);
  await gm.tool("swv-vines");
  await gm.page.getByLabel("Name of team 2").fill(LONG);
  await gm.press("Tab");
  await looksRight(gm, "teams", newest(gm));
  await gm.click("Start the full match");
  await gm.click("Tip-off");
  await looksRight(gm, "turn", card(gm));
  await looksRight(gm, "turn window", matchWindow(gm));
  const hiddenPixels = matchWindow(gm)
    .locator(".swv-scroll")
    .evaluate(({ scrollHeight, clientHeight }) => scrollHeight - clientHeight);
  expect.soft(await hiddenPixels).toBe(0);

  // The palette holds the game that is being played, and the rest is one click away.
  await gm.openHud("Ilsabet");
  await looksRight(gm, "turn palette", palette(gm));
  expect(await palette(gm).locator("section > strong").allInnerTexts()).toEqual(["Vines"]);
  await gm.click("More", gm.hud);
  await gm.click("Games profile", gm.hud);
  await lookAndClose(gm, "profile");

  await gm.click("Standing orders", gm.hud);
  await lookAndClose(gm, "orders");
  await unfold(gm, "Players");
  await looksRight(gm, "turn order", matchWindow(gm));
  await gm.click("To the end", matchWindow(gm));
  await looksRight(gm, "summary", card(gm));
  await looksRight(gm, "tally", matchWindow(gm));
});

it("the welcome, the gallery, the sheets and the settings' windows", async () => {
  const gm = await hardTable({ welcome: true, canvas: false });
  await looksRight(gm, "welcome", card(gm));
  await gm.say("/swv");
  await lookAndClose(gm, "commands");
  await gm.sidebar("actors");
  await gm.click("Sting, Wing & Vine gallery");
  await gm.page.getByRole("button", { name: "Import: Red widow" }).waitFor();
  await lookAndClose(gm, "gallery");
  const types = {
    Actor: ["scorpion", "vinesPlayer"],
    Item: ["club", "aerialWeapon", "bomb", "vinesGear", "vinesCharm"],
  };
  for (const [kind, type] of Object.entries(types).flatMap(([kind, all]) => all.map((type) => [kind, type]))) {
    await gm.evaluate(
      async ([kind, type, name]) => {
        const made = await CONFIG[kind].documentClass.create({ name, type: `sting-wing-vine.${type}` });
        await made.sheet.render({ force: true });
      },
      [kind, type, LONG],
    );
    await lookAndClose(gm, type);
  }
  await gm.sidebar("settings");
  await gm.click(/Edit the tables/);
  await gm.click("2-3 Consequences");
  await lookAndClose(gm, "tables");
  await gm.click(/Open the self-check/);
  await gm.page.getByRole("button", { name: "Run the self-check" }).waitFor();
  await lookAndClose(gm, "self-check");
});

it("keeps the keyboard on the next thing to press, from one card to the next", async () => {
  const { gm } = await seatedTable();
  await gm.scriptDice(firstCharge(1, [1, 20, 19, 19, 15]));
  await card(gm).getByRole("button", { name: "Light the scorpion" }).focus();
  for (const next of ["Save", "Swing", "Next charge"]) {
    await gm.press("Enter");
    await expect.poll(() => focused(gm)).toBe(next);
  }
  expect(await card(gm).locator(":focus").count()).toBe(1);
});
