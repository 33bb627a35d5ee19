import type { Tab } from "../support/table";
import type { Chance } from "./choosing";

/** Something that a user does to a token or the tracker. It returns what it did. */
export type Gesture = (tab: Tab, chance: Chance) => Promise<string>;

async function ownToken(tab: Tab, chance: Chance, among?: string[]) {
  const own = await tab.evaluate(() =>
    game.scenes.active.tokens.filter(({ isOwner }) => isOwner).map(({ id, name }) => ({ id, name })),
  );
  return chance.any(own.filter(({ name }) => among?.includes(name) ?? true));
}

/** Opens the module's palette on the HUD of one of the user's tokens. */
export const openPalette =
  (...among: string[]): Gesture =>
  async (tab, chance) => {
    const token = await ownToken(tab, chance, among.length > 0 ? among : undefined);
    if (!token) return "finds no token";
    // A right click would reach only the uppermost of a rider and a mount.
    await tab.evaluate(async (id) => {
      const token = canvas.tokens.get(id);
      token.control({ releaseOthers: true });
      await canvas.tokens.hud.bind(token);
    }, token.id);
    await tab.table.idle();
    await tab.evaluate(() => document.querySelector("#token-hud [data-swv-action][aria-expanded=false]")?.click());
    return `opens the HUD of ${token.name}`;
  };

export async function closeHud(tab: Tab): Promise<string> {
  await tab.evaluate(() => void canvas.tokens.hud.close());
  return "closes the HUD";
}

export const moveToken: Gesture = async (tab, chance) => {
  const token = await ownToken(tab, chance);
  if (!token) return "finds no token";
  const cells = [chance.roll(13) - 7, chance.roll(13) - 7];
  await tab.evaluate(
    async ([id, east, south]) => {
      const { tokens, grid } = game.scenes.active;
      const { x, y } = tokens.get(id)._source;
      await tokens.get(id).update({ x: x + east * grid.size, y: y + south * grid.size });
    },
    [token.id, ...cells],
  );
  return `moves ${token.name} by ${cells} cells`;
};

export const deleteToken: Gesture = async (tab, chance) => {
  const { id, name } = await ownToken(tab, chance);
  await tab.evaluate(async (id) => void (await game.scenes.active.tokens.get(id).delete()), id);
  return `deletes the token of ${name}`;
};

export const stepTracker: Gesture = async (tab, chance) => {
  const method = chance.any(["nextTurn", "nextRound", "nextRound", "previousRound"]);
  await tab.evaluate(async (method) => void (await game.combats.contents[0]?.[method]()), method);
  return `presses the tracker's ${method}`;
};
