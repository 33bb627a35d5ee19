export interface Point {
  x: number;
  y: number;
}

export interface PixelSize {
  width: number;
  height: number;
}

/** A token's size in pixels. */
export const sizeOf = (token: TokenDocument): PixelSize => token.getSize();

/** A token's centre in pixels. It uses the stored position, since the live one may be in the middle of an animation. */
export function centreOf(token: TokenDocument): Point {
  const { width, height } = sizeOf(token);
  return { x: token._source.x + width / 2, y: token._source.y + height / 2 };
}

/** The `x` and `y` that put the centre of a token of this size on a point. */
export const cornerFor = (centre: Point, { width, height }: PixelSize): Point => ({
  x: Math.round(centre.x - width / 2),
  y: Math.round(centre.y - height / 2),
});

export const between = (from: Point, to: Point, share: number): Point => ({
  x: from.x + (to.x - from.x) * share,
  y: from.y + (to.y - from.y) * share,
});
