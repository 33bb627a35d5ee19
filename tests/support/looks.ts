import { AxeBuilder } from "@axe-core/playwright";
import type { Locator } from "playwright-core";
import { expect } from "vitest";
import type { Tab } from "./table";

async function seriousFindings({ page }: Tab, theme: string) {
  await page.evaluate((wanted) => {
    // Foundry keeps its log light, but draws a card in the page's theme where it floats over the map.
    for (const { classList } of document.querySelectorAll("body, .chat-log")) {
      classList.remove("theme-light", "theme-dark");
      classList.add(`theme-${wanted}`);
    }
  }, theme);
  const axe = new AxeBuilder({ page }).include("[data-looked-at]").setLegacyMode();
  // Only colours differ between the themes.
  const { violations } = await (theme === "dark" ? axe.withRules("color-contrast") : axe).analyze();
  return violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) => nodes.map(({ html }) => `${theme}, ${id}: ${html}`));
}

/** Whatever can be pressed or typed in, and sticks out at the side of its window or card. */
const spilled = (element: Locator) =>
  element.evaluate((root) => {
    const frame = root.getBoundingClientRect();
    return [...root.querySelectorAll("button, input, select, table")]
      .filter((part) => {
        const { left, right, width } = part.getBoundingClientRect();
        return width > 0 && part.checkVisibility() && (left < frame.left - 1 || right > frame.right + 1);
      })
      .map(({ outerHTML }) => `sticks out: ${outerHTML.slice(0, 200)}`);
  });

/** Checks one window, card, palette or sheet: axe in both themes, and that nothing sticks out. */
export async function looksRight(tab: Tab, name: string, element: Locator) {
  await element.evaluate((root) => root.toggleAttribute("data-looked-at", true));
  const faults = [await spilled(element), await seriousFindings(tab, "light"), await seriousFindings(tab, "dark")];
  await element.evaluate((root) => root.removeAttribute("data-looked-at"));
  if (process.env.PICTURES) await tab.screenshot(`looks-${name}`, element);
  expect.soft(faults.flat(), name).toEqual([]);
}
