// Whether a card shows its dice and rule numbers.
import { defineSetting } from "../data/settings";

export const openCards = defineSetting("openCards", { scope: "client", config: true, default: false });

/** By message id, the cards that this user has opened or folded. Foundry makes a card's elements anew at each update. */
const chosen = new Map<string, boolean>();

const foldOf = (root: HTMLElement): HTMLDetailsElement | null => root.querySelector(":scope > .swv-details");

export function watchFold(root: HTMLElement, id: string): void {
  root.addEventListener("click", ({ target }) => {
    const fold = foldOf(root);
    if (fold && (target as Element).closest("summary")?.parentElement === fold) chosen.set(id, !fold.open);
  });
}

export function restoreFold(root: HTMLElement, id: string): void {
  foldOf(root)?.toggleAttribute("open", chosen.get(id) ?? openCards.get());
}

export const forgetFolds = (): void => chosen.clear();
