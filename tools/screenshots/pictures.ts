import { it } from "vitest";
import { board, circleWithPurses, openBoard, openOffers, placeBet, playToTheEnd } from "../../tests/support/betting";
import { favourIlsabet, yards } from "../../tests/support/vinesTable";
import { firstCharge, storedMatch } from "../../tests/support/circle";
import { openDogfight } from "../../tests/support/dogfight";
import { call } from "../../tests/support/scripts";
import { AS_SHIPPED, openTable, type Tab } from "../../tests/support/table";
import { hero, panel, picture, type Panel } from "./camera";

const STILL = { ...AS_SHIPPED, reducedMotion: "reduce" } as const;
const panels: Panel[] = [];

const matchWindow = (tab: Tab) => tab.page.locator(".swv-match");
const lastWindow = (tab: Tab) => tab.page.locator(".application.swv").last();

it("the scorpion circle", async () => {
  const table = await openTable(STILL);
  const gm = await table.join();
  await gm.tool("swv-scorpion");
  await picture(gm, "scorpion-set-up", lastWindow(gm));
  await gm.page.getByLabel("Roll initiative for the players").check();
  await gm.click("Start");
  await gm.scriptDice(firstCharge(2, [4, 17, 16, 3, 9, 18, 12], { d8: [6, 7, 4], d4: [2], d10: [4, 2, 6] }));
  await gm.click("Light the scorpion");
  await picture(gm, "scorpion");
  panels.push(await panel(gm, "The scorpion circle", "#6b1f0e", (await storedMatch(gm)).state.centre));
});

it("wagers", async () => {
  const { table, gm } = await circleWithPurses(STILL);
  const [first, second] = [await table.join("player1"), await table.join("player2")];
  await openBoard(second);
  await placeBet(second, /^Winner: Nomads/, "15 sp");
  await openOffers(first);
  await first.click(/^Winner: The Party/, board(first));
  await board(first).getByLabel("Stake").fill("2 gp");
  await picture(first, "wagers", board(first));
  await first.click("Place the bet");
  await playToTheEnd(gm);
  await picture(first, "wagers-paid");
});

it("aerial combat", async () => {
  const { gm, player } = await openDogfight(STILL);
  await gm.tool("swv-aerial");
  await gm.click("Begin rounds");
  const plan = async (tab: Tab, name: string, east: number, south: number) => {
    const { centre } = await tab.token(name);
    await tab.click(`Plan flight: ${name}`);
    await tab.clickAt({ x: centre.x + east, y: centre.y + south });
  };
  await plan(player, "Goldwing", 500, 60);
  await picture(player, "aerial-plan");
  await player.click("Ready");
  await plan(gm, "Skyrender", 760, 160);
  await gm.click("Ready");
  await gm.click("Fly", matchWindow(gm));
  await gm.evaluate(() => canvas.tokens.releaseAll());
  await picture(gm, "aerial");
  const { centre } = await gm.token("Wyvern");
  panels.push(await panel(gm, "Aerial combat", "#16406e", { x: centre.x - 60, y: centre.y + 180 }));

  await gm.scriptDice({ d20: [17, 6, 14] });
  await gm.click(/^Bite, Sting/, matchWindow(gm));
  await picture(gm, "aerial-attack");
  const finish = gm.cards.last().getByRole("button", { name: "Play it out" });
  if (await finish.count()) await gm.click(finish);
  await player.click("Attack…", await player.openHud("Aldith"));
  await picture(player, "aerial-attack-window", lastWindow(player));
  await picture(gm, "aerial-mount", await gm.openSheet("Wyvern"));
});

it("Vines", async () => {
  const table = await openTable({ ...STILL, scene: "vines" });
  const [gm, player] = [await table.join(), await table.join("player1")];
  await favourIlsabet(gm);
  await gm.tool("swv-vines");
  await picture(gm, "vines-teams", lastWindow(gm));
  await gm.click("Start the full match");
  await gm.click("Tip-off");
  // The GM brings the play up to the goal. Ilsabet is raised above the other captain, so that a drag takes her.
  await gm.evaluate(() => canvas.scene.tokens.getName("Ilsabet").update({ sort: 9 }).then(Boolean));
  await gm.click("Whole pitch");
  await gm.select();
  await gm.drag("Tamsin", yards(272, 68));
  await gm.drag("Ilsabet", yards(264, 44));
  await picture(player, "vines");
  panels.push(await panel(player, "Vines", "#1a4a27", yards(276, 51)));
});

it("a season", async () => {
  const gm = await (await openTable(STILL)).join();
  await call(gm, "startSeason", {
    teams: ["Imperial Orchids", "Heralds of Dawn", "Herons", "Ocelots"],
    name: "The Jade Cup",
  });
  for (let round = 0; round < 2; round++) await call(gm, "playSeasonRound", "The Jade Cup");
  await gm.say("/swv season");
  await picture(gm, "season", lastWindow(gm));
});

it("the weather", async () => {
  const gm = await (await openTable({ ...STILL, scene: "aerial" })).join();
  await gm.tool("swv-aerial");
  await gm.click("Weather and rules");
  await gm.click("Gale");
  await picture(gm, "aerial-weather", lastWindow(gm));
});

it("the games profile", async () => {
  const gm = await (await openTable({ ...STILL, viewport: { width: 1366, height: 900 } })).join();
  await gm.evaluate(async () => {
    const overrides = { immuneTo: "sleep", resistantTo: "fire; piercing unless magical" };
    await game.actors.getName("Brannoc").update({ "flags.sting-wing-vine.profile": { version: 1, overrides } });
  });
  await gm.click("Sting, Wing & Vine", await gm.openHud("Brannoc"));
  await gm.click("Games profile", gm.hud);
  const defences = lastWindow(gm).locator("details", { hasText: "Immune to" });
  await defences.evaluate((details) => details.toggleAttribute("open", true));
  await defences.scrollIntoViewIfNeeded();
  await picture(gm, "profile", lastWindow(gm));
});

it("the gallery", async () => {
  const gm = await (await openTable(STILL)).join();
  await gm.say("/swv gallery aerial");
  await gm.page.getByRole("button", { name: "Import: Young dragon" }).waitFor();
  await picture(gm, "gallery", lastWindow(gm));
});

it("the table editor", async () => {
  const gm = await (await openTable(STILL)).join();
  await gm.sidebar("settings");
  await gm.click(/Edit the tables/);
  await gm.click(/^2-2/);
  await picture(gm, "aerial-tables", lastWindow(gm));
});

it("the self-check", async () => {
  const gm = await (await openTable(STILL)).join();
  await gm.sidebar("settings");
  await gm.click("Open the self-check");
  await gm.page.getByRole("button", { name: "Run the self-check" }).click();
  await gm.page.getByRole("button", { name: "Copy the report" }).waitFor({ timeout: 250_000 });
  await picture(gm, "self-check", gm.page.locator("#swv-self-check"));
});

it("the hero", async () => {
  const { page } = await (await openTable({ canvas: false })).join();
  await hero(page, panels);
});
