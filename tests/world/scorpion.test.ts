import { expect, it } from "vitest";
import { clickToTheEnd, firstCharge, places, seatedTable, sheetOf, startCircle, storedMatch } from "../support/circle";
import { HAS_HOST_ACTORS, hostActors, NO_HOST_ACTORS } from "../support/hostActors";
import { call, deleteToken, setRollMode } from "../support/scripts";
import { eventually, openTable, versions } from "../support/table";

const button = (tab, name) => tab.cards.last().getByRole("button", { name, exact: typeof name === "string" });

it.for(versions(13))(
  "plays three innings by clicks with characters exported from DCC, on V%i",
  async (version, { skip }) => {
    skip(!HAS_HOST_ACTORS, NO_HOST_ACTORS);
    const table = await openTable({ version, reducedMotion: "reduce" });
    const gm = await table.join();
    const player = await table.join("player1");
    const exported = ["warrior.json", "thief.json", "level0-halfling-trader.json"].map(
      (name) => hostActors().find(({ system, file }) => system === "dcc" && file === name).data,
    );
    const names = exported.map(({ name }) => name);
    await gm.evaluate(async (actors) => {
      const { ownership } = game.scenes.active.tokens.getName("Brannoc").actor;
      const { x } = game.scenes.active.tokens.getName("Brannoc");
      for (const [index, { name, type, system, items }] of actors.entries()) {
        // Their pictures belong to the real system.
        const gear = items.map(({ name, type, system }) => ({ name, type, system }));
        const actor = await Actor.create({ name, type, system, items: gear, ownership });
        const token = await actor.getTokenDocument({ x: x + index * 100, y: 100, actorLink: true });
        await game.scenes.active.createEmbeddedDocuments("Token", [token.toObject()]);
      }
    }, exported);
    const before = await Promise.all(names.map((name) => sheetOf(gm, name)));
    await gm.select(...names);
    await startCircle(gm);
    const seats = async () => {
      const { circle } = (await storedMatch(gm)).state;
      return names.map((name) => circle.seats.find((seat) => seat.name === name));
    };
    const [warrior, thief, trader] = await seats();
    // A halfling's Luck is doubled only from first level.
    expect([warrior.attack.dice.length, thief.luck.die > 0, trader.luck.factor]).toEqual([2, true, 1]);

    await clickToTheEnd(gm, player);
    expect((await storedMatch(player)).state.circle.innings.length).toBeGreaterThanOrEqual(3);
    const played = await seats();
    expect(played.some(({ swings }) => swings > 0)).toBe(true);
    for (const [index, { name, stings, luck }] of played.entries()) {
      expect(await sheetOf(player, name)).toMatchObject({ hp: before[index].hp - stings, luck: luck.score });
    }
    expect([...(await gm.notifications()), ...(await player.notifications())]).toEqual([]);
  },
);

it("lets the GM burn a halfling's Luck for a teammate after the roll", async () => {
  const { gm } = await seatedTable();
  await gm.evaluate(() =>
    game.scenes.active.tokens.getName("Sable").actor.update({ "system.details.sheetClass": "Halfling" }),
  );
  const { luck } = await sheetOf(gm, "Sable");
  await gm.scriptDice(firstCharge(1, [1, 20, 19, 7], { d10: [9, 9, 9] }));
  await gm.click("Light the scorpion");
  await gm.click("Play it out");
  expect((await sheetOf(gm, "Brannoc")).statuses).toEqual(["unconscious"]);

  await gm.click(
    gm.cards
      .last()
      .getByRole("button", { name: /Luck that Sable burns/ })
      .first(),
  );
  await gm.page.getByRole("textbox", { name: "Luck that Sable burns for them" }).fill("3");
  await gm.click("Apply");
  await gm.click("Play it out");
  expect(await sheetOf(gm, "Brannoc")).toMatchObject({ luck: 9, statuses: [] });
  expect((await sheetOf(gm, "Sable")).luck).toBe(luck - 3);
  expect(await gm.cards.last().innerText()).toContain("Sable burns 3 Luck for Brannoc.");
});

it("counts a modifier to the draw of the target on round the circle", async () => {
  const { gm } = await seatedTable();
  await gm.scriptDice(firstCharge(12, [20, 1, 19]));
  await gm.click("Light the scorpion");
  await gm.click(gm.cards.last().locator(".swv-line", { hasText: "It charges" }).locator("button.swv-roll"));
  await gm.page.getByLabel("Modifier").fill("1");
  await gm.click("Apply");
  expect(await gm.cards.last().innerText()).toContain("It charges Brannoc!");
});

