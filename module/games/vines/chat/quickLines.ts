import { t } from "../../../foundry/i18n";
import { otherTeam, TEAMS, type Pair, type Team } from "../../../rules/team";
import type { QuickEvent } from "../../../rules/vines/quick";
import { rollView, type Line, type RollView } from "../../../ui/lines";
import { fromTwelfths } from "../labels";

export function quickLine(event: QuickEvent, teams: Pair<{ name: string }>): Line {
  const say = (key: string, team: Team): string =>
    t(`SWV.vines.quick.${key}`, { team: teams[team].name, other: teams[otherTeam(team)].name });
  if (event.type === "quickEnd") {
    return { text: say("won", event.winner), icon: "trophy", tone: "result", team: event.winner, rule: "V7" };
  }
  if (event.type === "quickToss") {
    const { winner, half } = event;
    const text = `${t(`SWV.vines.quick.half${half}`)}: ${winner === null ? say("tied", 0) : say("takes", winner)}`;
    const rolls = TEAMS.map((team) => rollView(event.rolls[team], teams[team].name));
    return { text, icon: "hand", tone: "heading", team: winner ?? undefined, rule: "V5", rolls };
  }
  const { team, scored, twelfths } = event;
  const side = (whose: Team, key: string): RollView => {
    const [rolled, total] = [event.rolls[whose], twelfths[whose]];
    const extras = [`+${fromTwelfths(total - rolled.total * 12 + rolled.modifier * 12)}`];
    return { ...rollView(rolled, t(`SWV.vines.quick.${key}`)), extras, total: fromTwelfths(total) };
  };
  return {
    text: say(scored ? "scores" : "stopped", team),
    icon: scored ? "bullseye" : "shield",
    tone: scored ? "good" : undefined,
    team,
    rule: "V6",
    rolls: [side(team, "offense"), side(otherTeam(team), "defense")],
  };
}
