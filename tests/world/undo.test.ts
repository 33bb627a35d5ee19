import { describe, expect, it } from "vitest";
import { seatedTable, storedMatch } from "../support/circle";
import { dogfight, expectSeated, flyAll, title } from "../support/flying";
import { beside, changeToken, skyWindow } from "../support/moving";
import { call, deleteToken, lineUpVines } from "../support/scripts";
import { eventually, openTable, type Tab } from "../support/table";

const undo = (gm: Tab) => gm.click("Undo", gm.page.locator(".swv-match"));

/** Every token of the active scene, but for the referee's own marks. */
const tokens = (tab: Tab) =>
  tab.evaluate(() =>
    game.scenes.active.tokens
      .map(({ id, name, actorId, _source: { x, y, elevation, rotation } }) =>
        [id, name, actorId, x, y, elevation, rotation].join(),
      )
      .sort(),
  );

const tracker = (tab: Tab) =>
  tab.evaluate(() =>
    game.combats.map(({ id, round, turn, combatants }) => ({
      id,
      round,
      turn,
      combatants: combatants.map(({ name, initiative }) => `${name} ${initiative}`).sort(),
    })),
  );

async function enterCombat(gm: Tab, ...names: string[]) {
  await gm.evaluate((wanted) => {
    canvas.tokens.releaseAll();
    for (const name of wanted) canvas.scene.tokens.getName(name).object.control({ releaseOthers: false });
  }, names);
  await gm.sidebar("combat");
  for (const button of ["Add selected", "Roll initiative", "Begin combat"]) await gm.click(button);
}

describe("a deleted token", () => {
  it("comes back under its rider, with its wounds, its plan and its place in the tracker, after a reload too", async () => {
    const { gm } = await dogfight();
    await enterCombat(gm, "Goldwing", "Wyvern");
    await gm.click("Begin rounds", skyWindow(gm));
    const { uuid } = await gm.token("Goldwing");
    const [{ id }] = await call(gm, "matches", { game: "aerial" });
    const plan = { legs: [{ turn: 0, forward: 30, climb: 0 }], bombingRun: false };
    await call(gm, "send", id, "plan", { round: 1, plans: [{ who: uuid, plan }] });
    await gm.evaluate((who) => fromUuidSync(who).actor.update({ "system.swv.hp.value": 31 }).then(Boolean), uuid);
    const world = async () => [await tokens(gm), await tracker(gm), (await call(gm, "match", id)).state.plans];
    const before = await world();

    await deleteToken(gm, uuid);
    // Foundry deletes a token's combatants with it.
    await gm.evaluate(() =>
      game.combat.combatants
        .find(({ token }) => !token)
        .delete()
        .then(Boolean),
    );
    expect((await gm.token("Aldith")).elevation).toBe(0);
    await gm.reload();
    await undo(gm);
    await eventually(world).toEqual(before);
    expect(await gm.evaluate((who) => fromUuidSync(who).actor.system.swv.hp.value, uuid)).toBe(31);
  });

  it("is not brought back without its actor, and the refusal says how to go on", async () => {
    const { gm } = await dogfight();
    await gm.evaluate(() => game.actors.get(canvas.scene.tokens.getName("Goldwing").actorId).delete().then(Boolean));
    await gm.table.idle();
    const before = await tokens(gm);
    await undo(gm);
    expect(await gm.notifications()).toEqual([expect.stringMatching(/Aldith would ride Goldwing.*Go on from here/)]);
    expect(await tokens(gm)).toEqual(before);
  });

  it("comes back to Vines, where the next move is made, or else Undo is refused and play goes on", async () => {
    const table = await openTable({ scene: "vines", chat: false });
    let gm = await table.join();
    const { id } = await lineUpVines(gm);
    const { state } = await call(gm, "send", id, "playOn");
    const [before, { uuid }] = [await tokens(gm), await gm.token("Ilsabet")];
    await deleteToken(gm, uuid);
    expect((await call(gm, "send", id, "undo")).state).toEqual(state);
    expect(await tokens(gm)).toEqual(before);
    const moved = await call(gm, "send", id, "playOn", { until: "move" });
    const played = moved.question ? await call(gm, "send", id, "finish") : moved;
    expect(played.state.match.players.filter(({ barred }) => barred === "left")).toEqual([]);

    await gm.close();
    const off = await table.join("gm", { module: false });
    await deleteToken(off, (await off.token("Tamsin")).uuid);
    await off.close();
    gm = await table.join();
    const steps = played.steps + 1;
    await eventually(async () => (await call(gm, "match", id)).steps).toBe(steps);
    expect(await call(gm, "send", id, "undo")).toMatchObject({ message: expect.stringContaining("go on from here") });
    expect((await call(gm, "send", id, "playOn", { until: "move" })).steps).toBe(steps + 1);
  });

  it("comes back to the circle with the step that took its player out, even if it was deleted later", async () => {
    const { gm } = await seatedTable({ chat: false });
    const [before, { id, state }] = [await tokens(gm), await storedMatch(gm)];
    const [first, second] = [(await gm.token("Brannoc")).uuid, (await gm.token("Azrur")).uuid];
    await deleteToken(gm, first);
    await undo(gm);
    expect([await tokens(gm), (await storedMatch(gm)).state]).toEqual([before, state]);

    await gm.evaluate((who) => fromUuidSync(who).actor.toggleStatusEffect("dead").then(Boolean), second);
    await call(gm, "send", id, "inning");
    await deleteToken(gm, second);
    await undo(gm);
    expect(await tokens(gm)).toEqual(before);
  });
});

