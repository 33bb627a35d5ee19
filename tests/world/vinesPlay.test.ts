// What Vines and the circle write, say and offer, when people bring their own characters and make slips.
import { describe, expect, it } from "vitest";
import { storedMatch } from "../support/circle";
import { call, changeToken, lineUpVines } from "../support/scripts";
import { eventually, openTable, type Tab } from "../support/table";
import { board, dialog, playerNamed, quickTipOff, setUp, squad, stored, unfold } from "../support/vinesTable";

const send = async (tab: Tab, command: string, payload?: unknown) =>
  call(tab, "send", (await storedMatch(tab)).id, command, payload);
const cardText = (tab: Tab) => tab.cards.last().innerText();
const actorId = (tab: Tab, name: string) => tab.evaluate((name) => game.actors.getName(name).id, name);
const creature = async (tab: Tab, name: string) => call(tab, "creature", `Actor.${await actorId(tab, name)}`);

async function updateActor(tab: Tab, name: string, changes: object) {
  await tab.evaluate(([name, changes]) => game.actors.getName(name).update(changes).then(Boolean), [name, changes]);
  await tab.table.idle();
}

/** Gives players of the newest match wounds, by name, as if they had been dealt in play. */
async function wound(gm: Tab, wounds: Record<string, { bashing?: number; lethal?: number }>) {
  await gm.evaluate(
    ([id, wounds]) => {
      const match = practiceTable.storedMatches().find((match) => match.id === id);
      for (const player of match.state.match.players) Object.assign(player, wounds[player.name]);
      return game.journal.get(id).setFlag("sting-wing-vine", "match", JSON.stringify(match)).then(Boolean);
    },
    [(await storedMatch(gm)).id, wounds],
  );
}

/** Ends the match without a roll, by ejecting the second team's outfield. */
async function forfeit(gm: Tab) {
  for (let player = 6; player < 11; player++) await send(gm, "remove", { player });
}

describe("Vines wounds", () => {
  it("cost a DCC character a seventh of their HP for each lethal level, and the last card says so", async () => {
    const gm = await (await openTable({ scene: "vines", canvas: false })).join();
    const hp = (value: number) => ({ "system.attributes.hp": { value, max: 20 } });
    await updateActor(gm, "Brannoc", hp(18));
    await updateActor(gm, "Sable", hp(20));
    const players = await gm.evaluate(() => ["Brannoc", "Sable", "Ilsabet"].map((n) => game.actors.getName(n).uuid));
    const scene = await gm.evaluate(() => game.scenes.active.uuid);
    await call(gm, "startVines", { scene, teams: [{ players }, null] });
    await wound(gm, { Brannoc: { lethal: 3, bashing: 2 }, Sable: { bashing: 4 }, Ilsabet: { lethal: 1, bashing: 2 } });
    await forfeit(gm);

    expect(await creature(gm, "Brannoc")).toMatchObject({ hp: 10, vines: { wounds: 3 } });
    expect(await creature(gm, "Sable")).toMatchObject({ hp: 20, vines: { wounds: 0 } });
    expect(await creature(gm, "Ilsabet")).toMatchObject({ vines: { wounds: 3 } });
    const card = await cardText(gm);
    expect(card).toContain("On the sheet of Brannoc: 8 HP lost.");
    expect(card).toContain("Sable's wounds end with the match.");
    expect(card).toContain("On the sheet of Ilsabet: 1 lethal, 2 bashing.");
    await send(gm, "undo");
    expect(await creature(gm, "Brannoc")).toMatchObject({ hp: 18, vines: { wounds: 0 } });
  });

  it("stay with a player who ends the match on the bench", async () => {
    const gm = await (await openTable({ scene: "vines", canvas: false })).join();
    const [ilsabet, tamsin] = [(await gm.token("Ilsabet")).uuid, (await gm.token("Tamsin")).uuid];
    const scene = await gm.evaluate(() => game.scenes.active.uuid);
    await call(gm, "startVines", { scene, teams: [{ players: [ilsabet], bench: [tamsin] }, null] });
    await wound(gm, { Ilsabet: { lethal: 2 } });
    await send(gm, "substitute", { player: 0, on: tamsin });
    await forfeit(gm);
    expect(await cardText(gm)).toContain("On the sheet of Ilsabet: 2 lethal.");
    expect(await creature(gm, "Ilsabet")).toMatchObject({ vines: { wounds: 2 } });
    expect(await creature(gm, "Tamsin")).toMatchObject({ vines: { wounds: 0 } });
  });

  it("go on one sheet when a token is relinked: the one that played when they were dealt", async () => {
    const gm = await (await openTable({ scene: "vines", canvas: false, chat: false })).join();
    await lineUpVines(gm);
    const relink = async (token: string, actor: string) =>
      changeToken(gm, (await gm.token(token)).uuid, { actorId: await actorId(gm, actor) });
    await wound(gm, { Ilsabet: { lethal: 2 } });
    await relink("Ilsabet", "Oru");
    await relink("Tamsin", "Pell");
    await send(gm, "remove", { player: 5 });
    await wound(gm, { Tamsin: { lethal: 1 } });
    await send(gm, "abandon");

    const marked = [];
    for (const name of ["Ilsabet", "Oru", "Tamsin", "Pell"]) marked.push((await creature(gm, name)).vines.wounds);
    expect(marked).toEqual([2, 0, 0, 1]);
  });

  it("are healed by pressing a health level under Exalted Third, wherever they were counted", async () => {
    const gm = await (await openTable({ scene: "vines", system: "exaltedthird", chat: false })).join();
    // This is where 0.1.0 put a match's wounds.
    await updateActor(gm, "Ilsabet", { "flags.sting-wing-vine.profile.tallies.wounds": 2 });
    await lineUpVines(gm);
    await wound(gm, { Ilsabet: { lethal: 1 } });
    await send(gm, "abandon");
    const levels = (await gm.openSheet("Ilsabet")).locator(".swv-track button");
    for (const level of [2, 1, 0]) {
      await gm.click(levels.nth(level));
      expect((await creature(gm, "Ilsabet")).vines.wounds).toBe(level);
    }
    expect(await gm.evaluate(() => game.actors.getName("Ilsabet").system.health.lethal)).toBe(0);
  });
});

