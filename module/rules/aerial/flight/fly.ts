import { dice } from "../../dice/formula";
import { Refusal } from "../../refusal";
import { roll, type Rule } from "../../steps/ask";
import { checkUnobstructed } from "../combat/cover";
import { checkCondition, ridersOf } from "../combat/dogfight";
import { cannotFly, crash, slip } from "../combat/falling";
import { boundsFor, roomAhead } from "../sky/edge";
import { altitudeOf, isAirborne, placeFlier, trackOf, type Flier } from "../sky/flier";
import { clearAhead, obstacleAround, obstacleUnderfoot } from "../sky/obstacles";
import { groundOf, surfaceOf, type Leg, type Plan } from "../sky/sky";
import { ahead, EPSILON, type Body, type Corner, type Flat } from "../sky/space";
import { windAt } from "../sky/weather";
import {
  descentOwed,
  FAULTS,
  flightProblems,
  isSteepDive,
  STALL,
  totalsOf,
  withoutFacing,
  type FlightProblem,
} from "./check";
import { aloft, envelopeOf, hasWings, isPlayed, type Airspace } from "./envelope";
import type { FlightContext, FlightEvent } from "./events";
import { endOf, flightOf, type Flight } from "./path";
import { pilot, takingOff } from "./pilot";

type Remark = Pick<Extract<FlightEvent, { type: "flew" }>, "note" | "problem">;

/** Refuses a creature that cannot fly at all just now. */
export function checkAirworthy(air: Airspace, flier: Flier): void {
  const { name } = flier;
  if (!flier.flySpeed) throw new Refusal("noFlySpeed", { name });
  checkCondition(flier);
  if (envelopeOf(air, flier).speed === 0) throw new Refusal("zeroSpeed", { name });
  const obstacle = obstacleAround(air.sky.obstacles, flier.position);
  if (obstacle) throw new Refusal("noWayOut", { name, obstacle: obstacle.name });
}

/** The elevation after a move outside the rounds. No rule of distance applies, but injuries and obstacles do. */
export function elevationAfter(air: Airspace, flier: Flier, rise: number, to?: Flat): number {
  const { name } = flier;
  const position = { ...flier.position, ...to };
  if (rise > 0) {
    checkAirworthy(air, flier);
    const { noClimbing, mustLand } = envelopeOf(air, flier);
    if (noClimbing || mustLand) throw new Refusal("tooHurtToClimb", { name });
  }
  if (rise < 0 && !isAirborne(air.sky, flier)) throw new Refusal("onTheGround", { name });
  const place = { ...position, z: Math.max(surfaceOf(air.sky, { ...flier, position }), position.z + rise) };
  checkUnobstructed(obstacleAround(air.sky.obstacles, place));
  return place.z;
}

/** What a flier would really fly of some legs. */
export const flightBy = ({ sky, field }: Airspace, flier: Flier, legs: readonly Leg[]): Flight =>
  flightOf(flier, legs, groundOf(sky, flier), {
    bounds: boundsFor(field.bounds, flier.width),
    obstacles: sky.obstacles,
  });

/** How far a wind carries a flier, which is no further than the edge of the map or an obstacle (A32). */
export const driftOf = ({ sky, field }: Airspace, { position, width }: Body, heading: number, feet: number): number =>
  Math.min(
    clearAhead(sky.obstacles, { position, heading }, feet),
    roomAhead(boundsFor(field.bounds, width), { position, heading }),
  );

