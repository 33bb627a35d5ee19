import { explain } from "../foundry/errors";
import { t } from "../foundry/i18n";
import { canSee } from "../foundry/tokens";
import { readCard, type Card } from "../referee/cards";
import { isLive, latestCard, latestStep, type Match } from "../referee/match";
import { isLoaded, loadGame } from "../referee/registry";
import { forgetFolds, openCards, restoreFold, watchFold } from "./cardFold";
import { displayedMatches, heldMatch, isHeldBack, onMatchDisplayed, onOutcomeShown } from "./displayedMatches";
import { draw, type Button } from "./draw";
import { editChoice, editRoll } from "./edit";
import type { FormField } from "./fields";
import { gameViewOf } from "./gameDefinition";
import { applyColours, type CardView } from "./gameView";
import type { Line } from "./lines";
import { controlsFor, foldedBlocks, invitationsTo, undoButton } from "./matchControls";
import { showMatch } from "./matchWindow";
import { promptFor, promptIn } from "./prompt";
import { onRefreshViews } from "./refresh";
import { ruleLink } from "./rules";
import { capitalised, storyView } from "./story";
import { visibleReport } from "./visibleMatch";

/** The card elements of each message. Foundry draws a message in the log, its pop-out and the notifications. */
const mounted = new Map<string, WeakRef<HTMLElement>[]>();
/** Card elements that have been in the page. A detached element that is not here has yet to be inserted. */
const inserted = new WeakSet<HTMLElement>();

/** By message id, the cards whose game could not be fetched. They are drawn if a later try succeeds. */
const undrawn = new Map<string, Card>();

/** Gives a button for the foot of a step's card. `report` is what this user may know of it. */
type CardTool = (card: Card, stepId: string, report: unknown) => Button | null;
const cardTools: CardTool[] = [];

export const addCardTool = (tool: CardTool): void => void cardTools.push(tool);

const NEAR_END_PX = 40;

export function registerCards(): void {
  openCards.register();
  openCards.onChange(() => {
    forgetFolds();
    for (const id of mounted.keys()) redraw(id);
  });
  Hooks.on("renderChatMessageHTML", mount);
  Hooks.on("deleteChatMessage", ({ id }) => void mounted.delete(id ?? ""));
  onMatchDisplayed((_id, match, previous) => {
    for (const id of new Set([match, previous].map((version) => version && latestCard(version)))) redraw(id);
    // Only the latest match of a game offers a rematch.
    for (const other of previous ? [] : displayedMatches().values())
      if (other !== match && other.game === match?.game) redraw(latestCard(other));
  });
  onOutcomeShown((_id, match, held) => {
    for (const { id } of match?.steps ?? []) if (held && isAfter(held, id)) redraw(id);
  });
  onRefreshViews(() => {
    for (const match of displayedMatches().values()) if (isLive(match)) redraw(latestCard(match));
    for (const [id, card] of undrawn) if (isLoaded(card) && undrawn.delete(id)) redraw(id);
  });
}

/** Whether a step had not finished in an earlier version of its match. */
const isAfter = (earlier: Match, stepId: string): boolean =>
  latestStep(earlier)?.id === stepId ? earlier.question !== null : !earlier.steps.some(({ id }) => id === stepId);

/** What a card says while its step is being shown on the map: as much as it said before, if anything. */
function heldView(match: Match, stepId: string): CardView | undefined {
  const held = heldMatch(match);
  if (!held || !isAfter(held, stepId) || !match.steps.some(({ id }) => id === stepId)) return undefined;
  if (latestStep(held)?.id === stepId && held.report) return gameViewOf(held).card(held.report);
  return { title: t("SWV.show.playing"), icon: "eye", lines: [] };
}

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
  // A roll that this user may not see keeps Foundry's "???", and only what the user can do is added below it.
  if (message.isContentVisible || game.user.isGM) content.replaceChildren(root);
  else content.append(root);
  watchFold(root, id);
  mounted.set(id, [...(mounted.get(id) ?? []).filter((old) => old.deref()), new WeakRef(root)]);
  if (isLoaded(card)) return drawCard(root, message);
  loadGame(card).then(
    () => drawInLog(root, message),
    (error: unknown) => {
      root.textContent = explain(error);
      undrawn.set(id, card);
    },
  );
}

function redraw(id = ""): void {
  const message = game.messages.get(id);
  if (!message) return;
  for (const root of mounted.get(id)?.flatMap((reference) => reference.deref() ?? []) ?? []) {
    if (root.isConnected) inserted.add(root);
    if (root.isConnected || !inserted.has(root)) drawInLog(root, message);
  }
}

