import { findToken } from "../../foundry/tokens";
import { t } from "../../foundry/words";
import type { Sky } from "../../rules/aerial/sky/sky";
import type { Face } from "../../ui/face";
import { roundActions, skyWindow } from "./board";
import { flightCard } from "./card";
import { combatCard, combatLines } from "./combat/card";
import { strikeBackActions } from "./combat/hud";
import { combatPrompt } from "./combat/prompt";
import { aerialGame } from "./game";
import type { SkyReport } from "./report";

export const aerialFace: Face<Sky, SkyReport> = {
  game: aerialGame,
  theme: "aerial",
  nameOf: (_match, who) => findToken(who)?.name ?? t("SWV.unseen"),
  card(report) {
    if (report.order === "act" && report.combat) return combatCard(report.combat);
    const card = flightCard(report);
    return { ...card, lines: [...card.lines, ...combatLines(report.combat)] };
  },
  prompt: combatPrompt,
  actions: (match) => [...strikeBackActions(match.report?.combat), ...roundActions(match)],
  // It opens when rounds begin, since a single attack or a climb needs no window.
  window: { width: 340, opensItself: false, view: skyWindow },
};
