import { t } from "../../../foundry/i18n";
import { canSee, mayActFor } from "../../../foundry/tokens";
import { isLive } from "../../../referee/match";
import { TEAMS } from "../../../rules/team";
import { goalOf, treesOf } from "../../../rules/vines/arena";
import { cordonAt, everyone, holderOf, isActive, moverOf, playerAt } from "../../../rules/vines/players";
import type { ArenaPoint } from "../../../rules/vines/space";
import type { FullMatch, Player } from "../../../rules/vines/state";
import { heldMatch } from "../../../ui/displayedMatches";
import type { Button } from "../../../ui/draw";
import type { WindowView } from "../../../ui/gameView";
import { scoreBlock } from "../../../ui/score";
import { cameraButtons } from "../canvas/camera";
import { playerName } from "../chat/lines";
import { ailmentsOf, roleLetter, stageTitle } from "../labels";
import { boxScore } from "../referee/boxScore";
import { withSheetsNow } from "../referee/sheets";
import type { StoredVinesMatch } from "../referee/state";
import { coloursOf } from "../setup/colours";
import { editButtons } from "./generatedPlayer";
import { isOwn } from "./pendingMove";
import { refereeButtons } from "./refereeButtons";
import { ordersButton } from "./standingOrders";
import { requestRows } from "./stunts";
import { substituteButtons } from "./substitutes";

/** The sizes of the two charts, in SVG units. Heights are stretched, so that the rise of one leap can be seen. */
const CHART = { length: 300, plan: 64, side: 44 };
const SECONDS_A_ROUND = 3;

/** The arena from above, or from the side. */
function chartOf(match: FullMatch, seen: Player[], from: "plan" | "side"): object {
  const { arena } = match;
  const height = CHART[from];
  const spot = ({ x, y, z }: ArenaPoint): { x: number; y: number } => ({
    x: Math.round((x / arena.length) * CHART.length),
    y: Math.round((from === "plan" ? y / arena.width : 1 - z / arena.height) * height),
  });
  const holder = holderOf(match);
  const dot = (player: Player): object => ({
    ...spot(player.at),
    team: player.team,
    own: isOwn(player),
    out: !isActive(player),
    title: t("SWV.vines.board.atHeight", { name: player.name, height: Math.round(player.at.z) }),
  });
  const trees = treesOf(arena).map((tree) => spot({ ...tree, z: 0 }));
  return {
    from,
    label: t(`SWV.vines.board.${from}`, { height: arena.height }),
    height,
    frame: height + 12,
    corner: arena.kind === "spheroid" ? { x: CHART.length / 2, y: height / 2 } : { x: 2, y: 2 },
    trees: from === "plan" && trees.map(({ x, y }) => `M${x} ${y}h0`).join(""),
    goals: TEAMS.map((team) => spot(goalOf(arena, team))),
    players: seen.map(dot),
    cordon: match.phase !== "over" && (!holder || seen.includes(holder)) && spot(cordonAt(match)),
  };
}

function possessionOf(match: FullMatch): string {
  const holder = holderOf(match);
  if (holder) return t("SWV.vines.board.holds", { name: playerName(match, holder.slot) });
  return t(match.cordon.loose ? "SWV.vines.line.loose" : "SWV.vines.board.withReferee");
}

function clockOf({ round, options: { halfRounds } }: FullMatch): object {
  const seconds = Math.max(0, halfRounds - round) * SECONDS_A_ROUND;
  const left = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  return { text: t("SWV.vines.board.clock", { round, rounds: halfRounds, left }), share: round / halfRounds };
}

export function vinesWindow(stored: StoredVinesMatch): WindowView {
  const shown = heldMatch(stored) ?? stored;
  const live = isLive(shown);
  const match = live ? withSheetsNow(shown.state.match) : shown.state.match;
  const seen = match.players.filter(({ id, barred }) => barred !== "left" && canSee(id));
  const row = (player: Player): object => ({
    name: player.name,
    team: player.team,
    letter: roleLetter(player.role),
    height: Math.round(player.at.z),
    status: ailmentsOf(player).join(", "),
    moving: moverOf(match) === player,
    holding: holderOf(match) === player,
    edit: editButtons(stored, player),
    orders: mayActFor(game.user, player.id) && ordersButton(stored, player),
  });
  const inTurnOrder = match.order.length > 0 ? match.initiative.map((slot) => playerAt(match, slot)) : match.players;
  const own: Button[] = seen.filter(isOwn).map((player) => ordersButton(stored, player));
  const data = {
    live,
    score: scoreBlock(match.teams, match.score, match.result?.winner ?? null),
    clock: clockOf(match),
    possession: { text: possessionOf(match), team: holderOf(match)?.team },
    charts: [chartOf(match, seen, "plan"), chartOf(match, seen, "side")],
    tools: [...cameraButtons(stored), ...own],
    substitutes: substituteButtons(stored),
    players: inTurnOrder.filter((player) => seen.includes(player)).map(row),
    requests: requestRows(stored),
    referee: game.user.isGM && refereeButtons(stored),
    boxScore: boxScore(
      match,
      everyone(match).filter(({ id }) => canSee(id)),
      foundry.utils.escapeHTML,
    ),
  };
  return { title: stageTitle(match), colours: coloursOf(match.teams), body: { template: "vines/board", data } };
}
