import { PIXELS_PER_FOOT } from "./moving";
import { openTable, type Tab, type TableOptions } from "./table";

/** The practice table's dogfight, with the GM and Aldith's player. */
export async function openDogfight(options: TableOptions = {}) {
  const table = await openTable({ scene: "aerial", ...options });
  const gm = await table.join();
  return { table, gm, player: await table.join("player1") };
}

/** Puts a token so many feet east and south of another, at an elevation, without flying it there. */
export async function put(
  gm: Tab,
  name: string,
  beside: string,
  [east, south, elevation]: number[],
  data: object = {},
) {
  const { centre } = await gm.token(beside);
  const to = { x: centre.x + east * PIXELS_PER_FOOT, y: centre.y + south * PIXELS_PER_FOOT };
  await gm.evaluate(
    async ([wanted, { x, y }, more]) => {
      const token = canvas.scene.tokens.getName(wanted);
      const { width, height } = token.getSize();
      await token.update(
        { x: Math.round(x - width / 2), y: Math.round(y - height / 2), ...more },
        { "sting-wing-vine": true },
      );
    },
    [name, to, { elevation, ...data }],
  );
  await gm.table.idle();
}

export async function changeActor(tab: Tab, name: string, changes: object) {
  await tab.evaluate(
    ([token, data]) =>
      canvas.scene.tokens
        .getName(token)
        .actor.update(data)
        .then(() => null),
    [name, changes],
  );
  await tab.table.idle();
}

/** A value on a token's actor. */
export const sheetValue = (tab: Tab, name: string, path: string) =>
  tab.evaluate(([token, at]) => foundry.utils.getProperty(canvas.scene.tokens.getName(token).actor, at), [name, path]);

export const mountHp = (tab: Tab, name: string) => sheetValue(tab, name, "system.swv.hp.value");

/** The latest card's text, on one line. */
export const cardText = async (tab: Tab) => (await tab.cards.last().innerText()).replace(/\s+/g, " ");

/** The text that the module has drawn over the map. */
export const marks = (tab: Tab): Promise<string[]> =>
  tab.evaluate(() => {
    const read = (node) => (node.visible ? (node.text ?? node.children.flatMap(read)) : []);
    return read(canvas.swvMarks);
  });
