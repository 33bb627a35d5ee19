import type { Tab } from "../support/table";
import { valueFor, type Chance } from "./choosing";
import type { Offer, Screen } from "./screen";

/** Clicks one of the buttons that `readScreen` last listed, or the fold that hides it. False if a window covers it. */
async function clickPart(tab: Tab, index: number, part: "button" | "fold"): Promise<boolean> {
  const isClear = await tab.evaluate(
    ([index, part]) => {
      document.querySelector("[data-chosen]")?.removeAttribute("data-chosen");
      const offered = globalThis.offered[index];
      const button = part === "fold" ? offered.closest(".swv-details").querySelector("summary") : offered;
      button.scrollIntoView({ block: "nearest" });
      const { x, y, width, height } = button.getBoundingClientRect();
      // In Node nothing is laid out.
      const isClear = width === 0 || button.contains(document.elementFromPoint(x + width / 2, y + height / 2));
      return button.toggleAttribute("data-chosen", isClear);
    },
    [index, part] as const,
  );
  if (isClear) await tab.click(tab.page.locator("[data-chosen]"));
  return isClear;
}

/** Presses a button, and first opens its card's fold if it is in there. False if a window is in the way. */
export const click = async (tab: Tab, { index, isFolded }: Offer): Promise<boolean> =>
  (!isFolded || (await clickPart(tab, index, "fold"))) && clickPart(tab, index, "button");

/** Changes some fields of the window in front, and says what was entered. */
export async function fillIn(tab: Tab, { front }: Screen, chance: Chance): Promise<string> {
  const entered = [];
  for (const field of front!.fields.filter(({ isShown }) => isShown)) {
    const value = valueFor(field, chance);
    const box = tab.page.locator(`.application.swv:not(.swv-match) [name="${field.name}"]`).last();
    // One choice can take another field away.
    if (value === undefined || (await box.count()) === 0) continue;
    if (field.options.length === 0) await (field.type === "checkbox" ? box.click() : box.fill(value));
    else if (await box.locator(`option[value=${JSON.stringify(value)}]`).count()) await box.selectOption(value);
    await tab.table.idle();
    entered.push(`${field.name} = ${value}`);
  }
  return entered.join(", ");
}