it("burns Luck, changes a die, and undoes it all, keeping an edit made since", async () => {
  const { gm, others } = await seatedTable({}, "player1");
  const [player] = others;
  const seated = (await storedMatch(gm)).state;
  await gm.scriptDice(firstCharge(1, [1, 20, 19, 7, 19]));
  await gm.click("Light the scorpion");
  await player.cards.last().getByLabel("Modifier").fill(" +1 ");
  await player.click("Save");
  await player.click(button(player, /Burn \d Luck/));
  await gm.click("Swing");
  const burned = await sheetOf(gm, "Brannoc");
  expect(burned.hp).toBe(16);
  expect(burned.luck).toBeLessThan(9);

  await gm.click(gm.cards.last().locator(".swv-line", { hasText: "It strikes at" }).locator("button.swv-roll"));
  await gm.page.getByLabel("d20", { exact: true }).fill("21");
  await gm.click("Apply");
  expect(await gm.notifications()).toEqual(["A d20 cannot show 21."]);
  await gm.page.getByLabel("d20", { exact: true }).fill("2");
  await gm.click("Apply");
  expect(await player.cards.last().innerText()).toMatch(/strikes at Brannoc and misses[^]*A Single for Brannoc/);
  expect(await sheetOf(gm, "Brannoc")).toMatchObject({ hp: 17, luck: 9 });

  await gm.scriptDice({ d12: [2], d20: [1, 20, 19, 1, 20, 1, 2, 19], d10: [9, 9, 9] });
  await gm.click("Next charge");
  await gm.click("Play it out");
  expect(await sheetOf(gm, "Azrur")).toMatchObject({ hp: 8, statuses: ["unconscious"] });
  await gm.evaluate(() => game.scenes.active.tokens.getName("Azrur").actor.update({ "system.attributes.hp.value": 3 }));
  await gm.click("Undo");
  await gm.click("Undo");
  expect(await sheetOf(player, "Azrur")).toMatchObject({ hp: 4, statuses: [] });
  expect((await storedMatch(player)).state).toEqual(seated);
  expect(await player.cards.count()).toBe(1);
});

it("does not reopen a finished match whose players are in a new one", async () => {
  const { gm } = await seatedTable();
  await gm.click("Play the match");
  if (await button(gm, "Call it a draw").count()) await gm.click("Call it a draw");
  const finalCard = gm.cards.nth((await gm.cards.count()) - 1);
  await gm.select("Brannoc", "Azrur");
  await startCircle(gm);
  const seated = await places(gm);
  await gm.click("Undo", finalCard);
  expect(await gm.notifications()).toEqual([expect.stringContaining("Brannoc is in another circle now")]);
  expect(await places(gm)).toEqual(seated);
});

it("cannot undo the seating, and wakes a sleeper whose token is deleted", async () => {
  // Pathfinder keeps the status as an item.
  const { gm } = await seatedTable({ system: "pf2e" });
  expect(await button(gm, /^Undo/).count()).toBe(0);
  const isAsleep = () =>
    gm.evaluate(() => game.actors.getName("Brannoc").items.some(({ name }) => name === "unconscious"));
  await gm.scriptDice(firstCharge(1, [1, 20, 19, 1]));
  await gm.click("Light the scorpion");
  await gm.click("Play it out");
  expect(await isAsleep()).toBe(true);
  await deleteToken(gm, (await gm.token("Brannoc")).uuid);
  await eventually(isAsleep).toBe(false);
});

it("does not tell a player by how much their blind roll failed", async () => {
  const { gm, others } = await seatedTable({}, "player1");
  const [player] = others;
  await gm.scriptDice(firstCharge(1, [20, 1, 7]));
  await gm.click("Light the scorpion");
  await setRollMode(player, "blind");
  await player.click("Swing");
  expect(await gm.cards.last().innerText()).toMatch(/Brannoc is \d short/);
  expect(await player.cards.last().innerText()).toContain("may burn some on this roll");
  expect(await player.page.locator("body").innerText()).not.toContain("short");
  await player.cards.last().getByLabel("Points").fill("3");
  await player.press("Enter");
  expect(await gm.cards.last().innerText()).toContain("+3 Luck");
});

it("counts temporary HP before it calls a sting fatal", async () => {
  const gm = await (await openTable({ system: "dnd5e", reducedMotion: "reduce" })).join();
  await gm.evaluate(() =>
    game.actors
      .getName("Brannoc")
      .update({ "system.attributes.hp": { value: 1, temp: 5 } })
      .then(Boolean),
  );
  await startCircle(gm);
  await gm.scriptDice(firstCharge(1, [1, 20, 19, 20, 1]));
  await gm.click("Light the scorpion");
  await gm.click("Play it out");
  const { value, temp } = await gm.evaluate(() => game.actors.getName("Brannoc").system.attributes.hp);
  expect([value, temp < 5]).toEqual([1, true]);
  expect((await storedMatch(gm)).state.circle.seats[0]).toMatchObject({ hp: 1 + temp, condition: "standing" });
});

