import { openTable, type Tab, type TableOptions } from "./table";

export const board = (tab: Tab) => tab.page.locator(".swv-match");
export const setUp = (tab: Tab) => tab.page.locator("#swv-vines-set-up");
export const squad = (tab: Tab, team: number) => setUp(tab).locator(`[data-team="${team}"]`);
export const dialog = (tab: Tab) => tab.page.locator(".swv-confirm, .swv-window:not(.swv-match, #swv-vines-set-up)");

/** The state of the newest match, as this tab has it stored. */
export const stored = (tab: Tab) =>
  tab.evaluate(() => {
    const matches = practiceTable.storedMatches().filter(({ game }) => game.startsWith("vines"));
    return matches.sort((a, b) => a.writtenAt - b.writtenAt).at(-1).state.match;
  });

export const playerNamed = async (tab: Tab, name: string) =>
  (await stored(tab)).players.find((player) => player.name === name);

/** A point of the practice table's arena, in the pixels of its padded scene. */
export const yards = (x: number, y: number) => ({ x: 4400 + (x + 24) * 25, y: 1900 + (y + 24) * 25 });

/** Ilsabet's Charm wins the tip-off and her Wits the turn order, so the first move is hers whatever the dice. */
export async function favourIlsabet(gm: Tab) {
  await gm.evaluate(() => game.actors.getName("Ilsabet").update({ "system.swv": { charmRank: 1, wits: 20 } }));
}

/** Makes every die one success, so the larger pool wins. */
export const rollSevens = (gm: Tab) => gm.scriptDice(Array(200).fill(7));

export async function unfold(tab: Tab, summary: string, scope = board(tab)) {
  await tab.click(scope.locator("summary", { hasText: summary }));
}

/** Ilsabet against Tamsin, with ten generated players and Ilsabet to move. */
export async function tipOff(options: TableOptions, beforePlay?: (gm) => Promise<void>) {
  const table = await openTable({ scene: "vines", reducedMotion: "reduce", ...options });
  const gm = await table.join();
  const player = await table.join("player1");
  await favourIlsabet(gm);
  await gm.evaluate(() => canvas.tokens.releaseAll());
  await gm.tool("swv-vines");
  await gm.sidebar("actors");
  for (const [team, name] of ["Ilsabet", "Tamsin"].entries()) {
    await gm.page.locator("#actors [data-entry-id]", { hasText: name }).dragTo(squad(gm, team));
  }
  await gm.sidebar("chat");
  await gm.click("Start the full match");
  await beforePlay?.(gm);
  await gm.click("Tip-off");
  return { table, gm, player };
}

/** The four characters with eight generated players, and Ilsabet to move. */
export async function quickTipOff(beforePlay?: (gm: Tab, player: Tab) => Promise<unknown>) {
  const table = await openTable({ scene: "vines", reducedMotion: "reduce" });
  const [gm, player] = [await table.join(), await table.join("player1")];
  await favourIlsabet(gm);
  await gm.tool("swv-vines");
  await gm.click("Start the full match");
  await beforePlay?.(gm, player);
  await gm.click("Tip-off");
  return { gm, player };
}
