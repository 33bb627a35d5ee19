// The beats that give a score or a result. They are pure.
import type { CirclePlayer } from "../../../rules/scorpion/circle";
import type { CircleEvent } from "../../../rules/scorpion/events";
import { TEAMS, type Team } from "../../../rules/team";
import type { Beat, Best, Cue, StepToShow } from "../../../show/beats";
import { TEAM_COLOURS } from "../../../ui/paint";
import type { ScorpionReport, ScorpionState } from "../referee/state";

export type CircleStep = StepToShow<ScorpionState, ScorpionReport>;
export type EventOf<Type extends CircleEvent["type"]> = CircleEvent & { type: Type };

const GOLD = 0xd9a520;

/** What a player has added to their team's score, but for escapes. */
const worth = ({ singles, doubles, triples, stings }: CirclePlayer): number =>
  singles + 2 * doubles + 3 * triples - stings;
const hitsOf = ({ singles, doubles, triples }: CirclePlayer): number => singles + doubles + triples;

export function scoreBeat({ report, t }: CircleStep, type: "inningEnded" | "level", score: number[], inning = 0): Beat {
  const title = t(`SWV.scorpion.beat.${type}`, { inning });
  const subtitle = TEAMS.map((team) => `${report.teams[team]} ${score[team]}`).join("  ·  ");
  const icon = type === "level" ? "scale-balanced" : "flag";
  const cues: Cue[] = [
    { cue: "sound", name: "gong" },
    { cue: "banner", title, subtitle, icon, colour: GOLD },
  ];
  return { type, ms: 900, major: true, reveals: type === "level", cues };
}

function bestOf({ after, t }: CircleStep, winner: Team | null): Best | undefined {
  const hitters = after.circle.seats.filter((player) => hitsOf(player) > 0);
  const [best] = hitters.sort((a, b) => worth(b) - worth(a) || Number(b.team === winner) - Number(a.team === winner));
  if (!best) return undefined;
  const feats = (["triples", "doubles", "singles"] as const).flatMap((kind) =>
    best[kind] > 0 ? t(`SWV.scorpion.beat.${kind}`, { count: best[kind] }) : [],
  );
  return { who: best.id, name: best.name, feat: feats.join(", ") };
}

export function resultBeat(step: CircleStep, { winner, byDefault, score }: EventOf<"ended">): Beat {
  const { t } = step;
  const { teams } = step.report;
  const finale: Cue = {
    cue: "finale",
    title: winner === null ? t("SWV.show.draw") : t("SWV.show.victory", { team: teams[winner] }),
    subtitle: byDefault ? t("SWV.scorpion.beat.byDefault") : undefined,
    icon: winner === null ? "scale-balanced" : "trophy",
    colour: winner === null ? GOLD : TEAM_COLOURS[winner],
    teams: TEAMS.map((team) => ({ name: teams[team], score: score[team], colour: TEAM_COLOURS[team] })),
    best: bestOf(step, winner),
  };
  const cues: Cue[] = [{ cue: "sound", name: "fanfare" }, { cue: "sound", name: "cheer", delay: 200 }, finale];
  return { type: "result", ms: 0, major: true, reveals: true, cues };
}
