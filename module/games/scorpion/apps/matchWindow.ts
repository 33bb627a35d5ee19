import { t } from "../../../foundry/i18n";
import { canSee } from "../../../foundry/tokens";
import { roundsAsleep, type Circle, type CirclePlayer } from "../../../rules/scorpion/circle";
import { TEAMS } from "../../../rules/team";
import { heldMatch } from "../../../ui/displayedMatches";
import type { WindowView } from "../../../ui/gameView";
import { scoreBlock } from "../../../ui/score";
import { circleBoxScore } from "../referee/boxScore";
import { playersNow } from "../referee/sheets";
import type { ScorpionMatch, ScorpionReport } from "../referee/state";

const CONDITION_ICONS = {
  standing: null,
  asleep: "moon",
  down: "bed",
  dead: "skull",
  gone: "person-walking-arrow-right",
};

export function circleTitle({
  phase,
  inning,
  agreedInnings,
}: Pick<ScorpionReport["stage"], "phase" | "inning" | "agreedInnings">): string {
  if (phase !== "playing") return t(`SWV.scorpion.title.${phase}`);
  return inning === 0
    ? t("SWV.scorpion.title.ready")
    : t("SWV.scorpion.title.inning", { inning, innings: agreedInnings });
}

export function scorpionWindow(match: ScorpionMatch): WindowView {
  const held = heldMatch(match);
  const { state, question } = held ?? match;
  const { circle } = state;
  const { burning, round } = circle;
  const seen = (held ? circle.seats : playersNow(match)).filter(({ id }) => canSee(id));
  const row = (player: CirclePlayer): object => ({
    ...player,
    icon: CONDITION_ICONS[player.condition] ?? (player.taunt === "called" && "bullhorn"),
    status: statusOf(circle, player),
    asked: question?.who === player.id,
  });
  const data = {
    score: scoreBlock(circle.teams, circle.score, circle.winner),
    round: burning && round > 0 && t("SWV.scorpion.title.round", { round }),
    scorpion: burning ? t("SWV.scorpion.board.scorpionHp", burning) : t("SWV.scorpion.board.noScorpion"),
    share: burning ? burning.hp / burning.maxHp : 0,
    sides: TEAMS.map((team) => seen.filter((player) => player.team === team).map(row)),
    boxScore: circle.phase === "over" && circleBoxScore(circle, seen, foundry.utils.escapeHTML),
  };
  return {
    title: circleTitle({ ...circle, inning: circle.innings.length }),
    body: { template: "scorpion/board", data },
  };
}

function statusOf(circle: Circle, player: CirclePlayer): string {
  if (player.condition === "standing") {
    return player.isPerson || game.user.isGM ? t("SWV.scorpion.board.hp", { hp: player.hp }) : "";
  }
  const rounds = roundsAsleep(circle, player);
  return t(`SWV.scorpion.board.${player.condition === "asleep" && rounds === 0 ? "waking" : player.condition}`, {
    rounds,
  });
}
