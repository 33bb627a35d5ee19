import type { Point } from "../../../foundry/geometry";
import { canSee, findToken } from "../../../foundry/tokens";
import { isLive, isOf } from "../../../referee/match";
import { roundsAsleep, type CirclePlayer } from "../../../rules/scorpion/circle";
import { displayedMatches, heldMatch } from "../../../ui/displayedMatches";
import { clear } from "../../../ui/layer";
import type { Overlay, OverlayLayers } from "../../../ui/overlay";
import { arrow, arrowhead, CHALK, INK, label, reducedMotion, TEAM_COLOURS } from "../../../ui/paint";
import { onRefreshViews } from "../../../ui/refresh";
import { scorpionGame } from "../referee/game";
import { onPresentMap, seatAt } from "../referee/places";
import { playersNow } from "../referee/sheets";
import type { ScorpionMatch } from "../referee/state";
import { RestingScorpion } from "./restingScorpion";

const EMBER = 0xe2481b;
const FLAME = 0xffb32e;
const SCORCH = 0x3a1a0a;
const STONES = 48;
/** How many straight segments make a curved arrow. */
const CURVE = 12;

const keyOf = (players: CirclePlayer[]): string => players.map(({ id, condition }) => id + condition).join();

/** The sheets are ahead of the show, so they are not read while it plays. */
const playersOf = (match: ScorpionMatch): CirclePlayer[] => heldMatch(match)?.state.circle.seats ?? playersNow(match);

/** The circles of a scene. One that has just ended stays until its result is shown. */
const circlesIn = (scene: Scene): ScorpionMatch[] =>
  [...displayedMatches().values()]
    .filter((match) => isOf(scorpionGame, match))
    .map((match) => heldMatch(match) ?? match)
    .filter((match) => match.scene === scene.id && isLive(match));

/** One circle on the canvas. */
class Ring {
  readonly #ground: PIXI.Graphics;
  readonly #marks: PIXI.Container;
  readonly #cell: number;
  readonly scorpion: RestingScorpion;
  #players: CirclePlayer[] = [];
  /** Who was visible at the last drawing, and in what condition. */
  #seen = "";

  constructor(
    stage: OverlayLayers,
    public match: ScorpionMatch,
  ) {
    this.#cell = stage.scene.grid.size;
    this.#ground = stage.ground.addChild(new PIXI.Graphics());
    this.#marks = stage.marks.addChild(new PIXI.Container());
    this.scorpion = new RestingScorpion(match.state.scorpionToken, stage.ground, this.#cell);
  }

  #visiblePlayers(): CirclePlayer[] {
    return this.#players.filter(({ id, condition }) => condition !== "gone" && canSee(id));
  }

