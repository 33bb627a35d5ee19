import { t } from "../../foundry/i18n";
import { awaitedPlayer } from "../../rules/vines/awaited";
import type { Until } from "../../rules/vines/play";
import type { Player } from "../../rules/vines/state";
import { disabledFor } from "../../ui/allowed";
import type { Button } from "../../ui/draw";
import type { HudGroup } from "../../ui/gameDefinition";
import type { GameView } from "../../ui/gameView";
import { showMatch } from "../../ui/matchWindow";
import { refreshViews } from "../../ui/refresh";
import { boostButtons } from "./apps/boosts";
import { vinesWindow } from "./apps/matchWindow";
import { movablePlayer } from "./apps/pendingMove";
import { playerButtons, overruleButtons } from "./apps/refereeButtons";
import { offersFor, type MoveOffer } from "./apps/turnControls";
import { shortened } from "./canvas/tag";
import { vinesCard } from "./chat/card";
import { choiceLines } from "./chat/choices";
import { promptOf } from "./chat/prompts";
import { findPlayer } from "./apps/findPlayer";
import { playingOn, playsInMatch } from "./referee/commands";
import { vinesGame } from "./referee/game";
import type { StoredVinesMatch, VinesReport, VinesState } from "./referee/state";
import { sendVines } from "./send";

function actionsOf(stored: StoredVinesMatch): Button[] {
  const { match } = stored.state;
  if (match.phase === "over" || !playsInMatch(stored.state, game.user)) return [];
  const play = (until: Until, key: string = until): Button => ({
    label: t(`SWV.vines.playOn.${key}`),
    disabled: disabledFor(playingOn(stored.state)),
    run: () => sendVines(stored, "playOn", { until }),
  });
  // Bets close and the inspection is made at the first tip-off of a half, so that one is the GM's to give.
  const isUnderWay = match.phase === "play" || match.phase === "tipOff";
  const { whistled } = stored.state;
  const awaited = awaitedPlayer(match);
  const mayGoOn = game.user.isGM ? whistled || !awaited : isUnderWay && !whistled && !awaited;
  const next = {
    ...play("person", match.phase === "play" ? "person" : "tipOff"),
    ...(awaited && { run: () => sendVines(stored, "uphold") }),
    icon: "play",
    primary: true,
    wide: true,
  };
  const automatic = [play("turn"), ...(match.half === 1 ? [play("half")] : []), play("end")];
  return [...(mayGoOn ? [next] : []), ...(game.user.isGM ? [...overruleButtons(stored), ...automatic] : [])];
}

function stepKind(report: VinesReport | null): string | undefined {
  if (report?.deed !== "playOn") return report?.deed;
  if (report.summary) return "play";
  return report.events.some(({ type }) => type === "tipOff") ? "tipOff" : "turn";
}

export const vinesView: GameView<VinesState, VinesReport> = {
  game: vinesGame,
  theme: "vines",
  nameOf: ({ state }, who) => state.match.players.find(({ id }) => id === who)?.name ?? t("SWV.prompt.theGM"),
  card: vinesCard,
  choices: choiceLines,
  stepKind,
  prompt: promptOf,
  actions: actionsOf,
  // The block with a player's moves says that it is their turn.
  awaited: ({ state }) => (awaitedPlayer(state.match) && !state.whistled ? [] : undefined),
  window: { width: 330, opensItself: true, view: vinesWindow },
};

function movesOf(stored: StoredVinesMatch, player: Player): Button[] {
  const { usual, done } = offersFor(stored, player);
  const { stunts, charms, others } = boostButtons(player.id, refreshViews);
  const withOdds = ({ label, chance, ...offer }: MoveOffer): Button => ({
    ...offer,
    label: chance ? `${shortened(label, 12)} · ${chance}` : label,
  });
  return [...usual.map(withOdds), ...stunts, ...charms, ...others, ...done];
}

export function vinesHud(token: TokenDocument): HudGroup | null {
  const playing = findPlayer(token.uuid);
  if (!playing) return null;
  const { stored, player } = playing;
  const show: Button = { label: t("SWV.match.show"), icon: "table-list", run: () => showMatch(stored.id) };
  const playOn = stored.question ? [] : actionsOf(stored).filter(({ primary }) => primary);
  const now = movablePlayer(stored) === player ? movesOf(stored, player) : playOn;
  return {
    title: t("SWV.game.vines"),
    theme: "vines",
    playing: true,
    actions: [...now, ...playerButtons(stored, player), show],
  };
}
