import { between, type Point } from "../../../../foundry/geometry";
import { signed } from "../../../../foundry/i18n";
import type { EventOf } from "../../../../rules/aerial/combat/events";
import { at } from "../../../../rules/lists";
import { clamp } from "../../../../rules/numbers";
import type { Beat, Cue } from "../../../../show/beats";
import { angleTo, distance, offset } from "../../../../show/poses";
import { CHALK } from "../../../../ui/paint";
import { sound, type Cast, type Crew } from "./cast";

export const DUST = 0xcdb285;
const GHOST = 0xbfe4ff;
const CRIT = 0xffd84a;
const GHOST_MS = 1800;
const STONE_MS = 900;

const isHit = ({ outcome }: EventOf<"attack">): boolean => outcome === "hit" || outcome === "crit";

/** Where a crew fought. One that has since flown clear of that point is there as a ghost. */
function placeIn(cast: Cast, engaged: EventOf<"engaged">, end: "from" | "to", { spot, size }: Crew): Point {
  const then = cast.point(engaged[end]);
  return engaged.passing && distance(then, spot) > size * 0.75 ? then : spot;
}

/** Pale copies of two who fought in passing, where they passed, each tied to where it has flown since. */
export function passingBeats(cast: Cast, engaged: EventOf<"engaged">): Beat[] {
  const { who, target } = engaged;
  const [attacker, victim] = [cast.crewOf(who), cast.crewOf(target)];
  if (!attacker || !victim) return [];
  const [here, there] = [placeIn(cast, engaged, "from", attacker), placeIn(cast, engaged, "to", victim)];
  const ghostOf = ({ id, riders, spot }: Crew, place: Point): Cue[] =>
    place === spot
      ? []
      : [
          { cue: "line", from: place, to: spot, width: cast.viewer.cell * 0.08, colour: GHOST, ms: GHOST_MS },
          ...[id, ...riders.slice(0, 1)]
            .filter(cast.viewer.canSee)
            .map((one): Cue => ({ cue: "ghost", who: one, at: place, ms: GHOST_MS })),
        ];
  const ghosts = [...ghostOf(attacker, here), ...ghostOf(victim, there)];
  const below = { x: (here.x + there.x) / 2, y: Math.max(here.y, there.y) + victim.size * 0.5 };
  const words: Cue = { cue: "float", at: below, text: cast.text("inPassing"), tone: "plain", colour: GHOST, row: -2.2 };
  return ghosts.length > 0
    ? [{ type: "passing", who, target, at: there, ms: 350, major: true, cues: [...ghosts, words] }]
    : [];
}

/** A shot or a blow, up to the moment that it arrives. */
export function strikeBeats(cast: Cast, attack: EventOf<"attack">, engaged: EventOf<"engaged">): Beat[] {
  const { who, target } = attack;
  const [attacker, victim, { cell }] = [cast.crewOf(who), cast.crewOf(target), cast.viewer];
  if (!attacker || !victim) return [];
  const [from, to] = [placeIn(cast, engaged, "from", attacker), placeIn(cast, engaged, "to", victim)];
  const [aim, gap, home] = [angleTo(from, to), distance(from, to), attacker.spot];
  const about = { who, target, at: to, major: isHit(attack) };
  if (engaged.band) {
    const ms = clamp((gap / cell) * 35, 300, 560);
    const wide = offset(offset(to, aim + Math.PI / 2, victim.size * 0.9), aim, cell * 3);
    const path = [from, isHit(attack) ? to : wide];
    const cues: Cue[] = [
      sound("arrow", 120),
      { cue: "ring", at: from, radius: attacker.size, colour: CHALK, ms: 320 },
      ...cast.move(attacker, { path: [offset(home, aim, -cell * 0.3), home], ms: 260 }),
      {
        cue: "projectile",
        kind: "arrow",
        path,
        size: cell * 2,
        lob: gap * 0.08,
        delay: 120,
        ms: ms * (isHit(attack) ? 1 : 1.25),
      },
    ];
    return [{ type: "arrow", ...about, ms: ms + 120, cues }];
  }
  const reach = clamp(gap - (attacker.size + victim.size) * 0.4, cell * 0.3, attacker.size * 0.9);
  const lunge = [
    ...cast.move(attacker, { path: [offset(home, aim, -cell * 0.3)], ms: 110, ease: "out" }),
    ...cast.move(attacker, { path: [offset(home, aim, reach)], delay: 110, ms: 120, ease: "in" }),
    ...cast.move(attacker, { path: [home], delay: 250, ms: 170 }),
  ];
  const size = Math.max(victim.size, cell * 1.6);
  const swipe: Cue = { cue: "swipe", at: offset(to, aim, -size * 0.75), toward: to, size, delay: 50, ms: 360 };
  return [
    {
      type: "melee",
      ...about,
      ms: 230,
      cues: [
        sound("swing", 80),
        { cue: "ring", at: from, radius: attacker.size, colour: CHALK, ms: 260 },
        ...(from === home ? lunge : []),
        swipe,
      ],
    },
  ];
}

