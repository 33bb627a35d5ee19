// The beats of what happens to players: leaps, checks, falls, harm and Charms. They are pure.
import { between } from "../../../foundry/geometry";
import { signed } from "../../../foundry/i18n";
import type { Slot } from "../../../rules/vines/choices";
import type { VinesEvent } from "../../../rules/vines/events";
import type { Beat, Cue } from "../../../show/beats";
import { angleTo, distance, offset } from "../../../show/poses";
import { CHALK } from "../../../ui/paint";
import { CORDON, DANGER } from "../canvas/tag";
import { ball, GOLD, move, sound, type EventOf, type Stage } from "./stage";

const LEAP_MS = 480;
export const UPRIGHT = { tilt: 0, scale: 1, alpha: 1, shade: 0 };

const beatAt = (stage: Stage, type: string, slot: Slot, ms: number, cues: Cue[]): Beat => ({
  type,
  who: stage.id(slot),
  at: stage.spot(slot),
  ms,
  cues,
});

/** `next` is the event after it. Leaps without the cordon that follow each other are made together. */
export function leapBeat(stage: Stage, { player, to, withCordon }: EventOf<"leap">, next?: VinesEvent): Beat {
  const [who, from, end] = [stage.id(player), stage.spot(player), stage.view.toPixels(to)];
  const ms = stage.step.report.summary ? LEAP_MS * 0.8 : LEAP_MS;
  const cues = [sound("leap"), stage.rustle(from), ...stage.swing(player, end, ms), ...(withCordon ? [ball(who)] : [])];
  const isTogether = !withCordon && next?.type === "leap";
  return beatAt(
    stage,
    withCordon ? "carry" : "leap",
    player,
    isTogether ? 40 : next?.type === "check" ? ms * 0.6 : ms,
    cues,
  );
}

/** The checker flies in, and whoever loses is thrown back. */
export function checkBeats(stage: Stage, { player, mover, winner, blow, response }: EventOf<"check">): Beat[] {
  const [who, target, home, at, { unit }] = [
    stage.id(player),
    stage.id(mover),
    stage.spot(player),
    stage.spot(mover),
    stage,
  ];
  const aim = distance(home, at) > 1 ? angleTo(home, at) : Math.PI;
  const [runUp, contact] = [offset(at, aim, -unit * 2), offset(at, aim, -unit * 0.8)];
  const rush = [
    move(who, { path: [runUp], ms: 110, ease: "out" }),
    move(who, { path: [contact], delay: 110, ease: "in" }),
  ];
  // They end far enough apart for what follows to be seen.
  const apart = distance(home, at) < unit * 2 ? runUp : home;
  stage.put(player, apart);
  const approach: Beat = { type: "check", who, target, at, ms: 220, cues: [sound("swing"), ...rush] };
  const reel = (id: string, to: typeof at, back: typeof at): Cue[] => [
    move(id, { path: [to], tilt: 40, ms: 130, ease: "out" }),
    move(id, { path: [back], tilt: 0, delay: 200, ms: 260 }),
  ];
  if (winner === mover && response === "carry") {
    const cues = [
      ...reel(who, offset(at, aim, unit * 1.4), apart),
      ...reel(target, offset(at, aim + Math.PI / 2, unit * 1.1), at),
      stage.say(at, "slipped"),
    ];
    return [approach, { type: "slipped", who: target, target: who, at, ms: 420, cues }];
  }
  const point = between(contact, at, 0.5);
  const word = winner === null ? "clash" : winner === player ? blow : response === "strapTackle" ? "strap" : "knee";
  const cues: Cue[] = [
    sound("check"),
    { cue: "particles", kind: "sparks", at: point, size: unit * 2.4 },
    stage.ring(point, 1.8, CHALK, { ms: 300 }),
    stage.say(point, word, { row: -2.9 }),
    ...(winner === player
      ? [move(who, { path: [apart], delay: 200, ms: 260 })]
      : reel(who, offset(at, aim, -unit * 2.6), apart)),
    ...(winner === mover ? [] : reel(target, offset(at, aim, unit * 1.3), at)),
  ];
  const [striker, victim] = winner === mover ? [target, who] : [who, target];
  return [approach, { type: "blow", who: striker, target: victim, at, ms: 160, major: true, cues }];
}

