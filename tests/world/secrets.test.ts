import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { Book } from "../../module/games/wagers/referee/book";
import { storedMatch } from "../support/circle";
import { row } from "../support/flying";
import { eventually, openTable, type Tab } from "../support/table";
import { call, FIXTURES, replaceWorld, type SavedWorld, worldOf } from "../support/world";

const QUIET = { canvas: false, chat: false };
const straight = (forward: number) => ({ legs: [{ turn: 0, forward, climb: 0 }], bombingRun: false });
const live = async (tab: Tab, game: string) => (await call(tab, "matches", { game }))[0];
const send = async (tab: Tab, game: string, command: string, payload?: unknown) =>
  call(tab, "send", (await live(tab, game)).id, command, payload);
const uuidOf = (tab: Tab, name: string) =>
  tab.evaluate((wanted) => game.scenes.contents.flatMap(({ tokens }) => tokens.getName(wanted)?.uuid ?? [])[0], name);

/** Returns a function that gives the state that the step hook last brought. */
async function listen(tab: Tab) {
  await tab.evaluate(() => void Hooks.on("sting-wing-vine.step", ({ state }) => (globalThis.heard = state)));
  return () => tab.evaluate(() => globalThis.heard);
}

describe("flight plans", () => {
  async function planning() {
    const table = await openTable({ scene: "aerial", system: "dcc", ...QUIET });
    const [gm, player, other] = [await table.join(), await table.join("player1"), await table.join("player2")];
    await call(gm, "startAerial", { scene: "Over the ford" });
    const [griffon, wyvern] = [await uuidOf(gm, "Goldwing"), await uuidOf(gm, "Wyvern")];
    const plan = (tab: Tab, who: string, flight: object) =>
      send(tab, "aerial", "plan", { round: 1, plans: [{ who, plan: flight }] });
    return { gm, player, other, griffon, wyvern, plan };
  }

  it("are known only to their own side of the screen, and outlast the undoing of an attack", async () => {
    const { gm, player, other, griffon, wyvern, plan } = await planning();
    const known = async (tab: Tab) => {
      const { plans } = (await live(tab, "aerial")).state;
      return [griffon, wyvern].map((who) => plans[who].plan?.legs[0].forward ?? null);
    };
    const heard = await listen(other);
    await plan(player, griffon, straight(30));
    await plan(gm, wyvern, straight(45));
    const { question } = await call(gm, "attack", {
      attacker: await uuidOf(gm, "Aldith"),
      target: wyvern,
      weapon: "Shortbow",
    });
    if (question) await send(gm, "aerial", "finish");
    expect(Object.values((await heard()).plans)).toMatchObject([{ plan: null }, { plan: null }]);

    await plan(player, griffon, straight(99));
    await send(gm, "aerial", "undo");
    expect([await known(gm), await known(player), await known(other)]).toEqual([
      [null, 45],
      [99, null],
      [null, null],
    ]);
    const faults = async (tab: Tab) => (await live(tab, "aerial")).state.plans[griffon].faults;
    expect([(await faults(gm)).length, await faults(other)]).toEqual([1, []]);
    await expect(send(gm, "aerial", "allow", { who: griffon, faults: [] })).rejects.toThrow();
    const allowed = await send(gm, "aerial", "allow", { who: griffon, faults: await faults(gm) });
    expect(allowed.state.plans[griffon].allowed).toBe(true);

    await send(gm, "aerial", "fly");
    await send(gm, "aerial", "undo");
    expect([await known(player), await known(other)]).toEqual([
      [99, null],
      [null, null],
    ]);
    await send(gm, "aerial", "climate", { movement: "open" });
    expect(await known(other)).toEqual([99, 45]);
  });

  it("cannot be changed while the flight waits for a roll", async () => {
    const { gm, player, griffon, plan } = await planning();
    await plan(gm, griffon, { legs: [{ turn: 0, forward: 0, climb: -500 }], bombingRun: false });
    expect((await live(player, "aerial")).state.plans[griffon].plan).not.toBeNull();
    expect((await send(gm, "aerial", "fly")).question).not.toBeNull();
    await expect(plan(player, griffon, straight(30))).rejects.toThrow(/flown/i);
    await expect(send(player, "aerial", "withdraw", griffon)).rejects.toThrow(/flown/i);
  });
});

