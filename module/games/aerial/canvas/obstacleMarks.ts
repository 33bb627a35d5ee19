import type { Obstacle } from "../../../rules/aerial/sky/obstacles";
import { clear } from "../../../ui/layer";
import type { Overlay, OverlayLayers } from "../../../ui/overlay";
import { skyOf, usesAerial } from "../client/displayedSky";
import { SkyBrush } from "./brush";
import { paintObstacles } from "./obstaclePaint";

const CHANGES = ["createRegion", "updateRegion", "deleteRegion", "canvasPan", "sightRefresh"] as const;

/** Outlines the obstacles of a scene that has a sky, since Foundry shows a Region to the GM only, and only on its layer. */
export function obstacleMarks(layers: OverlayLayers): Overlay {
  const { scene } = layers;
  const brush = new SkyBrush(scene);
  let painted = "";

  // The marks are drawn over the fog. The tolerance lets a tower be seen from outside its own walls.
  const isInSight = ({ outlines }: Obstacle): boolean =>
    game.user.isGM ||
    !scene.tokenVision ||
    outlines
      .flat()
      .some((corner) => canvas.visibility?.testVisibility(brush.at(corner), { tolerance: scene.grid.size / 2 }));

  function show(): void {
    const { obstacles = [], ground } = usesAerial(scene) ? skyOf(scene) : { ground: 0 };
    const seen = { obstacles: obstacles.filter(isInSight), ground };
    const key = JSON.stringify([seen, brush.magnification]);
    if (key === painted) return;
    painted = key;
    [layers.ground, layers.marks].forEach(clear);
    paintObstacles(layers, brush, seen);
  }

  const hooks = CHANGES.map((hook) => [hook, Hooks.on(hook, show)] as const);
  return { show, destroy: () => hooks.forEach(([hook, id]) => Hooks.off(hook, id)) };
}
