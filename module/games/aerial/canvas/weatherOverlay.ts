import type { Point } from "../../../foundry/geometry";
import { WEATHER_PRESETS, type Band } from "../../../rules/aerial/sky/weather";
import { scatter, softSprite } from "../../../show/drawing/sprites";
import { offset } from "../../../show/poses";
import { clear } from "../../../ui/layer";
import type { Overlay, OverlayLayers } from "../../../ui/overlay";
import { skyOf } from "../client/displayedSky";
import { radians } from "./beats/cast";

const STORM_SPEED = Math.max(...WEATHER_PRESETS.storm.map(({ speed }) => speed));
const GLOOM = 0x141c33;
/** How many map lengths the gloom goes on beyond each edge, so that no view shows where it ends. */
const GLOOM_MARGIN = 4;
const RAIN = 0xcfe3ff;
/** How many of each are spread over a map. There is that much wind in a storm, and less in a lighter one. */
const COUNTS = { streaks: 80, drops: 900, clouds: 14, puffs: 7 };

/** Wind, rain and cloud, as a still picture under the tokens. It is painted only when the weather changes. */
export class WeatherOverlay implements Overlay {
  #painted = "[]";

  constructor(private readonly layers: OverlayLayers) {}

  show(): void {
    const { weather } = skyOf(this.layers.scene);
    if (JSON.stringify(weather) === this.#painted) return;
    this.#painted = JSON.stringify(weather);
    clear(this.layers.ground);
    const [strongest] = weather.toSorted((one, other) => other.speed - one.speed);
    if (!strongest) return;

    const has = (wanted: Band["condition"]): boolean => weather.some(({ condition }) => condition === wanted);
    const force = Math.min(1, strongest.speed / STORM_SPEED);
    const { sceneX, sceneY, sceneWidth, sceneHeight } = this.layers.scene.dimensions;
    const graphics = this.layers.ground.addChild(new PIXI.Graphics());
    const gloom = Math.min(0.45, 0.38 * force ** 2 + (has("rain") ? 0.18 : 0));
    const margin = GLOOM_MARGIN * Math.max(sceneWidth, sceneHeight);
    graphics
      .beginFill(GLOOM, gloom)
      .drawRect(sceneX - margin, sceneY - margin, sceneWidth + 2 * margin, sceneHeight + 2 * margin)
      .endFill();
    const blowing = weather.filter(({ speed }) => speed > 0);
    blowing.forEach((band, index) => this.#wind(graphics, band, index, blowing.length));
    if (has("rain")) this.#rain(graphics, Math.PI / 2 - Math.cos(radians(strongest.direction)) * force * 0.8);
    if (has("cloud")) this.#clouds();
  }

  /** A hundredth of the map's size, by which the weather is measured, so that it looks alike on any map. */
  get #unit(): number {
    const { sceneWidth, sceneHeight } = this.layers.scene.dimensions;
    return Math.sqrt(sceneWidth * sceneHeight) / 100;
  }

  /** One of a series of points that cover the map evenly without forming rows. */
  #spot(index: number): Point {
    const { sceneX, sceneY, sceneWidth, sceneHeight } = this.layers.scene.dimensions;
    const share = (step: number, salt: number): number => (index * step + scatter(index, salt) * 0.04) % 1;
    return { x: sceneX + sceneWidth * share(0.7549, 1), y: sceneY + sceneHeight * share(0.5698, 2) };
  }

  /** Streaks that thicken downwind and end in a curl. */
  #wind(graphics: PIXI.Graphics, { speed, direction }: Band, band: number, bands: number): void {
    const [force, angle, unit] = [Math.min(1, speed / STORM_SPEED), radians(direction), this.#unit];
    const count = Math.ceil((COUNTS.streaks * (0.25 + force)) / bands);
    for (let index = band * COUNTS.streaks; index < band * COUNTS.streaks + count; index++) {
      const [head, length] = [this.#spot(index), unit * (4 + 11 * force) * (0.7 + 0.6 * scatter(index, 3))];
      const tail = Array.from({ length: 10 }, (_, piece) => {
        const back = 1 - piece / 10;
        return offset(
          offset(head, angle, -length * back),
          angle + Math.PI / 2,
          Math.sin(back * 2 * Math.PI) * length * 0.02,
        );
      });
      const [radius, curls] = [unit * (0.5 + 0.5 * force), index % 2 === 0];
      const eye = offset(head, angle - Math.PI / 2, radius);
      const curl = Array.from({ length: curls ? 12 : 1 }, (_, piece) =>
        offset(eye, angle + Math.PI / 2 - piece * 0.5, radius * (1 - piece * 0.045)),
      );
      [...tail, ...curl].reduce((from, to, piece) => {
        const weight = Math.min(1, piece / tail.length);
        graphics.lineStyle(unit * 0.2 * (0.3 + 0.7 * weight), 0xffffff, (0.35 + 0.25 * force) * weight);
        graphics.moveTo(from.x, from.y).lineTo(to.x, to.y);
        return to;
      });
    }
  }

  #rain(graphics: PIXI.Graphics, angle: number): void {
    for (let index = 0; index < COUNTS.drops; index++) {
      const [from, nearness] = [this.#spot(index), scatter(index, 4)];
      const to = offset(from, angle, this.#unit * (1 + 1.6 * nearness));
      graphics
        .lineStyle(this.#unit * 0.11, RAIN, 0.25 + 0.35 * nearness)
        .moveTo(from.x, from.y)
        .lineTo(to.x, to.y);
    }
  }

  #clouds(): void {
    for (let index = 0; index < COUNTS.clouds * COUNTS.puffs; index++) {
      const { x, y } = this.#spot(Math.floor(index / COUNTS.puffs) + 1);
      const puff = this.layers.ground.addChild(softSprite("glow", 0xf2f5fa));
      puff.position.set(
        x + this.#unit * 20 * (scatter(index, 5) - 0.5),
        y + this.#unit * 8 * (scatter(index, 6) - 0.5),
      );
      puff.width = this.#unit * (13 + 10 * scatter(index, 7));
      puff.height = puff.width * 0.7;
      puff.alpha = 0.22;
    }
  }
}