/** The rules that a plan would break. In turn order a flier may move again, so a descent that it still owes is no fault yet. */
export function problemsWith(air: Airspace, flier: Flier, { legs, bombingRun }: Plan): FlightProblem[] {
  const flown = air.sky.tracks[flier.id]?.legs ?? [];
  const flight = flightBy(air, flier, legs);
  const { stoppedBy } = flight;
  const isDown = !isAirborne(air.sky, { ...flier, ...endOf(flight.path) });
  const broken = flightProblems(envelopeOf(air, flier, bombingRun), [...flown, ...legs])
    .filter(({ leg }) => leg !== null || !(isDown || air.sky.movement === "inTurn"))
    .map((problem) => ({ ...problem, leg: problem.leg === null ? null : Math.max(0, problem.leg - flown.length) }));
  if (!stoppedBy) return broken;
  const [actual, limit] = [totalsOf(legs).forward, totalsOf(flight.legs).forward];
  const cause =
    stoppedBy === "edge"
      ? { fault: "offTheMap" as const }
      : { fault: "meetsObstacle" as const, obstacle: stoppedBy.name };
  const stopped = { ...cause, rule: FAULTS[cause.fault], leg: flight.legs.length - 1, actual, limit };
  return [...broken, stopped].sort((one, other) => (one.leg ?? legs.length) - (other.leg ?? legs.length));
}

/** Carries a flier and its riders along some corners, the first being where it is. */
function carry(context: FlightContext, flier: Flier, corners: Corner[]): void {
  // Rounding to hundredths keeps the stored path short.
  const round = (feet: number): number => Math.round(feet * 100) / 100;
  const rounded = corners.map((corner) => ({ ...corner, x: round(corner.x), y: round(corner.y) }));
  const path = flier.path.length > 0 ? [...flier.path, ...rounded.slice(1)] : rounded;
  const { position, heading } = endOf(path);
  trackOf(context.sky, flier).path = path;
  placeFlier(context.fliers, flier, position);
  for (const moved of [flier, ...ridersOf(context, flier)]) Object.assign(moved, { heading, path });
}

/** Flies a plan, legal or not. A steep dive that meets the ground is a crash from where the round began (A7), and any other may shake the riders (A34). */
function* fly(context: FlightContext, flier: Flier, plan: Plan, remark: Remark): Rule {
  const { sky } = context;
  const envelope = envelopeOf(context, flier);
  const { speed, height = 0 } = envelope;
  const [from, wasAloft] = [altitudeOf(sky, flier), isAirborne(sky, flier)];
  const off = obstacleUnderfoot(sky.obstacles, flier.position)?.name;
  const { legs: flown, path } = flightBy(context, flier, plan.legs);
  const legs = withoutFacing(envelope, flown);
  const track = trackOf(sky, flier);
  const wasDiving = isSteepDive(speed, totalsOf(track.legs));
  if (envelope.standing) track.sinceLastTurn = null;
  track.legs.push(...legs);
  track.bombingRun ||= plan.bombingRun;
  carry(context, flier, path);

  const { forward, turns } = totalsOf(legs);
  const to = altitudeOf(sky, flier);
  const onto = obstacleUnderfoot(sky.obstacles, flier.position)?.name;
  context.events.push({
    type: "flew",
    who: flier.id,
    forward,
    from,
    to,
    ...(off && { off }),
    ...(onto && { onto }),
    turns,
    bombingRun: track.bombingRun,
    ...remark,
  });
  if (!isSteepDive(speed, totalsOf(track.legs))) return;
  if (!isAirborne(sky, flier) && (wasAloft || to < from - EPSILON)) yield* crash(context, flier, height - to);
  else if (sky.slipAfterDive && !wasDiving) for (const rider of ridersOf(context, flier)) yield* slip(context, rider);
}

function chooseFlight(context: FlightContext, flier: Flier): [Plan, Remark] {
  const declared = context.sky.plans[flier.id];
  const obstacle = obstacleAround(context.sky.obstacles, flier.position)?.name;
  if (obstacle !== undefined) {
    const problem = { fault: "noWayOut", rule: FAULTS.noWayOut, leg: null, actual: 0, limit: 0, obstacle } as const;
    return [
      { legs: [], bombingRun: false },
      { note: "trapped", problem },
    ];
  }
  if (!declared?.plan) {
    const note = isPlayed(context, flier) ? "unplanned" : null;
    return [pilot(context, flier, note && "hold"), { note, problem: null }];
  }
  // A wound since the plan was made can spoil it, and the GM has allowed only the faults that were declared.
  const problems = problemsWith(context, flier, declared.plan);
  const barred = problems.find(({ fault }) => !declared.allowed || !declared.faults.includes(fault));
  if (barred) return [pilot(context, flier, "hold"), { note: "illegal", problem: barred }];
  return [declared.plan, { note: problems[0] ? "allowed" : null, problem: problems[0] ?? null }];
}