it("puts a rider back in the saddle who was dragged off, or whose mount has been moved since", async () => {
  const { gm } = await dogfight();
  await changeToken(gm, "Goldwing", { elevation: 0 });
  await gm.drag("Aldith", await beside(gm, "Aldith", 30));
  expect(await gm.cards.last().innerText()).toContain("Aldith dismounts");
  await undo(gm);
  await expectSeated(gm);

  await call(gm, "send", (await storedMatch(gm)).id, "dismount", { who: (await gm.token("Aldith")).uuid });
  await changeToken(gm, "Goldwing", { x: 300, elevation: 40, rotation: 90 });
  await undo(gm);
  await expectSeated(gm);
  expect((await gm.token("Goldwing")).x).toBe(300);
});

describe("the combat tracker", () => {
  async function inCombat() {
    const { gm, player } = await dogfight({ chat: false });
    await enterCombat(gm, "Aldith", "Wyvern");
    await gm.click("Begin rounds", skyWindow(gm));
    const press = (button: string, tab = gm) => tab.click(button, tab.page.locator("#combat"));
    const rounds = async () => [(await tracker(gm))[0]?.round, Number(/\d+/.exec(await title(player)))];
    return { gm, player, press, rounds };
  }

  it("goes back with an undone round, and comes back with an undone End combat", async () => {
    const { gm, press, rounds } = await inCombat();
    await flyAll(gm);
    await press("Next turn");
    const [before, flown] = [await tracker(gm), await tokens(gm)];
    for (const advance of [() => press("Next turn"), () => gm.click("Next round", skyWindow(gm))]) {
      await advance();
      expect(await rounds()).toEqual([2, 2]);
      await undo(gm);
      expect([await tracker(gm), await rounds()]).toEqual([before, [1, 1]]);
    }

    await press("End combat");
    await undo(gm);
    expect([await tracker(gm), await rounds(), await tokens(gm)]).toEqual([before, [1, 1], flown]);

    await gm.click("End rounds", skyWindow(gm));
    await press("Next round");
    await undo(gm);
    expect([await rounds(), await tokens(gm)]).toEqual([[2, 2], flown]);
    await gm.click("Next round", skyWindow(gm));
    expect([await rounds(), await gm.notifications()]).toEqual([[3, 3], []]);
  });

  it("still ends the round that it ended while a roll was open, if that roll's step is undone", async () => {
    const { gm, player, press, rounds } = await inCombat();
    await flyAll(gm);
    const { id } = await storedMatch(gm);
    const action = { type: "slip", target: (await gm.token("Aldith")).uuid };
    expect((await call(gm, "send", id, "act", action)).question).not.toBeNull();
    await press("Next round");
    await undo(gm);
    expect([await title(player), await rounds()]).toEqual(["Round 2: 0 of 6 ready", [2, 2]]);
  });

  it("is followed when it is stepped back twice, and play goes on from there", async () => {
    const { gm, player, press, rounds } = await inCombat();
    for (const button of ["Next round", "Next round", "Previous round", "Previous round"]) await press(button);
    expect(await rounds()).toEqual([1, 1]);
    await flyAll(gm);
    expect((await storedMatch(gm)).report.round).toBe(1);
    await press("Next round");
    expect(await title(player)).toBe("Round 2: 0 of 6 ready");

    await flyAll(gm);
    await press("Previous round");
    await gm.click("Next round", skyWindow(gm));
    expect([await title(player), await rounds()]).toEqual(["Round 2: 0 of 6 ready", [2, 2]]);
  });
});

it("hides the plans again when Fly is undone", async () => {
  const { gm, player } = await dogfight({ chat: false });
  const drawn = (tab: Tab) =>
    tab.evaluate(() => {
      const shapes = (node) => [node.geometry?.graphicsData.length ?? [], node.children.map(shapes)].flat(2);
      return shapes(canvas.stage).reduce((sum, count) => sum + count);
    });
  await gm.click("Begin rounds", skyWindow(gm));
  const bare = await drawn(player);
  await gm.click("Plan NPCs", skyWindow(gm));
  const planned = await drawn(gm);
  await flyAll(gm);
  expect(await drawn(player)).toBeGreaterThan(bare);
  await undo(gm);
  expect([await drawn(player), await drawn(gm)]).toEqual([bare, planned]);
});

it("takes back a step for each quick click on Undo, and none for a key that is held down", async () => {
  const table = await openTable({ scene: "vines", chat: false });
  const [gm, assistant] = [await table.join(), await table.join("assistant")];
  const { id } = await lineUpVines(gm);
  for (let x = 1; x <= 7; x++) await call(gm, "send", id, "place", { player: 1, to: { x, y: 0, z: 5 } });
  const clickQuickly = async (tab: Tab, times: number) => {
    await tab.evaluate((clicks) => {
      const button = [...document.querySelectorAll(".swv-match button")].find((b) => b.textContent.trim() === "Undo");
      button.dispatchEvent(new KeyboardEvent("keydown", { bubbles: true, key: "Enter", repeat: true }));
      for (let detail = 1; detail <= clicks; detail++)
        button.dispatchEvent(new MouseEvent("click", { bubbles: true, detail }));
    }, times);
    await tab.table.idle();
    return [(await call(tab, "match", id)).steps, await tab.notifications()];
  };
  expect(await clickQuickly(gm, 3)).toEqual([5, []]);
  await assistant.setFaults({ latency: 100 });
  expect(await clickQuickly(assistant, 3)).toEqual([2, []]);
  expect(await clickQuickly(gm, 3)).toEqual([1, []]);
});
