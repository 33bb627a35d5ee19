// The beats that give a score or a result, in extended play and in quick play. They are pure.
import { sum } from "../../../rules/lists";
import { otherTeam, TEAMS, type Pair, type Team } from "../../../rules/team";
import { everyone } from "../../../rules/vines/players";
import type { Player } from "../../../rules/vines/state";
import type { Beat, Best, Cue, Script, StepToShow } from "../../../show/beats";
import { mix } from "../../../show/drawing/sprites";
import { offset } from "../../../show/poses";
import { CHALK } from "../../../ui/paint";
import { tint } from "../canvas/tag";
import type { QuickReport, QuickState } from "../referee/quick";
import type { VinesReport } from "../referee/state";
import { coloursOf } from "../setup/colours";
import { ball, GOLD, sound, type EventOf, type Stage, type VinesStep } from "./stage";

/** What both kinds of match have. */
type AnyStep = Pick<VinesStep, "t"> & { report: Pick<VinesReport, "teams"> };

const GOAL_MS = 1600;
const BRASS = 0xd9a520;

const colourOf = ({ report }: AnyStep, team: Team): number => tint(coloursOf(report.teams)[team]);
const scoreLine = ({ report: { teams } }: AnyStep, score: Pair<number>): string =>
  `${teams[0].name} ${score.join("–")} ${teams[1].name}`;

function goalBanner(step: AnyStep, team: Team, score: Pair<number>, subtitle: string): Beat {
  const title = `${step.t("SWV.vines.beat.goal")} ${score.join("–")}`;
  const banner: Cue = { cue: "banner", title, subtitle, icon: "bullseye", colour: colourOf(step, team), ms: GOAL_MS };
  return { type: "goal", ms: GOAL_MS, major: true, reveals: true, cues: [sound("goal"), sound("cheer", 100), banner] };
}

/** Everyone is shown a goal, but only those who can see the scorer are told who it was. */
export function goalBeat(stage: Stage, { team, player, score }: EventOf<"goal">, yards: number): Beat {
  const { step, unit } = stage;
  const scorer = player !== null && stage.isSeen(player) ? step.report.players[player] : undefined;
  const subtitle = scorer
    ? stage.text("scores", { name: scorer.name, yards: Math.round(yards) })
    : stage.text("scoresFor", { team: step.report.teams[team].name });
  const beat = goalBanner(step, team, score, subtitle);
  if (player === null) return beat;
  const [at, colour] = [stage.goal(otherTeam(team)), stage.colour(team)];
  const outward = team === 0 ? Math.PI : 0;
  const fireworks = [-1.1, 0.9, -0.3, 1.5, -1.6].flatMap((turn, index): Cue[] => {
    const burst = { at: offset(at, outward + turn, unit * 5), delay: 220 + index * 170 };
    return [
      {
        cue: "particles",
        kind: "embers",
        ...burst,
        size: unit * 3.4,
        count: 40,
        colour: index % 2 ? GOLD : mix(colour, CHALK, 0.4),
      },
      { cue: "particles", kind: "sparks", ...burst, size: unit * 2 },
    ];
  });
  const cues: Cue[] = [
    ball(offset(at, outward, -unit * 1.1)),
    { cue: "blast", at, radius: unit * 3.6, colour: GOLD, ms: 520 },
    { cue: "particles", kind: "sparks", at, size: unit * 5, count: 20 },
    { cue: "particles", kind: "leaves", at, size: unit * 2.4, colour: GOLD, count: 30, ms: 900 },
    ...[0, 260, 520].map((delay, index) => stage.ring(at, 7, index === 1 ? CHALK : colour, { delay, ms: 800 })),
    ...fireworks,
  ];
  return { ...beat, who: scorer?.id, at, cues: [...beat.cues, ...cues] };
}

export function breakBeat(step: AnyStep, event: EventOf<"halfTime" | "suddenDeath">): Beat {
  const title = step.t(`SWV.vines.beat.${event.type}`);
  const [subtitle, icon] =
    event.type === "halfTime"
      ? [scoreLine(step, event.score), "hourglass-half"]
      : [step.t("SWV.vines.beat.nextGoalWins"), "bolt"];
  const cues: Cue[] = [sound("gong"), { cue: "banner", title, subtitle, icon, colour: BRASS }];
  return { type: event.type, ms: 1100, major: true, reveals: true, cues };
}

/** What each feat counts towards being the best player. */
const WORTH = { goals: 6, saves: 1.5, interceptions: 2, tackles: 1, completed: 0.25 };
const FEATS = Object.keys(WORTH) as (keyof typeof WORTH)[];
/** A loser must have done this much more than any winner. */
const WINNERS_EDGE = 1.5;

export function bestOf({ after, t }: VinesStep, winner: Team): Best | undefined {
  const worth = ({ tally, team }: Player): number =>
    sum(FEATS.map((feat) => tally[feat] * WORTH[feat])) * (team === winner ? WINNERS_EDGE : 1);
  const [best] = everyone(after.match).toSorted((a, b) => worth(b) - worth(a));
  if (!best || worth(best) === 0) return undefined;
  const feats = FEATS.filter((feat) => best.tally[feat] > 0).slice(0, 3);
  const feat = feats.map((kind) => t(`SWV.vines.beat.${kind}`, { count: best.tally[kind] })).join(", ");
  return { who: best.id, name: best.name, feat };
}

export function resultBeat(step: AnyStep, end: EventOf<"end" | "quickEnd">, best: Best | undefined): Beat {
  const { teams } = step.report;
  const finale: Cue = {
    cue: "finale",
    title: step.t("SWV.show.victory", { team: teams[end.winner].name }),
    subtitle: end.type === "end" && end.by !== "time" ? step.t(`SWV.vines.beat.by.${end.by}`) : undefined,
    icon: "trophy",
    colour: colourOf(step, end.winner),
    teams: TEAMS.map((team) => ({ name: teams[team].name, score: end.score[team], colour: colourOf(step, team) })),
    best,
  };
  return { type: "result", ms: 0, major: true, reveals: true, cues: [sound("fanfare"), sound("cheer", 200), finale] };
}

/** Quick play has no map, so it has only banners. */
export function quickScript(step: StepToShow<QuickState, QuickReport>): Script {
  const { report, before, after, t } = step;
  const goalsOf = (team: Team): number => before.match.goals.filter((scorer) => scorer === team).length;
  const score: Pair<number> = [goalsOf(0), goalsOf(1)];
  const beats = report.events.flatMap((event): Beat[] => {
    if (event.type === "quickEnd") {
      const star = after.stars?.[event.winner] ?? undefined;
      return [resultBeat(step, event, star && { ...star, feat: t("SWV.vines.beat.star") })];
    }
    if (event.type !== "quickAttack" || !event.scored) return [];
    score[event.team] += 1;
    return [
      goalBanner(step, event.team, score, t("SWV.vines.beat.scoresFor", { team: report.teams[event.team].name })),
    ];
  });
  return { places: {}, beats };
}
