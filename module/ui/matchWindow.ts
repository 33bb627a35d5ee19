import { t } from "../foundry/i18n";
import { sceneInView } from "../foundry/scenes";
import { referee } from "../referee";
import { mayAnswer } from "../referee/commonCommands";
import { isLive, latestCard, latestStep, type Match } from "../referee/match";
import { gameOf } from "../referee/registry";
import { required } from "../rules/refusal";
import { confirm } from "./dialogs";
import { displayedMatches, onMatchDisplayed } from "./displayedMatches";
import type { Block, Button } from "./draw";
import { gameViewOf } from "./gameDefinition";
import { applyColours, type WindowView } from "./gameView";
import { controlsFor, invitationsTo, undoButton } from "./matchControls";
import { checkPlaces, definePlace, watchPlaces } from "./questionPlace";
import { onRefreshViews } from "./refresh";
import { send } from "./send";
import { isPrivateStep } from "./visibleMatch";
import { LiveWindow } from "./window";

/** Where the window opens, clear of the scene controls and the navigation. */
const CORNER = { left: 110, top: 70 };

/** How long a window waits for a new step's card, in case that cannot be posted. */
const CARD_WAIT_MS = 500;

const windows = new Map<string, MatchWindow>();

class MatchWindow extends LiveWindow {
  constructor(public match: Match) {
    const { theme, window } = gameViewOf(match);
    super({
      id: `swv-match-${match.id}`,
      classes: ["swv-match", `swv-${theme}`],
      window: { title: `SWV.game.${match.game}` },
      position: { ...CORNER, width: window?.width },
    });
  }

  protected view(): Block {
    const { match } = this;
    const view: WindowView | undefined = gameViewOf(match).window?.view(match);
    if (view) applyColours(this.body, view);
    return {
      template: "ui/match",
      data: {
        ...view,
        abandoned: match.abandoned,
        controls: controlsFor(match, "window"),
        tools: toolsFor(match),
      },
    };
  }

  /** Once Undo has been clicked, the window keeps its height until the pointer leaves, so that the next click hits it too. */
  protected override onOpened(body: HTMLElement): void {
    const isOnTools = ({ target }: Event): boolean => (target as Element).closest(".swv-tools")?.parentElement === body;
    body.addEventListener("pointerdown", (event) => {
      if (isOnTools(event)) body.style.height = `${body.offsetHeight}px`;
    });
    body.addEventListener("pointermove", (event) => isOnTools(event) || body.style.removeProperty("height"));
    body.addEventListener("pointerleave", () => body.style.removeProperty("height"));
  }

  protected override onClosed(): void {
    windows.delete(this.match.id);
    checkPlaces();
  }
}

function toolsFor(match: Match): Button[] {
  if (!game.user.isGM) return [];
  const refereeHere: Button = { label: t("SWV.match.refereeHere"), icon: "gavel", run: () => referee.lock.take() };
  const label = t("SWV.match.abandon");
  const abandon: Button = {
    label,
    icon: "flag",
    run: async () => (await confirm(label, t("SWV.match.abandonHint"))) && send(match, "abandon"),
  };
  return [
    undoButton(match) ?? [],
    isLive(match) && !gameOf(match).perScene ? abandon : [],
    referee.isActive ? [] : refereeHere,
  ].flat();
}

export async function showMatch(id: string): Promise<void> {
  const window = windows.get(id) ?? new MatchWindow(required(displayedMatches().get(id), "matchGone"));
  // The windows of one game on two scenes would lie exactly on top of each other, and look alike.
  const { game: name, scene } = window.match;
  for (const other of windows.values()) {
    if (gameOf(other.match).perScene && other.match.game === name && other.match.scene !== scene) void other.close();
  }
  windows.set(id, window);
  checkPlaces();
  await window.open();
}

export const closeMatch = (id: string): void => void windows.get(id)?.close();

function refreshMatchWindows(): void {
  for (const window of windows.values()) window.refreshSoon();
}