describe("fouls", () => {
  async function callFoul(gm: Tab, name: string, offence: string) {
    await gm.click("Foul", board(gm));
    await dialog(gm)
      .getByLabel(/^\s*Player/)
      .selectOption({ label: name });
    await dialog(gm).getByLabel("Offence").selectOption(offence);
    await gm.click("Call the foul", dialog(gm));
  }
  const buttons = (tab: Tab, name: string | RegExp) => board(tab).getByRole("button", { name }).count();

  it("can be waved off when the GM called them, and hold play until the GM goes on", async () => {
    const { gm, player } = await quickTipOff();
    const { id } = await storedMatch(gm);
    const before = await stored(gm);
    await unfold(gm, "Referee");
    await callFoul(gm, "Ilsabet", "bareHands");
    expect((await playerNamed(gm, "Ilsabet")).barred).toBe("coma");
    expect(await buttons(player, "Play on")).toBe(0);
    const waiting = async () => (await board(player).innerText()).match(/Waiting for [^.]*/g);
    expect(await waiting()).toEqual(["Waiting for the GM"]);
    expect(await call(player, "send", id, "playOn")).toMatchObject({ reason: "vinesWhistled" });
    await gm.click("Wave it off", board(gm));
    expect(await stored(gm)).toEqual(before);

    // This foul leaves the move with Ilsabet.
    await callFoul(gm, before.players[9].name, "leaving");
    expect([await buttons(player, /^Shoot/), await waiting()]).toEqual([0, ["Waiting for the GM"]]);
    const shot = { player: before.cordon.holder, move: { type: "shoot" } };
    expect(await call(player, "send", id, "move", shot)).toMatchObject({ reason: "vinesWhistled" });
    await gm.click("Play on", board(gm));
    expect(await buttons(player, /^Shoot/)).toBe(1);

    await unfold(player, "Dirty play");
    await player.click(/^Grasp it/, board(player));
    expect(await dialog(player).innerText()).toContain("Ilsabet in a coma");

    await send(gm, "remove", { player: (await playerNamed(gm, "Tamsin")).slot });
    await gm.openHud("Tamsin");
    const foul = gm.hud.locator("button", { hasText: "Foul" });
    expect(await foul.getAttribute("title")).toBe("Tamsin is already out of the match.");
    expect(await foul.getAttribute("aria-disabled")).toBe("true");
  });
});

