import { openTable, type TableOptions } from "./table";

/** The match that was written last, as it is stored. */
export const storedMatch = (tab) =>
  tab.evaluate(() => {
    const latest = practiceTable
      .storedMatches()
      .sort((a, b) => a.writtenAt - b.writtenAt)
      .at(-1);
    if (!latest) return undefined;
    const { readSteps, ...match } = latest;
    return { ...match, steps: readSteps() };
  });

/** A token's DCC sheet. */
export const sheetOf = (tab, name) =>
  tab.evaluate((wanted) => {
    const { system, statuses } = game.scenes.active.tokens.getName(wanted).actor;
    return { hp: system.attributes.hp.value, luck: system.abilities.lck.value, statuses: [...statuses] };
  }, name);

/** Initiative is rolled for the players, so that the first question is a swing or a save. */
export async function startCircle(gm) {
  await gm.tool("swv-scorpion");
  await gm.click(gm.page.locator('[name="rollForPeople"]'));
  await gm.click("Start");
}

/** The desert camp with its twelve seated: Brannoc (player 1) is first, Azrur second and Sable (player 2) third. */
export async function seatedTable(options: TableOptions = {}, ...users) {
  const table = await openTable({ reducedMotion: "reduce", ...options });
  const gm = await table.join();
  const others = [];
  for (const user of users) others.push(await table.join(user));
  await startCircle(gm);
  return { table, gm, others };
}

/**
 * Dice for the first charge, by a scorpion of 23 HP, at the player in that seat. Under DCC the d20s are the player's
 * initiative and the scorpion's, and then each swing, sting and save in the order in which they are made.
 */
export const firstCharge = (seat, d20, more = {}) => ({ d8: [8, 8, 8], d4: [1], d12: [seat], d20, ...more });

/** Where each token stands. */
export const places = (tab) =>
  tab.evaluate(() => game.scenes.active.tokens.map(({ _source: { name, x, y } }) => [name, x, y]).sort());

/** Presses whatever the card offers first: the player if they can, and otherwise the GM. */
export async function clickToTheEnd(gm, player) {
  const next = (tab) => tab.cards.last().locator(".swv-primary");
  while ((await storedMatch(gm)).state.circle.phase !== "over") {
    const tab = (await next(player).count()) > 0 ? player : gm;
    await tab.click(next(tab));
  }
}
