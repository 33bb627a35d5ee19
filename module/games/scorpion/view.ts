import { t } from "../../foundry/i18n";
import { mayActFor } from "../../foundry/tokens";
import type { CirclePlayer } from "../../rules/scorpion/circle";
import type { PlaySpan } from "../../rules/scorpion/play";
import { canTaunt } from "../../rules/scorpion/taunts";
import { liveMatches } from "../../ui/displayedMatches";
import type { Button } from "../../ui/draw";
import type { HudGroup } from "../../ui/gameDefinition";
import type { GameView } from "../../ui/gameView";
import { showMatch } from "../../ui/matchWindow";
import { senderFor } from "../../ui/send";
import { scorpionWindow } from "./apps/matchWindow";
import { scorpionCard } from "./chat/card";
import { playsInCircle, scorpionGame } from "./referee/game";
import type { ScorpionMatch, ScorpionReport, ScorpionState } from "./referee/state";

const sendScorpion = senderFor<typeof scorpionGame>();

/** A GM owns every token, so is offered only the people's taunts, and an NPC's on its own HUD. */
function tauntButtons(match: ScorpionMatch, hudOf?: string): Button[] {
  const { taunts, seats } = match.state.circle;
  const isOffered = (player: CirclePlayer): boolean =>
    (hudOf ? player.id === hudOf : player.isPerson) && canTaunt(player) && mayActFor(game.user, player.id);
  return (taunts ? seats.filter(isOffered) : []).map(({ id, name }) => ({
    label: t("SWV.scorpion.action.taunt", { name }),
    fullLabel: t("SWV.scorpion.action.tauntInFull", { name }),
    icon: "bullhorn",
    run: () => sendScorpion(match, "taunt", { who: id }),
  }));
}

function actionsOf(match: ScorpionMatch, hudOf?: string): Button[] {
  const { phase, burning, innings } = match.state.circle;
  const action = (command: PlaySpan | "draw" | "oneMore", icon: string, key: string = command): Button => ({
    label: t(`SWV.scorpion.action.${key}`),
    icon,
    run: () => sendScorpion(match, command),
  });
  // The bookmaker's prices are for a match that ends in a draw.
  if (phase === "level" && game.user.isGM)
    return [{ ...action("draw", "scale-balanced"), primary: true }, action("oneMore", "fire")];
  if (phase !== "playing" || !playsInCircle(match.state, game.user)) return [];

  const next = burning ? action("charge", "bolt") : action("charge", "fire", innings.length === 0 ? "first" : "light");
  const automatic = game.user.isGM ? [action("inning", "forward"), action("match", "forward-fast")] : [];
  return [{ ...next, primary: true, wide: true }, ...tauntButtons(match, hudOf), ...automatic];
}

export const scorpionView: GameView<ScorpionState, ScorpionReport> = {
  game: scorpionGame,
  theme: "scorpion",
  nameOf: ({ state }, who) => state.circle.seats.find(({ id }) => id === who)?.name ?? t("SWV.scorpion.name"),
  card: scorpionCard,
  stepKind: (report) => report?.move,
  actions: actionsOf,
  window: { width: 340, opensItself: true, view: scorpionWindow },
};

export const circleOf = (uuid: string): ScorpionMatch | undefined =>
  liveMatches(scorpionGame).find(
    ({ state }) => state.scorpionToken === uuid || state.circle.seats.some(({ id }) => id === uuid),
  );

export function scorpionHud(token: TokenDocument): HudGroup | null {
  const match = circleOf(token.uuid);
  if (!match) return null;
  const show: Button = { label: t("SWV.match.show"), icon: "table-list", run: () => showMatch(match.id) };
  const actions = match.question ? [show] : [...actionsOf(match, token.uuid), show];
  return { title: t("SWV.game.scorpion"), theme: "scorpion", playing: true, actions };
}
