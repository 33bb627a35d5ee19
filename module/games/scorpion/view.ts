import { t } from "../../foundry/i18n";
import type { Action } from "../../ui/draw";
import type { Face } from "../../ui/gameView";
import type { HudGroup } from "../../ui/gameDefinition";
import { showMatch } from "../../ui/matchWindow";
import { senderFor } from "../../ui/send";
import { liveMatches } from "../../ui/displayedMatches";
import { boardOf } from "./apps/matchWindow";
import { cardOf } from "./chat/card";
import { playsIn, scorpionGame } from "./referee/game";
import type { CircleMatch, Report, Table } from "./referee/state";

const sendScorpion = senderFor<typeof scorpionGame>();

function actionsOf(match: CircleMatch): Action[] {
  const { phase, burning, innings } = match.state.circle;
  const action = (command: keyof typeof scorpionGame.commands, icon: string, key: string = command): Action => ({
    label: t(`SWV.scorpion.action.${key}`),
    icon,
    run: () => sendScorpion(match, command),
  });
  // The bookmaker's prices are for a match that ends in a draw.
  if (phase === "level" && game.user.isGM)
    return [{ ...action("draw", "scale-balanced"), primary: true }, action("oneMore", "fire")];
  if (phase !== "playing" || !playsIn(match.state, game.user)) return [];

  const next = burning ? action("charge", "bolt") : action("charge", "fire", innings.length === 0 ? "first" : "light");
  const automatic = game.user.isGM ? [action("inning", "forward"), action("match", "forward-fast")] : [];
  return [{ ...next, primary: true, wide: true }, ...automatic];
}

export const scorpionFace: Face<Table, Report> = {
  game: scorpionGame,
  theme: "scorpion",
  nameOf: ({ state }, who) => state.circle.seats.find(({ id }) => id === who)?.name ?? t("SWV.scorpion.name"),
  card: cardOf,
  actions: actionsOf,
  window: { width: 340, opensItself: true, view: boardOf },
};

export const circleOf = (uuid: string): CircleMatch | undefined =>
  liveMatches(scorpionGame).find(
    ({ state }) => state.scorpionToken === uuid || state.circle.seats.some(({ id }) => id === uuid),
  );

export function hudOf(token: TokenDocument): HudGroup | null {
  const match = circleOf(token.uuid);
  if (!match) return null;
  const show: Action = { label: t("SWV.match.show"), icon: "table-list", run: () => showMatch(match.id) };
  const actions = match.question ? [show] : [...actionsOf(match), show];
  return { title: t("SWV.game.scorpion"), theme: "scorpion", playing: true, actions };
}
