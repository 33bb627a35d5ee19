import { between, type Point } from "../../../../foundry/geometry";
import type { EventOf } from "../../../../rules/aerial/combat/events";
import type { Beat, Cue } from "../../../../show/beats";
import { offset } from "../../../../show/poses";
import { radians, sound, type Cast, type Crew } from "./cast";
import { rounded } from "./flight";
import { DUST } from "./weapons";

const ALARM = 0xc8361c;
const FALL_MS = 800;
const CRASH_MS = 260;
const SPIRAL_POINTS = 16;

/** A loop that swings out from one point and closes in on another. */
const spiral = (from: Point, to: Point, start: number, radius: number): Point[] =>
  Array.from({ length: SPIRAL_POINTS }, (_, index) => {
    const share = (index + 1) / SPIRAL_POINTS;
    const centre = between(from, to, share);
    return share === 1 ? to : offset(centre, start + share * 2.2 * Math.PI, radius * Math.sin(share * Math.PI));
  });

/** A rider is thrown clear of the mount, and has fallen part of the way when the beat ends. */
export function tumbleBeats(cast: Cast, { who, mount: mountId, height }: EventOf<"fell">): Beat[] {
  const mount = cast.crewOf(who);
  if (!mount || mount.id !== mountId || who === mountId) return [];
  const rider = cast.part(who, mount);
  const to = offset(mount.spot, radians(mount.heading) + 2, mount.size * 0.6 + cast.viewer.cell * 3);
  const cues: Cue[] = [
    sound("tumble"),
    cast.say(mount, "thrown"),
    { cue: "wake", who, width: rider.size },
    { cue: "ring", at: who, radius: rider.size * 1.5, colour: ALARM },
    ...cast.move(rider, { path: [to], height: height * 0.6, tilt: 720, ease: "linear" }),
  ];
  return [{ type: "tumble", who, at: to, ms: 600, major: true, cues }];
}

/** The mount dives under its rider, and they climb back to where it was. */
export function catchBeats(cast: Cast, { who, mount: mountId, height }: EventOf<"caught">): Beat[] {
  const [rider, mount] = [cast.crewOf(who), cast.crewOf(mountId)];
  if (!rider || !mount) return [];
  const [home, at] = [mount.spot, rider.spot];
  const swoop = offset(between(home, at, 0.4), radians(mount.heading), mount.size * 1.3);
  const dive: Cue[] = [
    sound("dive"),
    { cue: "wake", who: mountId, width: mount.size },
    ...cast.move(mount, { path: rounded([home, swoop, at], 3), height, bank: 1, ease: "in" }),
    ...cast.move(rider, { height, tilt: 1080, ease: "linear" }),
  ];
  cast.seat(who, mount);
  const caught: Cue[] = [
    sound("save"),
    { cue: "ring", at, radius: mount.size * 1.2, colour: 0xffd84a },
    { cue: "particles", kind: "feathers", at, size: mount.size * 1.2 },
    cast.say(mount, "caught", { tone: "good" }),
    ...cast.move(mount, { path: [home], bank: 0.5, delay: 120 }),
  ];
  return [
    { type: "dive", who: mountId, target: who, at, ms: 480, major: true, cues: dive },
    { type: "caught", who: mountId, target: who, at, ms: 560, major: true, cues: caught },
  ];
}

/** It ends where the rules leave the token, so a rider who was thrown clear comes back under the mount. */
function fall(cast: Cast, crew: Crew, spot: Point): Beat {
  const { id: who, size } = crew;
  const path = spiral(crew.spot, spot, radians(crew.heading), size * 0.4 + cast.viewer.cell * 1.4);
  const cues: Cue[] = [
    sound("dive"),
    { cue: "particles", kind: "feathers", at: who, size: size, ms: FALL_MS * 0.7 },
    {
      cue: "particles",
      kind: "smoke",
      at: who,
      size: size * 0.4 + cast.viewer.cell * 0.6,
      count: 26,
      ms: FALL_MS * 0.9,
    },
    ...cast.move(crew, { path, height: 0, tilt: 1440, bank: 0.7, ease: "linear", ms: FALL_MS }),
  ];
  return { type: "fall", who, at: spot, ms: 0, major: true, cues };
}

function impact(cast: Cast, crew: Crew): Beat {
  const { id: who, spot: at, size } = crew;
  const radius = size * 0.5 + cast.viewer.cell * 2;
  const cues: Cue[] = [
    sound("crash"),
    { cue: "ring", at, radius: radius * 1.5, colour: DUST, ms: 450 },
    { cue: "particles", kind: "dust", at, size: radius * 1.15, count: 34 },
    { cue: "particles", kind: "dust", at, size: radius * 0.75, count: 20, ms: 350 },
    { cue: "particles", kind: "drops", at, size: radius * 1.1, count: 18, colour: 0x5a4026 },
    ...cast.move(crew, { shake: size * 0.12, shade: 0.35, ms: 320 }),
  ];
  return { type: "crash", who, at, ms: 0, major: true, cues };
}

/** All who crash in one action fall together, under one banner. */
export function crashBeats(cast: Cast, crashes: EventOf<"crashed">[]): Beat[] {
  const seen = crashes.filter(({ who }) => cast.crewOf(who)?.id === who);
  const [first] = seen;
  if (!first) return [];
  const crews = seen.flatMap(({ who }) => cast.crewOf(who) ?? []);
  // One who has dived into the ground is there already.
  const falls = seen.flatMap(({ who, at }) => {
    const crew = cast.crewOf(who);
    return crew && crew.height > 0 ? fall(cast, crew, cast.point(at)) : [];
  });
  const impacts = crews.map((crew) => impact(cast, crew));
  const words = { name: cast.step.report.combat?.names[first.who] ?? "", height: cast.viewer.length(first.height) };
  const subtitle = seen.length > 1 ? cast.text("manyFall", { count: seen.length }) : cast.text("falls", words);
  impacts[0]?.cues.push({ cue: "banner", title: cast.text("crash"), subtitle, icon: "burst", colour: ALARM });
  const together = (beats: Beat[], ms: number): Beat[] =>
    beats.map((beat) => (beat === beats.at(-1) ? { ...beat, ms } : beat));
  return [...together(falls, FALL_MS), ...together(impacts, CRASH_MS)];
}
