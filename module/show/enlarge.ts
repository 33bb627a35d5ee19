// Draws a token's picture larger than its document says, as a flier is that is high up. Nothing is stored.
import type { Point } from "../foundry/geometry";

type Mesh = NonNullable<foundry.canvas.placeables.Token["mesh"]>;

const enlarged = new WeakMap<Mesh, { own: Point; drawn: Point }>();

/** The scale that Foundry gave a picture. It sets that afresh whenever the token's size or texture changes. */
export function ownScale(mesh: Mesh): Point {
  const [{ x, y }, known] = [mesh.scale, enlarged.get(mesh)];
  return known?.drawn.x === x && known.drawn.y === y ? known.own : { x, y };
}

/** Call it again whenever the token is refreshed. A factor of 1 puts the picture back. */
export function enlarge({ mesh }: foundry.canvas.placeables.Token, factor: number): void {
  if (!mesh || mesh.destroyed || (factor === 1 && !enlarged.has(mesh))) return;
  const own = ownScale(mesh);
  const drawn = { x: own.x * factor, y: own.y * factor };
  mesh.scale.set(drawn.x, drawn.y);
  enlarged.set(mesh, { own, drawn });
}
