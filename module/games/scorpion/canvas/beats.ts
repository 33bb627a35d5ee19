// Turns a step of the scorpion circle into beats. It is pure.
import { between, type Point } from "../../../foundry/geometry";
import { signed } from "../../../foundry/i18n";
import type { CircleEvent } from "../../../rules/scorpion/events";
import type { Beat, Cue, Move, Script } from "../../../show/beats";
import { angleTo, offset } from "../../../show/poses";
import type { SoundName } from "../../../show/soundNames";
import { CHALK, TEAM_COLOURS } from "../../../ui/paint";
import { seatAt } from "../referee/places";
import type { ScorpionState } from "../referee/state";
import { resultBeat, scoreBeat, type CircleStep, type EventOf } from "./resultBeats";

const OIL = 0x7a4d10;
const FLAME = 0xff7a14;
const VENOM = 0x7ee03a;
const TAIL = 0x2f66c4;
const SLEEP = 0xc9b8ff;
/** Between innings the token is dimmed, to show the next scorpion waiting in its sack. */
export const IN_THE_SACK = 0.45;
/** How far a player who is down is darkened. */
const FALLEN = 0.6;
/** In grid cells inside the ring. */
const AT_THE_FEET = 1.45;
const IN_THE_GAP = 0.95;
const AWAY = -2.6;

const sound = (name: SoundName, delay = 0): Cue => ({ cue: "sound", name, delay });
const move = (who: string, to: Omit<Move, "cue" | "who">): Move => ({ cue: "move", who, ...to });

/** A whole match has time only for how each inning began and ended. */
const isDecisive = (event: CircleEvent): boolean =>
  event.type === "hit" ? event.hit !== "single" : !["stung", "immune", "fellAsleep"].includes(event.type);

/** Follows the scorpion through a step's events. */
class CircleBeats {
  readonly #state: ScorpionState;
  readonly #scorpion: string;
  readonly #t: CircleStep["t"];
  /** Automatic play reports only its highlights, so the runs and swings between them are filled in. */
  readonly #isSummary: boolean;
  /** Where the scorpion is. */
  #spot: Point;
  /** The place between two seats that it is making for. */
  #gap: number | undefined;

  constructor(
    private readonly step: CircleStep,
    private readonly cell: number,
  ) {
    this.#state = step.after;
    this.#scorpion = step.after.scorpionToken;
    this.#spot = step.after.centre;
    this.#t = step.t;
    this.#isSummary = step.report.move !== "charge";
  }