export function damageBeat(stage: Stage, { player, levels, lethal }: EventOf<"damage">): Beat {
  const at = stage.spot(player);
  const blood: Cue[] = lethal ? [{ cue: "particles", kind: "drops", at, size: stage.unit * 1.8 }] : [];
  const cues: Cue[] = [{ cue: "float", at, text: signed(-levels), tone: "harm" }, ...blood];
  return { ...beatAt(stage, "damage", player, 300, cues), major: true };
}

/** A player who has lost their footing drops a little, and is brought up short by a vine. */
export function grabBeat(stage: Stage, slot: Slot): Beat {
  const [who, at, { unit }] = [stage.id(slot), stage.spot(slot), stage];
  return beatAt(stage, "grab", slot, 560, [
    sound("tumble"),
    move(who, { path: [{ x: at.x, y: at.y + unit * 1.5 }], scale: 0.7, tilt: -70, ms: 240, ease: "in" }),
    move(who, { path: [at], ...UPRIGHT, delay: 260, ease: "out" }),
    stage.vine({ x: at.x, y: at.y - unit * 2 }, who, 400, 160),
    stage.rustle(who, 240),
    stage.say(at, "grab", { delay: 220, row: 1.2 }),
  ]);
}

/** They tumble away from the eye, down to the ground. */
export function fallBeat(stage: Stage, { player, yards }: EventOf<"fell">): Beat {
  const [who, from, { unit }] = [stage.id(player), stage.spot(player), stage];
  const at = { x: from.x + unit * 0.6, y: from.y + unit * 3 };
  stage.put(player, at);
  const cues: Cue[] = [
    sound("tumble"),
    sound("drop", 560),
    stage.rustle(from),
    { cue: "particles", kind: "leaves", at: who, size: unit * 1.2, ms: 480 },
    move(who, { path: [at], scale: 0.55, tilt: 810, shade: 0.45, ms: 560, ease: "in" }),
    move(who, { tilt: 90, delay: 560, ms: 0 }),
    { cue: "particles", kind: "dust", at, size: unit * 2, delay: 560 },
    stage.ring(at, 1.6, CHALK, { delay: 560 }),
    stage.say(at, "fell", {
      text: stage.text("fell", { yards: Math.round(yards) }),
      colour: DANGER,
      row: -2.6,
      delay: 300,
    }),
  ];
  return { ...beatAt(stage, "fell", player, 660, cues), major: true };
}

const CONDITIONS = { stunned: GOLD, sap: CORDON, down: DANGER, out: DANGER, back: CHALK };

export function conditionBeat(stage: Stage, type: keyof typeof CONDITIONS, slot: Slot): Beat {
  const [who, colour] = [stage.id(slot), CONDITIONS[type]];
  const pose =
    type === "back"
      ? { ...UPRIGHT, hop: 0.6 }
      : colour === DANGER
        ? { tilt: 90, shade: 0.5 }
        : { shake: stage.unit * 0.2 };
  const word = stage.say(stage.spot(slot), type, { colour, row: -2.2 });
  return beatAt(stage, type, slot, type === "back" ? 60 : 280, [move(who, pose), stage.ring(who, 1.3, colour), word]);
}

/** The anima flares, under the names of the Charms. */
export function charmBeat(stage: Stage, slot: Slot, names: string[]): Beat {
  const at = stage.spot(slot);
  return beatAt(stage, "charm", slot, 420, [
    sound("spell"),
    { cue: "blast", at, radius: stage.unit * 2.4, colour: GOLD, ms: 520 },
    { cue: "particles", kind: "embers", at, size: stage.unit * 3, colour: GOLD },
    move(stage.id(slot), { hop: 0.8 }),
    ...names.map((text, index): Cue => ({ cue: "float", at, text, tone: "plain", colour: GOLD, row: 1.4 + index })),
  ]);
}

export function foulBeat(stage: Stage, { player, offence }: EventOf<"foul">): Beat {
  const { t, report } = stage.step;
  const words = { name: report.players[player]?.name ?? "", offence: t(`SWV.vines.offence.${offence}`) };
  const cues: Cue[] = [
    sound("whistle"),
    stage.ring(stage.id(player), 2, DANGER),
    {
      cue: "banner",
      title: stage.text("foul"),
      subtitle: stage.text("offender", words),
      icon: "flag",
      colour: 0xb03a12,
    },
  ];
  return { ...beatAt(stage, "foul", player, 600, cues), major: true };
}
