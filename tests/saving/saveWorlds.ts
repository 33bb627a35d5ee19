// Saves worlds of this version of the module in tests/fixtures/. It is run by hand: see docs/stored-data.md.
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { awaitedPlayer } from "../../module/rules/vines/awaited";
import { readSource } from "../../tools/build/files";
import { attackWindow, press } from "../support/attacking";
import { openBoard, placeBet, setTerms } from "../support/betting";
import { put } from "../support/dogfight";
import { changeToken, deleteToken } from "../support/scripts";
import { openTable, type Tab } from "../support/table";
import { call, camperUuid, FIXTURES, type SavedWorld, worldOf } from "../support/world";

const MOST_TRIES = 300;

async function visit(gm: Tab, name: string) {
  await gm.evaluate(
    (wanted) =>
      game.scenes
        .getName(wanted)
        .activate()
        .then(() => null),
    name,
  );
  await gm.page.waitForFunction((wanted) => canvas.ready && canvas.scene.name === wanted, name);
  await gm.table.idle();
}

const closeWindows = (tab: Tab) =>
  tab.evaluate(async () => {
    for (const window of [...foundry.applications.instances.values()]) if (window.hasFrame) await window.close();
  });

const override = (gm: Tab, name: string, overrides: object) =>
  gm.evaluate(
    async ([name, overrides]) =>
      void (await game.actors.getName(name).setFlag("sting-wing-vine", "profile", { version: 1, overrides })),
    [name, overrides],
  );

/** Plays until a step is waiting for an answer. */
async function toMidStep(gm: Tab, id: string, next: (state) => [string, unknown?]) {
  for (let tries = 0; tries < MOST_TRIES; tries++) {
    const { question, state } = await call(gm, "match", id);
    if (question) return;
    await call(gm, "send", id, ...next(state));
  }
  throw new Error("Nobody was asked anything.");
}

/** The first of six finished matches is tidied. */
async function oldMatches(gm: Tab) {
  await call(gm, "startQuickVines", { teams: [{ name: "Elders" }, null] });
  for (let later = 0; later < 5; later++) await call(gm, "startQuickVines", { teams: [null, null] });
}

/** Two side bets of one thing against another. The second is declined, which sends Brannoc's player a notice. */
async function sideBets(gm: Tab, id: string) {
  const parties = { bettor: await camperUuid(gm, "Brannoc"), against: await camperUuid(gm, "Sable") };
  for (const [on, stake, reply] of [
    ["It rains", "a camel", "wagers.accept"],
    ["It snows", "a tent", "wagers.decline"],
  ]) {
    await call(gm, "send", id, "wagers.offer", { ...parties, on, stake, cover: "a saddle" });
    const offer = await gm.evaluate((id) => practiceTable.storedMatches(id)[0].sidelines.wagers.bets.at(-1).id, id);
    await call(gm, "send", id, reply, { id: offer });
  }
}

async function circle(gm: Tab, player: Tab) {
  const { id } = await call(gm, "startScorpion", {
    teams: [{ players: ["Brannoc", "Sable"] }, { name: "Hosts" }],
    friendly: false,
  });
  await openBoard(player);
  await placeBet(player, /^Winner: Hosts/, "2 gp");
  await call(gm, "send", id, "wagers.write", { text: "Pim faints", odds: "3 to 1" });
  await sideBets(gm, id);
  await toMidStep(gm, id, () => ["charge"]);
}

/** The GM gives the wyvern a power with three uses, and it spends one on a dragon. */
async function power(gm: Tab) {
  await press(gm, "Wyvern", "Spell or breath…");
  await attackWindow(gm).locator("[name=name]").fill("Venom");
  await attackWindow(gm).locator("[name=damage]").fill("1d2");
  await gm.click("Keep as a power");
  const form = gm.page.locator(".swv-powers");
  await form.locator("[name=shape]").selectOption("line");
  await form.locator("[name=uses]").fill("3");
  await gm.click("Save", form);
  await closeWindows(gm);

  await call(gm, "gallery.place", "dragon");
  const { uuid: attacker, rotation, elevation } = await gm.token("Wyvern");
  // Foundry's rotation 0 faces south.
  const angle = (rotation * Math.PI) / 180;
  await put(gm, "Young dragon", "Wyvern", [-20 * Math.sin(angle), 20 * Math.cos(angle), elevation]);
  const [{ id }] = await call(gm, "matches", { game: "aerial" });
  const [venom] = (await call(gm, "creature", attacker)).powers;
  const targets = [(await gm.token("Young dragon")).uuid];
  const { question } = await call(gm, "send", id, "act", { type: "power", attacker, power: venom.id, targets });
  if (question) await call(gm, "send", id, "finish");
}

