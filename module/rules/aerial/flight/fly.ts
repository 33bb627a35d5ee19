import { dice } from "../../dice/formula";
import { clamp } from "../../numbers";
import { Refusal } from "../../refusal";
import { roll, type Rule } from "../../steps/ask";
import { ridersOf } from "../combat/dogfight";
import { cannotFly, crash, slip } from "../combat/falling";
import { heightOf, isAirborne, placeFlier, trackOf, type Flier } from "../sky/flier";
import { groundOf, type Leg, type Plan } from "../sky/sky";
import { ahead, TOLERANCE, type Corner } from "../sky/space";
import { windAt } from "../sky/weather";
import { descentOwed, flightProblems, isSteepDive, STALL, totalsOf, type FlightProblem } from "./check";
import { aloft, envelopeOf, hasWings, isPlayed, type Airspace } from "./envelope";
import type { FlightContext, FlightEvent } from "./events";
import { endOf, trace } from "./path";
import { pilot } from "./pilot";

type Remark = Pick<Extract<FlightEvent, { type: "flew" }>, "note" | "problem">;

/** Refuses a creature that cannot fly at all just now. */
export function checkAirworthy(air: Airspace, flier: Flier): void {
  const { name } = flier;
  if (!flier.flySpeed) throw new Refusal("noFlySpeed", { name });
  if (envelopeOf(air, flier).speed === 0) throw new Refusal("zeroSpeed", { name });
}

/** The elevation after a climb or descent outside the rounds. No rule of distance applies, but injuries do. */
export function elevationAfter(air: Airspace, flier: Flier, rise: number): number {
  const { name, position } = flier;
  if (rise > 0) {
    checkAirworthy(air, flier);
    const { noClimbing, mustLand } = envelopeOf(air, flier);
    if (noClimbing || mustLand) throw new Refusal("tooHurtToClimb", { name });
  }
  if (rise < 0 && !isAirborne(air.sky, flier)) throw new Refusal("onTheGround", { name });
  return Math.max(groundOf(air.sky, flier), position.z + rise);
}

/** What is wrong with flying on by a plan. In turn order a flier may move again, so nothing is yet left undone. */
export function problemsWith(air: Airspace, flier: Flier, { legs, bombingRun }: Plan): FlightProblem[] {
  const flown = air.sky.tracks[flier.id]?.legs ?? [];
  return flightProblems(envelopeOf(air, flier, bombingRun), [...flown, ...legs])
    .filter(({ leg }) => leg !== null || air.sky.movement !== "inTurn")
    .map((problem) => ({ ...problem, leg: problem.leg === null ? null : Math.max(0, problem.leg - flown.length) }));
}

/** Carries a flier and its riders along some corners, the first being where it is. */
function carry(sortie: FlightContext, flier: Flier, corners: Corner[]): void {
  const [least, most] = sortie.field.bounds;
  const { position: start, width } = flier;
  // One that starts off the map is not pulled onto it. Hundredths keep a stored path short.
  const keep = (corner: Corner, axis: "x" | "y"): number => {
    const kept = clamp(
      corner[axis],
      Math.min(least[axis] + width / 2, start[axis]),
      Math.max(most[axis] - width / 2, start[axis]),
    );
    return Math.round(kept * 100) / 100;
  };
  const onMap = corners.map((corner) => ({ ...corner, x: keep(corner, "x"), y: keep(corner, "y") }));
  const path = flier.path.length > 0 ? [...flier.path, ...onMap.slice(1)] : onMap;
  const { position, heading } = endOf(path);
  trackOf(sortie.sky, flier).path = path;
  placeFlier(sortie.fliers, flier, position);
  for (const moved of [flier, ...ridersOf(sortie, flier)]) Object.assign(moved, { heading, path });
}

/** Flies a plan, legal or not. A steep dive that meets the ground is a crash from where the round began (A7). */
function* fly(sortie: FlightContext, flier: Flier, plan: Plan, remark: Remark): Rule {
  const { sky } = sortie;
  const { speed, height } = envelopeOf(sortie, flier);
  const from = heightOf(sky, flier);
  const corners = trace(flier, plan.legs, groundOf(sky, flier));
  const legs = plan.legs.slice(0, corners.length - 1);
  const track = trackOf(sky, flier);
  track.legs.push(...legs);
  track.bombingRun ||= plan.bombingRun;
  carry(sortie, flier, corners);

  const { forward, turns } = totalsOf(legs);
  const to = heightOf(sky, flier);
  sortie.events.push({
    type: "flew",
    who: flier.id,
    forward,
    from,
    to,
    turns,
    bombingRun: track.bombingRun,
    ...remark,
  });
  if (from > TOLERANCE && to <= TOLERANCE && isSteepDive(speed, totalsOf(track.legs)))
    yield* crash(sortie, flier, height);
}

