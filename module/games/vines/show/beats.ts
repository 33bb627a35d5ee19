// Turns a step of extended play into beats. It is pure.
import type { Point } from "../../../foundry/geometry";
import { otherTeam } from "../../../rules/team";
import { fromGoal } from "../../../rules/vines/arena";
import type { Slot } from "../../../rules/vines/choices";
import { poolsIn, type VinesEvent } from "../../../rules/vines/events";
import { holderOf, startOf } from "../../../rules/vines/players";
import type { Player } from "../../../rules/vines/state";
import type { Beat, Script } from "../../../show/beats";
import { distance } from "../../../show/poses";
import { willLineUp } from "../referee/moved";
import type { VinesReport } from "../referee/state";
import {
  charmBeat,
  checkBeats,
  conditionBeat,
  damageBeat,
  fallBeat,
  foulBeat,
  grabBeat,
  leapBeat,
  UPRIGHT,
} from "./players";
import { leftOut, paced } from "./pacing";
import { bestOf, breakBeat, goalBeat, resultBeat } from "./results";
import { ball, move, Stage, type EventOf, type View, type VinesStep } from "./stage";
import { looseBeat, scrambleBeats, throwBeats, thrownBeats, tipOffBeats, turnoverBeat } from "./throws";

const REGROUP_MS = 420;
/** A half or a match that is played at once has time for its last few goals. */
const MOST_GOALS = 3;

export const hasBeats = ({ deed, events }: VinesReport): boolean =>
  events.length > 0 && !["open", "substitute", "editPlayer", "place"].includes(deed);

/** Follows the players and the cordon through a step's events. */
class VinesBeats {
  readonly #events: VinesEvent[];
  /** Where the cordon lies, when it is loose. */
  #loose: Point | undefined;

  constructor(private readonly stage: Stage) {
    this.#events = stage.step.report.events;
  }

  /** The beats of one event. In a summary, those whose leaps it leaves out swing into place meanwhile. */
  at(index: number, event: VinesEvent): Beat[] {
    const { stage } = this;
    const { moved } = stage.step.report;
    const points = (moved?.[index] ?? []).map(([slot, x, y]): [Slot, Point] => [slot, stage.view.toPixels({ x, y })]);
    const swings = stage.regroup(points, REGROUP_MS);
    const charms = poolsIn(event).flatMap(([slot, { charms = [] }]) =>
      charms.length > 0
        ? charmBeat(
            stage,
            slot,
            charms.map(({ name }) => name),
          )
        : [],
    );
    // Whoever is about to do something has to get there first.
    const actorMoves = points.some(
      ([slot]) => stage.isSeen(slot) && (event.type === "tipOff" || ("player" in event && slot === event.player)),
    );
    const regroup: Beat = { type: "regroup", ms: actorMoves ? REGROUP_MS : 0, cues: swings };
    return [...(swings.length > 0 ? [regroup] : []), ...charms, ...this.#of(event, index)];
  }

  #of(event: VinesEvent, index: number): Beat[] {
    const { stage } = this;
    const { step } = stage;
    const later = this.#events.slice(index + 1);
    switch (event.type) {
      case "tipOff":
        return event.winner === null
          ? []
          : tipOffBeats(stage, event.captains, event.captains[event.winner], this.#centre());
      case "leap":
        // It may yet be stopped by a check that someone is being asked about.
        return step.waiting && later.length === 0 ? [] : [leapBeat(stage, event, later[0])];
      case "leapCharm":
        return [charmBeat(stage, event.player, [event.use.name])];
      case "pass":
      case "shot":
      case "throwAt":
        return thrownBeats(stage, event, later);
      case "goal":
        return this.#goal(event, index);
      case "check":
        return checkBeats(stage, event);
      case "damage":
        return event.levels > 0 ? [damageBeat(stage, event)] : [];
      case "stun":
      case "sap":
        return event.success ? [] : [conditionBeat(stage, event.type === "sap" ? "sap" : "stunned", event.player)];
      case "grab":
        return event.success ? [grabBeat(stage, event.player)] : [];
      case "fell":
        return [fallBeat(stage, event)];
      case "loose":
        this.#loose = stage.view.toPixels(event.at);
        return event.droppedBy === null ? [] : [looseBeat(stage, event.droppedBy)];
      case "scramble":
        return scrambleBeats(stage, event, this.#loose ?? this.#centre());
      case "possession":
        return ["turnover", "restart", "scoop"].includes(event.how) ? [turnoverBeat(stage, event.player)] : [];
      case "foul":
        return event.penalty ? [foulBeat(stage, event)] : [];
      case "out":
        return ["fallen", "left"].includes(event.reason)
          ? []
          : [conditionBeat(stage, event.reason === "tackled" ? "down" : "out", event.player)];
      case "back":
        return [conditionBeat(stage, "back", event.player)];
      case "halfTime":
      case "suddenDeath":
        return [breakBeat(step, event)];
      case "end":
        return [resultBeat(step, event, bestOf(step, event.winner))];
      default:
        return [];
    }
  }

  #centre(): Point {
    const { arena } = this.stage.step.after.match;
    return this.stage.view.toPixels(fromGoal(arena, 0, arena.length / 2));
  }

  /** A long summary has its goals without their shots, which are then filled in. */
  #goal(event: EventOf<"goal">, index: number): Beat[] {
    const { stage } = this;
    if (event.player === null) return [goalBeat(stage, event, 0)];
    const shot = this.#events.slice(0, index).findLast(({ type }) => type === "shot" || type === "goal");
    if (shot?.type === "shot") return [goalBeat(stage, event, shot.yards)];
    const goal = stage.goal(otherTeam(event.team));
    const yard = distance(stage.goal(0), stage.goal(1)) / stage.step.after.match.arena.length;
    const yards = distance(stage.spot(event.player), goal) / yard;
    return [...throwBeats(stage, "shot", event.player, goal, []), goalBeat(stage, event, yards)];
  }
}