/** It is in a corner of the map, where nobody flies. */
const obstacle = (gm: Tab) =>
  gm.evaluate(async () => {
    const shapes = [{ type: "rectangle", x: 0, y: 0, width: 120, height: 120 }];
    const flags = { "sting-wing-vine": { obstacle: true } };
    await canvas.scene.createEmbeddedDocuments("Region", [{ name: "Mast", shapes, elevation: { top: 40 }, flags }]);
  });

async function sky(gm: Tab, player: Tab) {
  await gm.sidebar("settings");
  await gm.click(/Edit the tables/);
  for (const [label, text] of [
    ["Front: Head", "3-5"],
    ["Front: Wing", "6-8"],
  ]) {
    await gm.page.getByLabel(label, { exact: true }).fill(text);
    await gm.press("Enter");
  }
  await gm.click("Save");
  await gm.sidebar("chat");

  await put(gm, "Harpy 1", "Wyvern", [-10, 0, 60], { disposition: 1, rotation: 270 });
  await gm.scriptDice({ d20: [20, 15, 2], d10: [6, 6], d6: [2, 2] });
  await call(gm, "attack", { attacker: "Wyvern", target: "Harpy 1" });
  await gm.scriptDice([]);
  // A wound from elsewhere leaves an offer in the chat.
  await gm.evaluate(() => {
    const { actor } = canvas.scene.tokens.getName("Harpy 2");
    return actor
      .update({ [actor.type.includes(".") ? "system.swv.hp.value" : "flags.sting-wing-vine.profile.data.hp.value"]: 2 })
      .then(() => null);
  });

  await power(gm);
  await obstacle(gm);
  await call(gm, "grantFlight", "Loader", { speed: 60, rounds: 10 });

  await call(gm, "startAerial", { weather: "breeze" });
  const dragon = await gm.token("Young dragon");
  await changeToken(gm, dragon.uuid, { hidden: true });
  await deleteToken(gm, dragon.uuid);
  await player.click("Plan flight", await player.openHud("Aldith"));
  const { centre } = await player.token("Goldwing");
  await player.clickAt({ x: centre.x + 360, y: centre.y });
  await player.click("Ready");
  // A near miss, so that she is asked whether to burn Luck.
  await override(gm, "Aldith", { luck: "18" });
  await gm.scriptDice({ d20: [5] });
  const shot = await call(gm, "attack", { attacker: "Aldith", target: "Wyvern", weapon: "Shortbow" });
  expect(shot.question).not.toBeNull();
}

async function vines(gm: Tab) {
  await call(gm, "gallery.import", ["monkeys"]);
  const season = await call(gm, "startSeason", { teams: ["Mudbank Monkeys", "Owls", 2], format: "league" });
  await call(gm, "playSeasonRound", season.id);
  await call(gm, "gallery.give", "seed", ["Ilsabet"]);
  const { id } = await call(gm, "startVines", {
    scene: "The Vines arena",
    teams: [{ name: "Herons", players: ["Ilsabet", "Tamsin", "Oru", "Pell"], bench: [null] }, null],
    askReferee: true,
  });
  await call(gm, "gallery.give", "contraband", ["Ilsabet"]);
  await call(gm, "gallery.give", "contraband", ["Brannoc"]);
  await toMidStep(gm, id, ({ match }) => {
    const mover = awaitedPlayer(match);
    return mover ? ["move", { player: mover.slot, move: { type: "endTurn" } }] : ["playOn"];
  });
  const quick = await call(gm, "startQuickVines", { teams: ["Mudbank Monkeys", null], rollByRoll: true });
  await call(gm, "answer", quick.id);
}

/** A document a line, so that a change shows in a diff. */
function textOf({ documents, ...rest }: SavedWorld): string {
  const lines = documents.map((stored) => JSON.stringify(stored)).join(",\n");
  return `${JSON.stringify(rest).slice(0, -1)},"documents":[\n${lines}\n]}\n`;
}

// pf2e refuses our types, so there their data is in profiles.
it.each([
  [13, "dcc"],
  [14, "pf2e"],
] as const)("saves a world of V%i under %s", async (version, system) => {
  const table = await openTable({ version, system, reducedMotion: "reduce" });
  const [gm, player] = [await table.join(), await table.join("player1")];
  await setTerms(gm, { realCoins: true, houseMargin: 7, bookmaker: await camperUuid(gm, "Idir") });
  await override(gm, "Pim", { ac: "19" });

  await oldMatches(gm);
  await circle(gm, player);
  await Promise.all([gm, player].map(closeWindows));
  await visit(gm, "Over the ford");
  await sky(gm, player);
  await Promise.all([gm, player].map(closeWindows));
  await vines(gm);

  const { version: savedBy } = JSON.parse(readSource("module.json"));
  const saved = { savedBy, version, system, ...(await worldOf(gm)) };
  mkdirSync(FIXTURES, { recursive: true });
  writeFileSync(join(FIXTURES, `world-${savedBy}-v${version}-${system}.json`), textOf(saved));
});