/** Whether the latest card is whispered to others only. If it has no dice, this user's log does not show it at all. */
function isWhisperedToOthers(match: Match): boolean {
  const whisper = latestStep(match)?.audience.whisper ?? [];
  return whisper.length > 0 && !whisper.includes(game.user.id);
}

const isChatInSight = (match: Match): boolean =>
  Boolean(ui.sidebar?.expanded) && ui.sidebar?.tabGroups.primary === "chat" && !isWhisperedToOthers(match);

/**
 * Whether this user could miss a question: Foundry starts with the sidebar collapsed, and gives no notice when a card
 * changes.
 */
function mayMissQuestion(match: Match): boolean {
  if (isChatInSight(match)) return false;
  const player = game.users.find((user) => user.active && !user.isGM && mayAnswer(match, user));
  return mayAnswer(match, game.user) && !(game.user.isGM && player);
}

const mayMissInvitation = (match: Match): boolean => isPrivateStep(match) && invitationsTo(match).length > 0;

const hasCard = (match: Match): boolean => latestCard(match) !== undefined;

/** Whether Undo has taken a match's only card, and its buttons with it. A scene's own match is played from the tokens. */
const hasLostItsCard = (match: Match, previous?: Match): boolean =>
  previous !== undefined && hasCard(previous) && !hasCard(match) && isLive(match) && !gameOf(match).perScene;

export function openIfWanted(match: Match, isNew = true): void {
  const { window } = gameViewOf(match);
  if (!window || !isLive(match)) return;
  const isHere = match.scene === sceneInView()?.id;
  const wanted = isHere && ((isNew && window.opensItself) || mayMissQuestion(match));
  if (!wanted && !((isHere || match.scene === null) && mayMissInvitation(match))) return;
  for (const other of windows.values()) if (!isLive(other.match)) void other.close();
  if (!windows.has(match.id)) void showMatch(match.id);
}

/** A step is stored first, and its card is posted a moment later. */
function isCardOnItsWay(match: Match, previous?: Match): boolean {
  const step = match.stepCount > (previous?.stepCount ?? 0) ? latestStep(match) : undefined;
  return Boolean(step?.hasCard && !game.messages.has(step.id));
}

export function registerMatchWindows(): void {
  definePlace("card", (match) => isChatInSight(match) && game.messages.has(latestCard(match) ?? ""));
  definePlace("window", ({ id }) => windows.has(id) && !windows.get(id)?.minimized);
  watchPlaces((match, last) => {
    // A window that has just been closed does not spring open again.
    if (last !== "window") openIfWanted(match, false);
    else if (!windows.has(match.id) && mayMissQuestion(match)) ui.notifications.info(t("SWV.prompt.stillAsked"));
  });
  referee.lock.onChange(refreshMatchWindows);
  onRefreshViews(refreshMatchWindows);
  Hooks.on("canvasReady", () => {
    // A GM who only looks in on another scene goes on running the match on the active one.
    const stays = ({ scene }: Match): boolean =>
      scene === canvas.scene?.id || (!canvas.scene?.active && scene === game.scenes.active?.id);
    for (const window of windows.values()) if (!stays(window.match)) void window.close();
    for (const match of displayedMatches().values()) openIfWanted(match);
  });
  onMatchDisplayed((id, match, previous) => {
    const window = windows.get(id);
    if (!match) return void window?.close();
    const isNewQuestionOrStep =
      match.question?.key !== previous?.question?.key || match.stepCount !== previous?.stepCount;
    if (isNewQuestionOrStep) openIfWanted(match, !previous);
    if (!window) return void (hasLostItsCard(match, previous) && showMatch(id));
    window.match = match;
    // A large window takes longer to draw than a card, and would hold the card up.
    if (!isCardOnItsWay(match, previous)) return window.refreshSoon();
    setTimeout(() => isCardOnItsWay(match, previous) && window.refreshSoon(), CARD_WAIT_MS);
  });
  Hooks.on("createChatMessage", ({ id }) => {
    for (const window of windows.values()) if (latestStep(window.match)?.id === id) window.refreshSoon();
  });
}
