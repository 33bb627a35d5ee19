/** What one user can read and press. */
export type Screen = ReturnType<typeof readScreen>;
export type Offer = Screen["offers"][number];

/** Runs in a user's page, and so imports nothing. `cardIds` are the chat messages to read. */
export function readScreen(cardIds: string[]) {
  const all = (root: ParentNode | null | undefined, selector: string) => [...(root?.querySelectorAll(selector) ?? [])];
  const textOf = (node?: Node | null) => node?.textContent.replace(/\s+/g, " ").trim() ?? "";
  const ownText = (node: Node) =>
    [...node.childNodes]
      .filter(({ nodeType }) => nodeType === 3)
      .map(textOf)
      .join("");

  const log = document.getElementById("chat");
  const cards = cardIds.flatMap((id) => log.querySelector(`[data-message-id="${id}"]:not(.swv-unseen)`) ?? []);
  const windows = [...foundry.applications.instances.values()].flatMap(({ element }) =>
    element?.isConnected && element.matches(".swv, .swv-confirm") ? element : [],
  );
  const matchWindows = windows.filter((window) => window.matches(".swv-match"));
  // Whatever a press has opened is dealt with before anything else, the newest first.
  const front = windows.findLast((window) => !window.matches(".swv-match")) ?? document.querySelector(".swv-palette");
  const places = [...all(cards.at(-1), ".swv-card"), ...matchWindows, ...(front ? [front] : [])];

  const KINDS = {
    close: "[data-action=close], [data-action=cancel], [data-action=no]",
    fold: "summary",
    edit: "button.swv-roll, .swv-line .swv-edit",
    price: ".swv-pick",
    wager: ".swv-wagers *",
    answer: ".swv-yours *",
    primary: ".swv-primary, [type=submit]",
    play: ".swv-controls *",
    other: "*",
  };
  // A pen in a card's fold is on offer too, as pressing it opens the fold first.
  const shownPart = (element: Element) =>
    (element.matches(KINDS.edit) && element.closest(".swv-details:not([open])")) ||
    (element.closest("svg")?.parentElement ?? element);
  document.querySelector("[data-chosen]")?.removeAttribute("data-chosen");
  const elements = (globalThis.offered = places
    .flatMap((place) => all(place, "button, [data-swv-action], details:not([open]) > summary"))
    .filter((element) => shownPart(element).checkVisibility())
    .filter(
      (element) => !element.matches(".swv-rule, .window-header :not([data-action=close]), .swv-match > header *"),
    ));
  const offers = elements.map((element, index) => ({
    index,
    label: element.getAttribute("aria-label") || textOf(element),
    kind: Object.keys(KINDS).find((kind) => element.matches(KINDS[kind])),
    inFront: Boolean(front?.contains(element)),
    isFolded: element.matches(".swv-details:not([open]) > :not(summary) *"),
    isOn: element.matches("[aria-pressed=true]"),
    disabled: element.matches(":disabled, [aria-disabled=true]"),
    /** A disabled button gives its reason as a tooltip. */
    title: element.getAttribute("title") ?? "",
  }));

  const fields = all(front, "input[name], select[name]").map((field) => ({
    name: field.name,
    type: field.type,
    label: textOf(field.closest("label")?.firstElementChild),
    value: field.value,
    options: all(field, "option").map(({ value }) => value),
    isShown: field.checkVisibility() && !field.disabled,
  }));

  const shapesIn = (node) => [
    ...(node.geometry?.graphicsData ?? []).flatMap(({ shape: { x, y, radius, points }, fillStyle }) =>
      fillStyle.visible ? { colour: fillStyle.color, x, y, radius, points: points && [...points] } : [],
    ),
    ...node.children.filter(({ visible }) => visible).flatMap(shapesIn),
  ];

  return {
    offers,
    front: front && {
      title: textOf(front.querySelector(".window-title")) || "the HUD",
      isForm: front.matches("form:not(.swv-confirm)"),
      isAiming: front.querySelector(".swv-attack") !== null,
      fields,
    },
    text: places.map(textOf).join("\n"),
    markup: places.map(({ innerHTML }) => innerHTML).join(),
    cards: cards.map((card) => ({
      id: card.dataset.messageId,
      lines: all(card, ".swv-line p").map((line) => ({
        text: ownText(line),
        badge: textOf(line.querySelector(".swv-badge")),
      })),
    })),
    wagers: all(cards.at(-1), ".swv-wagers").map((wagers) => ({
      summary: textOf(wagers.querySelector(".swv-wagers-head small")),
      // A heading marks the takings that were only written down.
      takings: all(wagers, "dl:not(small + dl) > div").map(({ children }) => [...children].map(textOf)),
    }))[0],
    /** The filled shapes that the module has drawn over the map, in the scene's pixels. Null with the canvas off. */
    shapes: canvas.ready ? shapesIn(canvas.swvMarks) : null,
    notices: practiceTable.notified.splice(0) as string[],
  };
}
