import { describe, expect, it } from "vitest";
import { board as betting, circleWithPurses, setTerms } from "../support/betting";
import { cardText, openDogfight } from "../support/dogfight";
import { dialog, dogfight, expectSeated, flyAll, gauge, planner, row, title } from "../support/flying";
import { beside, changeToken, PIXELS_PER_FOOT, skyWindow } from "../support/moving";
import { call } from "../support/scripts";
import { eventually, openTable, type Tab } from "../support/table";
import { board, dialog as vinesDialog, playerNamed, unfold } from "../support/vinesTable";

const newest = (tab: Tab) => tab.evaluate(() => practiceTable.storedMatches().at(-1));

describe("the planner", () => {
  it("finishes on Enter after a click on +, and leads out of an illegal plan", async () => {
    const { gm, player } = await dogfight({ chat: false });
    await gm.click("Begin rounds", skyWindow(gm));
    await player.click("Plan flight: Goldwing");
    await player.clickAt(await beside(player, "Goldwing", 30));
    for (const feet of [100, 120]) await player.clickAt(await beside(player, "Goldwing", feet));
    await player.press("ArrowUp");
    expect(await gauge(player, "forward")).toBe("45 ft");
    await player.clickAt(await beside(player, "Goldwing", 100));
    await player.clickAt(await beside(player, "Goldwing", 50));
    expect(await gauge(player, "forward")).toBe("30 ft");
    await player.press("Backspace");
    expect(await gauge(player, "forward")).toBe("45 ft");

    await player.clickAt(await beside(player, "Goldwing", 100));
    await player.click("Take back what breaks the rule");
    expect(await gauge(player, "forward")).toBe("45 ft");
    for (let notch = 0; notch < 5; notch++) await player.click("Dive", planner(player));
    await player.click("Take back what breaks the rule");
    expect(await gauge(player, "altitude")).toBe("20 ft");

    await player.click("Climb", planner(player));
    await player.press("Enter");
    expect(await planner(player).count()).toBe(0);
    await flyAll(gm);
    expect((await gm.token("Goldwing")).elevation).toBe(30);
  });

  it("shows the same figure in metres for the speed and for all of it that is left", async () => {
    const table = await openTable({ scene: "aerial", chat: false });
    const gm = await table.join();
    await gm.evaluate(async () => void (await canvas.scene.update({ grid: { units: "m", distance: 1.5 } })));
    await call(gm, "startAerial");
    await gm.click("Plan flight: Goldwing");
    expect(await planner(gm).innerText()).toMatch(/24\.4 m\s+of 24\.4 m/);
  });

  it("asks before the GM replaces a player's plan, and tells the player", async () => {
    const { gm, player } = await dogfight({ chat: false });
    await gm.click("Begin rounds", skyWindow(gm));
    const plans = async () => Object.values((await newest(gm)).state.plans).map(({ plan }) => plan.legs.length);
    await player.click("Plan flight: Goldwing");
    await player.press("ArrowUp");
    await player.click("Ready");

    await gm.click("Plan flight: Goldwing");
    expect(await planner(gm).innerText()).toContain("has already handed in a plan for Goldwing");
    await gm.click("Ready");
    await gm.click("Cancel", dialog(gm));
    expect(await plans()).toEqual([1]);
    await gm.click("Ready");
    await gm.click("Replace the plan", dialog(gm));
    expect(await plans()).toEqual([0]);
    expect(await row(player, "Goldwing").innerText()).toContain("The GM's plan");
  });
});

describe("the sky window", () => {
  it("waits for a mounted player on the ground, and says when their planner is closed", async () => {
    const { gm, player } = await dogfight();
    await changeToken(gm, "Goldwing", { elevation: 0 });
    await gm.click("Begin rounds", skyWindow(gm));
    expect(await title(gm)).toBe("Round 1: 0 of 6 ready");
    await player.click("Plan flight: Goldwing", row(player, "Goldwing"));
    await gm.click("Fly", skyWindow(gm));
    expect(await dialog(gm).innerText()).toContain("staying on the ground: Goldwing.");
    await gm.click("Fly", dialog(gm));
    expect(await planner(player).count()).toBe(0);
    expect(await player.notifications()).toEqual([expect.stringContaining("for Goldwing was not handed in")]);

    await gm.click("Next round", skyWindow(gm));
    await player.click("Stay on the ground");
    expect(await row(gm, "Goldwing").innerText()).toContain("Ready");
    await flyAll(gm);
    expect(await cardText(player)).toContain("Goldwing stays on the ground.");
  });

  it("opens, plans and keeps up with the canvas off", async () => {
    const { gm, player } = await openDogfight({ canvas: false });
    await gm.say("/swv aerial");
    await player.reload();
    await player.click("Plan flight: Goldwing");
    await player.click("Climb", planner(player));
    await player.click("Ready");
    await flyAll(gm);
    for (const tab of [gm, player]) await eventually(() => row(tab, "Goldwing").innerText()).toContain("70 ft");
    await gm.evaluate(async () => void (await game.scenes.active.tokens.getName("Wyvern").update({ elevation: 125 })));
    await eventually(() => row(player, "Wyvern").innerText()).toContain("125 ft");

    await gm.click(skyWindow(gm).locator("[data-action=close]"));
    await gm.say("/swv aerial");
    expect(await title(gm)).toBe("Round 1: attacks");
  });
});

