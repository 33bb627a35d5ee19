import { seededRoller } from "../../../rules/dice/seeded";
import { at } from "../../../rules/lists";

const FULL_TURN = 2 * Math.PI;
const STEPS = 10_000;

/** Paints on a 2D canvas in yards. Its randomness comes from a seed, so that every client paints the same picture. */
export class SceneryBrush {
  readonly #roller: (sides: number) => number;

  constructor(
    readonly pen: CanvasRenderingContext2D,
    seed: number,
  ) {
    this.#roller = seededRoller(seed);
  }

  between(least: number, most: number): number {
    return least + ((most - least) * this.#roller(STEPS)) / STEPS;
  }

  anyOf<T>(list: readonly T[]): T {
    return at(list, this.#roller(list.length) - 1);
  }

  oval(x: number, y: number, long: number, short: number, turn: number, fill: string | CanvasGradient): void {
    const { pen } = this;
    pen.fillStyle = fill;
    pen.beginPath();
    pen.ellipse(x, y, long, short, turn, 0, FULL_TURN);
    pen.fill();
  }

  disc(x: number, y: number, radius: number, fill: string | CanvasGradient): void {
    this.oval(x, y, radius, radius, 0, fill);
  }

  /** A disc that fades to nothing. `colour` is "#rrggbb", and `alpha` two more hex digits. */
  glow(x: number, y: number, radius: number, colour: string, alpha: string): void {
    const fade = this.pen.createRadialGradient(x, y, 0, x, y, radius);
    fade.addColorStop(0, colour + alpha);
    fade.addColorStop(1, `${colour}00`);
    this.disc(x, y, radius, fade);
  }

  stroke(path: Path2D, width: number, colour: string, dashes: number[] = []): void {
    const { pen } = this;
    Object.assign(pen, { lineWidth: width, strokeStyle: colour, lineCap: "round" });
    pen.setLineDash(dashes);
    pen.stroke(path);
  }

  /** Calls `place` at even angles round a point, each nudged a little. */
  around(
    x: number,
    y: number,
    radius: number,
    count: number,
    place: (x: number, y: number, angle: number) => void,
  ): void {
    const start = this.between(0, FULL_TURN);
    for (let index = 0; index < count; index++) {
      const angle = start + (FULL_TURN * (index + this.between(-0.3, 0.3))) / count;
      const reach = radius * this.between(0.85, 1.15);
      place(x + Math.cos(angle) * reach, y + Math.sin(angle) * reach, angle);
    }
  }
}
