import { SCENE_ID } from ".";

const MATCH_WINDOW = "swv-match-";

/** Notes what the GM is looking at, and returns a function that puts it back. */
export function saveView(): () => Promise<void> {
  const { scene, stage, tokens } = canvas;
  const pan = scene && stage ? { x: stage.pivot.x, y: stage.pivot.y, scale: stage.scale.x } : null;
  const selected = tokens?.controlled.map(({ id }) => id) ?? [];
  const targeted = [...game.user.targets].map(({ id }) => id);
  const { instances } = foundry.applications;
  const open = new Set(instances.keys());

  return async () => {
    // A GM who has moved to another scene during the run is left there.
    if (scene && pan && canvas.scene?.id === SCENE_ID) {
      await scene.view();
      canvas.pan(pan);
      canvas.tokens?.releaseAll();
      for (const id of selected) canvas.tokens?.get(id)?.control({ releaseOthers: false });
      for (const id of targeted) canvas.tokens?.get(id)?.setTarget(true, { releaseOthers: false });
    }
    // Coming back to a scene opens the windows of its matches, which the GM may have closed.
    for (const [id, window] of [...instances]) if (id.startsWith(MATCH_WINDOW) && !open.has(id)) await window.close();
  };
}