/** What an attack roll came to. It names only the target, who feels the blow of an unseen attacker too. */
export function outcomeBeats(cast: Cast, attack: EventOf<"attack">, engaged?: EventOf<"engaged">): Beat[] {
  const { outcome: type, target } = attack;
  const [attacker, victim, { cell }] = [cast.crewOf(attack.who), cast.crewOf(target), cast.viewer];
  if (!victim || (!attacker && !isHit(attack))) return [];
  const [home, who] = [victim.spot, attacker && attack.who];
  const place = attacker && engaged ? placeIn(cast, engaged, "to", victim) : home;
  const away = attacker ? angleTo(attacker.spot, home) : Math.PI / 2;
  if (!isHit(attack)) {
    const dodge = cast.move(victim, { path: [offset(home, away - Math.PI / 2, cell * 0.5), home], bank: 0.8 });
    return [
      {
        type,
        who,
        target,
        at: place,
        ms: 260,
        cues: [...dodge, cast.say(type === "fumble" && attacker ? attacker : victim, type)],
      },
    ];
  }
  const cues: Cue[] = [
    sound(type === "crit" ? "crush" : "hit"),
    { cue: "particles", kind: "sparks", at: place, size: victim.size * 0.6 + cell * (type === "crit" ? 2 : 1.1) },
    ...cast.move(victim, { path: [offset(home, away, cell * 0.45), home], ms: 260, ease: "out" }),
  ];
  if (type === "crit") {
    cues.push({ cue: "ring", at: place, radius: victim.size + cell, colour: CRIT, ms: 420 });
    cues.push(cast.say(victim, "crit", { tone: "good" }));
  }
  return [{ type, who, target, at: place, ms: 40, major: true, cues }];
}

export function damageBeats(cast: Cast, { who, amount }: EventOf<"damage" | "harmed">): Beat[] {
  const crew = cast.crewOf(who);
  if (!crew) return [];
  const { spot, size, height } = crew;
  const kind = height > 0 && crew.id === who ? "feathers" : "drops";
  const cues: Cue[] =
    amount > 0
      ? [
          { cue: "particles", kind, at: spot, size: size * 0.5 + cast.viewer.cell },
          cast.float(crew, signed(-amount), { tone: "harm" }),
        ]
      : [cast.say(crew, "unhurt")];
  return [{ type: "damage", who, at: spot, ms: 240, major: true, cues }];
}

/** A catapult's stone. The beat ends as it reaches the first in its way, and it flies on while their wounds are shown. */
export function stoneBeats(cast: Cast, { who, arc, radius, peak }: EventOf<"shot">, first?: string): Beat[] {
  const [crew, struck, { cell }] = [cast.crewOf(who), cast.crewOf(first ?? ""), cast.viewer];
  if (!crew) return [];
  const [from, end] = [crew.spot, cast.point(at(arc, arc.length - 1))];
  const to = struck?.height ? struck.spot : end;
  const [lob, burst] = [clamp(cast.pixels(peak) * 0.4, cell * 2, cell * 5), Math.max(cast.pixels(radius), cell)];
  const lands = STONE_MS + (to === end ? 0 : 420);
  const cues: Cue[] = [
    sound("catapult"),
    ...cast.move(crew, { path: [offset(from, angleTo(from, to), -cell * 0.5), from], ms: 380 }),
    { cue: "particles", kind: "dust", at: from, toward: between(from, to, -1), size: crew.size, delay: 160 },
    { cue: "projectile", kind: "ball", path: [from, to], size: cell, lob, delay: 160 },
    { cue: "projectile", kind: "ball", path: [to, end], size: cell * 0.8, delay: STONE_MS, ms: lands - STONE_MS },
    sound("drop", lands),
    { cue: "ring", at: end, radius: burst * 1.2, colour: DUST, delay: lands, ms: 400 },
    { cue: "particles", kind: "dust", at: end, size: burst * 1.3, count: 22, delay: lands },
  ];
  return [{ type: "stone", who, at: to, ms: STONE_MS, major: true, cues }];
}
