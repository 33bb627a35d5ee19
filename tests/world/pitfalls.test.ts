import { describe, expect, it } from "vitest";
import { firstCharge, seatedTable, sheetOf, storedMatch } from "../support/circle";
import { changeActor, marks, mountHp, put } from "../support/dogfight";
import { call, changeToken, deleteToken, lineUpVines, setRollMode } from "../support/scripts";
import { eventually, openTable, versions } from "../support/table";
import { board, openBoard } from "../support/betting";

// The faults that tests of the games themselves do not reach. docs/developers/reliability.md has the whole table.

const windowText = (tab) => tab.page.locator(".swv-match").textContent();
const cardHtml = (tab) => tab.cards.last().innerHTML();
const countDice = (tab) =>
  tab.evaluate(() => void ((globalThis.thrown = 0), Hooks.on("diceSoNiceRollStart", () => thrown++)));

async function obscure(tab, id, obscured = true) {
  await tab.evaluate(([id, obscured]) => practiceTable.obscure(id, obscured), [id, obscured]);
  await tab.table.idle();
}

describe.each(versions(13))("on V%i", (version) => {
  it("the circle: an unseen player, a private roll, an unlinked token, and clean-up after a deleted record", async () => {
    const { gm, others } = await seatedTable({ version }, "player1");
    const [player] = others;
    const { id } = await storedMatch(gm);

    const [damya, idir] = [await gm.token("Damya"), await gm.token("Idir")];
    await obscure(player, idir.id);
    await changeToken(gm, damya.uuid, { hidden: true });
    expect(await windowText(player), "unseen").not.toMatch(/Damya|Idir/);
    await gm.evaluate(() => game.settings.set("sting-wing-vine", "realCoins", true));
    await call(gm, "send", id, "wagers.write", { text: "It rains", odds: "2/1" });
    const slip = { bettor: damya.uuid, stake: "1 gp", on: { market: "free:1", pick: "true" }, odds: [2, 1] };
    await call(gm, "send", id, "wagers.bet", slip);
    const gold = await gm.evaluate(
      (uuid) => [fromUuidSync(uuid).actor, game.actors.getName("Damya")].map(({ system }) => system.currency.gp),
      damya.uuid,
    );
    expect(gold, "an unlinked bettor").toEqual([11, 12]);
    await openBoard(player);
    expect(await board(player).innerHTML(), "the betting board").not.toMatch(/Damya|Idir/);
    await player.click(board(player).locator("[data-action=close]"));
    await obscure(player, idir.id, false);
    expect(await windowText(player)).toContain("Idir");

    await player.evaluate(() => void Hooks.on("sting-wing-vine.step", (step) => (globalThis.told = step)));
    await setRollMode(gm, "gm");
    await gm.scriptDice(firstCharge(2, [1, 20, 19, 1], { d10: [9, 9, 9] }));
    await call(gm, "send", id, "charge");
    await call(gm, "send", id, "finish");
    expect(await cardHtml(player), "a private roll").not.toMatch(/Azrur|swv-die/);
    expect(await player.evaluate(() => told.report), "what overlays draw from").toBeNull();

    const baseHp = await gm.evaluate(() => game.actors.getName("Azrur").system.attributes.hp.value);
    expect([await sheetOf(gm, "Azrur"), baseHp]).toMatchObject([{ hp: 8, statuses: ["unconscious"] }, 9]);

    await setRollMode(gm, "public");
    await deleteToken(gm, damya.uuid);
    expect(await gm.cards.last().innerText()).toContain("Damya has left");
    expect(await player.page.locator("body").innerHTML(), "deleted while hidden").not.toContain("Damya");

    await gm.evaluate((id) => game.journal.get(id).delete().then(Boolean), id);
    await eventually(() => gm.evaluate(() => canvas.scene.tokens.size)).toBe(11);
    await gm.table.idle();
    expect((await sheetOf(gm, "Azrur")).statuses, "the sleeper wakes").toEqual([]);
    expect(await gm.token("Idir")).not.toMatchObject({ x: idir.x, y: idir.y });
  });

  it("the sky: three grids, odd units, 3D dice, one of three unlinked harpies, two GMs, and none", async () => {
    const table = await openTable({ version, scene: "aerial", dice3d: true });
    const [gm, assistant] = [await table.join(), await table.join("assistant", { canvas: false })];
    const player = await table.join("player1");
    const [aldith, harpy] = [await gm.token("Aldith"), await gm.token("Harpy 2")];
    const shoot = () =>
      call(player, "attack", { attacker: aldith.uuid, target: harpy.uuid, weapon: "Shortbow", location: "body" });
    const setGrid = (grid) =>
      gm.evaluate((grid) => canvas.scene.update({ grid }).then(Boolean), grid).then(() => table.idle());

    // Along a row of cells the ruler and the rules agree, and the map shows the figure that the refusal gives.
    await put(gm, "Harpy 2", "Aldith", [0, 0, 60]);
    for (const grid of [{ type: 2 }, { type: 1 }, { type: 0, units: "metres", distance: 1.524 }]) {
      await setGrid(grid);
      await put(gm, "Harpy 2", "Goldwing", [155, 0, 60]);
      const ends = [(await gm.token("Goldwing")).centre, (await gm.token("Harpy 2")).centre];
      const ruler = await gm.evaluate((ends) => canvas.grid.measurePath(ends).distance, ends);
      const figure = `${Math.round(ruler * 10) / 10} ${grid.units ?? "ft"}`;
      await player.select("Aldith");
      await player.target("Harpy 2");
      expect((await shoot()).message).toContain(`out of range: ${figure} away`);
      expect((await marks(player)).join()).toContain(figure);
    }

    await setGrid({ units: "cubits", distance: 5 });
    await put(gm, "Harpy 2", "Goldwing", [30, 0, 60]);
    await gm.notifications();
    const land = await gm.holdDice();
    await gm.scriptDice({ d20: [19, 1], d5: [1], d6: [2], d10: [5] });
    await shoot();
    expect(await gm.notifications()).toEqual([expect.stringContaining("“cubits”")]);
    expect([await mountHp(gm, "Harpy 2"), await gm.cards.last().innerText()]).toEqual([
      14,
      expect.stringContaining("rolling"),
    ]);
    await land();
    await eventually(() => mountHp(gm, "Harpy 2")).toBeLessThan(14);
    const baseHp = await gm.evaluate(() => game.actors.getName("Harpy").system.swv.hp.value);
    expect([await mountHp(gm, "Harpy 1"), await mountHp(gm, "Harpy 3"), baseHp]).toEqual([14, 14, 14]);

    await changeActor(player, "Goldwing", { "system.swv.hp.value": 19 });
    expect([await gm.cards.getByText("Where was the hit?").count(), await assistant.writes()]).toEqual([1, []]);

    await Promise.all([gm.page.close(), assistant.page.close()]);
    await eventually(() => player.evaluate(() => game.users.activeGM?.id ?? null)).toBeNull();
    expect([(await shoot()).reason, await player.writes()]).toEqual(["noGM", ["update Actor"]]);
  });

  it("Vines: a wall, stunts, a blind throw, 3D dice, metres, and a deleted holder", async () => {
    const table = await openTable({ version, scene: "vines", dice3d: true, reducedMotion: "reduce" });
    const [gm, player] = [await table.join(), await table.join("player1")];
    await gm.evaluate(() => canvas.scene.update({ grid: { units: "Meters", distance: 3.6576 } }).then(Boolean));
    for (const tab of [gm, player]) await tab.evaluate(() => void (practiceTable.tumbling.until = async () => null));
    const { id } = await lineUpVines(gm);
    const playerNamed = async (name) => (await call(gm, "match", id)).state.match.players.find((p) => p.name === name);
    await call(gm, "send", id, "playOn");
    await eventually(() => player.cards.last().innerText()).toContain("Ilsabet has the cordon");
    const [ilsabet, tamsin] = [await playerNamed("Ilsabet"), await playerNamed("Tamsin")];
    const [own, rival] = [await gm.token("Ilsabet"), await gm.token("Tamsin")];
    const apart = await gm.evaluate((ends) => canvas.grid.measurePath(ends).distance, [own.centre, rival.centre]);
    const metres = [Math.hypot(ilsabet.at.x - tamsin.at.x, ilsabet.at.y - tamsin.at.y), ilsabet.at.z].map(
      (yards) => yards * 0.9144,
    );
    expect([apart, own.elevation]).toEqual([expect.closeTo(metres[0], 0), Math.round(metres[1])]);

    const mate = (await call(gm, "match", id)).state.match.players.find((p) => p.team === 0 && p.role === "attacker");
    expect(await windowText(player)).toContain(mate.name);
    await obscure(player, mate.id.split(".")[3]);
    expect(`${await windowText(player)} ${await cardHtml(player)} ${await marks(player)}`).not.toContain(mate.name);
    await obscure(player, mate.id.split(".")[3], false);

    const pass = (stunt) =>
      call(player, "send", id, "move", {
        player: ilsabet.slot,
        move: { type: "pass", target: mate.slot, boost: { stunt } },
      });
    expect((await pass(1)).reason).toBe("vinesStuntNotAwarded");
    await gm.click("Stunt +2", await gm.openHud("Ilsabet"));
    expect((await pass(3)).reason).toBe("vinesStuntNotAwarded");

    await call(gm, "send", id, "standing", { player: tamsin.slot, standing: { control: "coach" } });
    await setRollMode(player, "blind");
    await countDice(player);
    const land = await gm.holdDice();
    const before = await windowText(gm);
    const { steps } = await pass(2);
    expect([await windowText(gm), (await call(gm, "match", id)).steps], "while the dice tumble").toEqual([
      before,
      steps,
    ]);
    await land();
    await eventually(() => gm.page.locator("#chat").innerText()).toMatch(/Ilsabet passes[^]*Stunt \+2/);
    expect((await playerNamed("Ilsabet")).stunt).toBe(0);
    expect([await player.evaluate(() => thrown), await player.page.locator("#chat").innerHTML()]).toEqual([
      0,
      expect.not.stringContaining("Ilsabet passes"),
    ]);

    await player.openHud("Ilsabet");
    await deleteToken(gm, ilsabet.id);
    await eventually(async () => (await playerNamed("Ilsabet")).barred).toBe("left");
    expect(await player.page.locator(".swv-palette:visible").count()).toBe(0);
  });
});

