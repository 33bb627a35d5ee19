import { describe, expect, it } from "vitest";
import { changeActor, marks, sheetValue } from "../support/dogfight";
import { beside, changeToken, PIXELS_PER_FOOT, skyWindow } from "../support/moving";
import { eventually, type Tab } from "../support/table";
import { dialog, dogfight, expectSeated, flyAll, gauge, planner, row, title } from "../support/flying";

const EAST = 270;
const stored = (tab: Tab) => tab.evaluate(() => JSON.stringify(game.journal.contents.map((entry) => entry.toObject())));

async function setWeather(gm: Tab, fill: () => Promise<unknown>) {
  await gm.click("Weather and rules");
  await fill();
  await gm.click("Save");
}

describe("flying all at once", () => {
  it.each([
    { grid: "hex", type: 2, units: "ft", distance: 5, step: 10, turn: 60, version: 13, system: "dcc" },
    { grid: "square", type: 1, units: "metres", distance: 1.5, step: 3, turn: 45, version: 14, system: "dnd5e" },
    { grid: "gridless", type: 0, units: "yd", distance: 5 / 3, step: 3.5, turn: 60, version: 14, system: "pf2e" },
  ] as const)(
    "plays three rounds on a $grid map in $units",
    async ({ type, units, distance, step, turn, version, system }) => {
      const { gm, player } = await dogfight({ version, system }, { type, units, distance });
      await gm.click("Begin rounds", skyWindow(gm));
      for (const round of [1, 2, 3]) {
        const [griffon, wyvern] = [await gm.token("Goldwing"), await gm.token("Wyvern")];
        const goal = await beside(player, "Goldwing", 35, round === 2 ? 20 : 0);
        await player.click("Plan flight: Goldwing");
        expect(await planner(player).innerText()).toContain(`up to ${turn}°`);
        await player.clickAt(goal);
        await player.click("Climb", planner(player));
        await player.click("Ready");
        expect(await row(gm, "Goldwing").innerText()).toContain("Ready");

        await gm.click("Plan NPCs", skyWindow(gm));
        expect(await title(player)).toBe(`Round ${round}: 5 of 6 ready`);
        expect((await gm.token("Goldwing")).centre).toEqual(griffon.centre);
        await flyAll(gm);

        const flown = await player.token("Goldwing");
        expect(Math.hypot(flown.centre.x - goal.x, flown.centre.y - goal.y)).toBeLessThan(5 * PIXELS_PER_FOOT);
        expect(flown.elevation).toBeCloseTo(griffon.elevation + step);
        expect((await player.token("Wyvern")).centre).not.toEqual(wyvern.centre);
        await expectSeated(player);
        expect(await player.cards.last().innerText()).toMatch(new RegExp(`Goldwing flies [\\d.]+ ${units}, climbing`));
        await gm.click("Next round", skyWindow(gm));
      }
      expect(await title(player)).toBe("Round 4: 0 of 6 ready");
      expect([...(await gm.notifications()), ...(await player.notifications())]).toEqual([]);
    },
  );

  it("turns a player's drag into a plan, and flies it after they have left", async () => {
    const { gm, player } = await dogfight();
    await gm.click("Begin rounds", skyWindow(gm));
    const start = await gm.token("Goldwing");
    await player.drag("Aldith", await beside(player, "Aldith", 30));
    await player.click("Move the mount");
    await player.press("ArrowLeft");
    expect(await gauge(player, "turns")).not.toBe("4");
    await player.click("Ready");
    expect((await gm.token("Goldwing")).centre).toEqual(start.centre);
    await player.close();

    await flyAll(gm);
    const flown = await gm.token("Goldwing");
    // Holding course would be 40 ft.
    expect((flown.x - start.x) / PIXELS_PER_FOOT).toBeCloseTo(30, -1);
    expect(flown.rotation).toBeLessThan(EAST);
  });

  it("shows open plans to everyone, and flies them while the GM views another scene", async () => {
    const { gm, player } = await dogfight({ latency: 100 });
    await setWeather(gm, () => dialog(gm).getByLabel("Movement").selectOption("open"));
    const start = await gm.token("Goldwing");
    await gm.evaluate(() =>
      game.scenes
        .find(({ isView }) => !isView)
        .view()
        .then(() => null),
    );
    await player.click("Plan flight", await player.openHud("Aldith"));
    const goal = await beside(player, "Goldwing", 30);
    await player.clickAt(goal);
    await player.clickAt(goal);
    const plans = await player.evaluate(() => Object.values(practiceTable.storedMatches()[0].state.plans));
    expect(plans).toMatchObject([{ plan: { legs: [{ forward: expect.closeTo(30) }] } }]);
    await flyAll(gm);
    expect((await player.token("Goldwing")).x).toBe(start.x + 30 * PIXELS_PER_FOOT);
  });

  it("refuses a player's commands for what is not theirs, and changes nothing", async () => {
    const { gm, player } = await dogfight();
    await gm.click("Begin rounds", skyWindow(gm));
    const [wyvern, griffon, rider] = await Promise.all(
      ["Wyvern", "Goldwing", "Aldith"].map(async (name) => (await gm.token(name)).uuid),
    );
    const plan = (who, legs) => ({
      round: 1,
      plans: [{ who, plan: { legs, bombingRun: false } }],
    });
    const attempts = [
      ["plan", plan(wyvern, []), "notYours"],
      ["plan", plan(griffon, [{ turn: 0, forward: "far", climb: 0 }]), "badFlight"],
      ["plan", { ...plan(griffon, []), round: 7 }, "stale"],
      ["move", { who: griffon, plan: { legs: [], bombingRun: false }, allowed: true }, "gmOnly"],
      ["shift", { who: griffon, rise: 500 }, "alreadyFlown"],
      ["mount", { who: rider, mount: wyvern }, "unwillingMount"],
      ["fly", null, "gmOnly"],
    ];
    const before = await stored(gm);
    for (const [command, payload, reason] of attempts) {
      const reply = await player.evaluate(
        (sent) =>
          new Promise((resolve) => {
            const id = foundry.utils.randomID();
            game.socket.on("module.sting-wing-vine", (message) => message.id === id && resolve(message.reply));
            const seen = { match: null, scene: canvas.scene.id, revision: 0, step: null, rollMode: "public" };
            game.socket.emit("module.sting-wing-vine", {
              type: "request",
              unanswered: 0,
              request: { id, game: "aerial", ...seen, ...sent },
            });
          }),
        { command, payload },
      );
      expect(reply).toMatchObject({ reason });
    }
    expect(await stored(gm)).toBe(before);
  });

  it("gives nothing away about a hidden flier", async () => {
    const { gm, player } = await dogfight();
    await gm.click("Begin rounds", skyWindow(gm));
    expect(await marks(player)).toContain("90 ft");
    await changeToken(gm, "Harpy 1", { hidden: true });
    await eventually(() => title(player)).toBe("Round 1: 0 of 5 ready");
    expect(await marks(player)).not.toContain("90 ft");
    expect(await marks(gm)).toContain("90 ft");
    await gm.click("Circle", row(gm, "Harpy 1"));
    await flyAll(gm);
    expect(await gm.cards.last().innerText()).toContain("Harpy 1");
    expect(await player.page.locator("body").innerHTML()).not.toContain("Harpy 1");
  });

  it("drifts everyone in a storm, and a gust calls for a slip check", async () => {
    const { gm, player } = await dogfight();
    await gm.click("Weather and rules");
    await gm.click("Storm");
    await dialog(gm).locator("[name=speed1]").fill("brisk");
    await gm.click("Save");
    expect(await gm.notifications()).toEqual([expect.stringContaining("Speed: “brisk” is not a number")]);
    await dialog(gm).locator("[name=speed1]").fill(" 15 ft");
    await gm.click("Save");
    await gm.click("Begin rounds", skyWindow(gm));
    expect(await skyWindow(player).innerText()).toContain("Above 50 ft: 15 ft east, gusts 35%");
    await changeToken(gm, "Skyrender", { elevation: 0 });

    const start = await gm.token("Goldwing");
    await gm.scriptDice({ d100: [100, 35], d20: [19] });
    await flyAll(gm);
    expect((await gm.token("Goldwing")).x).toBe(start.x + 40 * PIXELS_PER_FOOT);
    expect(await player.cards.last().innerText()).toMatch(/A gust above 50 ft![^]*Goldwing drifts 30 ft east/);
    await player.click(player.cards.last().locator(".swv-primary"));
    expect((await gm.token("Goldwing")).x).toBe(start.x + 70 * PIXELS_PER_FOOT);
    await expectSeated(gm);
  });
});

