/** Where a button was last pressed from the keyboard, until the user presses anything else. */
let followed: HTMLElement | undefined;

const forget = (): void => (followed = undefined);

/** Play may take the pressed button away. The focus then goes to what is to be pressed next. */
export function followPress(root: HTMLElement): void {
  followed = root;
  for (const type of ["keydown", "pointerdown"]) document.addEventListener(type, forget, { capture: true, once: true });
}

/** A card is drawn before Foundry puts it in the log, so the focus is looked at a moment later. */
export function keepFocus(): void {
  if (followed) setTimeout(refocus);
}

function refocus(): void {
  const active = document.activeElement;
  if (!followed || (active !== document.body && !active?.matches(".swv-card, .swv-body, .swv-hud"))) return;
  const home = followed.matches(".swv-card") ? liveCard() : followed;
  if (!home) return;
  home.tabIndex = -1;
  (home.querySelector<HTMLElement>(".swv-primary") ?? home).focus({ preventScroll: true });
}

const liveCard = (): HTMLElement | undefined =>
  [...document.querySelectorAll<HTMLElement>(".swv-card:has(.swv-desk)")].findLast(({ offsetParent }) => offsetParent);
