import { attempt } from "../../foundry/words";
import { isReferee } from "../../referee/seat";
import type { Sky } from "../../rules/aerial/sky/sky";
import { send } from "../../ui/send";
import { skyMatchOf } from "./snapshot";

/** A combat need not be linked to a scene, so its combatants are asked too. */
export const combatIn = (scene: Scene): Combat | undefined =>
  game.combats.find(
    (combat) =>
      combat.started && (combat.scene === scene || combat.combatants.some(({ sceneId }) => sceneId === scene.id)),
  );

/** The sky keeps the furthest round reached, so stepping the tracker back and on again repeats nothing. */
export const isAhead = (combat: Combat, sky: Sky): boolean => combat.id !== sky.combat || combat.round > sky.round;

export function followTracker(): void {
  const eachSky = (command: string, applies: (scene: Scene, sky: Sky) => boolean): void => {
    if (!isReferee()) return;
    for (const scene of game.scenes) {
      const match = skyMatchOf(scene);
      if (match && match.state.phase !== "free" && applies(scene, match.state))
        void attempt(() => send(match, command));
    }
  };
  Hooks.on("updateCombat", (combat, changes) => {
    if ("round" in changes) eachSky("track", (scene, sky) => combatIn(scene) === combat && isAhead(combat, sky));
  });
  Hooks.on("deleteCombat", ({ id }) => eachSky("stop", (_scene, sky) => sky.combat === id));
}
