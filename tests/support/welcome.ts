import { eventually, type Tab } from "./table";

export const matchesHere = (gm: Tab) =>
  gm.evaluate(() => game.modules.get("sting-wing-vine").api.matches({ scene: canvas.scene }));

export async function startDemo(gm: Tab, name: string) {
  await gm.click(gm.page.locator(`#chat .swv-demo.swv-${name}`));
  await gm.page.locator(`.swv-match.swv-${name}`).waitFor();
  await gm.table.idle();
}

export async function removeDemos(gm: Tab) {
  await gm.click("Remove the demonstrations", gm.page.locator("#chat"));
  await gm.click("Remove the demonstrations", gm.page.locator(".swv-confirm"));
  await eventually(() => gm.notifications()).toContain("The demonstrations have been removed.");
}
