import { t } from "../../../foundry/i18n";
import type { Question } from "../../../rules/steps/replay";
import { otherTeam } from "../../../rules/team";
import { isQuickOver, quickOutcome } from "../../../rules/vines/outcome";
import { heldMatch } from "../../../ui/displayedMatches";
import type { Button } from "../../../ui/draw";
import type { GameView } from "../../../ui/gameView";
import { scoreBlock } from "../../../ui/score";
import { answer } from "../../../ui/send";
import { quickLine } from "./quickLines";
import { ratingsBlock } from "./ratings";
import { quickStory } from "./story";
import { quickGame, type QuickReport, type QuickState } from "../referee/quick";
import { sendQuick } from "../send";
import { coloursOf } from "../setup/colours";

export const quickView: GameView<QuickState, QuickReport> = {
  game: quickGame,
  theme: "vines",
  nameOf: () => t("SWV.prompt.theGM"),
  card: (report) => ({
    icon: "leaf",
    title: t("SWV.game.vines-quick"),
    colours: coloursOf(report.teams),
    lines: report.events.map((event) => quickLine(event, report.teams)),
    story: quickStory(report.events, report.teams, report.score),
    blocks: [scoreBlock(report.teams, report.score, report.winner)],
    details: [ratingsBlock(report, report.events.length === 0)],
  }),
  stepKind: (report) => (report?.events.length ? "quickPlay" : undefined),
  // Quick play runs from its card. The window is for when that card has been undone or deleted.
  window: {
    width: 330,
    opensItself: false,
    view(stored) {
      const { match } = (heldMatch(stored) ?? stored).state;
      const { score, winner } = quickOutcome(match);
      return {
        title: t("SWV.game.vines-quick"),
        colours: coloursOf(match.teams),
        body: scoreBlock(match.teams, score, winner),
      };
    },
  },
  prompt(stored, { detail: { team } }: Question<"vines-quick">) {
    const { teams } = stored.state.match;
    const text =
      team === null
        ? t("SWV.vines.quick.askToss")
        : t("SWV.vines.quick.askAttack", { team: teams[team].name, other: teams[otherTeam(team)].name });
    return {
      text,
      actions: [{ label: t("SWV.vines.option.roll"), icon: "dice", primary: true, run: () => answer(stored) }],
    };
  },
  actions(stored) {
    if (!game.user.isGM || isQuickOver(stored.state.match)) return [];
    const play = (key: string, command: "half" | "match", byRoll: boolean): Button => ({
      label: t(`SWV.vines.quick.${key}`),
      run: () => sendQuick(stored, command, { byRoll }),
    });
    return [
      { ...play("playMatch", "match", false), icon: "bolt", primary: true, wide: true },
      play("playHalf", "half", false),
      play("playByRoll", "match", true),
    ];
  },
};
