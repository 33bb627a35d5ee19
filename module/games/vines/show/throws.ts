// The beats of the cordon: thrown, caught, saved and dropped. They are pure.
import { between, type Point } from "../../../foundry/geometry";
import { clamp } from "../../../rules/numbers";
import { otherTeam } from "../../../rules/team";
import type { Slot } from "../../../rules/vines/choices";
import type { VinesEvent } from "../../../rules/vines/events";
import type { Beat, Cue } from "../../../show/beats";
import { angleTo, distance, offset } from "../../../show/poses";
import { CHALK } from "../../../ui/paint";
import { CORDON, DANGER } from "../canvas/tag";
import { ball, move, sound, type EventOf, type Stage } from "./stage";

type Throw = EventOf<"pass" | "shot" | "throwAt">;

/** The throw itself, and then the cordon in the air. The view follows it from the one beat to the other. */
export function throwBeats(stage: Stage, type: Throw["type"], thrower: Slot, to: Point, others: Slot[]): [Beat, Beat] {
  const [who, from, { unit }] = [stage.id(thrower), stage.spot(thrower), stage];
  const [aim, isShot] = [angleTo(from, to), type === "shot"];
  const [target, ...about] = others.map((slot) => stage.id(slot));
  const windUp: Cue[] = [
    ball(who),
    sound("throw", 100),
    move(who, { path: [offset(from, aim, -unit * 0.45), offset(from, aim, unit * 0.3), from], hop: 0.4, ms: 340 }),
    { cue: "swipe", at: who, toward: to, size: unit * 1.3, colour: CORDON, ms: 340 },
    ...(isShot ? [stage.say(from, "shoots")] : []),
  ];
  const ms = clamp(220 + (distance(from, to) / unit) * 20, 260, 680);
  const cues = stage.flight(from, to, ms, type === "pass" ? 0.14 : 0.07);
  return [
    { type, who, target, about, at: from, ms: 200, major: isShot, cues: windUp },
    { type: "flight", who, target, about, at: to, ms, major: isShot, cues },
  ];
}

/** The events that settle a throw follow it at once. */
function aftermath(later: VinesEvent[]): { tries: EventOf<"intercept">[]; next: VinesEvent | undefined } {
  const count = later.findIndex(({ type }) => type !== "intercept");
  const tries = later.slice(0, count < 0 ? undefined : count).filter((event) => event.type === "intercept");
  return { tries, next: later[tries.length] };
}

/** The point of a throw's way that is nearest to a player. */
function meetingOf(from: Point, to: Point, player: Point): Point {
  const along = distance(from, player) * Math.cos(angleTo(from, player) - angleTo(from, to));
  return between(from, to, clamp(along / (distance(from, to) || 1), 0.1, 1));
}

function lunge(stage: Stage, slot: Slot, to: Point, delay: number): Cue {
  return move(stage.id(slot), { path: [to, stage.spot(slot)], hop: 0.8, delay: Math.max(0, delay), ms: 400 });
}

export function catchBeat(stage: Stage, slot: Slot, type = "catch"): Beat {
  const who = stage.id(slot);
  const cues = [ball(who), sound("catch"), stage.ring(who, 1.4, CORDON, { ms: 320 })];
  return { type, who, at: stage.spot(slot), ms: 180, cues };
}

function takeBeat(stage: Stage, slot: Slot, type: "intercepted" | "saved"): Beat {
  const [who, at, colour] = [stage.id(slot), stage.spot(slot), stage.colour(stage.teamOf(slot))];
  const cues: Cue[] = [
    ball(who),
    sound("save"),
    stage.ring(who, 2.4, colour),
    { cue: "particles", kind: "sparks", at: who, size: stage.unit * 2.2 },
    stage.say(at, type, { tone: "good", colour, row: type === "saved" ? 1.6 : 0.5 }),
  ];
  return { type, who, at, ms: 520, major: true, cues };
}

