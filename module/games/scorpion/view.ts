import { t } from "../../foundry/i18n";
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

function actionsOf(match: ScorpionMatch): Button[] {
  const { phase, burning, innings } = match.state.circle;
  const action = (command: keyof typeof scorpionGame.commands, icon: string, key: string = command): Button => ({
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
  return [{ ...next, primary: true, wide: true }, ...automatic];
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
  const actions = match.question ? [show] : [...actionsOf(match), show];
  return { title: t("SWV.game.scorpion"), theme: "scorpion", playing: true, actions };
}