describe("turn order", () => {
  it("checks drags by the same rules, and a rewound tracker repeats nothing", async () => {
    const { gm, player } = await dogfight({ version: 14 }, { type: 0 });
    await setWeather(gm, async () => {
      await dialog(gm).getByLabel("Movement").selectOption("inTurn");
      await gm.click("Add a band");
      await dialog(gm).locator("[name=speed0]").fill("5");
    });
    await gm.select("Wyvern", "Harpy 1");
    await gm.sidebar("combat");
    await gm.click("Add selected");
    await gm.click("Begin combat");
    await gm.click("Begin rounds", skyWindow(gm));

    const start = await gm.token("Goldwing");
    const dragGriffon = async (feet) =>
      player.drag(await beside(player, "Goldwing", 0, -3.5), await beside(player, "Goldwing", feet, -3.5));
    await dragGriffon(50);
    const moved = await gm.token("Goldwing");
    expect((moved.x - start.x) / PIXELS_PER_FOOT).toBeCloseTo(50, 0);
    await expectSeated(gm);
    await dragGriffon(40);
    expect(await player.notifications()).toEqual([expect.stringMatching(/Goldwing cannot fly that way. A3: Too far/)]);
    expect((await gm.token("Goldwing")).x).toBe(moved.x);

    await gm.select("Wyvern");
    await gm.drag("Wyvern", await beside(gm, "Wyvern", 20));
    expect(await dialog(gm).innerText()).toContain("A8: Too sharp");
    await gm.click("Allow anyway");
    expect((await gm.token("Wyvern")).rotation).toBeCloseTo(EAST, -1);

    const tracker = gm.page.locator("#combat");
    for (const button of ["Next round", "Previous round", "Next round"]) await gm.click(button, tracker);
    expect(await title(player)).toBe("Round 2: moving in turn");
    expect((await gm.token("Goldwing")).x).toBe(moved.x + 5 * PIXELS_PER_FOOT);
    await gm.click("Next round", skyWindow(gm));
    expect(await gm.evaluate(() => game.combat.round)).toBe(3);
    expect((await gm.token("Goldwing")).x).toBe(moved.x + 10 * PIXELS_PER_FOOT);
  });
});

