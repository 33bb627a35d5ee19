import { defineSetting } from "../data/settings";
import { escapeEnrichers, t } from "../foundry/i18n";
import { art } from "../foundry/id";
import { audienceFor } from "../referee/cards";
import { draw, type Button } from "../ui/draw";
import { templatesLoaded } from "../ui/templates";
import { loadContent, showGallery } from "./load";
import { GAMES } from "./names";

export const welcomed = defineSetting("welcomed", { scope: "world", default: false });

/** The card has a fixed id, so that two tabs of one GM cannot post two cards. */
const CARD_ID = "swvWelcomeCard00";
const PICTURES = { scorpion: "scorpion-burning", aerial: "griffon", vines: "monkeys" };

export async function welcomeOnce(): Promise<void> {
  if (!game.user.isActiveGM || welcomed.get()) return;
  const data = {
    _id: CARD_ID,
    speaker: { alias: t("SWV.title") },
    content: `<p>${escapeEnrichers(t("SWV.card.standIn"))}</p>`,
  };
  if (!game.messages.has(CARD_ID))
    await ChatMessage.create({ ...data, ...audienceFor("gm", game.user) }, { keepId: true });
  await welcomed.set(true);
}

export function drawWelcome({ id }: ChatMessage, element: HTMLElement): void {
  if (id !== CARD_ID || !game.user.isGM) return;
  const root = Object.assign(document.createElement("div"), { className: "swv swv-card swv-welcome" });
  element.querySelector(".message-content")?.replaceChildren(root);
  const demos = GAMES.map((name) => ({
    name,
    img: art(PICTURES[name]),
    pitch: t(`SWV.demo.pitch.${name}`),
    action: { label: t(`SWV.game.${name}`), run: async () => (await loadContent()).startDemo(name) } satisfies Button,
  }));
  const actions: Button[] = [
    { label: t("SWV.gallery.open"), icon: "images", run: showGallery },
    { label: t("SWV.demo.remove"), icon: "broom", run: async () => (await loadContent()).askToRemoveDemos() },
  ];
  void templatesLoaded(["content/welcome", "ui/actions", "ui/action"]).then(() =>
    draw(root, "content/welcome", { demos, actions }),
  );
}
