import { describe, expect, it } from "vitest";
import { storedMatch } from "../support/circle";
import { call, changeToken, lineUpVines } from "../support/scripts";
import { openTable, type Tab } from "../support/table";
import { board, dialog, rollSevens, setUp, squad, stored } from "../support/vinesTable";

const reserves = (tab: Tab, name = "Ilsabet") =>
  tab.evaluate((name) => {
    const { motes, willpower } = game.modules.get("sting-wing-vine").api.creature(game.actors.getName(name)).vines;
    return [motes, willpower];
  }, name);

/** Ilsabet has the cordon, 20 motes, and a Charm for throws. */
async function ilsabetToMove() {
  const table = await openTable({ scene: "vines", canvas: false });
  const [gm, player] = [await table.join(), await table.join("player1", { chat: false })];
  const { id } = await lineUpVines(gm);
  await call(gm, "send", id, "playOn");
  const pass = (tab: Tab, boost: object) =>
    call(tab, "send", id, "move", { player: 0, move: { type: "pass", target: 1, boost } });
  const undoTo = async (steps: number) => {
    while ((await call(gm, "match", id)).steps > steps) await call(gm, "send", id, "undo");
  };
  return { gm, player, id, pass, undoTo, steps: (await call(gm, "match", id)).steps };
}

