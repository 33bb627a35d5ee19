import { cleanHTML, closest, find } from "../core/html";
import { i18n } from "../core/i18n";
import { clamp } from "../core/utils";

const DELAY = 500;
let timer = 0;

/** As in Foundry, `data-tooltip` is HTML or a language key; only `data-tooltip-text` is plain text. */
function show(target: HTMLElement): void {
  const tip = find(document, "#tooltip");
  const { tooltip, tooltipText, tooltipHtml } = target.dataset;
  if (tooltipHtml || tooltip) tip.innerHTML = cleanHTML(tooltipHtml ?? i18n.localize(tooltip ?? ""));
  else tip.textContent = tooltipText ?? target.ariaLabel;
  if (!tip.textContent || !target.isConnected) return;
  tip.showPopover();
  const { left, width, top, bottom } = target.getBoundingClientRect();
  const fitsBelow = bottom + tip.offsetHeight + 10 < innerHeight;
  tip.style.left = `${clamp(left + (width - tip.offsetWidth) / 2, 5, innerWidth - tip.offsetWidth - 5)}px`;
  tip.style.top = `${fitsBelow ? bottom + 5 : top - tip.offsetHeight - 5}px`;
}

export function hideTooltip(): void {
  clearTimeout(timer);
  find(document, "#tooltip").hidePopover();
}

addEventListener("pointerdown", hideTooltip);
addEventListener("pointerover", (event) => {
  hideTooltip();
  const target = closest(event, "[data-tooltip], [data-tooltip-text], [data-tooltip-html]");
  if (target) timer = window.setTimeout(() => show(target), DELAY);
});