it.each([
  { grid: "square", type: 1 },
  { grid: "hex", type: 2 },
])("flies a mount straight when its rider is dragged straight on a $grid grid", async ({ type }) => {
  const { gm, player } = await dogfight({ chat: false }, { type });
  await call(gm, "startAerial", { movement: "inTurn" });
  const start = await gm.token("Goldwing");
  for (const feet of [30, 20, 30]) {
    await player.drag("Aldith", await beside(player, "Aldith", feet));
    await player.click("Move the mount");
  }
  expect(await player.notifications()).toEqual([]);
  expect(await gm.token("Goldwing")).toMatchObject({ x: start.x + 80 * PIXELS_PER_FOOT, y: start.y, rotation: 270 });
  await expectSeated(gm);
});

describe("a form that edits what is stored", () => {
  it("is one window for the weather, and saves only what was changed in it", async () => {
    const table = await openTable({ scene: "aerial", chat: false, canvas: false });
    const gm = await table.join();
    await call(gm, "startAerial");
    await gm.click("Weather and rules");
    await dialog(gm).getByLabel("Ground level").fill("10");
    await gm.click("Weather and rules");
    expect(await dialog(gm).count()).toBe(1);

    const { state } = await call(gm, "startAerial", { weather: "storm", movement: "open" });
    await gm.click("Save");
    expect((await newest(gm)).state).toMatchObject({ ground: 10, movement: "open", weather: state.weather });
  });

  it("leaves alone the aerial tables that another GM has saved meanwhile", async () => {
    const table = await openTable({ scene: "aerial", chat: false, canvas: false });
    const [gm, assistant] = [await table.join(), await table.join("assistant")];
    const box = (tab: Tab, label: string) => tab.page.locator("#swv-aerial-tables").getByLabel(label).first();
    const open = async (tab: Tab) => {
      await tab.sidebar("settings");
      await tab.click(/Edit the tables/);
    };
    for (const tab of [gm, assistant]) await open(tab);
    await assistant.click("2-3 Consequences");
    await box(assistant, "column 1").fill("90");
    await assistant.click("Save");
    await gm.click("Save");

    await open(gm);
    await gm.click("2-3 Consequences");
    expect(await box(gm, "column 1").inputValue()).toBe("90");
  });

  it("does the same for the bookmaker's terms", async () => {
    const { gm } = await circleWithPurses();
    await gm.click("Place a bet", gm.cards.last());
    for (let time = 0; time < 2; time++) await gm.click("Margin and coins", betting(gm));
    const form = gm.page.locator("form.swv-window");
    expect(await form.count()).toBe(1);
    await form.locator("[name=margin]").fill("7");
    await setTerms(gm, { realCoins: false });
    await gm.click("Save");
    const terms = () => ["houseMargin", "realCoins"].map((key) => game.settings.get("sting-wing-vine", key));
    expect(await gm.evaluate(terms)).toEqual([7, false]);
  });

  it("does the same for Vines' standing orders and secrets", async () => {
    const table = await openTable({ scene: "vines", chat: false, reducedMotion: "reduce" });
    const gm = await table.join();
    await gm.tool("swv-vines");
    await gm.click("Start the full match");
    const { id } = await newest(gm);
    const [ilsabet, tamsin] = [await playerNamed(gm, "Ilsabet"), await playerNamed(gm, "Tamsin")];

    await unfold(gm, "Players");
    await gm.click("Orders: Ilsabet", board(gm));
    await vinesDialog(gm).getByLabel("When checked").selectOption("tackle");
    await call(gm, "send", id, "standing", {
      player: ilsabet.slot,
      standing: { ...ilsabet.standing, order: "defend" },
    });
    await gm.click("Apply");
    expect((await playerNamed(gm, "Ilsabet")).standing).toMatchObject({ order: "defend", answers: { meet: "tackle" } });

    await unfold(gm, "Referee");
    await gm.click("Secrets", board(gm));
    await vinesDialog(gm).getByLabel("Ilsabet: Contraband").fill("2");
    const smuggled = { player: tamsin.id, pieces: 3, bribed: true };
    await call(gm, "send", id, "secrets", { throwing: [], contraband: [smuggled] });
    await gm.click("Keep secret");
    expect((await newest(gm)).state.secrets.contraband).toEqual(
      expect.arrayContaining([smuggled, { player: ilsabet.id, pieces: 2, bribed: false }]),
    );
  });
});