function chooseFlight(sortie: FlightContext, flier: Flier): [Plan, Remark] {
  const declared = sortie.sky.plans[flier.id];
  if (!declared?.plan) {
    const played = isPlayed(sortie, flier);
    const note = played || declared ? "unplanned" : null;
    return [pilot(sortie, flier, note && "hold"), { note, problem: null }];
  }
  // A wound since the plan was made can spoil it, and the GM's leave covers only the faults that were admitted.
  const problems = problemsWith(sortie, flier, declared.plan);
  const barred = problems.find(({ fault }) => !declared.allowed || !declared.faults.includes(fault));
  if (barred) return [pilot(sortie, flier, "hold"), { note: "illegal", problem: barred }];
  return [declared.plan, { note: problems[0] ? "allowed" : null, problem: problems[0] ?? null }];
}

/** One that was struck down from its own sheet has had no step to fall in. */
function* crashDisabledFliers(sortie: FlightContext): Rule {
  for (const flier of aloft(sortie).filter(cannotFly)) yield* crash(sortie, flier);
}

/** A2. Every flight is settled before anyone moves. Without a plan, an NPC makes its own and a player's flier holds course. */
export function* flyTogether(sortie: FlightContext): Rule {
  const { sky } = sortie;
  yield* crashDisabledFliers(sortie);
  const flights = Object.values(sortie.fliers)
    .filter((flier) => hasWings(flier) && !cannotFly(flier) && (isAirborne(sky, flier) || sky.plans[flier.id]))
    .map((flier) => [flier, ...chooseFlight(sortie, flier)] as const);
  sky.plans = {};
  sky.phase = "act";
  for (const [flier, plan, remark] of flights) yield* fly(sortie, flier, plan, remark);
}

/** One flier's move in turn order. The others stand still meanwhile, so their paths no longer count as passes (A10). */
export function* flyAlone(sortie: FlightContext, flier: Flier, plan: Plan, allowed: boolean): Rule {
  checkAirworthy(sortie, flier);
  const [problem = null] = problemsWith(sortie, flier, plan);
  if (problem && !allowed) throw new Refusal("illegalFlight", { name: flier.name, rule: problem.rule });
  if (sortie.sky.movement === "inTurn") {
    for (const [id, track] of Object.entries(sortie.sky.tracks)) if (id !== flier.id) track.path = [];
  }
  yield* fly(sortie, flier, plan, { note: problem && "allowed", problem });
}

/** When a round ends before they have done so, those who must land lose their height, and those who would stall fly on. */
export function* flyForcedMoves(sortie: FlightContext): Rule {
  yield* crashDisabledFliers(sortie);
  for (const flier of aloft(sortie)) {
    const envelope = envelopeOf(sortie, flier);
    const flown = sortie.sky.tracks[flier.id]?.legs ?? [];
    const problem = flightProblems(envelope, flown).find(({ leg }) => leg === null);
    if (!problem) continue;
    const { forward, descent } = totalsOf(flown);
    const leg: Leg =
      problem.fault === "mustLand"
        ? { turn: 0, forward: 0, climb: descent - descentOwed(envelope) }
        : { turn: 0, forward: envelope.speed * STALL - forward, climb: 0 };
    yield* fly(sortie, flier, { legs: [leg], bombingRun: false }, { note: "forced", problem });
  }
}

/** A27. Each band gusts or not as a whole. Everyone drifts before any rider checks for a slip. */
export function* applyWind(sortie: FlightContext): Rule {
  const { sky, events } = sortie;
  const shaken: Flier[] = [];
  for (const band of sky.weather) {
    const caught = aloft(sortie).filter((flier) => windAt(sky, flier.position.z) === band);
    let gusts = false;
    if (caught[0] && band.gust > 0) {
      const rolled = yield roll(caught[0].id, "gust", dice(1, 100));
      gusts = rolled.total <= band.gust;
      events.push({ type: "gust", who: caught[0].id, floor: band.floor, chance: band.gust, roll: rolled, gusts });
    }
    const feet = band.speed * (gusts ? 2 : 1);
    for (const flier of caught) {
      if (gusts) shaken.push(...ridersOf(sortie, flier));
      if (feet === 0) continue;
      const { position, heading } = flier;
      carry(
        sortie,
        flier,
        [position, ahead(position, band.direction, feet)].map((point) => ({ ...point, heading })),
      );
      events.push({ type: "drifted", who: flier.id, feet, direction: band.direction });
    }
  }
  for (const rider of shaken) yield* slip(sortie, rider);
}