describe("the Vines windows", () => {
  it("apply every form as it opens", async () => {
    const gm = await (await openTable({ scene: "vines", reducedMotion: "reduce", chat: false })).join();
    const { players } = (await lineUpVines(gm)).state.match;
    await unfold(gm, "Players");
    await unfold(gm, "Referee");
    await gm.notifications();
    const orders = [players[1], players[5]].map(({ name }) => [new RegExp(`^Orders.*${name}`), "Apply"]);
    for (const [form, button] of [...orders, ["Secrets", "Keep secret"], ["Eject", "Eject"]]) {
      await gm.click(form, board(gm));
      await gm.click(button, dialog(gm));
      expect([form, await gm.notifications(), await dialog(gm).count()]).toEqual([form, [], 0]);
    }
    expect((await stored(gm)).players[5].standing).toEqual(players[5].standing);
  });

  it("take Enter in a box as the end of typing, and start nothing", async () => {
    const gm = await (await openTable({ chat: false })).join();
    await gm.tool("swv-scorpion");
    await gm.page.getByLabel("Name of team 1").fill("Embers");
    await gm.press("Enter");
    await gm.click("Close Window", gm.page.locator("#swv-scorpion-set-up"));
    await gm.evaluate(() => canvas.tokens.releaseAll());
    await gm.tool("swv-vines");
    await squad(gm, 0).locator("input").fill("Herons");
    await gm.press("Enter");
    expect(await gm.evaluate(() => practiceTable.storedMatches().map(({ game }) => game))).toEqual(["aerial"]);
    await gm.click("Take bets first", setUp(gm));
    expect((await stored(gm)).teams[0].name).toBe("Herons");
  });
});

describe("quick play", () => {
  it("counts nothing for a player who cannot act, and shows the chance as the match stands", async () => {
    const gm = await (await openTable({ scene: "vines" })).join();
    await gm.tool("swv-vines");
    const chance = (text: string) => /(\d+)% to win/.exec(text)?.[1];
    const whole = Number(chance(await setUp(gm).innerText()));
    await gm.evaluate(() => game.actors.getName("Ilsabet").toggleStatusEffect("unconscious").then(Boolean));
    await eventually(() => squad(gm, 0).innerText()).toContain("cannot act");
    await gm.click("Take bets first", setUp(gm));
    expect(await cardText(gm)).toContain("One player cannot play");
    const short = Number(chance(await cardText(gm)));
    expect(short).toBeLessThan(whole);

    const ratings = () =>
      gm.evaluate(() => [...document.querySelectorAll(".swv-card .swv-ratings")].at(-1).textContent);
    await gm.scriptDice({ d10: [1, 10, 1, 10] });
    await send(gm, "half");
    expect((await stored(gm)).goals).toEqual([1]);
    expect(Number(chance(await ratings()))).toBeLessThan(short);
    await send(gm, "match");
    expect(await ratings()).not.toContain("to win");
  });
});

it("keeps the ruler true to the arena's yards when its grid or its map is changed", async () => {
  const gm = await (await openTable({ scene: "vines", canvas: false, chat: false })).join();
  const { players } = (await lineUpVines(gm)).state.match;
  const goalies = [players[5], players[11]];
  const measured = () =>
    gm.evaluate(
      (ids) => {
        const [first, second] = ids.map((id) => fromUuidSync(id));
        const { size, distance } = first.parent.grid;
        return ((second._source.x - first._source.x) / size) * distance;
      },
      goalies.map(({ id }) => id),
    );
  for (const change of [{ "grid.size": 70 }, { "grid.distance": 5 }, { width: 4350, height: 1850 }]) {
    await gm.evaluate((change) => game.scenes.active.update(change).then(Boolean), change);
    await gm.table.idle();
    await eventually(measured).toBeCloseTo(goalies[1].at.x - goalies[0].at.x, 0);
  }
});

it("seats the scene's party against nomads, and keeps the nomads who were selected", async () => {
  const gm = await (await openTable({ chat: false })).join();
  const window = gm.page.locator("#swv-scorpion-set-up");
  const side = (team: number) => window.locator(`[data-place="${team}"]`).innerText();
  for (const selected of [[], ["Azrur"], ["Brannoc", "Azrur"]]) {
    await gm.select(...selected);
    await gm.tool("swv-scorpion");
    await gm.click("Split the party", window);
    await gm.click("The party against nomads", window);
    expect(await side(0)).toContain("Brannoc");
    expect((await side(1)).includes("Azrur")).toBe(selected.includes("Azrur"));
    await gm.click("Close Window", window);
  }
});
