import { expect, it } from "vitest";
import { board, openBoard, placeBet, setTerms } from "../support/betting";
import { storedMatch } from "../support/circle";
import { looksRight } from "../support/looks";
import { call } from "../support/scripts";
import { openTable } from "../support/table";
import { board as vinesBoard } from "../support/vinesTable";

const season = (tab) => tab.page.locator("#swv-season");
const close = (tab, window) => tab.click(window.locator('[data-action="close"]'));

it("runs a four-team season to its champion by clicks", { timeout: 180_000 }, async () => {
  const table = await openTable({ scene: "vines", reducedMotion: "reduce" });
  const gm = await table.join();
  const player = await table.join("player1");
  await setTerms(gm, { realCoins: true });
  await gm.evaluate(() =>
    game.actors.getName("Ilsabet").update({ "flags.sting-wing-vine.profile.overrides.purse": 1000 }).then(Boolean),
  );
  const purse = async () => (await call(gm, "creature", "Ilsabet")).purse;

  await gm.select("Ilsabet");
  await gm.tool("swv-season");
  await looksRight(gm, "season set-up", season(gm));
  await gm.click("Start the season");

  // The party's first opponents have a goalie who can be bought, and no player learns of it.
  const [, rivals] = /against (.*) at/.exec(
    await season(gm)
      .getByRole("button", { name: /^Play The Party/ })
      .getAttribute("title"),
  );
  await gm.click("Buy a player");
  const goalie = await gm.page.locator("option", { hasText: new RegExp(`^${rivals} .*Goalie`) }).innerText();
  await gm.page.locator('select[name="player"]').selectOption({ label: goalie });
  await gm.click("Buy them");
  await player.say("/swv season");
  expect(await season(gm).innerText()).toContain("Bought to throw it");
  expect(await season(player).innerText()).toContain(rivals);
  expect(await season(player).innerHTML()).not.toMatch(/Bought|bribe|<button[^>]*swv-action/);
  await close(player, season(player));

  await gm.click("Play the other fixtures");
  await looksRight(gm, "season", season(gm));
  await gm.click(/^Play The Party/);
  const { id, state } = await storedMatch(gm);
  expect(state.secrets.throwing).toEqual([state.match.players.find(({ name }) => goalie.includes(name)).id]);
  expect((await call(player, "match", id)).state.secrets.throwing).toEqual([]);

  // The player makes every choice that highlights asks of them, and the GM reloads at half-time.
  const next = (tab) => tab.cards.last().locator(".swv-primary").first();
  let choices = 0;
  for (let match = await call(gm, "match", id); match.status === "playing"; match = await call(gm, "match", id)) {
    if (match.state.match.phase === "halfTime" && !match.question) await gm.reload();
    if (match.waitingFor) await player.click(vinesBoard(player).locator(".swv-offers button").first());
    else await gm.click(next(gm));
    choices += Number(match.waitingFor !== null);
  }
  expect(choices).toBeGreaterThan(0);
  await gm.click("Show the season", gm.cards.last());
  expect(await season(gm).locator(".swv-banner").innerText()).toContain("Round 2");
  expect(await season(gm).locator(".swv-rounds p").first().textContent()).toContain(
    (await storedMatch(gm)).state.match.score.join("–"),
  );

  // The second fixture is quick play. The player backs both teams, so one bet must be paid.
  await gm.click("Play the other fixtures");
  await season(gm).getByLabel("At the table", { exact: false }).last().selectOption("quick");
  await gm.click(/^Play .*The Party/);
  const { teams } = (await storedMatch(gm)).state.match;
  await openBoard(player);
  for (const { name } of teams) await placeBet(player, new RegExp(`^Winner: ${name}`), "2 gp");
  await close(player, board(player));
  expect(await purse()).toBe(600);
  await gm.click(next(gm));
  expect(await purse()).toBeGreaterThan(800);

  await gm.click("Show the season", gm.cards.last());
  await gm.click("Play the other fixtures");
  await gm.click("Let the coach play for the party");
  const champion = await season(gm).locator(".swv-champion b").innerText();
  const rows = await season(gm).locator(".swv-standings tbody tr").allInnerTexts();
  expect(rows.map((row) => row.split("\t")[1])).toEqual(["3", "3", "3", "3"]);
  expect(rows[0]).toContain(champion);
  await season(gm).getByText("Top scorers").click();
  await looksRight(gm, "season over", season(gm));
  const page = await player.evaluate(() => game.journal.getName("The Vines League").pages.contents[0].text.content);
  expect(page).toContain(`<strong>${champion}</strong>`);
  expect([...(await gm.notifications()), ...(await player.notifications())]).toEqual([]);
});

it("sets a lone quarter-final level with its semi-final, and obeys core.noCanvas", async () => {
  const gm = await (await openTable({ scene: "vines" })).join("gm", { chat: false });
  await call(gm, "startSeason", { teams: 5, format: "knockout" });
  await gm.tool("swv-season");
  const middle = async (tie) => {
    const { y, height } = await season(gm).locator(".swv-bracket p").nth(tie).boundingBox();
    return y + height / 2;
  };
  expect(Math.abs((await middle(0)) - (await middle(1)))).toBeLessThan(2);

  await gm.evaluate(() => game.settings.set("core", "noCanvas", true));
  await gm.reload();
  expect(await gm.evaluate(() => canvas.ready)).toBe(false);
});
