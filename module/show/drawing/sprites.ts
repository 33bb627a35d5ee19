// The few white shapes that are tinted and stretched into every particle, flame and shadow.

const SIDE = 64;
const HALF = SIDE / 2;

function disc(context: CanvasRenderingContext2D, stops: [at: number, alpha: number][]): void {
  const gradient = context.createRadialGradient(HALF, HALF, 0, HALF, HALF, HALF);
  for (const [at, alpha] of stops) gradient.addColorStop(at, `rgba(255, 255, 255, ${alpha})`);
  context.fillStyle = gradient;
  context.fillRect(0, 0, SIDE, SIDE);
}

function outline(context: CanvasRenderingContext2D, path: string): void {
  context.fillStyle = "white";
  context.fill(new Path2D(path));
}

const SHAPES = {
  glow: (context) =>
    disc(context, [
      [0, 1],
      [0.35, 0.7],
      [0.7, 0.2],
      [1, 0],
    ]),
  puff: (context) =>
    disc(context, [
      [0, 1],
      [0.6, 0.85],
      [1, 0],
    ]),
  dot: (context) =>
    disc(context, [
      [0.85, 1],
      [1, 0],
    ]),
  /** Its tip is up. */
  flame: (context) => outline(context, "M36 1C30 16 54 26 52 43C50 68 13 68 12 44C11 28 26 20 36 1"),
  /** It points right. */
  leaf: (context) => outline(context, "M1 32Q32 2 63 32Q32 62 1 32"),
} satisfies Record<string, (context: CanvasRenderingContext2D) => void>;

export type Shape = keyof typeof SHAPES;

const textures = new Map<Shape, PIXI.Texture>();

function textureOf(shape: Shape): PIXI.Texture {
  const picture = Object.assign(document.createElement("canvas"), { width: SIDE, height: SIDE });
  const context = picture.getContext("2d");
  if (context) SHAPES[shape](context);
  return PIXI.Texture.from(picture);
}

export function softSprite(shape: Shape, tint: number): PIXI.Sprite {
  const texture = textures.get(shape) ?? textureOf(shape);
  textures.set(shape, texture);
  const sprite = Object.assign(new PIXI.Sprite(texture), { tint });
  sprite.anchor.set(0.5);
  return sprite;
}

/** A colour that is a share of the way from one to another. */
export function mix(from: number, to: number, share: number): number {
  const channel = (shift: number): number =>
    Math.round(((from >> shift) & 255) * (1 - share) + ((to >> shift) & 255) * share) << shift;
  return channel(16) | channel(8) | channel(0);
}

/** A number from 0 to 1 that looks random, and is the same for the same arguments, so a replay looks the same. */
export function scatter(index: number, salt: number): number {
  const value = Math.sin(index * 127.1 + salt * 311.7) * 43758.5453;
  return value - Math.floor(value);
}
