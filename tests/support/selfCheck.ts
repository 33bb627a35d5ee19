import type { Tab } from "./table";

export const windowOf = (gm: Tab) => gm.page.locator("#swv-self-check");

export async function open(gm: Tab) {
  await gm.sidebar("settings");
  await gm.click("Open the self-check");
}

export const begin = (gm: Tab) => gm.page.getByRole("button", { name: "Run the self-check" }).click();

/** The report, once the run has ended, and the ids of the checks with each outcome. */
export async function outcome(gm: Tab) {
  await windowOf(gm).getByRole("button", { name: "Copy the report" }).waitFor({ timeout: 150_000 });
  const report = await windowOf(gm).locator("textarea").inputValue();
  const ids = (word) => [...report.matchAll(new RegExp(`^${word} +(\\S+):`, "gm"))].map(([, id]) => id);
  return { report, passed: ids("PASS"), failed: ids("FAIL"), skipped: ids("SKIPPED") };
}