/** Crashes fliers that were disabled from their own sheets, since no step has made them fall yet. */
function* crashDisabledFliers(context: FlightContext): Rule {
  for (const flier of aloft(context).filter(cannotFly)) yield* crash(context, flier);
}

/** A2. Every flight is settled before anyone moves. Without a plan, an NPC makes its own and a player's flier holds course. */
export function* flyTogether(context: FlightContext, inFight: string[] = []): Rule {
  const { sky } = context;
  yield* crashDisabledFliers(context);
  const rising = new Set(takingOff(context, inFight));
  const flights = Object.values(context.fliers)
    .filter((flier) => hasWings(flier) && !cannotFly(flier))
    .filter((flier) => isAirborne(sky, flier) || rising.has(flier) || sky.plans[flier.id]?.plan)
    .map((flier) => [flier, ...chooseFlight(context, flier)] as const);
  sky.plans = {};
  sky.phase = "act";
  for (const [flier, plan, remark] of flights) yield* fly(context, flier, plan, remark);
}

/** One flier's move in turn order. The others stand still meanwhile, so their paths no longer count as passes (A10). */
export function* flyAlone(context: FlightContext, flier: Flier, plan: Plan, allowed: boolean): Rule {
  checkAirworthy(context, flier);
  const [problem = null] = problemsWith(context, flier, plan);
  if (problem && !allowed) throw new Refusal("illegalFlight", { name: flier.name, rule: problem.rule });
  if (context.sky.movement === "inTurn") {
    for (const [id, track] of Object.entries(context.sky.tracks)) if (id !== flier.id) track.path = [];
  }
  yield* fly(context, flier, plan, { note: problem && "allowed", problem });
}

/** When a round ends before they have done so, those who must land lose their height, and those who would stall fly on. */
export function* flyForcedMoves(context: FlightContext): Rule {
  yield* crashDisabledFliers(context);
  for (const flier of aloft(context)) {
    const envelope = envelopeOf(context, flier);
    const flown = context.sky.tracks[flier.id]?.legs ?? [];
    const problem = flightProblems(envelope, flown).find(({ leg }) => leg === null);
    if (!problem) continue;
    const { forward, descent } = totalsOf(flown);
    const leg: Leg =
      problem.fault === "mustLand"
        ? { turn: 0, forward: 0, climb: descent - descentOwed(envelope) }
        : { turn: 0, forward: envelope.speed * STALL - forward, climb: 0 };
    yield* fly(context, flier, { legs: [leg], bombingRun: false }, { note: "forced", problem });
  }
}

/** A token that the wind has pinned to the edge sits on a whole pixel, which may be this many feet short of it. */
const LEAST_DRIFT = 0.25;

/** A27. Each band gusts or not as a whole. Everyone drifts before any rider checks for a slip. */
export function* applyWind(context: FlightContext): Rule {
  const { sky, events } = context;
  const shaken: Flier[] = [];
  for (const band of sky.weather) {
    const caught = aloft(context).filter((flier) => windAt(sky, flier.position.z) === band);
    let gusts = false;
    if (caught[0] && band.gust > 0) {
      const rolled = yield roll(caught[0].id, "gust", dice(1, 100));
      gusts = rolled.total <= band.gust;
      events.push({ type: "gust", who: caught[0].id, floor: band.floor, chance: band.gust, roll: rolled, gusts });
    }
    for (const flier of caught) {
      if (gusts) shaken.push(...ridersOf(context, flier));
      const feet = driftOf(context, flier, band.direction, band.speed * (gusts ? 2 : 1));
      if (feet < LEAST_DRIFT) continue;
      const { position, heading } = flier;
      carry(
        context,
        flier,
        [position, ahead(position, band.direction, feet)].map((point) => ({ ...point, heading })),
      );
      events.push({ type: "drifted", who: flier.id, feet, direction: band.direction });
    }
  }
  for (const rider of shaken) yield* slip(context, rider);
}
