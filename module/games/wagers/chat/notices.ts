import { t } from "../../../foundry/i18n";
import { canSee } from "../../../foundry/tokens";
import { draw } from "../../../ui/draw";
import { readNotices, type NoticeLine } from "../referee/notices";
import { money } from "../referee/purses";

function textOf({ name, fate, real, amount, count, bet, about }: NoticeLine): string {
  const isNamed = count === 1 && about.every(canSee);
  const which = t(`SWV.wagers.notice.${isNamed ? "bet" : count > 0 ? "bets" : "stakes"}`, { name, count, bet });
  const wasOffer = ["declined", "withdrawn", "lapsed"].includes(fate);
  const coins = wasOffer ? "unstaked" : amount === 0 ? "kept" : real ? "returned" : "written";
  return t("SWV.wagers.notice.line", {
    which,
    fate: t(`SWV.wagers.notice.fate.${fate}`),
    coins: t(`SWV.wagers.notice.${coins}`, { amount: money(amount) }),
  });
}

/** Draws the whisper that tells a user what became of their characters' bets. */
export function drawNotices(message: ChatMessage, content: Element): void {
  const lines = readNotices(message).map((line) => ({ icon: "rotate-left", text: textOf(line) }));
  const root = Object.assign(document.createElement("div"), { className: "swv swv-card swv-scorpion" });
  content.replaceChildren(root);
  draw(root, "ui/card", { icon: "coins", title: t("SWV.wagers.notice.title"), lines });
}
