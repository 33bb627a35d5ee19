import { expect } from "vitest";
import { startCircle, storedMatch } from "./circle";
import { openTable, type Tab, type TableOptions } from "./table";

export const START = 527;

export const board = (tab: Tab) => tab.page.locator(".swv-board");

export const setTerms = (gm: Tab, terms: object) =>
  gm.evaluate(async (terms) => {
    for (const [key, value] of Object.entries(terms)) await game.settings.set("sting-wing-vine", key, value);
  }, terms);

export const coinsOf = (tab: Tab, name: string) =>
  tab.evaluate((name) => game.actors.getName(name)._source.system.currency, name);

/** A purse's value in copper. No count of coins may ever be negative. */
export async function purse(tab: Tab, name: string) {
  const { gp, sp, cp } = await coinsOf(tab, name);
  expect(Math.min(gp, sp, cp)).toBeGreaterThanOrEqual(0);
  return gp * 100 + sp * 10 + Number(cp);
}

export async function setPurse(gm: Tab, name: string, coins: object) {
  const currency = { pp: 0, ep: 0, gp: 0, sp: 0, cp: 0, ...coins };
  await gm.evaluate(([name, currency]) => game.actors.getName(name).update({ system: { currency } }), [name, currency]);
  await gm.table.idle();
}

export const wagers = async (tab: Tab) => (await storedMatch(tab)).sidelines.wagers;

/** Sends a command over the socket as a macro or a tampered client could, and resolves to "ok" or the refusal's reason. */
export async function request(tab: Tab, match: object | null, command: string, payload?: unknown, gameId = "scorpion") {
  const reply = await tab.evaluate(
    ([match, command, payload, gameId]) =>
      new Promise((resolve) => {
        const id = foundry.utils.randomID();
        game.socket.on("module.sting-wing-vine", (message) => {
          if (message.type === "reply" && message.id === id) resolve(message.reply);
        });
        const seen = {
          match: match?.id ?? null,
          revision: match?.revision ?? 0,
          step: match?.steps.at(-1)?.id ?? null,
        };
        const request = { id, game: match?.game ?? gameId, scene: game.scenes.active.id, command, payload, ...seen };
        game.socket.emit("module.sting-wing-vine", {
          type: "request",
          unanswered: 0,
          request: { ...request, rollMode: "public" },
        });
      }),
    [match, command, payload, gameId],
  );
  await tab.table.idle();
  return reply.reason ?? "ok";
}

/** Brannoc and Sable each hold 4 gp, 12 sp and 7 cp, and sit in a circle that has not begun. */
export async function circleWithPurses(options: TableOptions = {}, terms: object = { realCoins: true }) {
  const table = await openTable({ system: "dcc", scene: "desert", reducedMotion: "reduce", ...options });
  const gm = await table.join();
  await setTerms(gm, terms);
  for (const name of ["Brannoc", "Sable"]) await setPurse(gm, name, { gp: 4, sp: 12, cp: 7 });
  await startCircle(gm);
  return { table, gm };
}

export const firmPrices = (tab: Tab) =>
  board(tab).locator(".swv-markets:not(.swv-provisional)").waitFor({ timeout: 120_000 });

export async function openOffers(tab: Tab) {
  await tab.click("Place a bet", tab.cards.last());
  await firmPrices(tab);
}

/** Opens the board at all its markets. */
export async function openBoard(tab: Tab) {
  await openOffers(tab);
  await tab.click("All markets", board(tab));
}

export async function placeBet(tab: Tab, pick: RegExp, stake: string) {
  await tab.click(pick, board(tab));
  await board(tab).getByLabel("Stake").fill(stake);
  await tab.click("Place the bet");
}

export async function playToTheEnd(gm: Tab) {
  await gm.click("Play the match", gm.cards.last());
  const draw = gm.cards.last().getByRole("button", { name: "Call it a draw" });
  if (await draw.count()) await gm.click(draw);
}
