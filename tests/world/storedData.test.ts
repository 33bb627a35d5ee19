import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { formatOf, MIGRATIONS } from "../../module/data/stored";
import { TYPES } from "../../module/data/types";
import { eventually, openTable, type Tab } from "../support/table";
import {
  call,
  FIXTURES,
  replaceWorld,
  type SavedWorld,
  withoutRefereeLock,
  type World,
  worldOf,
} from "../support/world";

const FILES = readdirSync(FIXTURES).filter((name) => /^world-.*\.json$/.test(name));
const saved = (file: string): SavedWorld => JSON.parse(readFileSync(join(FIXTURES, file), "utf8"));

/** Where each kind of data is kept, as the end of its path. The self-check's is gone before a world is saved. */
const PLACES = {
  match: /\.match$/,
  step: /\.history\.\d+$/,
  card: /\.card$/,
  offer: /\.offer$/,
  arena: /\.arena$/,
  injuries: /\.injuries$/,
  receipt: /\.receipts\.\w+$/,
  tables: /aerialTables$/,
  vinesTeams: /vinesTeams$/,
  sealedPlans: /sealedPlans$/,
  vinesSecrets: /vinesSecrets$/,
  vinesContraband: /vines(Waiting)?Contraband$/,
  profile: /\.profile$/,
  typeData: /\.swv$/,
};

/** Each piece of the module's data in a world, by a path that is the same at every reading. */
function piecesOf({ documents, browsers }: World) {
  const pieces = new Map<string, { kind: string; holder: object; key: string }>();
  function add(path: string, holder: object, key: string) {
    const kind = Object.keys(PLACES).find((name) => PLACES[name].test(path));
    if (kind) pieces.set(path, { kind, holder, key });
    else if (holder[key] && typeof holder[key] === "object") {
      for (const [name, part] of Object.entries(holder[key])) add(`${path}.${part?._id ?? name}`, holder[key], name);
    }
  }
  for (const stored of documents) {
    if (stored.type === "Setting") add(String(stored.source.key), stored.source, "value");
    else add(`${stored.type}.${stored.source._id}`, stored, "source");
  }
  for (const key of Object.keys(browsers)) add(key, browsers, key);
  return pieces;
}

const valuesOf = (world: World) =>
  Object.fromEntries([...piecesOf(world)].map(([path, { holder, key }]) => [path, holder[key]]));

/** A table that holds this world, and a GM's tab in which the module is disabled. */
async function disabledIn(world: SavedWorld) {
  const table = await openTable({ version: world.version, system: world.system, canvas: false });
  const off = await table.join("gm", { module: false });
  await replaceWorld(off, world);
  return { table, off };
}

const liveMatch = async (gm: Tab, game: string) => (await call(gm, "matches", { game }))[0];
const send = async (gm: Tab, game: string, command: string, payload?: unknown) =>
  call(gm, "send", (await liveMatch(gm, game)).id, command, payload);

it("has saved worlds that hold every kind of data", () => {
  const kinds = new Set(FILES.flatMap((file) => [...piecesOf(saved(file)).values()].map(({ kind }) => kind)));
  // 0.1.0 had no `deleted`, `deletedUnseen`, `heldStakes`, `powers`, `season` or `notices`, and no saved world is in the middle of a self-check.
  expect(
    [...kinds, "deleted", "deletedUnseen", "heldStakes", "notices", "powers", "season", "selfCheck"].sort(),
  ).toEqual(Object.keys(MIGRATIONS).sort());
});