it("restores each earlier state exactly, twenty steps deep", async () => {
  const table = await openTable({ reducedMotion: "reduce", seed: 5 });
  const gm = await table.join();
  await gm.tool("swv-scorpion");
  await gm.page.getByLabel("Scorpions").fill("50");
  await gm.click("Start");
  const press = (name) => gm.click(button(gm, name));
  const sheets = () =>
    gm.evaluate(() =>
      game.scenes.active.tokens.map(({ actor }) => [actor?.system.attributes.hp.value, actor?.statuses.size]),
    );
  const history = [];
  for (let step = 0; step < 21; step++) {
    history.push([(await storedMatch(gm)).state, await sheets()]);
    await press("Play the inning");
  }
  for (const [state, numbers] of history.slice(1).reverse()) {
    await press(/^Undo/);
    expect([(await storedMatch(gm)).state, await sheets()]).toEqual([state, numbers]);
  }
  expect(await button(gm, /^Undo/).count()).toBe(0);
});

it("names no winner when every token is deleted, and gives no warnings when one team's are", async () => {
  const { table, gm } = await seatedTable();
  const deleteTokens = (names?: string[]) =>
    gm
      .evaluate((names) => {
        const doomed = canvas.scene.tokens.filter(({ name }) => !names || names.includes(name));
        return canvas.scene
          .deleteEmbeddedDocuments(
            "Token",
            doomed.map(({ id }) => id),
          )
          .then(() => null);
      }, names)
      .then(() => table.idle());
  await deleteTokens(["Azrur", "Damya", "Idir", "Kella", "Massin", "Tiziri"]);
  expect(await gm.cards.last().innerText()).toContain("A win by default for The Party");
  expect(await gm.notifications()).toEqual([]);

  await startCircle(gm);
  await deleteTokens();
  expect((await storedMatch(gm)).state.circle.phase).toBe("playing");
  await gm.click("Light the scorpion");
  expect(await gm.notifications()).toEqual([expect.stringContaining("Press Abandon")]);
});

it("names the halves of a split party after their first players, unless the GM has named them", async () => {
  const gm = await (await openTable({ reducedMotion: "reduce" })).join();
  await gm.tool("swv-scorpion");
  await gm.page.getByLabel("Name of team 1").fill("Vipers");
  await gm.click("Split the party");
  await gm.click("Start");
  expect((await storedMatch(gm)).state.circle.teams).toEqual(["Vipers", "Sable's side"]);
});

it("refuses a token with no actor by name, and leaves sheets alone in a friendly match", async () => {
  const table = await openTable({ reducedMotion: "reduce" });
  const gm = await table.join();
  await gm.evaluate(() => canvas.scene.createEmbeddedDocuments("Token", [{ name: "Cactus", x: 1000, y: 1100 }]));
  await gm.select("Cactus", "Pim");
  await gm.tool("swv-scorpion");
  expect(await gm.notifications()).toEqual(["The token Cactus has no actor."]);

  await gm.select("Azrur", "Guide");
  await gm.tool("swv-scorpion");
  await gm.page.getByLabel("Friendly match", { exact: true }).check();
  await gm.click("Start");
  await gm.writes();
  await gm.scriptDice({ d8: [8, 8, 8], d2: [1, 2], d20: [1, 20, 19, 1] });
  await gm.click("Light the scorpion");
  expect(await gm.cards.last().innerText()).toContain("win by default");
  expect(await sheetOf(gm, "Azrur")).toMatchObject({ hp: 9, statuses: [] });
  expect((await gm.writes()).join()).not.toMatch(/Actor|Effect/);
});

it("seats nobody on top of a bystander", async () => {
  const gm = await (await openTable({ canvas: false, chat: false })).join();
  const uuids = await Promise.all(["Brannoc", "Sable", "Azrur"].map(async (name) => (await gm.token(name)).uuid));
  const teams = [{ players: uuids }, { players: [] }];
  const first = await call(gm, "startScorpion", { teams });
  const { x, y } = await gm.token("Brannoc");
  await call(gm, "send", first.id, "abandon");
  const size = await gm.evaluate(
    async (at) => {
      await game.scenes.active.createEmbeddedDocuments("Token", [{ name: "Camel", ...at }]);
      return game.scenes.active.grid.size;
    },
    { x, y },
  );
  expect((await call(gm, "startScorpion", { teams })).reason).toBeUndefined();
  const onTop = (await places(gm)).filter(([, east, south]) => Math.abs(east - x) < size && Math.abs(south - y) < size);
  expect(onTop).toEqual([["Camel", x, y]]);
});
