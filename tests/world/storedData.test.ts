import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { encode, formatOf, MIGRATIONS } from "../../module/data/stored";
import { TYPES } from "../../module/data/types";
import { partsIn, repack } from "../../module/referee/packs";
import { joinText, splitText } from "../../module/referee/textParts";
import { eventually, openTable, pause, type Tab } from "../support/table";
import {
  call,
  camperUuid,
  FIXTURES,
  replaceWorld,
  type SavedWorld,
  withoutRefereeLock,
  type World,
  worldOf,
} from "../support/world";

const FILES = readdirSync(FIXTURES).filter((name) => /^world-.*\.json$/.test(name));
const saved = (file: string): SavedWorld => JSON.parse(readFileSync(join(FIXTURES, file), "utf8"));

/** Where each kind of data is kept, as the end of its path. A pack holds parts of a match and its steps. */
const PLACES = {
  match: /\.match$/,
  step: /\.history\.\d+$/,
  pack: /\.packs\.\w+$/,
  deleted: /wing-vine\.deleted$/,
  deletedUnseen: /\.deletedUnseen$/,
  powers: /wing-vine\.powers$/,
  heldStakes: /\.heldStakes$/,
  notices: /\.notices$/,
  season: /\.season$/,
  selfCheck: /\.selfCheck$/,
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
const inSky = (gm: Tab, name: string) =>
  gm.evaluate((name) => game.scenes.getName("Over the ford").tokens.getName(name)?.uuid ?? null, name);
const send = async (gm: Tab, game: string, command: string, payload?: unknown) =>
  call(gm, "send", (await liveMatch(gm, game)).id, command, payload);

/** Adds the scene that an interrupted self-check leaves. No saved world has one, since opening the world deletes it. */
function withSelfCheck(world: SavedWorld): SavedWorld {
  const arena = world.documents.find(({ type, source }) => type === "Scene" && source.name === "The Vines arena")!;
  const flags = { "sting-wing-vine": { selfCheck: encode("selfCheck", { hadFolder: true }) } };
  const source = { ...arena.source, _id: "swvSelfCheckSite", name: "Self-check", active: false, tokens: [], flags };
  return { ...world, documents: [...world.documents, { ...arena, source }] };
}

/** Each version's world under DCC, which is the one that has data of our own types. */
const DCC_FILES = FILES.filter((file) => file.includes("dcc"));

it("has worlds that hold every kind of data", () => {
  const pieces = DCC_FILES.flatMap((file) => [...piecesOf(withSelfCheck(saved(file))).values()]);
  expect(new Set(pieces.map(({ kind }) => kind))).toEqual(new Set([...Object.keys(MIGRATIONS), "pack"]));
});

/** Takes back the sky's steps until the dragon's deleted token is there again. It rejects if they run out first. */
async function undoToDragon(gm: Tab) {
  while (!(await inSky(gm, "Young dragon"))) await send(gm, "aerial", "undo");
}

const seasonId = (gm: Tab) =>
  gm.evaluate(() => game.journal.find((entry) => entry.getFlag("sting-wing-vine", "season")).id);

/** Checks and uses what worlds have held since 0.2.0. Call it before the sky or the circle has been played on. */
async function playNewerParts(gm: Tab, player: Tab) {
  const sheet = async (name: string) => call(gm, "creature", await inSky(gm, name));
  expect((await sheet("Wyvern")).powers).toMatchObject([{ name: "Venom", uses: { left: 2, max: 3 } }]);
  expect((await sheet("Loader")).flySpeed).toBe(60);
  const mast = await gm.evaluate(() => game.scenes.getName("Over the ford").regions.getName("Mast").flags);
  expect(mast).toEqual({ "sting-wing-vine": { obstacle: true } });
  expect((await call(gm, "creature", "Ilsabet")).vines.charms.map(({ name }) => name)).toContain("Seed on the Wind");
  expect((await liveMatch(gm, "vines")).state.match.bench).toMatchObject([{ team: 0 }]);

  const circle = await liveMatch(gm, "scorpion");
  const { bets } = await gm.evaluate((id) => practiceTable.storedMatches(id)[0].sidelines.wagers, circle.id);
  expect(bets).toContainEqual(
    expect.objectContaining({
      status: "open",
      things: { backer: { text: "a camel", handedOver: false }, layer: { text: "a saddle", handedOver: false } },
    }),
  );
  const bookmaker = await gm.evaluate(() => fromUuidSync(game.settings.get("sting-wing-vine", "bookmaker")).name);
  expect(bookmaker).toBe("Idir");
  expect(await player.cards.filter({ hasText: /It snows.*declined/ }).count()).toBe(1);

  const quick = await call(gm, "matches", { game: "vines-quick", ended: true });
  expect(quick.filter(({ status, report }) => status === "over" && report === null)).toHaveLength(1);

  const season = await seasonId(gm);
  expect((await call(gm, "playSeasonRound", season)).standings.map(({ played }) => played)).toEqual([2, 2, 2, 2]);
}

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
    const hasNewerParts = world.savedBy !== "0.1.0";
    if (hasNewerParts) await playNewerParts(gm, player);

    for (const game of ["scorpion", "aerial", "vines", "vines-quick"]) {
      const { question, steps } = await liveMatch(gm, game);
      expect(question, game).not.toBeNull();
      const played = await send(gm, game, "finish");
      expect([game, played.steps > steps]).toEqual([game, true]);
    }

    // Brannoc staked 2 gp on the Hosts.
    const circle = await liveMatch(gm, "scorpion");
    const brannoc = await camperUuid(gm, "Brannoc");
    const { purse } = await call(gm, "creature", brannoc);
    await send(gm, "scorpion", "undo");
    await send(gm, "scorpion", "abandon");
    expect((await call(gm, "creature", brannoc)).purse).toBe(purse + 200);
    expect((await call(gm, "match", circle.id)).status).toBe("abandoned");

    // The player's hidden plan is flown, by the command that 0.1.0's macros send.
    const griffon = () => gm.evaluate(() => game.scenes.getName("Over the ford").tokens.getName("Goldwing")._source.x);
    const from = await griffon();
    await send(gm, "aerial", "fly", { shown: [], now: false });
    // 30 ft as planned and 5 ft of wind, at 12 pixels a foot. Holding course would be 40 ft.
    await eventually(griffon).toBe(from + 35 * 12);

    if (hasNewerParts) {
      expect(await inSky(gm, "Young dragon")).toBeNull();
      await undoToDragon(gm);
    }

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
  const world = saved(DCC_FILES.at(-1)!);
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

/** A long match or step is only a list of its parts, so it is the text in its entry's packs that must be spoiled. */
function spoilPacked(flags, fault: string) {
  if (fault === "damaged") {
    for (const [key, pack] of Object.entries<string>(flags.packs)) flags.packs[key] = pack.slice(0, pack.length / 2);
    return;
  }
  const [held, parts] = [partsIn(flags.packs), {}];
  function renewed(kind: string, stored: unknown) {
    const split = splitText(SPOILERS.newer(kind, joinText(stored, held)));
    Object.assign(parts, split.parts);
    return split.stored;
  }
  flags.match = renewed("match", flags.match);
  for (const slot of Object.keys(flags.history)) flags.history[slot] = renewed("step", flags.history[slot]);
  flags.packs = repack({}, parts).added;
}

function spoiled(world: SavedWorld, fault: string): SavedWorld {
  const isPacked = world.savedBy !== "0.1.0";
  for (const { kind, holder, key } of piecesOf(world).values()) {
    if (!isPacked || !["match", "step", "pack"].includes(kind)) holder[key] = SPOILERS[fault](kind, holder[key]);
    else if (kind === "match") spoilPacked(holder, fault);
  }
  return world;
}

it.each(
  DCC_FILES.flatMap((file) => [["newer", file, /newer version/] as const, ["damaged", file, /damaged/] as const]),
)("reports %s data of every kind in %s, and writes over none of it", async (fault, file, message) => {
  const world = spoiled(withSelfCheck(saved(file)), fault);
  const { table, off } = await disabledIn(world);
  await off.close();
  table.allowErrors(message);
  const gm = await table.join();
  const told = async () => (await gm.notifications()).filter((text) => message.test(text)).join("\n");

  // The referee waits a moment before it does anything, and only then reads the held stakes and the self-check.
  await pause(5000);
  await table.idle();
  const atStart = await told();
  const hasNewerParts = world.savedBy !== "0.1.0";
  const newerParts = hasNewerParts ? ["The Vines League", "Wagers"] : [];
  for (const what of ["The sky over the ford", "against Hosts", "Other actors and items", "Self-check", ...newerParts])
    expect(atStart).toContain(what);
  expect(await call(gm, "matches")).toEqual([]);
  expect(await gm.cards.last().innerText()).toMatch(message);

  // Each of these calls would write to the world.
  await expect(call(gm, "gallery.import", ["herons"])).rejects.toThrow(message);
  await expect(call(gm, "startVines", { scene: "The Vines arena" })).rejects.toThrow(message);
  const waiting = SPOILERS[fault]("vinesContraband", JSON.stringify({ actors: [], moved: [], format: 1 }));
  // 0.1.0 kept this in a browser, so its world has none yet.
  if (!hasNewerParts) {
    await gm.evaluate(
      async (text) => void (await game.settings.set("sting-wing-vine", "vinesWaitingContraband", text)),
      waiting,
    );
  }
  const contraband = () => gm.evaluate(() => game.settings.get("sting-wing-vine", "vinesWaitingContraband"));
  const before = await contraband();
  await told();
  await call(gm, "gallery.give", "contraband", ["Sable"]);
  expect(await told()).not.toBe("");
  expect(await contraband()).toBe(before);
  await call(gm, "startScorpion", { scene: "Desert camp", teams: [{ players: ["Pim"] }, {}] });
  await call(gm, "startAerial", { scene: "Over the ford" });
  await gm.sidebar("settings");
  await gm.click(/Edit the tables/);
  await gm.page.getByRole("button", { name: "Save" }).click();
  await gm.click("Cancel");

  if (hasNewerParts) {
    await expect(call(gm, "playSeasonRound", await seasonId(gm))).rejects.toThrow(message);
    // A player reads the list of unseen tokens that were deleted, and their own notices.
    const player = await table.join("player1");
    expect(await player.notifications()).toEqual([
      expect.stringMatching(new RegExp(`^Sting, Wing & Vine.*${message.source}`)),
      expect.stringMatching(new RegExp(`^This card.*${message.source}`)),
    ]);
  }

  expect(valuesOf(await worldOf(gm))).toMatchObject(valuesOf(world));
});

// These two are read only when they are used, so the rest of this world is left whole.
it.each([
  ["newer", /newer version/],
  ["damaged", /damaged/],
])("refuses an Undo that needs a %s copy of a deleted token, and reports such powers", async (fault, message) => {
  const world = saved(DCC_FILES.at(-1)!);
  const pieces = [...piecesOf(world)].filter(([, { kind }]) => ["deleted", "powers"].includes(kind));
  for (const [, { kind, holder, key }] of pieces) holder[key] = SPOILERS[fault](kind, holder[key]);
  const { table, off } = await disabledIn(world);
  await off.close();
  table.allowErrors(message);
  const gm = await table.join();

  await expect(undoToDragon(gm)).rejects.toThrow(message);
  await gm.evaluate(
    (uuid) => fromUuidSync(uuid).actor.sheet.render({ force: true }).then(Boolean),
    await inSky(gm, "Wyvern"),
  );
  await gm.click(gm.page.locator("[data-action=openPowers]"));
  expect(await gm.page.locator(".swv-powers").innerText()).toMatch(message);
  const values = valuesOf(await worldOf(gm));
  for (const [path, { holder, key }] of pieces) expect(values[path]).toBe(holder[key]);
});
