import { t, type Substitutions } from "../../../foundry/i18n";
import { canSee, findActor } from "../../../foundry/tokens";
import { at, sum } from "../../../rules/lists";
import { otherTeam, type Pair, type Team } from "../../../rules/team";
import type { VinesEvent } from "../../../rules/vines/events";
import type { QuickEvent } from "../../../rules/vines/quick";
import { yardsBetween } from "../../../rules/vines/space";
import { momentOf, RANK, type Consequence, type Moment, type Story } from "../../../ui/story";
import type { VinesReport } from "../referee/state";
import { lineOf, playerName } from "./lines";
import { quickLine } from "./quickLines";

type Teams = Pair<{ name: string }>;

/** A shot from further than this is remarked on. */
const LONG_SHOT_YARDS = 50;
const ROUT_MARGIN = 3;

const says = (key: string, words: Substitutions): Moment["says"] => ({ key: `SWV.vines.story.${key}`, words });

const scoreFor = (team: Team, score: Pair<number>): string => `${score[team]}–${score[otherTeam(team)]}`;

function victory(team: Team, teams: Teams, score: Pair<number>): Moment {
  const margin = score[team] - score[otherTeam(team)];
  const words = { team: teams[team].name, score: scoreFor(team, score) };
  const key = margin >= ROUT_MARGIN ? "rout" : margin === 1 ? "narrowWin" : "win";
  return { says: says(key, words), rank: RANK.result, icon: "trophy", team };
}

/** What a goal has done to the match. */
function goalKind(team: Team, score: Pair<number>): string {
  const lead = score[team] - score[otherTeam(team)];
  if (score[0] + score[1] === 1) return "opener";
  return lead === 0 ? "leveller" : lead === 1 ? "ahead" : lead > 1 ? "further" : "pulledBack";
}

function momentsOf(event: VinesEvent, report: VinesReport): Moment[] {
  const line = lineOf(event, report);
  if (!line) return [];
  const { players, teams, events } = report;
  const name = (slot: number): string => playerName(report, slot);
  const slot = "player" in event ? event.player : null;
  const plain = (rank: number, whose = slot): Moment[] => [
    momentOf(line, rank, whose === null ? undefined : at(players, whose).id),
  ];
  const varied = (key: string, rank: number, words: Substitutions = {}, whose = slot): Moment[] =>
    plain(rank, whose).map((moment) => ({
      ...moment,
      team: whose === null ? moment.team : at(players, whose).team,
      says: says(key, { name: whose === null ? "" : name(whose), ...words }),
    }));
  const yards = "yards" in event ? Math.round(event.yards) : 0;

  switch (event.type) {
    case "goal": {
      if (slot === null) return plain(RANK.decisive);
      const before = events.slice(0, events.indexOf(event)).findLast(({ type }) => type === "shot" || type === "goal");
      const range =
        before?.type === "shot" && before.player === slot && canSee(at(players, slot).id)
          ? Math.round(before.yards)
          : 0;
      const words = { team: teams[event.team].name, score: scoreFor(event.team, event.score), yards: range };
      return varied(range > LONG_SHOT_YARDS ? "longGoal" : goalKind(event.team, event.score), RANK.decisive, words);
    }
    case "shot": {
      if (!event.success) return varied("wide", RANK.telling, { yards });
      // What came of the shot tells of it too.
      const later = events.slice(events.indexOf(event));
      return later.some(({ type }) => type === "goal" || type === "save") ? [] : plain(RANK.telling);
    }
    case "save":
      return event.success ? varied("save", RANK.big, { other: name(event.shooter) }) : [];
    case "intercept":
      return event.success ? varied("intercept", RANK.big, { other: name(event.thrower) }) : plain(RANK.routine);
    case "pass": {
      // A pass that was cut out is told by the interception.
      const later = events.slice(events.indexOf(event) + 1);
      const next = later.find((each) => each.type !== "intercept" || each.success);
      if (next?.type === "intercept") return [];
      return varied(event.success ? "pass" : "astray", RANK.notable, { other: name(event.target), yards });
    }
    case "leap":
      return event.withCordon
        ? varied("carry", RANK.notable, { yards: Math.round(yardsBetween(event.from, event.to)) })
        : plain(RANK.routine);
    case "check": {
      const { player, mover, winner } = event;
      if (winner === null) return plain(RANK.notable);
      const key = winner === player ? "checked" : event.response === "carry" ? "slipped" : "tackled";
      return varied(key, RANK.telling, { other: name(winner === player ? mover : player) }, winner);
    }
    case "fell":
      return varied("fell", RANK.big, { yards });
    case "foul": {
      const offence = t(`SWV.vines.offence.${event.offence}`).toLocaleLowerCase();
      return varied(event.penalty ? "foul" : "noCall", event.penalty ? RANK.big : RANK.notable, { offence });
    }
    case "tipOff":
      return event.winner === null
        ? plain(RANK.routine)
        : varied("tipOff", RANK.notable, {}, event.captains[event.winner]);
    case "scramble":
      return event.winner === null ? plain(RANK.notable) : varied("scramble", RANK.notable, {}, event.winner);
    case "out":
      return plain(event.rounds === null ? RANK.telling : RANK.routine);
    case "inspection":
      return plain(event.caught.length > 0 ? RANK.big : RANK.formality);
    case "throwAt":
    case "substitution":
      return plain(RANK.telling);
    case "landing":
    case "grab":
      return plain(event.success && event.type === "landing" ? RANK.routine : RANK.notable);
    case "halfTime": {
      const [first, second] = event.score;
      const team = first > second ? 0 : 1;
      const words = { team: teams[team].name, score: scoreFor(team, event.score) };
      const rank = report.phase === "halfTime" ? RANK.result : RANK.big;
      return varied(first === second ? "levelAtHalf" : "leadAtHalf", rank, words);
    }
    case "suddenDeath":
      return plain(RANK.decisive);
    case "end":
      return event.by === "time" ? [victory(event.winner, teams, event.score)] : plain(RANK.result);
    case "quickAttack":
      return plain(event.scored ? RANK.big : RANK.routine);
    case "round":
      return plain(RANK.formality);
    case "damage": {
      // A stretch has no room for every check and fall, but people want to know what hurt their own characters.
      if (event.levels === 0 || !report.summary || !findActor(at(players, event.player).id)?.hasPlayerOwner) return [];
      return event.by === null
        ? varied("hurtFalling", RANK.big)
        : varied("hurtBy", RANK.big, { other: name(event.by) });
    }
    case "stun":
    case "sap":
      return [];
    default:
      return plain(RANK.routine);
  }
}

