import { t } from "../../foundry/i18n";
import { findToken } from "../../foundry/tokens";
import { latestStep, type Match } from "../../referee/match";
import type { Sky } from "../../rules/aerial/sky/sky";
import type { Button } from "../../ui/draw";
import type { CardView, GameView } from "../../ui/gameView";
import { awaitedFliers } from "./apps/awaited";
import { strikeBackButtons } from "./apps/combatHud";
import { roundButtons } from "./apps/roundButtons";
import { skyWindow } from "./apps/skyWindow";
import { combatCard, combatKind, npcsCard } from "./chat/combatCard";
import { actionReports, combatLines } from "./chat/combatLines";
import { flightCard } from "./chat/flightCard";
import { combatPrompt } from "./chat/prompts";
import { skyStory } from "./chat/story";
import { aerialGame } from "./referee/game";
import type { SkyReport } from "./referee/report";

function stepKind(report: SkyReport | null, match: Match): string | undefined {
  if (report?.order === "act") return report.combat ? combatKind(report.combat) : undefined;
  if (report) return report.order === "move" ? "flight" : report.order;
  // A legal drag has no card, and nor has a change of round in which nothing moved.
  const step = latestStep(match);
  if (!step || step.hasCard) return undefined;
  if (step.rewind.some(({ path }) => path === "/round")) return "round";
  return step.rewind.some(({ path }) => path.startsWith("/fight/")) ? "endTurn" : "shift";
}

/** Someone whom several NPCs have attacked is offered the last of them. */
function strikesBack(report: SkyReport | null): Button[] {
  const buttons = strikeBackButtons(actionReports(report?.combat));
  return [...new Map(buttons.map((button) => [button.label, button])).values()];
}

function cardOf(report: SkyReport): CardView {
  if (report.order === "act" && report.combat) return combatCard(report.combat);
  const card = flightCard(report);
  if (report.order === "npcs" && report.combat) return npcsCard(report.combat, card.subtitle, card.lines);
  return { ...card, lines: [...card.lines, ...combatLines(report.combat)] };
}

export const aerialView: GameView<Sky, SkyReport> = {
  game: aerialGame,
  theme: "aerial",
  nameOf: (_match, who) => findToken(who)?.name ?? t(who === "referee" ? "SWV.prompt.theGM" : "SWV.unseen"),
  card: (report) => ({ ...cardOf(report), story: skyStory(report) }),
  stepKind,
  prompt: combatPrompt,
  actions: (match) => [...strikesBack(match.report), ...roundButtons(match)],
  awaited: awaitedFliers,
  // The window is opened when rounds begin, since a single attack or a climb needs none.
  window: { width: 340, opensItself: false, view: skyWindow },
};