/** All of a throw but for a goal, which has its own event. `later` are the events after it. */
export function thrownBeats(stage: Stage, event: Throw, later: VinesEvent[]): Beat[] {
  const { unit } = stage;
  const { tries, next } = aftermath(later);
  const from = stage.spot(event.player);
  const defending = otherTeam(stage.teamOf(event.player));
  const aim = event.type === "shot" ? stage.goal(defending) : stage.spot(event.target);
  const taker = tries.find(({ success }) => success)?.player;
  const isTrue = event.type === "throwAt" ? event.hit : event.success;
  // The goalie gathers a shot that misses, and a summary does not say so.
  const goalie =
    next?.type === "save" || (next?.type === "possession" && next.how === "save") ? next.player : undefined;
  const wide = offset(aim, angleTo(from, aim) - Math.PI / 2, unit * 1.5);
  const to = taker !== undefined ? meetingOf(from, aim, stage.spot(taker)) : isTrue ? aim : wide;
  const others = [event.type === "shot" ? undefined : event.target, taker].filter((slot) => slot !== undefined);
  if (stage.step.waiting && taker === undefined && !next)
    return throwBeats(stage, event.type, event.player, aim, others).slice(0, 1);

  const [windUp, flight] = throwBeats(stage, event.type, event.player, to, others);
  for (const { player } of tries.filter(({ player }) => stage.isSeen(player))) {
    const meeting = meetingOf(from, aim, stage.spot(player));
    flight.cues.push(
      lunge(stage, player, meeting, (flight.ms * distance(from, meeting)) / (distance(from, to) || 1) - 200),
    );
  }
  if (goalie !== undefined && stage.isSeen(goalie)) {
    const reach =
      next?.type === "save" && !next.success
        ? offset(aim, Math.PI / 2, unit * 2.4)
        : offset(to, angleTo(to, from), unit);
    flight.cues.push(lunge(stage, goalie, reach, flight.ms - 200));
  }
  const beats = [windUp, flight];
  if (taker !== undefined) return [...beats, takeBeat(stage, taker, "intercepted")];

  const missed = (type: "wide" | "dropped" | "dodged"): Beat => {
    const cues = [ball(to), stage.rustle(to), stage.say(to, type, { colour: DANGER })];
    return { type, who: windUp.who, target: windUp.target, at: to, ms: 320, major: flight.major, cues };
  };
  if (event.type === "pass") return [...beats, isTrue ? catchBeat(stage, event.target) : missed("dropped")];
  if (event.type === "throwAt") return [...beats, isTrue ? struckBeat(stage, event.target) : missed("dodged")];
  if (!isTrue) return [...beats, missed("wide"), ...(goalie === undefined ? [] : [catchBeat(stage, goalie)])];
  const isSaved = goalie !== undefined && !(next?.type === "save" && !next.success);
  return isSaved ? [...beats, takeBeat(stage, goalie, "saved")] : beats;
}

function struckBeat(stage: Stage, slot: Slot): Beat {
  const [who, at] = [stage.id(slot), stage.spot(slot)];
  const cues: Cue[] = [
    sound("hit"),
    move(who, { shake: stage.unit * 0.3 }),
    { cue: "particles", kind: "drops", at, size: stage.unit * 2.2, colour: CORDON },
  ];
  return { type: "struck", who, at, ms: 300, cues };
}

/** The cordon is knocked out of a strap, and comes to rest beside its holder. */
export function looseBeat(stage: Stage, slot: Slot): Beat {
  const from = stage.spot(slot);
  const at = offset(from, -0.5, stage.unit * 1.7);
  const cues = [...stage.flight(from, at, 240, 0.5), ball(at, 240)];
  return { type: "loose", who: stage.id(slot), at, ms: 280, cues };
}

export function scrambleBeats(stage: Stage, { tries, winner }: EventOf<"scramble">, at: Point): Beat[] {
  const dives = tries
    .filter(({ player }) => stage.isSeen(player))
    .map(({ player }) => lunge(stage, player, between(stage.spot(player), at, player === winner ? 1 : 0.6), 0));
  // It lies where it was dropped, which would give away a hidden player.
  const about = stage.playersAt(at);
  if (winner === null) return [{ type: "scramble", about, at, ms: 300, cues: [...dives, ball(null, 200)] }];
  return [{ type: "scramble", about, at, ms: 200, cues: [...dives, sound("leap")] }, catchBeat(stage, winner)];
}

export function turnoverBeat(stage: Stage, slot: Slot): Beat {
  const beat = catchBeat(stage, slot, "turnover");
  const word = stage.say(stage.spot(slot), "turnover", { colour: stage.colour(stage.teamOf(slot)) });
  return { ...beat, ms: 400, cues: [...beat.cues, word] };
}

/** The referee drops the cordon, and the captains go up for it. */
export function tipOffBeats(stage: Stage, captains: Slot[], winner: Slot, at: Point): Beat[] {
  const jumps = captains
    .filter((slot) => stage.isSeen(slot))
    .map((slot) => lunge(stage, slot, between(stage.spot(slot), at, slot === winner ? 1 : 0.4), 260));
  const cues: Cue[] = [
    sound("whistle"),
    ...stage.flight({ x: at.x, y: at.y - stage.unit * 4 }, at, 460, 0.3),
    stage.ring(at, 2.5, CHALK),
    stage.say(at, "tipOff", { row: 1 }),
    ...jumps,
  ];
  return [{ type: "tipOff", at, ms: 460, major: true, cues }, catchBeat(stage, winner)];
}