describe("V29", () => {
  it("takes motes and Willpower from the sheet, gives them back on Undo, and refuses what the sheet lacks", async () => {
    const { gm, player, pass, undoTo, steps } = await ilsabetToMove();
    const refused = [{ charm: 7 }, { specialty: 1 }, { automatic: 10 }, { charms: { "Kingfisher's Eye": 9 } }];
    const reasons = [];
    for (const boost of refused) reasons.push((await pass(player, boost)).reason);
    expect(reasons).toEqual(["vinesNotAllowed", "vinesNotAllowed", "vinesNotAllowed", "vinesOverCap"]);

    await rollSevens(gm);
    await pass(player, { charms: { "Kingfisher's Eye": 3 }, willpower: true });
    expect(await gm.page.locator("#chat").innerText()).toMatch(/Kingfisher's Eye \+3 \(3 motes\)[^]*1 Willpower/);
    expect(await reserves(gm)).toEqual([17, 4]);
    await undoTo(steps);
    expect(await reserves(gm)).toEqual([20, 5]);

    await gm.evaluate(() => game.modules.get("sting-wing-vine").api.gallery.give("seed", "Ilsabet"));
    await gm.table.idle();
    await player.click("Seed on the Wind", board(player));
    expect(await gm.cards.last().innerText()).toContain("Ilsabet spends 2 motes on Seed on the Wind");
    expect(await reserves(gm)).toEqual([18, 5]);
    await undoTo(steps);

    await gm.evaluate(() =>
      game.actors
        .getName("Ilsabet")
        .update({ "system.swv": { motes: 1, willpower: 0 } })
        .then(Boolean),
    );
    expect((await pass(player, { charms: { "Kingfisher's Eye": 2 } })).reason).toBe("vinesTooFewMotes");
    expect((await pass(player, { willpower: true })).reason).toBe("vinesNoWillpower");
    expect((await pass(gm, { charm: 7, automatic: 10, willpower: true })).reason).toBeUndefined();
    expect(await reserves(gm)).toEqual([1, 0]);
  });

  it("lets the GM award a described stunt in one click, and plays on if they do not", async () => {
    const { gm, player, id, pass, undoTo, steps } = await ilsabetToMove();
    await player.click("Describe a stunt", board(player));
    await dialog(player).getByLabel("Stunt").fill("<b>Upside down</b>");
    await dialog(player).getByLabel("Extra dice").fill("1");
    await player.click("Ask the GM", dialog(player));
    expect(await board(gm).innerText()).toContain("<b>Upside down</b>");
    await gm.click("Award +2", board(gm));
    expect(await board(player).innerText()).toMatch(/From the GM: Stunt \+2\. The GM has been asked/);
    expect((await pass(player, { stunt: 2, specialty: 1 })).reason).toBe("vinesNotAllowed");
    await gm.click("Extras", gm.cards.last());
    expect(await board(player).innerText()).toContain("From the GM: Stunt +2, Dice +1.");
    expect(await board(player).innerText()).not.toContain("has been asked");
    const onlooker = await gm.table.join("player2");
    const described = () => onlooker.page.locator("#chat .swv-request").allTextContents();
    expect(await described()).toEqual([expect.stringContaining("<b>Upside down</b>")]);
    await rollSevens(gm);
    expect((await pass(player, { stunt: 2, specialty: 1 })).reason).toBeUndefined();
    expect((await stored(gm)).players[0]).toMatchObject({ stunt: 0, allowed: { dice: 0 } });
    expect(await described()).toEqual([expect.stringContaining("<b>Upside down</b>")]);

    await undoTo(steps);
    expect((await call(player, "send", id, "describe", { player: 1, text: "Mine" })).reason).toBe("notYours");
    await call(player, "send", id, "describe", { player: 0, text: "Sideways" });
    expect((await call(player, "send", id, "decline", { player: 0 })).reason).toBe("gmOnly");
    await gm.click("No", gm.cards.last());
    expect(await board(player).innerText()).toContain("The GM has said no.");
    await call(player, "send", id, "describe", { player: 0, text: "Backwards" });
    expect(await gm.page.locator("#notifications").innerText()).toContain("Ilsabet has a request for you");
    await pass(player, {});
    expect(await board(gm).innerText()).not.toContain("Backwards");
  });

  it("has the gallery's Exalts spend motes under a host that refuses our types", async () => {
    const gm = await (await openTable({ scene: "vines", system: "pf2e", canvas: false, chat: false })).join();
    await gm.evaluate(() => game.modules.get("sting-wing-vine").api.gallery.import(["dawn"]).then(Boolean));
    const { id } = await call(gm, "startVines", { teams: ["Heralds of Dawn", null], halfRounds: 10 });
    await call(gm, "send", id, "playOn", { until: "half" });
    const heralds = (await stored(gm)).players.slice(0, 6);
    const onSheets = () => Promise.all(heralds.map(async ({ name }) => (await reserves(gm, name))[0]));
    expect(await onSheets()).toEqual(heralds.map(({ motes }) => motes));
    expect(Math.min(...(await onSheets()))).toBeLessThan(30);
    await call(gm, "send", id, "undo");
    expect(await onSheets()).toEqual(Array(6).fill(30));
  });

  it("shows the chance of a tip-off with what has been added", async () => {
    const gm = await (await openTable({ scene: "vines", canvas: false })).join();
    const players = [await gm.evaluate(() => game.actors.getName("Brannoc").uuid)];
    const { id } = await call(gm, "startVines", { teams: [{ players }, null] });
    await call(gm, "send", id, "playOn");
    await call(gm, "send", id, "stunt", { player: 0, dice: 30 });
    expect(await gm.page.locator(".swv-offers").innerText()).toMatch(/^Roll\s*(>\s?99|100)%/);
  });

  it("takes an Excellency's motes from a Third Edition sheet, pool by pool", async () => {
    const options = { scene: "vines", system: "exaltedthird", version: 14, canvas: false, chat: false } as const;
    const gm = await (await openTable(options)).join();
    const motes = { peripheral: { value: 2, max: 20 }, personal: { value: 10, max: 10 } };
    const system = { motes, "details.exalt": "solar", "abilities.athletics.excellency": true };
    await gm.evaluate((system) => game.actors.getName("Brannoc").update({ system }).then(Boolean), system);
    const players = [await gm.evaluate(() => game.actors.getName("Brannoc").uuid)];
    const { id, message } = await call(gm, "startVines", { teams: [{ players }, null] });
    expect(message).toBeUndefined();
    const { question, state } = await call(gm, "send", id, "playOn");
    const boost = { charms: { "Athletics Excellency": 3 } };
    expect(question.purpose).toBe("contest");
    await rollSevens(gm);
    await call(gm, "answer", id, { value: { choice: question.detail.options[0].choice, boost } });
    const pools = () => gm.evaluate(() => game.actors.getName("Brannoc").system.motes);
    expect([state.match.players[0].motes, await pools()]).toMatchObject([
      12,
      { peripheral: { value: 0 }, personal: { value: 9 } },
    ]);
    while ((await call(gm, "match", id)).steps > 1) await call(gm, "send", id, "undo");
    expect(await pools()).toMatchObject(motes);
  });
});

describe("a team", () => {
  it("brings on a substitute, whose token, contraband and box score are their own, and takes it back on Undo", async () => {
    const table = await openTable({ scene: "vines", canvas: false });
    const [gm, player] = [await table.join(), await table.join("player1", { chat: false })];
    const [ilsabet, tamsin] = [await gm.token("Ilsabet"), await gm.token("Tamsin")];
    await gm.evaluate(() => game.modules.get("sting-wing-vine").api.gallery.give("wristband", "Tamsin"));
    await table.idle();
    const teams = [{ players: [ilsabet.uuid], bench: [tamsin.uuid, null] }, null];
    const { id, state } = await call(gm, "startVines", { teams, scene: `Scene.${ilsabet.uuid.split(".")[1]}` });
    expect(state.secrets.contraband).toMatchObject([{ player: tamsin.uuid, pieces: 1, pool: "thrown" }]);
    const places = () => Promise.all(["Ilsabet", "Tamsin"].map(async (name) => (await gm.token(name)).y));
    const before = await places();
    expect((await call(player, "send", id, "substitute", { player: 0, on: tamsin.uuid })).reason).toBe("gmOnly");

    await gm.click("Bring on Tamsin", board(gm));
    const off = dialog(gm).locator("select");
    expect(await off.inputValue()).not.toBe("0");
    await off.selectOption("0");
    await gm.click("Make the change", dialog(gm));
    expect(await gm.cards.last().innerText()).toContain("Tamsin comes on for Ilsabet.");
    expect(await places()).toEqual(before.toReversed());
    expect(await board(gm).locator("table").allTextContents()).toEqual([expect.stringMatching(/Tamsin[^]*Ilsabet/)]);
    await call(gm, "send", id, "undo");
    expect(await places()).toEqual(before);
    expect((await stored(gm)).players[0].name).toBe("Ilsabet");
  });

  it("has generated players who can be edited, before a match and during it", async () => {
    const gm = await (await openTable({ scene: "vines", chat: false })).join();
    await gm.tool("swv-vines");
    const edit = async (scope, changes: Record<string, string>) => {
      await gm.click(scope);
      for (const [label, text] of Object.entries(changes))
        await dialog(gm).getByLabel(label, { exact: true }).fill(text);
      await gm.click("Apply", dialog(gm));
    };
    const first = squad(gm, 1)
      .getByRole("button", { name: /^Edit / })
      .first();
    await edit(first, { Name: "Rook", Dexterity: "5", Thrown: "5" });
    await gm.click("Add a substitute", squad(gm, 1));
    await gm.click("Start the full match", setUp(gm));
    expect(await stored(gm)).toMatchObject({
      players: { 6: { name: "Rook", pools: { thrown: 10 } } },
      bench: [{ team: 1 }],
    });

    await gm.click(board(gm).locator("summary", { hasText: "Players" }));
    await edit(board(gm).getByRole("button", { name: "Edit Rook" }), { Name: "Crow", "Thrown pool": "3" });
    expect((await stored(gm)).players[6]).toMatchObject({ id: (await gm.token("Crow")).uuid, pools: { thrown: 3 } });
    await gm.click("Undo", board(gm));
    expect((await stored(gm)).players[6]).toMatchObject({ id: (await gm.token("Rook")).uuid, pools: { thrown: 10 } });
  });
});

it("rewrites the card of a move that the GM changes to End turn, and keeps its pen and Undo", async () => {
  const { gm, player, id } = await ilsabetToMove();
  await call(gm, "send", id, "standing", { player: 0, standing: { control: "always" } });
  await rollSevens(gm);
  await call(player, "send", id, "move", { player: 0, move: { type: "pass", target: 1 } });
  const { answers } = (await storedMatch(gm)).steps.at(-1).script;
  const key = Object.keys(answers).find((key) => key.includes("ownMove"));
  await call(gm, "send", id, "edit", { key, value: { type: "endTurn" } });
  const card = gm.cards.last();
  expect(await card.textContent()).toMatch(/Ilsabet ends the turn[^]*Undo/);
  expect(await card.textContent()).not.toMatch(/pass/i);
  expect(await card.getByRole("button", { name: /^Change/, includeHidden: true }).count()).toBe(1);
});

it("takes a script's move of a token as a drag", async () => {
  const { gm, player } = await ilsabetToMove();
  const [before, token] = [(await stored(gm)).players[0].at, await gm.token("Ilsabet")];
  await changeToken(player, token.uuid, { x: token.x - 100, elevation: token.elevation + 2 });
  const { turn, players } = await stored(gm);
  expect([turn.leapt, players[0].at.x < before.x, players[0].at.z > before.z]).toEqual([true, true, true]);
  expect(await gm.token("Ilsabet")).toMatchObject({ x: token.x - 100, elevation: token.elevation + 2 });
  await changeToken(player, token.uuid, { x: token.x - 200 });
  expect((await gm.token("Ilsabet")).x).toBe(token.x - 100);
  expect(await player.page.locator("#notifications").innerText()).toContain("Ilsabet");
});