describe("free flight", () => {
  it("lets a rider fall who jumps, sets down one whose mount is deleted, and grounds a flier with no speed", async () => {
    const { gm, player } = await dogfight();
    await changeToken(gm, "Goldwing", { elevation: 20 });
    await gm.scriptDice({ d6: [2, 3] });
    await player.click("Dismount", await player.openHud("Aldith"));
    await player.click("Jump");
    expect((await gm.token("Aldith")).elevation).toBe(0);
    expect(await sheetValue(gm, "Aldith", "system.attributes.hp.value")).toBe(17);

    await gm.evaluate(() =>
      canvas.scene.tokens
        .getName("Skyrender")
        .delete()
        .then(() => null),
    );
    await gm.table.idle();
    expect((await gm.token("Corvin")).elevation).toBe(0);
    expect(await gm.cards.last().innerText()).toContain("Corvin has lost their mount");

    await changeActor(gm, "Goldwing", { "system.swv.hp.value": 0 });
    const before = await stored(gm);
    await player.select("Goldwing");
    await player.press("KeyP");
    expect(await player.notifications()).toEqual(["Goldwing is too badly hurt to fly: its speed is 0."]);
    expect(await stored(gm)).toBe(before);
  });

  it("follows who rides what under Rideable, and leaves Rideable to move the riders", async () => {
    const { gm } = await dogfight();
    await gm.evaluate(async () => {
      const [rider, mount] = ["Loader", "Wyvern"].map((name) => canvas.scene.tokens.getName(name));
      game.modules.set("Rideable", { id: "Rideable", active: true });
      await mount.update({ "flags.Rideable.RidersFlag": [rider.id], elevation: 10 });
      await rider.update({ "flags.Rideable.RidingFlag": true, elevation: 15 });
    });
    await eventually(() => row(gm, "Wyvern").innerText()).toContain("Loader");
    await gm.click("Climb", await gm.openHud("Loader"));
    expect([(await gm.token("Wyvern")).elevation, (await gm.token("Loader")).elevation]).toEqual([20, 15]);

    await gm.scriptDice({ d6: [1, 1] });
    await gm.evaluate(async () => {
      const [rider, mount] = ["Loader", "Wyvern"].map((name) => canvas.scene.tokens.getName(name));
      await mount.update({ "flags.Rideable.RidersFlag": [] });
      await rider.update({ "flags.Rideable.RidingFlag": false, elevation: 20 });
      Hooks.callAll("Rideable.UnMount", rider, mount, {});
    });
    await gm.table.idle();
    expect((await gm.token("Loader")).elevation).toBe(0);

    await gm.evaluate(async () => {
      const [rider, mount] = ["Harpy 3", "Wyvern"].map((name) => canvas.scene.tokens.getName(name));
      const UnMount = async () => {
        await rider.update({ "flags.Rideable.RidingFlag": false, elevation: 99 });
        Hooks.callAll("Rideable.UnMount", rider, mount, {});
      };
      Object.assign(game, { Rideable: { UnMount } });
      await mount.update({ "flags.Rideable.RidersFlag": [rider.id] });
      await rider.update({ "flags.Rideable.RidingFlag": true });
    });
    await gm.click("Dismount", await gm.openHud("Harpy 3"));
    expect(await gm.token("Harpy 3")).toMatchObject({ elevation: 20, flags: { Rideable: { RidingFlag: false } } });
  });

  it("paints only the flier that moved, and nothing while all is still", async () => {
    const { gm } = await dogfight();
    const painted = () =>
      gm.evaluate(() => {
        const versions = (node) => [node.geometry?.dirty ?? node.text ?? [], node.children.map(versions)].flat(2);
        return canvas.swvMarks.children
          .flatMap((overlay) => overlay.children)
          .map((marker) => `${marker.x} ${versions(marker)}`);
      });
    const [before, listeners] = [await painted(), await gm.evaluate(() => canvas.app.ticker.count)];
    await changeToken(gm, "Harpy 2", { x: 1500, elevation: 45 });
    expect((await painted()).filter((marker) => !before.includes(marker))).toEqual([expect.stringContaining("45 ft")]);
    expect(await gm.evaluate(() => canvas.app.ticker.count)).toBe(listeners);
  });
});