describe.each(FILES)("%s", (file) => {
  it("loses nothing while the module is disabled, then opens whole and plays on", async () => {
    const world = saved(file);
    // What the browsers hold is moved into the world, so they join later: until then, nothing may change.
    const { browsers } = world;
    world.browsers = {};
    const { table, off } = await disabledIn(world);
    await off.reload();
    expect(await off.cards.last().innerText()).toContain("Enable Sting, Wing & Vine");
    // An evening without the module, in which documents that hold its data are changed.
    await off.evaluate(async () => {
      for (const document of [...game.actors, ...game.journal, ...game.scenes]) await document.update({ sort: 7 });
      for (const token of game.scenes.contents.flatMap(({ tokens }) => tokens.contents))
        await token.update({ alpha: 0.9 });
    });
    const disabled = withoutRefereeLock(await worldOf(off));
    await off.close();

    const [gm, player] = [await table.join("gm", { canvas: true }), await table.join("player1")];
    const opened = withoutRefereeLock(await worldOf(gm));
    expect(opened).toEqual(disabled);
    expect(valuesOf(opened)).toEqual(valuesOf(world));
    expect(await gm.evaluate(() => game.actors.invalidDocumentIds.size)).toBe(0);
    expect(await gm.cards.locator(".swv-card").count()).toBe(await gm.cards.count());
    expect((await call(gm, "creature", "Pim")).ac).toBe(19);
    await gm.evaluate((held) => void Object.assign(localStorage, held), browsers);
    for (const tab of [gm, player]) await tab.reload();

    for (const game of ["scorpion", "aerial", "vines", "vines-quick"]) {
      const { question, steps } = await liveMatch(gm, game);
      expect(question, game).not.toBeNull();
      const played = await send(gm, game, "finish");
      expect([game, played.steps > steps]).toEqual([game, true]);
    }

    // Brannoc staked 2 gp on the Hosts.
    const circle = await liveMatch(gm, "scorpion");
    const { purse } = await call(gm, "creature", "Brannoc");
    await send(gm, "scorpion", "undo");
    await send(gm, "scorpion", "abandon");
    expect((await call(gm, "creature", "Brannoc")).purse).toBe(purse + 200);
    expect((await call(gm, "match", circle.id)).status).toBe("abandoned");

    // The player's hidden plan is flown, by the command that 0.1.0's macros send.
    const griffon = () => gm.evaluate(() => game.scenes.getName("Over the ford").tokens.getName("Goldwing")._source.x);
    const from = await griffon();
    await send(gm, "aerial", "fly", { shown: [], now: false });
    // 30 ft as planned and 5 ft of wind, at 12 pixels a foot. Holding course would be 40 ft.
    await eventually(griffon).toBe(from + 35 * 12);

    await gm.evaluate(() =>
      game.scenes
        .getName("Over the ford")
        .tokens.getName("Harpy 1")
        .actor.sheet.render({ force: true })
        .then(() => null),
    );
    expect(await gm.page.locator(".swv-sheet").innerText()).toMatch(/speed ×/i);
    await gm.sidebar("settings");
    await gm.click(/Edit the tables/);
    expect(await gm.page.getByLabel("Front: Wing", { exact: true }).inputValue()).toMatch(/^6.8$/);
    const rematch = await call(gm, "startQuickVines", { teams: ["Mudbank Monkeys", null] });
    expect(rematch.status).toBe("over");
    expect([...(await gm.notifications()), ...(await player.notifications())]).toEqual([]);
  });
});

it("gives a field that a type has gained since its default", async () => {
  const world = saved(FILES.findLast((file) => file.includes("dcc"))!);
  for (const { kind, holder, key } of piecesOf(world).values()) if (kind === "typeData") delete holder[key].flySpeed;
  const { table, off } = await disabledIn(world);
  await off.close();
  expect((await call(await table.join(), "creature", "Wyvern")).flySpeed).toBe(TYPES.mount.flySpeed.initial);
});

const SPOILERS = {
  newer: (kind, value) =>
    typeof value === "string"
      ? value.replace(/(format\\?":)\d+(?=\}"?$)/, `$1${formatOf(kind) + 1}`)
      : { ...value, version: formatOf(kind) + 1 },
  // A setting's value is JSON text of its own, which must stay whole.
  damaged: (_kind, value) => (typeof value === "string" ? value.replace(/\{/, "{{") : { ...value, version: -1 }),
};

it.each([
  ["newer", /newer version/],
  ["damaged", /damaged/],
])("reports %s data of every kind, and writes over none of it", async (fault, message) => {
  const world = saved(FILES.findLast((file) => file.includes("dcc"))!);
  for (const { kind, holder, key } of piecesOf(world).values()) holder[key] = SPOILERS[fault](kind, holder[key]);
  const { table, off } = await disabledIn(world);
  await off.close();
  table.allowErrors(message);
  const gm = await table.join();
  const told = async () => (await gm.notifications()).filter((text) => message.test(text)).join("\n");

  const atStart = await told();
  for (const what of ["The sky over the ford", "against Hosts", "Other actors and items"])
    expect(atStart).toContain(what);
  expect(await call(gm, "matches")).toEqual([]);
  expect(await gm.cards.last().innerText()).toMatch(message);

  // Each of these calls would write to the world.
  await expect(call(gm, "gallery.import", ["herons"])).rejects.toThrow(message);
  await expect(call(gm, "startVines", { scene: "The Vines arena" })).rejects.toThrow(message);
  const waiting = SPOILERS[fault]("vinesContraband", JSON.stringify({ actors: [], moved: [], format: 1 }));
  await gm.evaluate(
    async (text) => void (await game.settings.set("sting-wing-vine", "vinesWaitingContraband", text)),
    waiting,
  );
  await told();
  await call(gm, "gallery.give", "contraband", ["Sable"]);
  expect(await told()).not.toBe("");
  expect(await gm.evaluate(() => game.settings.get("sting-wing-vine", "vinesWaitingContraband"))).toBe(waiting);
  await call(gm, "startScorpion", { scene: "Desert camp", teams: [{ players: ["Pim"] }, {}] });
  await call(gm, "startAerial", { scene: "Over the ford" });
  await gm.sidebar("settings");
  await gm.click(/Edit the tables/);
  await gm.page.getByRole("button", { name: "Save" }).click();
  await gm.click("Cancel");

  expect(valuesOf(await worldOf(gm))).toMatchObject(valuesOf(world));
});
