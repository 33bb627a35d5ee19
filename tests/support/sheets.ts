import { MODULE } from "./actors";
import type { Tab } from "./table";

/** Makes a document as a GM does, with the sidebar's button, and gives the sheet that opens. */
export async function create(gm: Tab, directory: "actors" | "items", type: string, name: string) {
  await gm.sidebar(directory);
  await gm.click(gm.page.locator(`#${directory} [data-action="createEntry"]`));
  const dialog = gm.page.locator("dialog").last();
  await dialog.getByLabel("Name").fill(name);
  await dialog.getByLabel("Type").selectOption(`${MODULE}.${type}`);
  await gm.click(dialog.locator("button[type=submit]").first());
  return gm.page.locator(".swv-sheet").last();
}

export async function type(tab: Tab, sheet, label: string, text: string) {
  await sheet.getByLabel(label, { exact: true }).fill(text);
  await tab.press("Tab");
}

export const entry = (tab: Tab, directory: string, name: string) =>
  tab.page.locator(`#${directory} [data-entry-id]`, { hasText: name });

export async function openProfile(tab: Tab, name: string) {
  await tab.sidebar("actors");
  await entry(tab, "actors", name).click({ button: "right" });
  await tab.click("Games profile");
  return tab.page.locator(".swv-profile");
}

export const update = (gm: Tab, name: string, changes) =>
  gm.evaluate(([name, changes]) => game.actors.getName(name).update(changes).then(Boolean), [name, changes]);
