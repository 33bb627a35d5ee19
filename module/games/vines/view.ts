import { t } from "../../foundry/i18n";
import { awaited } from "../../rules/vines/options";
import type { Until } from "../../rules/vines/play";
import type { Player } from "../../rules/vines/state";
import type { Button } from "../../ui/draw";
import type { HudGroup } from "../../ui/gameDefinition";
import type { GameView } from "../../ui/gameView";
import { showMatch } from "../../ui/matchWindow";
import { refreshViews } from "../../ui/refresh";
import { boostActions } from "./apps/boosts";
import { vinesWindow } from "./apps/matchWindow";
import { movable } from "./apps/pendingMove";
import { dealingsWith, overruleAction } from "./apps/refereeActions";
import { offersFor, type Offer } from "./apps/turnControls";
import { shortened } from "./canvas/tag";
import { vinesCard } from "./chat/card";
import { promptOf } from "./chat/prompts";
import { placeOf } from "./place";
import { playsIn } from "./referee/commands";
import { vinesGame } from "./referee/game";
import type { VinesMatch, VinesReport, VinesState } from "./referee/state";
import { sendVines } from "./send";

function actionsOf(table: VinesMatch): Button[] {
  const { match } = table.state;
  if (match.phase === "over" || !playsIn(table.state, game.user)) return [];
  const play = (until: Until, key: string = until): Button => ({
    label: t(`SWV.vines.playOn.${key}`),
    run: () => sendVines(table, "playOn", { until }),
  });
  // Bets close and the inspection is made at the first tip-off of a half, so that one is the GM's to give.
  const mayGoOn = !awaited(match) && (game.user.isGM || match.phase === "play" || match.phase === "tipOff");
  const next = {
    ...play("person", match.phase === "play" ? "person" : "tipOff"),
    icon: "play",
    primary: true,
    wide: true,
  };
  const automatic = [play("turn"), ...(match.half === 1 ? [play("half")] : []), play("end")];
  return [...(mayGoOn ? [next] : []), ...(game.user.isGM ? [...overruleAction(table), ...automatic] : [])];
}

export const vinesView: GameView<VinesState, VinesReport> = {
  game: vinesGame,
  theme: "vines",
  nameOf: ({ state }, who) =>
    state.match.players.find(({ id }) => id === who)?.name ?? t("SWV.vines.referee.theReferee"),
  card: vinesCard,
  prompt: promptOf,
  actions: actionsOf,
  window: { width: 330, opensItself: true, view: vinesWindow },
};

function movesOf(table: VinesMatch, player: Player): Button[] {
  const { usual, done } = offersFor(table, player);
  const { stunts, others } = boostActions(player.id, refreshViews);
  const withOdds = ({ label, chance, ...offer }: Offer): Button => ({
    ...offer,
    label: chance ? `${shortened(label, 12)} · ${chance}` : label,
  });
  return [...usual.map(withOdds), ...stunts, ...others, ...done];
}

export function vinesHud(token: TokenDocument): HudGroup | null {
  const place = placeOf(token.uuid);
  if (!place) return null;
  const { table, player } = place;
  const show: Button = { label: t("SWV.match.show"), icon: "table-list", run: () => showMatch(table.id) };
  const playOn = table.question ? [] : actionsOf(table).filter(({ primary }) => primary);
  const now = movable(table) === player ? movesOf(table, player) : playOn;
  return {
    title: t("SWV.game.vines"),
    theme: "vines",
    playing: true,
    actions: [...now, ...dealingsWith(table, player), show],
  };
}