/** A summary of headlines has no room for the play that led to a foul or an injury, so only its scores are shown. */
function isWorthShowing({ events, skipped }: VinesReport, index: number): boolean {
  if (skipped === 0) return true;
  const play = events.findIndex(({ type }) => type === "leap" || type === "pass" || type === "shot");
  const type = events[index]?.type;
  if (play >= 0 && index >= play) return true;
  if (type === "goal") return events.slice(index).filter((event) => event.type === "goal").length <= MOST_GOALS;
  return index === events.length - 1 && (type === "end" || type === "halfTime");
}

function regroupBeat(stage: Stage, type: string, pointOf: (player: Player) => Point): Beat[] {
  const { players } = stage.step.after.match;
  const points = players.map((player): [Slot, Point] => [player.slot, stage.view.toPixels(pointOf(player))]);
  const swings = stage.regroup(points, REGROUP_MS);
  const upright = swings.flatMap((cue) => (cue.cue === "move" ? move(cue.who, UPRIGHT) : []));
  return swings.length > 0 ? [{ type, ms: REGROUP_MS, cues: [...swings, ...upright] }] : [];
}

export function vinesScript(step: VinesStep, view: View): Script {
  const { report, before, after, waiting } = step;
  if (!hasBeats(report)) return { places: {}, beats: [] };
  const stage = new Stage(step, view);
  const places = Object.fromEntries(before.match.players.map(({ id, slot }) => [id, stage.spot(slot)]));
  const linesUp = report.deed === "playOn" && willLineUp(before.match) && report.skipped === 0;
  const beats = linesUp ? regroupBeat(stage, "lineUp", (player) => startOf(after.match, player)) : [];
  beats[0]?.cues.push(ball(null));

  const play = new VinesBeats(stage);
  report.events.forEach((event, index) => {
    const own = play.at(index, event);
    if (isWorthShowing(report, index)) beats.push(...own);
    else beats.push(...own.filter(({ type }) => type === "regroup").map(leftOut));
  });
  if (!waiting && !after.match.result && (after.match.phase === "play" || after.match.linedUp))
    beats.push(...regroupBeat(stage, "regroup", ({ at }) => at));

  // A replay starts with the cordon where it was then, and not where it is now.
  const holder = holderOf(before.match);
  if (holder) beats[0]?.cues.unshift(ball(view.canSee(holder.id) ? holder.id : null));
  return { places, beats: report.summary ? paced(beats) : beats };
}
