import { SmoothGraphics } from "@pixi/graphics-smooth";
import {
  BaseTexture,
  MIPMAP_MODES,
  Container,
  type DisplayObject,
  Graphics,
  Renderer,
  Sprite,
  Text,
  Texture,
  Ticker,
  UPDATE_PRIORITY,
  utils,
} from "pixi.js";
import { notifications } from "../applications/notifications";
import { track } from "../core/activity";
import { switches } from "../switches";

// Keeps art and text smooth when the map is zoomed out.
BaseTexture.defaultOptions.mipmap = MIPMAP_MODES.ON;

/** A value that changes whenever anything on the stage does. Walking the stage costs far less than drawing it in software. */
function fingerprint(object: DisplayObject): number {
  if (!object.visible || !object.renderable) return 1;
  const marks = [Reflect.get(object.transform, "_localID"), object.alpha * 255, object.zIndex];
  if (object instanceof Graphics || object instanceof SmoothGraphics)
    marks.push(Reflect.get(object.geometry, "dirty"), Number(object.tint));
  if (object instanceof Sprite) marks.push(object.texture.baseTexture.uid, Number(object.tint));
  if (object instanceof Text)
    marks.push(Number(object.dirty), object.texture.baseTexture.dirtyId, object.style.styleID);
  if (object instanceof Container) for (const child of object.children) marks.push(serialOf(child), fingerprint(child));
  return marks.reduce((sum, mark) => (Math.imul(sum, 31) + mark) | 0, 17);
}

const serials = new WeakMap<DisplayObject, number>();
let lastSerial = 0;

function serialOf(object: DisplayObject): number {
  if (!serials.has(object)) serials.set(object, ++lastSerial);
  return serials.get(object) ?? 0;
}

/** Stands in for PIXI.Application. It draws only when the stage has changed, and under the `hurry` switch only when asked. */
export class Screen {
  readonly stage = new Container();
  readonly ticker = new Ticker();
  #renderer: Renderer | undefined;
  #drawn = 0;

  constructor(readonly view: HTMLCanvasElement) {
    if (!switches.hurry && !utils.isWebGLSupported())
      notifications.warn("This browser has no WebGL, so the map cannot be drawn.", { permanent: true });
    else if (!switches.hurry)
      this.ticker.add(() => fingerprint(this.stage) !== this.#drawn && this.render(), null, UPDATE_PRIORITY.LOW);
    this.ticker.start();
  }

  get renderer(): Renderer {
    const resolution = Math.min(devicePixelRatio, 2);
    const options = {
      view: this.view,
      resolution,
      antialias: true,
      background: "#17130f",
      preserveDrawingBuffer: true,
    };
    return (this.#renderer ??= new Renderer(options));
  }

  render(): void {
    const { renderer, view } = this;
    const { width, height } = renderer.screen;
    if (width !== view.clientWidth || height !== view.clientHeight)
      renderer.resize(view.clientWidth, view.clientHeight);
    renderer.render(this.stage);
    this.#drawn = fingerprint(this.stage);
  }
}

const textures = new Map<string, Promise<Texture>>();

export function loadTexture(src: string): Promise<Texture> {
  const load = async (): Promise<Texture> => {
    const image = Object.assign(new Image(), { src });
    try {
      await image.decode();
      return Texture.from(image);
    } catch {
      console.error(`The picture ${src} could not be loaded.`);
      return Texture.WHITE;
    }
  };
  const texture = textures.get(src) ?? track(load());
  textures.set(src, texture);
  return texture;
}
