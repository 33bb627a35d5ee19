/** Where a button was last pressed from the keyboard, until the user presses anything else. */
let followed: HTMLElement | undefined;

const forget = (): void => (followed = undefined);

/** Call it for a key press on a button. If a redraw removes that button, the focus moves to the new primary one. */
export function followPress(root: HTMLElement): void {
  followed = root;
  // On V14 the root may be in a detached window.
  for (const page of new Set([document, root.ownerDocument]))
    for (const type of ["keydown", "pointerdown"]) page.addEventListener(type, forget, { capture: true, once: true });
}

/** A card is drawn before Foundry puts it in the log, so the focus is looked at a moment later. */
export function keepFocus(): void {
  if (followed) setTimeout(refocus);
}

function refocus(): void {
  if (!followed) return;
  const page = followed.ownerDocument;
  const active = page.activeElement;
  if (active !== page.body && !active?.matches(".swv-card, .swv-body, .swv-hud")) return;
  const container = followed.matches(".swv-card") ? liveCard(page) : followed;
  if (!container) return;
  container.tabIndex = -1;
  (container.querySelector<HTMLElement>(".swv-primary") ?? container).focus({ preventScroll: true });
}

const liveCard = (page: Document): HTMLElement | undefined =>
  [...page.querySelectorAll<HTMLElement>(".swv-card:has(.swv-controls)")].findLast(({ offsetParent }) => offsetParent);