it("Vines: wounds one of two players made from one unlinked actor, and clears both away with a deleted record", async () => {
  const gm = await (await openTable({ version: 14, scene: "vines", canvas: false })).join();
  const { scene, base } = await gm.evaluate(async () => {
    const base = await Actor.create({
      name: "Brute",
      type: "sting-wing-vine.vinesPlayer",
      system: { swv: { role: "attacker" } },
    });
    await base.update({ "prototypeToken.actorLink": false });
    return { scene: game.scenes.active.uuid, base: base.uuid };
  });
  const { id, state } = await call(gm, "startVines", {
    scene,
    teams: [{ players: [base, base] }, null],
    halfRounds: 1,
  });
  const brutes = state.match.players.filter(({ name }) => name === "Brute");
  await gm.evaluate(
    ([id, slot]) => {
      const entry = game.journal.get(id);
      const match = practiceTable.storedMatches().find((match) => match.id === id);
      match.state.match.players[slot].lethal = 2;
      return entry.setFlag("sting-wing-vine", "match", JSON.stringify(match)).then(Boolean);
    },
    [id, brutes[0].slot],
  );
  const { players } = (await call(gm, "send", id, "playOn", { until: "end" })).state.match;
  const marked = await Promise.all(
    [...brutes.map(({ id }) => id), base].map(async (uuid) => (await call(gm, "creature", uuid)).vines.wounds),
  );
  expect(marked).toEqual([...brutes.map(({ slot }) => players[slot].bashing + players[slot].lethal), 0]);
  expect(marked[0]).toBeGreaterThan(marked[1]);

  await call(gm, "send", id, "undo");
  await gm.evaluate((id) => game.journal.get(id).delete().then(Boolean), id);
  await eventually(() => gm.evaluate(() => game.scenes.active.tokens.size)).toBe(4);
});

it("brings back a quick match whose only card has been undone", async () => {
  const gm = await (await openTable({ scene: "vines" })).join();
  await gm.tool("swv-vines");
  await gm.click("Take bets first");
  await gm.click("Undo");
  expect(await gm.cards.count()).toBe(0);
  await gm.tool("swv-vines");
  await gm.click("Play the match");
  expect(await call(gm, "matches", { game: "vines-quick", ended: true })).toMatchObject([{ status: "over" }]);
});
