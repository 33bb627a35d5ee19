import type { Tab } from "./table";

export const counts = (gm: Tab) =>
  gm.evaluate(() => ({ actors: game.actors.size, items: game.items.size, tokens: canvas.scene.tokens.size }));

export async function openGallery(gm: Tab) {
  await gm.sidebar("actors");
  await gm.click("Sting, Wing & Vine gallery");
  const gallery = gm.page.locator("#swv-gallery");
  await gallery.waitFor();
  return gallery;
}
