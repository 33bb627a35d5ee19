import { explain } from "../foundry/errors";
import { t } from "../foundry/i18n";
import { canSee } from "../foundry/tokens";
import { readCard, type Card } from "../referee/cards";
import { isLive, latestStep, type Match } from "../referee/match";
import { isLoaded, loadGame } from "../referee/registry";
import { displayedMatches, isHeldBack, onMatchDisplayed } from "./displayedMatches";
import { draw, type Button } from "./draw";
import { editChoice, editRoll } from "./edit";
import { gameViewOf } from "./gameDefinition";
import { applyColours, type CardView } from "./gameView";
import type { Line } from "./lines";
import { controlsFor, undoButton } from "./matchControls";
import { showMatch } from "./matchWindow";
import { promptFor } from "./prompt";
import { onRefreshViews } from "./refresh";
import { ruleLink } from "./rules";

/** A message is drawn in several places at once: the log, its pop-out and the notifications. */
const mounted = new Map<string, WeakRef<HTMLElement>[]>();
/** Those that have been seen in the page. One that has left it has been replaced; any other may be on its way in. */
const placed = new WeakSet<HTMLElement>();

const NEAR_END_PX = 40;

export function registerCards(): void {
  Hooks.on("renderChatMessageHTML", mount);
  Hooks.on("deleteChatMessage", ({ id }) => void mounted.delete(id ?? ""));
  onMatchDisplayed((_id, match, previous) => {
    for (const id of new Set([match, previous].map((shown) => shown && latestCard(shown)))) redraw(id);
  });
  onRefreshViews(() => {
    for (const match of displayedMatches().values()) if (isLive(match)) redraw(latestCard(match));
  });
}

export const latestCard = (match: Match): string | undefined => match.steps.findLast(({ hasCard }) => hasCard)?.id;

function mount(message: ChatMessage, element: HTMLElement): void {
  const content = element.querySelector(".message-content");
  const { id } = message;
  if (!content || !id) return;
  const root = document.createElement("div");
  let card: Card | null;
  try {
    card = readCard(message);
  } catch (error) {
    root.textContent = explain(error);
    return content.append(root);
  }
  if (!card) return;
  // Foundry's "???" stays on a roll that this user may not see, and gets only the question that waits for him.
  if (message.isContentVisible) content.replaceChildren(root);
  else content.append(root);
  mounted.set(id, [...(mounted.get(id) ?? []).filter((old) => old.deref()), new WeakRef(root)]);
  if (isLoaded(card)) return drawCard(root, message);
  loadGame(card).then(
    () => drawInLog(root, message),
    (error: unknown) => (root.textContent = explain(error)),
  );
}

function redraw(id = ""): void {
  const message = game.messages.get(id);
  if (!message) return;
  for (const root of mounted.get(id)?.flatMap((reference) => reference.deref() ?? []) ?? []) {
    if (root.isConnected) placed.add(root);
    if (root.isConnected || !placed.has(root)) drawInLog(root, message);
  }
}

/** The logs that go to their ends at the next frame. Measuring one any sooner would lay it out once more. */
const following = new WeakSet<Element>();

/** A card that grows must not push its own buttons below the end of the log. */
function drawInLog(root: HTMLElement, message: ChatMessage): void {
  const log = root.closest(".chat-scroll");
  if (log && !following.has(log) && log.scrollHeight - log.scrollTop - log.clientHeight < NEAR_END_PX) {
    following.add(log);
    requestAnimationFrame(() => {
      following.delete(log);
      log.scrollTop = log.scrollHeight;
    });
  }
  drawCard(root, message);
}

function drawCard(root: HTMLElement, message: ChatMessage): void {
  try {
    const card = readCard(message);
    if (card) drawView(root, message, card);
  } catch (error) {
    root.textContent = explain(error);
  }
}

function drawView(root: HTMLElement, message: ChatMessage, card: Card): void {
  const gameView = gameViewOf(card);
  const match = displayedMatches().get(card.match);
  const live = match && latestCard(match) === message.id ? match : undefined;
  const step = live && latestStep(live);
  const isLatest = step?.id === message.id;
  root.className = `swv swv-card swv-${gameView.theme}`;

  if (!message.isContentVisible || (isLatest && step && !isAudience(step.audience.whisper, message))) {
    const prompt = live && promptFor(live);
    return draw(root, "ui/controls", { prompt: prompt?.yours ? prompt : null });
  }
  if (isHeldBack(card.match, message.id)) return draw(root, "ui/card", { title: t("SWV.card.rolling"), icon: "dice" });

  const view: CardView = gameView.card((isLatest && live?.report) || card.report);
  const unseen = view.about?.some((uuid) => !canSee(uuid)) && !(live && promptFor(live)?.yours);
  // A card that only said whose move it was has nothing left to say once he has moved.
  const isSpent = !live && view.lines.length === 0 && !view.blocks?.length;
  root.closest(".chat-message")?.classList.toggle("swv-unseen", Boolean(unseen) || isSpent);
  if (unseen) return root.replaceChildren();

  applyColours(root, view);
  const editable = game.user.isGM && isLatest && step?.script ? live : undefined;
  draw(root, "ui/card", {
    ...view,
    lines: view.lines.filter(({ about = [] }) => about.every(canSee)).map((line) => lineView(line, editable)),
    controls: live && controlsFor(live),
    tools: live && toolsFor(live, isLatest),
  });
}

/** The match learns that a card has turned private just before the message does. */
function isAudience(whisper: string[], message: ChatMessage): boolean {
  return whisper.length === 0 || whisper.includes(game.user.id) || message.isAuthor || message.rolls.length === 0;
}

function lineView(line: Line, editable: Match | undefined): object {
  const linked = { ...line, ruleLink: line.rule && ruleLink(line.rule) };
  if (!editable) return linked;
  const asked = (key: string): boolean => Object.hasOwn(latestStep(editable)?.script?.answers ?? {}, key);
  return {
    ...linked,
    rolls: line.rolls?.map((roll) => ({ ...roll, edit: asked(roll.rolled.key) && editRoll(editable, roll.rolled) })),
    edit: line.choice && asked(line.choice.name) && editChoice(editable, line.choice),
  };
}

/** Undo on a card takes back what the card tells of, and never a later step that had no card. */
function toolsFor(match: Match, isLatest: boolean): Button[] {
  const show: Button = { label: t("SWV.match.show"), icon: "table-list", run: () => showMatch(match.id) };
  return [(isLatest && undoButton(match)) || [], gameViewOf(match).window ? show : []].flat();
}
