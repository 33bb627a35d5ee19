import { required } from "../rules/refusal";
import type { Point } from "./geometry";
import { isV14 } from "./version";

export interface Backdrop {
  color: string;
  src?: string;
  /** The highest elevation that will be played at, in the scene's unit. */
  top: number;
}

/** Makes a scene, under its `_id` if it has one. V14 keeps the backdrop on a level, and one level holds every height. */
export async function createScene(data: { name: string; _id?: string }, { color, src, top }: Backdrop): Promise<Scene> {
  const picture = src ? { src } : {};
  const level = {
    _id: "defaultLevel0000",
    name: data.name,
    elevation: { bottom: 0, top },
    background: { color, ...picture },
  };
  const backdrop = isV14()
    ? { levels: [level], initialLevel: level._id }
    : { backgroundColor: color, background: picture };
  // In a world with no active scene, Foundry would activate this one and draw it while its tokens are being made.
  const whole = { navigation: true, active: false, ...data, ...backdrop } as Scene.CreateData;
  return required(await Scene.create(whole, { keepId: true }), "notStored");
}

/** The scene that this user is at. With the canvas switched off, that may be only the active one. */
export const sceneInView = (): Scene | undefined => game.scenes.viewed ?? game.scenes.active;

/** The middle of what this user sees of a scene, or of its map if they are looking at another. */
export function middleOf(scene: Scene): Point {
  if (canvas.ready && canvas.stage && canvas.scene === scene)
    return { x: canvas.stage.pivot.x, y: canvas.stage.pivot.y };
  const { sceneX, sceneY, sceneWidth, sceneHeight } = scene.dimensions;
  return { x: sceneX + sceneWidth / 2, y: sceneY + sceneHeight / 2 };
}
