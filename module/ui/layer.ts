import { attempt } from "../foundry/errors";
import { onMatchDisplayed, onOutcomeShown } from "./displayedMatches";
import { loadedDefinitions, type GameDefinition } from "./gameDefinition";
import type { Overlay } from "./overlay";

const layers: Partial<Record<"ground" | "marks", PIXI.Container>> = {};
const overlays: Overlay[] = [];

/** Foundry's token layer is at 200, between these two. */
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
  Hooks.on("canvasReady", () => {
    dropOverlays();
    loadedDefinitions().forEach(addOverlays);
  });
  Hooks.on("canvasTearDown", dropOverlays);
  Hooks.on("refreshToken", (token) => {
    if (!token.isPreview) for (const overlay of overlays) overlay.refreshToken?.(token);
  });
  Hooks.on("destroyToken", (token) => {
    if (!token.isPreview) for (const overlay of overlays) overlay.removeToken?.(token);
  });
  onMatchDisplayed((...change) => {
    for (const overlay of overlays) void attempt(() => overlay.show(...change));
  });
  onOutcomeShown((id, match) => {
    for (const overlay of overlays) void attempt(() => overlay.show(id, match, match));
  });
}

/** The layer over the tokens, for what is drawn over every overlay too. */
export const marksLayer = (): PIXI.Container | undefined => layers.marks;

/** Draws a game's overlays on the scene in view. */
export function addOverlays(definition: GameDefinition): void {
  const { scene } = canvas;
  const { ground, marks } = layers;
  if (!scene || !ground || !marks) return;
  for (const make of definition.overlays ?? []) {
    const overlay = make({
      scene,
      ground: ground.addChild(new PIXI.Container()),
      marks: marks.addChild(new PIXI.Container()),
    });
    overlays.push(overlay);
    void attempt(() => overlay.show());
  }
}

function dropOverlays(): void {
  for (const overlay of overlays.splice(0)) overlay.destroy?.();
  for (const layer of Object.values(layers)) if (!layer.destroyed) clear(layer);
}

export function clear(container: PIXI.Container): void {
  for (const child of container.removeChildren()) child.destroy({ children: true });
}
