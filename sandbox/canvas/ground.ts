import { Container, Graphics, Sprite } from "pixi.js";
import type { Scene } from "../documents/scene";
import { seedOf } from "../world/seeds";
import { loadTexture } from "./screen";

const WIDEST_PICTURE = 2800;
const MOST_SPACES = 40_000;

function pictureOf({ id, width, height, backdrop }: Scene, bleed: number): string | null {
  const ground = seedOf(id)?.ground?.();
  if (!ground) return backdrop.src;
  const [across, down] = [width + 2 * bleed, height + 2 * bleed];
  const scale = Math.min(1, WIDEST_PICTURE / across);
  const size = `width="${across * scale}" height="${down * scale}" viewBox="${-bleed} ${-bleed} ${across} ${down}"`;
  return `data:image/svg+xml,${encodeURIComponent(`<svg xmlns="http://www.w3.org/2000/svg" ${size}>${ground}</svg>`)}`;
}

function gridLines({ grid, dimensions: { sceneRect: map } }: Scene): Graphics {
  const lines = new Graphics().lineStyle({ width: 1, native: true, color: grid.color, alpha: grid.alpha });
  if (grid.isGridless || (map.width * map.height) / grid.size ** 2 > MOST_SPACES) return lines;
  const [first, last] = [grid.getOffset(map), grid.getOffset({ x: map.right - 1, y: map.bottom - 1 })];
  for (let i = first.i; i <= last.i; i++) {
    for (let j = first.j; j <= last.j; j++) {
      // Each grid space draws half of its outline, and its neighbours draw the rest.
      const corners = grid.getVertices({ i, j });
      corners.slice(0, corners.length / 2 + 1).forEach(({ x, y }, index) => lines[index ? "lineTo" : "moveTo"](x, y));
    }
  }
  return lines;
}

/** A scene's colour, picture and grid. */
export async function drawGround(scene: Scene): Promise<Container> {
  const bleed = seedOf(scene.id)?.bleed ?? 0;
  const { x, y, width, height } = scene.dimensions.sceneRect.clone().pad(bleed);
  const ground = new Container();
  ground.addChild(new Graphics().beginFill(scene.backdrop.color).drawRect(x, y, width, height));
  const picture = pictureOf(scene, bleed);
  if (picture) Object.assign(ground.addChild(new Sprite(await loadTexture(picture))), { x, y, width, height });
  ground.addChild(gridLines(scene));
  return ground;
}
