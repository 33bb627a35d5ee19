import { describe, expect, it } from "vitest";
import { circleWithPurses, purse, START } from "../support/betting";
import { storedMatch } from "../support/circle";
import { call } from "../support/scripts";
import { openTable } from "../support/table";

const stored = (tab, id) =>
  tab.evaluate((id) => JSON.parse(game.journal.get(id).flags["sting-wing-vine"].season).season, id);
const pageOf = (tab, id) => tab.evaluate((id) => game.journal.get(id).pages.contents[0].text.content, id);
const played = ({ standings }) => standings.map((row) => row.played);
const seasonWindow = (tab) => tab.page.locator("#swv-season");

describe("a season", () => {
  it("is run by a script, refuses bad input, and outlasts a deleted team and a reload", async () => {
    const table = await openTable({ scene: "vines" });
    const gm = await table.join("gm", { canvas: false, chat: false });
    const player = await table.join("player1", { canvas: false, chat: false });
    for (const [options, reason] of [
      [{ teams: ["Alone"] }, "seasonTeamCount"],
      [{ teams: 1e9 }, "seasonTeamCount"],
      [{ teams: ["Owls", " owls"] }, "seasonTeamTwice"],
      [{ teams: [{ players: ["Ilsabet"] }, { players: ["Ilsabet"] }] }, "seasonPlaysTwice"],
      [{ teams: 4, format: "cup" }, "badArgument"],
    ])
      expect(await call(gm, "startSeason", options)).toMatchObject({ reason });

    const name = "<b>[[1d6]]";
    const teams = [{ name: "Us", players: ["Ilsabet"] }, "Mudbank Monkeys", name, 1];
    const { id } = await call(gm, "startSeason", { teams, format: "league" });
    expect(await call(player, "playSeasonRound", id)).toMatchObject({ reason: "gmOnly" });
    const first = await call(gm, "playSeasonRound", id);
    expect([first.champion, played(first)]).toEqual([null, [1, 1, 1, 1]]);
    expect(await pageOf(player, id)).toContain("&lt;b&gt;<span>[</span>");
    expect(await player.evaluate((id) => game.journal.get(id).testUserPermission(game.user, "OBSERVER"), id)).toBe(
      true,
    );

    const { players } = await stored(gm, id);
    expect(players.flatMap(({ sheet }) => sheet.gifts ?? [])).toContainEqual(
      expect.objectContaining({ motes: 20, charms: [expect.objectContaining({ name: "Kingfisher's Eye" })] }),
    );
    await gm.evaluate(
      async (doomed) => {
        for (const { sheet } of doomed) await fromUuidSync(sheet).delete();
      },
      players.slice(6, 12),
    );
    await gm.reload();
    expect(await call(gm, "season", id)).toEqual(first);
    await call(gm, "playSeasonRound", id);
    expect(await gm.notifications()).toEqual([expect.stringContaining("Reserves play for Mudbank Monkeys")]);
    const last = await call(gm, "playSeasonRound", first);
    expect([last.champion, played(last)]).toEqual([last.standings[0].team, [3, 3, 3, 3]]);
    expect(await call(player, "season", id)).toEqual(last);
    expect(await call(gm, "playSeasonRound", id)).toMatchObject({ reason: "seasonOver" });
    expect((await stored(gm, id)).players).toEqual(players);
  });

  it("shows in Careers what a sheet says, marks who has gone, and remembers the GM's choices", async () => {
    const table = await openTable({ scene: "vines" });
    const gm = await table.join("gm", { chat: false });
    const other = await call(gm, "startSeason", { teams: 2, name: "Old Cup" });
    const teams = [{ name: "Us", players: ["Ilsabet"] }, 2];
    const { id } = await call(gm, "startSeason", { teams, name: "Nexus Cup", format: "knockout" });
    expect((await call(gm, "season", "Nexus Cup")).id).toBe(id);
    const misuse = await gm.evaluate(() =>
      game.modules
        .get("sting-wing-vine")
        .api.playSeasonRound(Promise.resolve())
        .catch(({ message }) => message),
    );
    expect(misuse).toContain("is a promise");

    await gm.tool("swv-season");
    await seasonWindow(gm).locator("[name=season]").selectOption(id);
    await seasonWindow(gm).locator("[name=mode]").selectOption("quick");
    await table.idle();
    expect((await stored(gm, id)).mode).toBe("quick");
    await seasonWindow(gm).locator("[name=season]").selectOption(other.id);
    expect(await seasonWindow(gm).locator("[name=mode]").inputValue()).toBe("highlights");
    await seasonWindow(gm).locator("[name=season]").selectOption(id);
    expect(await seasonWindow(gm).locator("[name=mode]").inputValue()).toBe("quick");

    const { sheet } = (await stored(gm, id)).players.find(({ name }) => name === "Ilsabet");
    const row = () => seasonWindow(gm).locator(".swv-careers tr", { hasText: "Ilsabet" }).textContent();
    await gm.evaluate((uuid) => {
      const actor = fromUuidSync(uuid);
      const path = actor.system.swv ? "system.swv" : "flags.sting-wing-vine.profile.data";
      return actor.update({ [`${path}.wounds`]: 5 }).then(Boolean);
    }, sheet);
    await table.idle();
    expect(await row()).toContain("5 wounds");
    for (let round = 0; round < 2; round++) await call(gm, "playSeasonRound", "Nexus Cup");
    await table.idle();
    expect(await row()).toMatch(/%5 wounds$/);
    expect(await pageOf(gm, id)).toContain("as on their sheet");

    await gm.evaluate((uuid) => fromUuidSync(uuid).delete().then(Boolean), sheet);
    await table.idle();
    expect(await row()).toContain("deleted");
    expect(await seasonWindow(gm).textContent()).toContain("A reserve plays for Us");
    await seasonWindow(gm).locator(".swv-bracket button").first().click();
    await table.idle();
    expect(await gm.page.locator("body").textContent()).toMatch(/open again.*Us against.*title is then taken/);
    await gm.click("Save the score");
    await table.idle();
    expect(await seasonWindow(gm).locator(".swv-bracket").textContent()).toContain("corrected");
  });

  it("follows a circle at the table through a draw, Undo and deletion, and takes back its own changes", async () => {
    const gm = await (await openTable({ reducedMotion: "reduce" })).join();
    const teams = [{ name: "Us", players: ["Brannoc", "Sable"] }, 3];
    const { id } = await call(gm, "startSeason", { teams, game: "scorpion", format: "knockout" });
    const start = await stored(gm, id);
    await gm.tool("swv-season");
    await gm.click("Play the other fixtures");
    await gm.click("Transfer");
    await gm.click("Swap them");
    for (const undone of [/^Undo the transfer/, /^Undo the fixtures/]) await gm.click(undone, seasonWindow(gm));
    expect(await stored(gm, id)).toEqual(start);

    await gm.click(/^Play Us against/);
    const match = await storedMatch(gm);
    const rivals = start.teams[3].players.map((index) => start.players[index].name);
    expect(match.state.circle.seats.map(({ name }) => name)).toEqual(["Brannoc", rivals[0], "Sable", rivals[1]]);
    await call(gm, "playSeasonRound", id);
    expect(await call(gm, "playSeasonRound", id)).toMatchObject({ reason: "seasonBeingPlayed" });

    // The fire kills all three scorpions, so that the match is level.
    await gm.scriptDice({ d8: Array(9).fill(1), d4: [4, 4, 4] });
    for (let inning = 0; inning < 3; inning++) {
      if ((await call(gm, "send", match.id, "charge")).question) await call(gm, "send", match.id, "finish");
    }
    await call(gm, "send", match.id, "draw");
    await gm.click("Show the season");
    expect(
      await seasonWindow(gm)
        .getByRole("button", { name: /^Play Us against/ })
        .count(),
    ).toBe(1);
    await call(gm, "send", match.id, "undo");
    do await call(gm, "send", match.id, "oneMore");
    while ((await call(gm, "send", match.id, "match")).status === "playing");
    expect(played(await call(gm, "season", id))).toEqual([1, 1, 1, 1]);

    await call(gm, "send", match.id, "undo");
    expect(Object.keys((await stored(gm, id)).results)).toEqual(["0.1"]);
    while ((await call(gm, "send", match.id, "match")).status === "playing")
      await call(gm, "send", match.id, "oneMore");
    const before = await call(gm, "season", id);
    await gm.evaluate((id) => game.journal.get(id).delete().then(Boolean), match.id);
    await gm.reload();
    expect([played(before), await call(gm, "season", id)]).toEqual([[1, 1, 1, 1], before]);
  });

  it("gives back at the final whistle the motes that a fixture has cost", async () => {
    const gm = await (await openTable({ scene: "vines" })).join("gm", { chat: false });
    await call(gm, "startSeason", { teams: ["Heralds of Dawn", 1] });
    await gm.tool("swv-season");
    await gm.click(/^Play Heralds/);
    const { id, state } = await storedMatch(gm);
    const motes = () =>
      gm.evaluate(
        (heralds) => {
          const { api } = game.modules.get("sting-wing-vine");
          return heralds.reduce((total, { id }) => total + api.creature(id).vines.motes, 0);
        },
        state.match.players.slice(0, 6),
      );
    const full = await motes();
    await call(gm, "send", id, "playOn", { until: "half" });
    const left = await motes();
    expect(left).toBeLessThan(full);
    await call(gm, "send", id, "playOn", { until: "end" });
    expect(await motes()).toBe(full);
    await call(gm, "send", id, "undo");
    expect(await motes()).toBe(left);
  });
});

