import { attempt } from "../foundry/words";
import { onShown, type ShownListener } from "./shown";

/** An overlay's own containers. Both are drawn over fog and darkness, so a mark must follow `token.visible` itself. */
export interface Stage {
  scene: Scene;
  /** Under the tokens. Keep it translucent, so that the map shows through. */
  ground: PIXI.Container;
  marks: PIXI.Container;
}

export interface Overlay {
  /** A match has changed. Also called once, with no arguments, when the scene has been drawn. */
  show(...change: Parameters<ShownListener> | []): void;
  /** Called on every frame of a token's animation, so touch that token's marks only. Never called for a drag's preview. */
  refreshToken?(token: foundry.canvas.placeables.Token): void;
  removeToken?(token: foundry.canvas.placeables.Token): void;
  /** The scene is going. The containers are destroyed for you. */
  destroy?(): void;
}

/** Each is called for every scene that is viewed. */
export const overlayMakers: ((stage: Stage) => Overlay)[] = [];

const layers: Partial<Record<"ground" | "marks", PIXI.Container>> = {};
let overlays: Overlay[] = [];

/** Core's token layer is at 200. */
const Z_INDEX = { ground: 50, marks: 450 };

function addLayer(part: "ground" | "marks", name: string): void {
  class GameLayer extends foundry.canvas.layers.CanvasLayer {
    static override get layerOptions(): foundry.canvas.layers.CanvasLayer.LayerOptions {
      return { ...super.layerOptions, name };
    }

    protected override async _draw(): Promise<void> {
      this.zIndex = Z_INDEX[part];
      this.eventMode = "none";
      layers[part] = this;
    }
  }
  Object.assign(CONFIG.Canvas.layers, { [name]: { layerClass: GameLayer, group: "interface" } });
}

export function registerLayers(): void {
  addLayer("ground", "swvGround");
  addLayer("marks", "swvMarks");
  Hooks.on("canvasReady", makeOverlays);
  Hooks.on("canvasTearDown", dropOverlays);
  Hooks.on("refreshToken", (token) => {
    if (!token.isPreview) for (const overlay of overlays) overlay.refreshToken?.(token);
  });
  Hooks.on("destroyToken", (token) => {
    if (!token.isPreview) for (const overlay of overlays) overlay.removeToken?.(token);
  });
  onShown((...change) => {
    for (const overlay of overlays) void attempt(() => overlay.show(...change));
  });
}

function makeOverlays(): void {
  dropOverlays();
  const { scene } = canvas;
  const { ground, marks } = layers;
  if (!scene || !ground || !marks) return;
  overlays = overlayMakers.map((make) =>
    make({ scene, ground: ground.addChild(new PIXI.Container()), marks: marks.addChild(new PIXI.Container()) }),
  );
  for (const overlay of overlays) void attempt(() => overlay.show());
}

function dropOverlays(): void {
  for (const overlay of overlays.splice(0)) overlay.destroy?.();
  for (const layer of Object.values(layers)) if (!layer.destroyed) clear(layer);
}

export function clear(container: PIXI.Container): void {
  for (const child of container.removeChildren()) child.destroy({ children: true });
}