/** The chat logs that will scroll to the end at the next frame. Measuring one again would force another layout. */
const scrolling = new WeakSet<Element>();

/** Keeps the log scrolled to its end, so that a card that grows does not push its own buttons out of sight. */
function drawInLog(root: HTMLElement, message: ChatMessage): void {
  const log = root.closest(".chat-scroll");
  if (log && !scrolling.has(log) && log.scrollHeight - log.scrollTop - log.clientHeight < NEAR_END_PX) {
    scrolling.add(log);
    requestAnimationFrame(() => {
      scrolling.delete(log);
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

  const isPrivate = !message.isContentVisible || (isLatest && step && !isAudience(step.audience.whisper, message));
  // A card's audience does not list a user who has become a GM since.
  if (isPrivate && !game.user.isGM) {
    const prompt = live && promptFor(live)?.yours && promptIn("card", live);
    return draw(root, "ui/controls", { prompt: prompt || null, trailing: live && invitationsTo(live) });
  }
  if (isHeldBack(card.match, message.id)) return draw(root, "ui/card", { title: t("SWV.card.rolling"), icon: "dice" });

  const report = (isLatest && live?.report) || visibleReport(card);
  const view: CardView = gameView.card(report);
  const unseen = view.about?.some((uuid) => !canSee(uuid)) && !(live && promptFor(live)?.yours);
  // A card that only said whose move it was is hidden once that move has been made.
  const isEmpty = !live && view.lines.length === 0 && !view.blocks?.length;
  root.closest(".chat-message")?.classList.toggle("swv-unseen", Boolean(unseen) || isEmpty);
  if (unseen) return root.replaceChildren();

  applyColours(root, view);
  const held = match && heldView(match, message.id ?? "");
  const editable = !held && game.user.isGM && isLatest && step?.script ? live : undefined;
  const shown = held ?? view;
  const folded = live ? foldedBlocks(live) : [];
  const outcomes = folded.flatMap(({ outcome }) => outcome ?? []);
  draw(root, "ui/card", {
    ...shown,
    title: capitalised(shown.title),
    story: shown.story && storyView(shown.story, message.id ?? "", Boolean(shown.blocks?.length), outcomes),
    folded,
    editable: editable !== undefined,
    lines: [
      ...shown.lines.filter(({ about = [] }) => about.every(canSee)).map((line) => lineView(line, editable)),
      ...((editable && gameView.choices?.(editable)) ?? []).map((line) => lineView(line, editable)),
    ],
    notes: live && whereItIs(live),
    controls: live && controlsFor(live, "card"),
    tools: [
      ...(live ? toolsFor(live, isLatest) : []),
      ...cardTools.flatMap((tool) => tool(card, message.id ?? "", report) ?? []),
    ],
  });
  restoreFold(root, message.id ?? "");
}

/** A card's buttons act on its own scene, so it says when that is not the one in view. A scene's name can be a secret. */
function whereItIs(match: Match): Line[] {
  const scene = game.scenes.get(match.scene ?? "");
  if (!scene || !canvas.scene || scene === canvas.scene || !isLive(match)) return [];
  const text = game.user.isGM ? t("SWV.card.onScene", { name: scene.name }) : t("SWV.card.onAnotherScene");
  return [{ text, icon: "map", tone: "aside" }];
}

/** Takes `whisper` from the match, because the match is updated just before its message is made private. */
function isAudience(whisper: string[], message: ChatMessage): boolean {
  return whisper.length === 0 || whisper.includes(game.user.id) || message.isAuthor || message.rolls.length === 0;
}

function lineView(line: Line, editable: Match | undefined): object {
  const linked = { ...line, text: capitalised(line.text), ruleLink: line.rule && ruleLink(line.rule) };
  if (!editable) return linked;
  const asked = (key: string): boolean => Object.hasOwn(latestStep(editable)?.script?.answers ?? {}, key);
  const change = (choice?: FormField): Button | undefined =>
    choice && asked(choice.name) ? editChoice(editable, choice) : undefined;
  return {
    ...linked,
    rolls: line.rolls?.map((roll) => ({
      ...roll,
      edit: asked(roll.rolled.key) && editRoll(editable, roll.rolled),
      editLuck: change(roll.luck),
    })),
    edit: change(line.choice),
  };
}

/** Undo is offered only on the latest step's card, so that it never takes back a later step that had no card. */
function toolsFor(match: Match, isLatest: boolean): Button[] {
  const show: Button = { label: t("SWV.match.show"), icon: "table-list", run: () => showMatch(match.id) };
  return [(isLatest && undoButton(match)) || [], gameViewOf(match).window ? show : []].flat();
}
