import { t } from "../../../foundry/i18n";
import { canSee } from "../../../foundry/tokens";
import { at } from "../../../rules/lists";
import { TEAMS } from "../../../rules/team";
import type { VinesEvent } from "../../../rules/vines/events";
import type { Block } from "../../../ui/draw";
import type { CardView } from "../../../ui/gameView";
import type { Line } from "../../../ui/lines";
import { scoreBlock } from "../../../ui/score";
import { roleLetter, stageTitle } from "../labels";
import type { VinesReport } from "../referee/state";
import { coloursOf } from "../setup/colours";
import { lineOf } from "./lines";
import { marksOf, vinesStory } from "./story";

function lineUps({ players, teams }: VinesReport): Line[] {
  return TEAMS.map((team) => {
    const own = players.filter((player) => player.team === team && canSee(player.id));
    const names = own.map(({ name, role }) => t("SWV.vines.line.entrant", { name, role: roleLetter(role) })).join(", ");
    const text = t("SWV.vines.line.lineUp", { team: teams[team].name, names });
    return { icon: "people-group", team, rule: "V1", text };
  });
}

function roundsOf({ from, half, round, summary }: VinesReport): string | undefined {
  if (round === 0) return undefined;
  const spans = summary && from.half === half && Math.max(1, from.round) < round;
  return spans
    ? t("SWV.vines.stage.rounds", { from: Math.max(1, from.round), round })
    : t("SWV.vines.stage.round", { round });
}

/** Merges a player's consecutive leaps, and drops the "loose" event after a failed pass, whose line says as much. */
function condensed(events: VinesEvent[]): VinesEvent[] {
  const kept: VinesEvent[] = [];
  for (const event of events) {
    const last = kept.at(-1);
    if (event.type === "leap" && last?.type === "leap" && last.player === event.player)
      kept.splice(-1, 1, { ...last, to: event.to });
    else if (event.type !== "loose" || last?.type !== "pass") kept.push(event);
  }
  return kept;
}

function writtenLines({ written = [], players }: VinesReport): Line[] {
  return written.map((lasting) => {
    const { id, name, team } = at(players, lasting.player);
    const marks = marksOf(lasting);
    const text = t(`SWV.vines.written.${marks ? "some" : "none"}`, { name, marks });
    return { text, team, about: [id], icon: "pen", rule: "V10", tone: marks ? "bad" : "aside" };
  });
}

function stuntBlocks({ stunts = [], players }: VinesReport): Block[] {
  const requests = stunts.map(({ player, text }) => ({ ...at(players, player), text })).filter(({ id }) => canSee(id));
  return requests.length > 0 ? [{ template: "vines/requests", data: { requests } }] : [];
}

export function vinesCard(report: VinesReport): CardView {
  const { events, summary, skipped, teams } = report;
  const told = (summary ? condensed(events) : events).flatMap((event) => lineOf(event, report) ?? []);
  const more: Line = { icon: "ellipsis", tone: "aside", text: t("SWV.vines.line.skipped", { count: skipped }) };
  const lines = summary ? [...(skipped > 0 ? [more] : []), ...told.map((line) => ({ ...line, rolls: [] }))] : told;
  const isMilestone = report.phase !== "play";
  return {
    icon: "leaf",
    title: stageTitle(report),
    subtitle: [roundsOf(report), !isMilestone && report.score.join("–")].filter(Boolean).join(" · "),
    colours: coloursOf(teams),
    lines: report.deed === "open" ? lineUps(report) : [...lines, ...writtenLines(report)],
    story: vinesStory({ ...report, events: summary ? condensed(events) : events }),
    blocks: [...stuntBlocks(report), ...(isMilestone ? [scoreBlock(teams, report.score, report.winner)] : [])],
  };
}