it("keeps a Vines match's secrets for every GM, from every player, and through undo and edits", async () => {
  const table = await openTable({ scene: "vines", ...QUIET });
  const [gm, assistant, player] = [await table.join(), await table.join("assistant"), await table.join("player1")];
  await call(assistant, "gallery.give", "contraband", ["Tamsin", "Oru"]);
  await call(gm, "gallery.import", ["monkeys"]);
  const herons = { name: "Herons", players: ["Ilsabet", "Tamsin", "Oru", "Pell"] };
  await call(gm, "startVines", { scene: "The Vines arena", teams: [herons, null] });
  const { state } = await live(assistant, "vines");
  const names = state.secrets.contraband.map(({ player }) => state.match.players.find(({ id }) => id === player).name);
  expect(names.sort()).toEqual(["Oru", "Tamsin"]);

  const none = { throwing: [], contraband: [] };
  const { id: smuggler } = state.match.players[8];
  const secrets = { throwing: [smuggler], contraband: [{ player: smuggler, pieces: 100, bribed: false }] };
  const barred = async () => (await live(player, "vines")).state.match.players[8].barred;
  await expect(send(player, "vines", "secrets", none)).rejects.toThrow(/GM/);
  // The key names all that the prices are made from, and seeds their simulation.
  const priceKey = async (given: object) =>
    new Book({ ...(await send(assistant, "vines", "secrets", given)), waiting: false }).key;
  expect(await priceKey(secrets)).toBe(await priceKey(none));
  await send(gm, "vines", "standing", { player: 0, standing: { boostEveryRoll: true } });
  expect((await send(gm, "vines", "playOn", { until: "move" })).question.purpose).toBe("boost");

  // The inspection is over, so rolling its dice again must not find what was smuggled in afterwards.
  await send(assistant, "vines", "secrets", secrets);
  const key = Object.keys((await storedMatch(gm)).steps.at(-1).script.answers).find((key) =>
    key.includes("inspection"),
  );
  for (const [command, payload] of [["edit", { key }], ["finish"], ["edit", { key }]] as const) {
    await send(gm, "vines", command, payload);
    expect(await barred()).toBeNull();
  }
  expect((await send(gm, "vines", "undo")).state.secrets).toEqual(secrets);

  const heard = await listen(player);
  await send(gm, "vines", "playOn", { until: "move" });
  await send(gm, "vines", "finish");
  expect(await barred()).toBe("ejected");
  expect([(await heard()).secrets, (await live(player, "vines")).state.secrets]).toEqual([none, none]);
});

describe("what 0.1.0 left in a browser", () => {
  async function tableWith(change: (world: SavedWorld) => void) {
    const world = JSON.parse(readFileSync(join(FIXTURES, "world-0.1.0-v13-dcc.json"), "utf8"));
    change(world);
    const table = await openTable({ version: 13, system: "dcc", ...QUIET });
    const off = await table.join("gm", { module: false });
    await replaceWorld(off, world);
    await off.close();
    return { table, world };
  }
  const setting = (tab: Tab, key: string) =>
    tab.evaluate((key) => JSON.parse(game.settings.get("sting-wing-vine", key) || "null"), key);

  it("goes into the world once, waits for a GM, and leaves another world's entries", async () => {
    const { table, world } = await tableWith(({ browsers }) => {
      const key = Object.keys(browsers).find((name) => name.endsWith("vinesContraband"))!;
      browsers[key] = browsers[key].replace("[", '[\\"Actor.inAnotherWorld\\",');
    });
    const player = await table.join("player1");
    expect((await setting(player, "sealedPlans")).plans).toHaveLength(1);
    const gm = await table.join();
    await eventually(() => setting(player, "sealedPlans")).toBeNull();
    const check = async () => {
      await eventually(() => setting(gm, "vinesSecrets")).toBeNull();
      expect(Object.values((await live(player, "aerial")).state.plans)).toMatchObject([
        { plan: { bombingRun: false } },
      ]);
      expect((await live(gm, "vines")).state.secrets.contraband).toMatchObject([{ pieces: 1 }]);
      expect((await setting(gm, "vinesWaitingContraband")).actors).toEqual(["Actor.desertact1bfw0w1"]);
      expect((await setting(gm, "vinesContraband")).actors).toEqual(["Actor.inAnotherWorld"]);
    };
    await check();

    // As if the tab had been closed before it could forget them.
    await gm.evaluate((held) => void Object.assign(localStorage, held), world.browsers);
    await gm.reload();
    await check();
    expect([...(await gm.notifications()), ...(await player.notifications())]).toEqual([]);
  });

  it("is not waited for: a sky that was showing its plans flies without one that is gone", async () => {
    const { table } = await tableWith((world) => {
      world.browsers = {};
      for (const { source } of world.documents) {
        const flags = source.flags?.["sting-wing-vine"];
        if (flags?.match) flags.match = flags.match.replace('"phase":"declare"', '"phase":"reveal"');
      }
    });
    const gm = await table.join("gm", { canvas: true });
    expect(JSON.stringify(await worldOf(gm))).toContain("reveal");
    await gm.evaluate(() =>
      game.scenes
        .getName("Over the ford")
        .view()
        .then(() => null),
    );
    await send(gm, "aerial", "finish");
    await gm.tool("swv-aerial");
    expect(await row(gm, "Goldwing").innerText()).toContain("Planning");
    await send(gm, "aerial", "climate", { weather: [] });
    const { state, report } = await send(gm, "aerial", "fly", { shown: [], now: false });
    expect(state.phase).toBe("act");
    const griffon = await uuidOf(gm, "Goldwing");
    expect(report.events.find(({ who }) => who === griffon)).toMatchObject({ type: "flew", note: "unplanned" });
    expect((await send(gm, "aerial", "undo")).state.phase).toBe("declare");
  });
});