function consequencesOf({ events, players, written, spent = [] }: VinesReport): Consequence[] {
  const of = (slot: number, text: string, icon: string): Consequence => {
    const { id, name, team } = at(players, slot);
    return { name, team, text, icon, about: [id] };
  };
  const paid = spent.map(({ player, motes, willpower }) => {
    const costs = Object.entries({ motes, willpower }).filter(([, count]) => count > 0);
    return of(player, costs.map(([key, count]) => `−${t(`SWV.vines.cost.${key}`, { count })}`).join(", "), "sun");
  });
  // Wounds reach the sheets when the match ends, so the last card lists those and not the blows that led to them.
  if (written)
    return [...written.flatMap((each) => (marksOf(each) ? of(each.player, marksOf(each), "pen") : [])), ...paid];

  const blows = events.filter((event) => event.type === "damage").filter(({ levels }) => levels > 0);
  const wounds = [...Map.groupBy(blows, ({ player }) => player)].map(([player, taken]) => {
    const levels = (lethal: boolean): number => sum(taken.map((blow) => (blow.lethal === lethal ? blow.levels : 0)));
    const marks = marksOf({ harm: { lethal: levels(true), bashing: levels(false) }, coma: false });
    const cause = taken.some(({ by }) => by !== null) ? "fromBlow" : "fromFall";
    return of(player, t(`SWV.vines.story.${cause}`, { marks }), "droplet");
  });
  const states = events.flatMap((event) => {
    if (event.type === "out" && event.rounds === null)
      return of(event.player, t(`SWV.vines.absence.${event.reason}`), "user-slash");
    if (event.type === "out")
      return of(event.player, t("SWV.vines.story.outFor", { count: event.rounds ?? 0 }), "user-clock");
    if (event.type === "stun" && !event.success)
      return of(event.player, t("SWV.vines.story.stunnedFor", { count: event.rounds }), "face-dizzy");
    if (event.type === "sap" && !event.success)
      return of(event.player, t("SWV.vines.ailment.euphoria", { count: event.euphoria }), "leaf");
    return [];
  });
  return [...paid, ...wounds, ...states];
}

/** "2 lethal, unconscious", or nothing if no mark is left. */
export function marksOf({ harm, coma }: Omit<NonNullable<VinesReport["written"]>[number], "player">): string {
  const { damage = 0, lethal = 0, bashing = 0 } = harm;
  return Object.entries({ damage, lethal, bashing, coma: Number(coma) })
    .filter(([, count]) => count > 0)
    .map(([key, count]) => t(`SWV.vines.written.${key}`, { count }))
    .join(", ");
}

const meeting = ([first, second]: Teams): Moment => ({
  says: says("meeting", { first: first.name, second: second.name }),
  icon: "people-group",
  rank: RANK.notable,
});

export function vinesStory(report: VinesReport): Story {
  if (report.deed === "open") return { moments: [meeting(report.teams)], consequences: [] };
  return {
    moments: report.events.flatMap((event) => momentsOf(event, report)),
    consequences: consequencesOf(report),
  };
}

export function quickStory(events: QuickEvent[], teams: Teams, score: Pair<number>): Story {
  const moments = events.map((event): Moment => {
    if (event.type === "quickEnd") return victory(event.winner, teams, score);
    const moment = momentOf(quickLine(event, teams), RANK.routine);
    if (event.type === "quickToss") return moment;
    const words = { team: teams[event.team].name, other: teams[otherTeam(event.team)].name };
    return {
      ...moment,
      rank: event.scored ? RANK.big : RANK.notable,
      says: says(event.scored ? "quickGoal" : "quickStop", words),
    };
  });
  return { moments: moments.length > 0 ? moments : [meeting(teams)], consequences: [] };
}