  of(event: CircleEvent): Beat[] {
    switch (event.type) {
      case "lit":
        return this.#light(event.who);
      case "burnedUp":
        return [this.#burnUp()];
      case "charged":
        return [this.#charge(event.who)];
      case "swung":
        return [this.#swing(event.who, event.check.success)];
      case "hit":
        return [...(this.#isSummary ? [this.#charge(event.who), this.#swing(event.who, true)] : []), this.#hit(event)];
      case "stingTried":
        return [this.#sting(event.who, event.check.success)];
      case "stung":
        return [
          ...(this.#isSummary ? [this.#charge(event.who), this.#sting(event.who, true)] : []),
          this.#stung(event),
        ];
      case "saved":
        return event.check.success ? [this.#resist("resisted", event.who)] : [];
      case "immune":
        return [this.#resist("immune", event.who)];
      case "fellAsleep":
        return [this.#drop("asleep", event.who)];
      case "died":
        return [this.#drop("died", event.who)];
      case "woke":
        return [this.#wake(event.who)];
      case "taunted":
        return [this.#taunt(event.who)];
      case "gap":
        return [this.#makeForGap(event.who, event.closers)];
      case "escaped":
        return this.#escape(event);
      case "inningEnded":
        // The summary of a long match has nothing else to show.
        return this.#isSummary && !this.step.report.events.some(({ type }) => type === "lit")
          ? [scoreBeat(this.step, "inningEnded", event.score, event.inning)]
          : [];
      case "level":
        return [scoreBeat(this.step, "level", event.score)];
      case "ended":
        return [resultBeat(this.step, event)];
      default:
        return [];
    }
  }

  #indexOf(who: string): number {
    return this.#state.circle.seats.findIndex(({ id }) => id === who);
  }

  /** A point that is some cells inside the ring, at a seat or between two. */
  #inside(index: number, cells = 0): Point {
    return seatAt(this.#state, index, 1 - (cells * this.cell) / this.#state.radius);
  }

  seatOf(who: string): Point {
    return this.#inside(this.#indexOf(who));
  }

  /** Above or below a player's seat, outside the ring, where words do not cover the action. */
  #behind(who: string): Point {
    const { x, y } = this.seatOf(who);
    return { x, y: y + this.cell * (y > this.#state.centre.y + 1 ? 1.5 : -0.9) };
  }

  #colourOf(who: string): number {
    return TEAM_COLOURS[this.step.report.players[who]?.team ?? 0];
  }

  #say(at: Point, key: string, more: { colour?: number; row?: number; delay?: number } = {}): Cue {
    return { cue: "float", at, text: this.#t(`SWV.scorpion.beat.${key}`), tone: "plain", row: -1, ...more };
  }

  #light(who: string): Beat[] {
    const [{ centre }, seat, { cell }] = [this.#state, this.seatOf(who), this];
    const hand = between(seat, centre, 0.2);
    const fresh = move(this.#scorpion, { ms: 0, path: [centre], alpha: 1, scale: 1, tilt: 0, shade: 0, fire: 0 });
    [this.#spot, this.#gap] = [centre, undefined];
    const oil: Cue[] = [
      fresh,
      sound("oil"),
      move(who, { path: [between(seat, centre, 0.1), seat], hop: 0.3 }),
      {
        cue: "projectile",
        kind: "ball",
        path: [hand, centre],
        size: cell * 0.36,
        lob: cell * 0.5,
        colour: OIL,
        ms: 200,
      },
      { cue: "particles", kind: "drops", at: centre, size: cell * 1.4, colour: OIL, count: 22, delay: 200 },
      move(this.#scorpion, { shade: 0.35, shake: cell * 0.05, delay: 200 }),
      { cue: "projectile", kind: "fire", path: [hand, centre], size: cell * 0.42, lob: cell * 0.7, delay: 220 },
    ];
    const fire: Cue[] = [
      fresh,
      sound("ignite"),
      move(this.#scorpion, { fire: 1, hop: 0.6, ease: "out" }),
      { cue: "blast", at: centre, radius: cell * 1.6, colour: FLAME, ms: 420 },
      { cue: "particles", kind: "embers", at: centre, size: cell * 1.9 },
    ];
    return [
      { type: "oil", who, target: this.#scorpion, at: centre, ms: 440, cues: oil },
      { type: "lit", who: this.#scorpion, at: centre, ms: 340, cues: fire },
    ];
  }

  #burnUp(): Beat {
    const at = this.#spot;
    const cues: Cue[] = [
      move(this.#scorpion, { shade: 1, scale: 0.5, alpha: 0, fire: 0, ease: "in" }),
      { cue: "particles", kind: "smoke", at, size: this.cell, ms: 400 },
      this.#say(at, "burnedUp"),
    ];
    return { type: "burnedUp", who: this.#scorpion, at, ms: 600, major: true, cues };
  }

  #charge(target: string): Beat {
    const [from, at, { cell }] = [this.#spot, this.#inside(this.#indexOf(target), AT_THE_FEET), this];
    [this.#spot, this.#gap] = [at, undefined];
    const cues: Cue[] = [
      sound("skitter", 80),
      { cue: "ring", at: this.seatOf(target), radius: cell * 1.15, colour: 0xe2481b, ms: 420 },
      move(this.#scorpion, { path: [between(from, at, -0.15)], ms: 130, ease: "out" }),
      move(this.#scorpion, { path: [at], delay: 130, shake: cell * 0.1 }),
      {
        cue: "particles",
        kind: "dust",
        at: from,
        toward: between(from, at, -1),
        size: cell * 0.7,
        count: 7,
        delay: 130,
      },
    ];
    return { type: "charge", who: this.#scorpion, target, at: this.seatOf(target), ms: 400, cues };
  }

  /** A swing that hits ends as the club lands, and the hit takes over. */
  #swing(who: string, hits: boolean): Beat {
    const [seat, at, { cell }] = [this.seatOf(who), this.#spot, this];
    const away = angleTo(seat, at);
    const cues: Cue[] = [
      sound("swing", 80),
      move(who, { path: [offset(at, away, -cell * 1.1)], ms: 150, ease: "out" }),
      move(who, { path: [seat], delay: 330, ms: 160 }),
      { cue: "swipe", at: who, toward: at, size: cell * 1.25, club: true, ms: 420 },
    ];
    const dodge: Cue[] = [
      move(this.#scorpion, { path: [offset(at, away, cell * 0.7)], delay: 100, ms: 110, ease: "out" }),
      move(this.#scorpion, { path: [at], delay: 290 }),
      this.#say(this.#behind(who), "miss", { delay: 210 }),
    ];
    const about = { who, target: this.#scorpion, at };
    return hits
      ? { type: "swing", ...about, ms: 210, cues }
      : { type: "miss", ...about, ms: 420, cues: [...cues, ...dodge] };
  }

  #hit({ who, hit, damage, points }: EventOf<"hit">): Beat {
    const [at, behind, { cell }, colour] = [this.#spot, this.#behind(who), this, this.#colourOf(who)];
    const { centre } = this.#state;
    const title = this.#t(`SWV.scorpion.beat.${hit}`);
    const scored: Cue = {
      cue: "float",
      at: behind,
      text: `${title} ${signed(points)}`,
      tone: "good",
      row: -1,
      delay: 60,
    };
    const impact: Cue[] = [
      { cue: "particles", kind: "sparks", at, size: cell * 1.3 },
      { cue: "particles", kind: "embers", at, size: cell * (hit === "single" ? 1.3 : 2.2) },
      { cue: "float", at: between(at, centre, 0.6), text: signed(-damage), tone: "harm" },
    ];
    const crushed: Cue[] = [
      sound("crush"),
      move(this.#scorpion, { scale: 1.25, tilt: 170, shade: 0.75, fire: 0, ms: 160, ease: "out" }),
      move(this.#scorpion, { scale: 0.8, alpha: 0, delay: 300, ms: 300 }),
      { cue: "particles", kind: "smoke", at, size: cell * 0.9, delay: 80, ms: 300 },
    ];
    const subtitle = this.#t("SWV.scorpion.beat.crushes", { name: this.step.report.players[who]?.name ?? "" });
    const outcome: Record<typeof hit, Cue[]> = {
      single: [
        sound("hit"),
        scored,
        move(this.#scorpion, { path: [centre], hop: 0.9, tilt: 360, ease: "out" }),
        move(this.#scorpion, { tilt: 0, delay: 480, ms: 0 }),
      ],
      double: [...crushed, scored, { cue: "ring", at, radius: cell * 1.6, colour: CHALK, ms: 360 }],
      triple: [
        ...crushed,
        sound("cheer", 120),
        { cue: "float", at: behind, text: signed(points), tone: "good", row: -1, delay: 60 },
        { cue: "blast", at, radius: cell * 1.9, colour: FLAME, ms: 600 },
        { cue: "banner", title, subtitle, icon: "star", colour, delay: 80 },
      ],
    };
    [this.#spot, this.#gap] = [centre, undefined];
    const ms = { single: 480, double: 600, triple: 1000 }[hit];
    const beat = { who, target: this.#scorpion, at, ms, major: true, reveals: true };
    return { type: hit, ...beat, cues: [...impact, ...outcome[hit]] };
  }

  #sting(target: string, hits: boolean): Beat {
    const [spot, at, { cell }] = [this.#spot, this.seatOf(target), this];
    const aside = offset(at, angleTo(spot, at) + Math.PI / 2, cell * 0.55);
    const cues: Cue[] = [
      move(this.#scorpion, { path: [between(spot, at, 0.2), spot], ms: 380 }),
      { cue: "line", from: this.#scorpion, to: at, width: cell * 0.3, colour: TAIL, bend: 0.5, barb: true, ms: 380 },
    ];
    const dodge = [
      sound("swing"),
      move(target, { path: [aside, at], ms: 380 }),
      this.#say(this.#behind(target), "dodged", { delay: 160 }),
    ];
    const about = { who: this.#scorpion, target, at };
    return hits
      ? { type: "sting", ...about, ms: 170, cues }
      : { type: "dodged", ...about, ms: 400, cues: [...cues, ...dodge] };
  }

  #stung({ who, damage }: EventOf<"stung">): Beat {
    const [at, { cell }] = [this.seatOf(who), this];
    const text = this.#t("SWV.scorpion.beat.stung", { damage });
    const cues: Cue[] = [
      sound("sting"),
      move(who, { shake: cell * 0.14 }),
      { cue: "ring", at, radius: cell * 1.1, colour: VENOM },
      { cue: "particles", kind: "drops", at, size: cell * 1.1, colour: VENOM },
      { cue: "float", at: this.#behind(who), text, tone: "harm", row: -0.8 },
    ];
    return { type: "stung", who, at, ms: 340, major: true, cues };
  }

  #resist(type: "resisted" | "immune", who: string): Beat {
    const at = this.seatOf(who);
    const cues: Cue[] = [
      sound("wake"),
      { cue: "ring", at, radius: this.cell, colour: CHALK },
      this.#say(at, type, { row: -1.6 }),
    ];
    return { type, who, at, ms: 260, cues };
  }

  #drop(type: "asleep" | "died", who: string): Beat {
    const [at, { cell }] = [this.seatOf(who), this];
    const cues: Cue[] = [
      sound(type === "died" ? "gong" : "sleep"),
      sound("drop", 330),
      move(who, { tilt: -22, lift: 0.25, ms: 150 }),
      move(who, { tilt: 90, lift: 0, shade: FALLEN, delay: 150, ms: 180, ease: "in" }),
      { cue: "particles", kind: "dust", at, size: cell * 1.3, count: 12, delay: 330 },
      this.#say(at, type, { colour: type === "died" ? CHALK : SLEEP, row: -1.6, delay: 200 }),
    ];
    return { type, who, at, ms: 460, major: true, cues };
  }

  #wake(who: string): Beat {
    const at = this.seatOf(who);
    const cues = [sound("wake"), move(who, { hop: 0.5, tilt: 0, shade: 0, ms: 300 }), this.#say(at, "woke")];
    return { type: "woke", who, at, ms: 150, cues };
  }

  #taunt(who: string): Beat {
    const [at, colour] = [this.seatOf(who), this.#colourOf(who)];
    const stamp = (delay: number): Cue[] => [
      sound("catch", delay + 200),
      move(who, { hop: 0.5, delay, ms: 200 }),
      { cue: "ring", at, radius: this.cell * 1.3, colour, delay: delay + 200, ms: 350 },
    ];
    return {
      type: "taunt",
      who,
      at,
      ms: 440,
      cues: [...stamp(0), ...stamp(220), this.#say(this.#behind(who), "taunt")],
    };
  }

  #makeForGap(target: string, closers: string[]): Beat {
    this.#gap = this.#indexOf(target) + 0.5;
    const at = (this.#spot = this.#inside(this.#gap, IN_THE_GAP));
    const cues = [sound("skitter"), move(this.#scorpion, { path: [at], shake: this.cell * 0.08 })];
    const rings = closers.map((who): Cue => ({ cue: "ring", at: who, radius: this.cell, colour: this.#colourOf(who) }));
    return { type: "gap", who: this.#scorpion, target, at, ms: 300, cues: [...cues, ...rings] };
  }

  #escape({ who, points }: EventOf<"escaped">): Beat[] {
    const gap = this.#gap ?? this.#indexOf(who) + 0.5;
    const [at, { cell }] = [this.#inside(gap), this];
    const run: Cue[] = [
      sound("skitter"),
      move(this.#scorpion, { path: [at, this.#inside(gap, AWAY)], ms: 520, ease: "linear", shake: cell * 0.12 }),
      move(this.#scorpion, { alpha: 0, fire: 0, delay: 440, ms: 160 }),
      { cue: "particles", kind: "dust", at: this.#scorpion, size: cell * 0.5, ms: 480 },
    ];
    const [title, name] = [this.#t("SWV.scorpion.beat.escaped"), this.step.report.players[who]?.name ?? ""];
    const subtitle = this.#t(`SWV.scorpion.beat.${points < 0 ? "costsPoint" : "slipsPast"}`, { name });
    const banner: Cue[] = [sound("escape"), { cue: "banner", title, subtitle, icon: "wind", colour: 0xb03a12 }];
    return [
      { type: "run", who: this.#scorpion, at, ms: 260, major: true, cues: run },
      { type: "escaped", who: this.#scorpion, target: who, at, ms: 800, major: true, reveals: true, cues: banner },
    ];
  }
}

/** `cell` is the size of the scene's grid, in pixels. */
export function circleScript(step: CircleStep, cell: number): Script {
  const { before, after, report } = step;
  const beats = new CircleBeats(step, cell);
  const seated = before.circle.seats.filter(({ condition }) => condition !== "gone");
  return {
    places: Object.fromEntries([
      ...seated.map(({ id, condition }) => [id, { ...beats.seatOf(id), shade: condition === "standing" ? 0 : FALLEN }]),
      [after.scorpionToken, { ...after.centre, ...(before.circle.burning ? { fire: 1 } : { alpha: IN_THE_SACK }) }],
    ]),
    beats: report.events
      .filter((event) => report.move !== "match" || isDecisive(event))
      .flatMap((event) => beats.of(event)),
  };
}
