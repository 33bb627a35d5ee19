import * as v from "valibot";
import type { Point } from "./geometry";

/**
 * Where a scene's map lay within its padding, and the size of its grid, when some pixels were measured: left, top,
 * width, height and cell. A GM can change any of them, so stored pixels are kept with the frame that they belong to.
 */
export const MapFrameSchema = v.tuple([v.number(), v.number(), v.number(), v.number(), v.number()]);
export type MapFrame = v.InferOutput<typeof MapFrameSchema>;

export function frameOf({ dimensions, grid }: Scene): MapFrame {
  return [dimensions.sceneX, dimensions.sceneY, dimensions.sceneWidth, dimensions.sceneHeight, grid.size];
}

export const isOutdated = (frame: MapFrame, scene: Scene): boolean => frame.join() !== frameOf(scene).join();

/** The same place on the map as it is now. Foundry moves tokens in this way when a scene with a picture is resized. */
export function followMap({ x, y }: Point, [left, top, width, height]: MapFrame, { dimensions }: Scene): Point {
  return {
    x: Math.round(dimensions.sceneX + ((x - left) * dimensions.sceneWidth) / width),
    y: Math.round(dimensions.sceneY + ((y - top) * dimensions.sceneHeight) / height),
  };
}