  drawIfSightChanged(): void {
    if (keyOf(this.#visiblePlayers()) !== this.#seen) this.#draw();
  }

  followSheets(): void {
    this.#players = playersOf(this.match);
    this.drawIfSightChanged();
  }

  show(match: ScorpionMatch): void {
    this.match = { ...match, state: onPresentMap(match.state) };
    this.#players = playersOf(match);
    this.#draw();
    this.scorpion.show(this.match);
  }

  #draw(): void {
    const players = this.#visiblePlayers();
    this.#seen = keyOf(players);
    this.#ground.clear();
    clear(this.#marks);
    if (players.length === 0) return;
    this.#drawRing();
    players.forEach((player) => this.#drawSeat(player));
    if (!heldMatch(this.match)) this.#drawCharge();
  }

  #seatOf(who: string, offset = 0, reach = 1): Point {
    const { state } = this.match;
    return seatAt(state, state.circle.seats.findIndex(({ id }) => id === who) + offset, reach);
  }

  #drawRing(): void {
    const { state } = this.match;
    const { centre, radius, circle } = state;
    const ground = this.#ground;
    for (const reach of [1, 0.72, 0.45, 0.25]) drawDisc(ground, centre, radius * reach, SCORCH, 0.13);
    ground.lineStyle(this.#cell * 0.04, SCORCH, 0.55).drawCircle(centre.x, centre.y, radius);
    ground.lineStyle(this.#cell * 0.015, SCORCH, 0.7);
    for (let stone = 0; stone < STONES; stone++) {
      const { x, y } = seatAt(state, (stone * circle.seats.length) / STONES);
      drawDisc(ground, { x, y }, this.#cell * (0.05 + (stone % 3) * 0.012), 0xe9d7b4);
    }
  }

  /** A disc for one team and a diamond for the other. */
  #drawSeat(player: CirclePlayer): void {
    const { x, y } = this.#seatOf(player.id);
    const size = findToken(player.id)?.getSize().width ?? this.#cell;
    const down = player.condition !== "standing";
    const asked = !heldMatch(this.match) && this.match.question?.who === player.id;
    const ground = this.#ground.lineStyle(0);
    if (asked) drawDisc(ground, { x, y }, size * 0.9, CHALK, 0.6);
    ground.lineStyle(size * 0.025, INK, down ? 0.3 : 0.8).beginFill(TEAM_COLOURS[player.team], down ? 0.3 : 0.92);
    const tip = size * 0.78;
    if (player.team === 0) ground.drawCircle(x, y, size * 0.62);
    else ground.drawPolygon([x, y - tip, x + tip, y, x, y + tip, x - tip, y]);
    ground.endFill();
    if (asked) this.#marks.addChild(label(player.name, size * 0.3)).position.set(x, y + size * 0.72);
    if (!down) return;

    drawDisc(this.#marks.addChild(new PIXI.Graphics()), { x, y }, size / 2, INK, 0.6);
    const countdown = `${roundsAsleep(this.match.state.circle, player)}`;
    this.#marks.addChild(label(player.condition === "asleep" ? countdown : "×", size * 0.46)).position.set(x, y);
    if (player.condition === "asleep")
      this.#marks.addChild(label("zᶻ", size * 0.28)).position.set(x + size * 0.36, y - size * 0.36);
  }

  #drawCharge(): void {
    const { report, state } = this.match;
    const width = this.#cell * 0.08;
    const events = report?.move === "charge" ? report.events : [];
    // A dead scorpion leaves no arrows, and one that is driven back leaves none that look like an escape.
    const hit = events.find((event) => event.type === "hit");
    if (hit?.hp === 0) return;
    for (const event of events) {
      if (!("who" in event) || !canSee(event.who)) continue;
      if (event.type === "charged") {
        arrow(
          this.#ground,
          state.centre,
          this.#seatOf(event.who, 0, 1 - (this.#cell * 0.8) / state.radius),
          width,
          EMBER,
          0.9,
        );
      }
      if (event.type !== "gap" || hit) continue;
      this.#drawGap(event.who, event.closers);
    }
  }

  /** The way out, and an arrow round the outside of the ring from each player who is closing it. */
  #drawGap(fallen: string, closers: string[]): void {
    const { centre, radius, circle } = this.match.state;
    const width = this.#cell * 0.08;
    const outside = 1 + (this.#cell * 0.95) / radius;
    const wedge = [centre, this.#seatOf(fallen, 0.1, outside), this.#seatOf(fallen, 0.9, outside)];
    this.#ground.lineStyle(0).beginFill(FLAME, 0.4).drawPolygon(wedge).endFill();
    const marks = this.#marks.addChild(new PIXI.Graphics());
    curvedArrow(marks, [this.#seatOf(fallen, 0.5, 1.04), this.#seatOf(fallen, 0.5, outside + 0.22)], width, FLAME);
    const { length } = circle.seats;
    const gap = circle.seats.findIndex(({ id }) => id === fallen) + 0.5;
    circle.seats.forEach(({ id, team }, seat) => {
      if (!closers.includes(id) || !canSee(id)) return;
      const way = ((gap - seat + length * 1.5) % length) - length / 2;
      const stop = way - Math.sign(way) * 0.12;
      const path = Array.from({ length: CURVE + 1 }, (_, part) => this.#seatOf(id, (stop * part) / CURVE, outside));
      curvedArrow(marks, path, width, TEAM_COLOURS[team]);
    });
  }

  destroy(): void {
    this.scorpion.destroy();
    for (const part of [this.#ground, this.#marks]) part.destroy({ children: true });
  }
}

function drawDisc(graphics: PIXI.Graphics, { x, y }: Point, radius: number, colour: number, alpha = 1): void {
  graphics.beginFill(colour, alpha).drawCircle(x, y, radius).endFill();
}

/** An outlined line through the points, ending in an arrowhead. */
function curvedArrow(graphics: PIXI.Graphics, [first, ...rest]: Point[], width: number, colour: number): void {
  const last = rest.at(-1);
  if (!first || !last) return;
  const shaft = rest.filter(({ x, y }) => Math.hypot(x - last.x, y - last.y) > width * 3);
  const head = arrowhead(shaft.at(-1) ?? first, last, width);
  for (const [edge, tint] of [
    [width * 0.5, INK],
    [0, colour],
  ] as const) {
    graphics.lineStyle(width + edge, tint).moveTo(first.x, first.y);
    for (const { x, y } of [...shaft, head.neck]) graphics.lineTo(x, y);
    graphics.lineStyle(edge, tint).beginFill(tint).drawPolygon(head.corners).endFill();
  }
}

/** How far right of centre the circle is shown, in screen pixels, since the match window covers the left. */
const OFF_CENTRE = 140;

function lookAt({ x, y }: Point): void {
  const view = { x: x - OFF_CENTRE / (canvas.stage?.scale.x ?? 1), y };
  if (reducedMotion()) canvas.pan(view);
  else void canvas.animatePan(view);
}

export function circleOverlay(stage: OverlayLayers): Overlay {
  const rings = new Map<string, Ring>();
  const shown = new WeakMap<Ring, ScorpionMatch>();
  const stopListening = onRefreshViews(() => rings.forEach((ring) => ring.followSheets()));
  return {
    show() {
      const matches = circlesIn(stage.scene);
      for (const [id, ring] of rings) {
        if (matches.some((match) => match.id === id)) continue;
        ring.destroy();
        rings.delete(id);
      }
      for (const match of matches) {
        if (!rings.has(match.id)) lookAt(onPresentMap(match.state).centre);
        const ring = rings.get(match.id) ?? new Ring(stage, match);
        rings.set(match.id, ring);
        if (shown.get(ring) !== match || heldMatch(match)) ring.show(match);
        shown.set(ring, match);
      }
    },
    refreshToken({ document }) {
      for (const ring of rings.values()) {
        if (document.uuid === ring.match.state.scorpionToken) ring.scorpion.place();
        else ring.drawIfSightChanged();
      }
    },
    destroy() {
      stopListening();
    },
  };
}