it("offers a rematch with the same nomads, at double or nothing", async () => {
  const { gm } = await circleWithPurses();
  await call(gm, "send", (await storedMatch(gm)).id, "abandon");
  const first = await call(gm, "startScorpion", { teams: [{ players: ["Pim"] }, {}], innings: 1, friendly: true });
  const [bettor, against] = [(await gm.token("Brannoc")).uuid, (await gm.token("Sable")).uuid];
  const bet = { bettor, against, stake: "1 gp", odds: "1 to 1", on: "Nothing to double" };
  await call(gm, "send", first.id, "wagers.offer", bet);
  await call(gm, "send", first.id, "wagers.price");
  await call(gm, "send", first.id, "wagers.offer", { ...bet, on: { market: "winner", pick: "1" } });
  await call(gm, "send", first.id, "wagers.accept", { id: (await storedMatch(gm)).sidelines.wagers.lastId });

  /** The player in this seat crushes the scorpion at its first charge. */
  async function win(id, seat) {
    await gm.scriptDice({ d8: [8, 8, 8], d4: [1], d2: [1, seat], d20: [20, 1, 20] });
    if ((await call(gm, "send", id, "charge")).question) await call(gm, "send", id, "finish");
  }
  await win(first.id, 1);
  expect(await purse(gm, "Brannoc")).toBe(START - 100);

  await gm.click("Double or nothing", gm.cards.last());
  await gm.click("Double or nothing", gm.page.locator(".swv-confirm"));
  const second = await storedMatch(gm);
  const nomadOf = ({ state }) => ({ ...state.circle.seats[1], id: "" });
  expect(nomadOf(second)).toEqual(nomadOf(first));
  expect(await call(gm, "send", second.id, "wagers.double", { match: first.id })).toMatchObject({
    reason: "wagerDoubledAlready",
  });
  await win(second.id, 2);
  expect([await purse(gm, "Brannoc"), await purse(gm, "Sable")]).toEqual([START, START]);
  expect(await gm.page.locator(".swv-card").getByRole("button", { name: "Rematch" }).count()).toBe(1);
});
