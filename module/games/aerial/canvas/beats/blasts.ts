// Breath, spells and bombs.
import type { Point } from "../../../../foundry/geometry";
import type { CombatEvent, EventOf } from "../../../../rules/aerial/combat/events";
import type { Beat, Cue } from "../../../../show/beats";
import { angleTo, distance, offset } from "../../../../show/poses";
import { sound, type Cast } from "./cast";
import { DUST } from "./weapons";

const MAGIC = 0xb58cff;
const DANGER = 0xff4d6a;
const IRON = 0x3a3640;
const DAMAGE_COLOURS: Record<string, number> = {
  ...{ fire: 0xff7a14, cold: 0x8fd8ff, lightning: 0x9db8ff, acid: 0xb6e02a, poison: 0x5fc24a },
  ...{ necrotic: 0x6b4a86, radiant: 0xffe27a, thunder: 0xc8d2dc },
};

export function spellBeats(cast: Cast, { who, name, area, caught, breath, damageType }: EventOf<"spell">): Beat[] {
  const [caster, { cell }] = [cast.crewOf(who), cast.viewer];
  if (!caster) return [];
  const colour = DAMAGE_COLOURS[damageType ?? ""] ?? MAGIC;
  const targets = area ? [cast.point(area.to)] : caught.flatMap((one) => cast.crewOf(one)?.spot ?? []);
  const [home, [aim = home]] = [caster.spot, targets];
  const width = cast.pixels(area?.width ?? 0);
  const windUp: Cue[] = [
    ...(breath ? [] : [sound("spell")]),
    cast.float(caster, name),
    { cue: "ring", at: home, radius: caster.size * 0.6 + cell, colour, ms: 380 },
    ...cast.move(caster, { path: [offset(home, angleTo(home, aim), -cell * 0.6)], ease: "out" }),
  ];
  const bolt = (to: Point): Cue[] => [
    { cue: "projectile", kind: "fire", path: [home, to], size: cell * 0.8, colour, ms: 380 },
    { cue: "blast", at: to, radius: area ? width / 2 : cell * 1.6, colour, delay: 380, ms: 600 },
  ];
  const loosed: Cue[] =
    area && area.shape !== "sphere"
      ? [sound("breath"), { cue: "cone", from: cast.point(area.from), to: aim, width, colour, ms: 900 }]
      : [...targets.flatMap(bolt), ...(area ? [sound("blast", 380)] : [])];
  const cues = [...cast.move(caster, { path: [home], ms: 140 }), ...loosed];
  return [
    { type: "windUp", who, at: home, ms: 200, major: true, cues: windUp },
    { type: breath ? "breath" : "spell", who, at: aim, ms: 560, major: true, cues },
  ];
}

/** A bomb's blast is the colour of its damage, and a plain stone raises dust. */
function burst(cast: Cast, { who, damageType }: EventOf<"bombDropped">, at: Point, radius: number): Beat {
  const colour = DAMAGE_COLOURS[damageType ?? ""];
  const cues: Cue[] = [
    sound(colour ? "blast" : "crush"),
    { cue: "blast", at, radius, colour: colour ?? DUST, ms: 750 },
    { cue: "particles", kind: colour ? "embers" : "dust", at, size: radius * 1.3, colour },
  ];
  return { type: "blast", who, at, ms: 200, major: true, cues };
}

/** Where a bomb passes a target that it misses altogether. */
const beside = ({ x, y }: Point, size: number): Point => ({ x: x + size * 0.9, y: y + size * 0.7 });

/** A bomb's fall at one creature. `later` are the events after its roll, which say where it went. */
export function bombBeats(
  cast: Cast,
  drop: EventOf<"bombDropped">,
  roll: EventOf<"bombing">,
  later: CombatEvent[],
): Beat[] {
  const { who, target, result } = roll;
  const [bomber, victim, { cell }] = [cast.crewOf(who), cast.crewOf(target), cast.viewer];
  if (!bomber || !victim) return [];
  const next = later.findIndex(({ type }) => type === "bombing");
  const own = next < 0 ? later : later.slice(0, next);
  const scatter = own.find((event) => event.type === "scatter");
  const to = scatter ? cast.point(scatter.to) : result === "wildMiss" ? beside(victim.spot, victim.size) : victim.spot;
  const from = cast.point(drop.from);
  // The bomber is drawn up the screen from where it let go, or it would hide the target and the bomb would seem not to move.
  const [home, start] = [bomber.spot, { x: from.x - cell * 2, y: from.y - bomber.size * 0.5 - cell * 3 }];
  const isOverhead = distance(from, home) < bomber.size;
  const release: Cue[] = isOverhead
    ? [
        ...cast.move(bomber, { path: [start], bank: 0.6, ms: 220, ease: "out" }),
        ...cast.move(bomber, { path: [home], bank: 0.6, delay: 1500, ms: 350 }),
      ]
    : [{ cue: "ghost", who: cast.crewOf(bomber.id) ? bomber.id : who, at: start, ms: 1100 }];
  const cues: Cue[] = [
    sound("bomb", 180),
    ...release,
    { cue: "ring", at: victim.spot, radius: victim.size * 0.5 + cell, colour: DANGER, delay: 180 },
    {
      cue: "projectile",
      kind: "ball",
      path: [start, to],
      size: cell * 0.55,
      colour: IRON,
      lob: cell,
      falls: true,
      delay: 180,
    },
  ];
  const fall: Beat = { type: "bomb", who, target, at: to, ms: 850, major: true, cues };
  if (own.some((event) => event.type === "damage")) return [fall, burst(cast, drop, to, victim.size * 0.5 + cell * 2)];
  // The step may have stopped at a question before the damage.
  const misses = result === "wildMiss" || scatter?.strikes === false;
  return misses ? [fall, { type: "miss", who, target, at: to, ms: 200, cues: [cast.say(victim, "miss")] }] : [fall];
}

/** A bomb that has struck nobody bursts on the ground, by the one at whom it was aimed. */
export function landingBeats(cast: Cast, drop: EventOf<"bombDropped">, events: CombatEvent[]): Beat[] {
  const aimedAt = cast.crewOf(drop.target);
  if (!aimedAt || !cast.crewOf(drop.who)) return [];
  const scatter = events.find((event) => event.type === "scatter" && event.who === aimedAt.id);
  const at = scatter?.type === "scatter" ? cast.point(scatter.to) : beside(aimedAt.spot, aimedAt.size);
  return [burst(cast, drop, at, cast.viewer.cell * 1.3)];
}
