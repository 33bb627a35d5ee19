import { attempt } from "../../../foundry/errors";
import { referee } from "../../../referee";
import { isAhead } from "../../../rules/aerial/flight/phases";
import type { Sky } from "../../../rules/aerial/sky/sky";
import { skyMatchOf } from "../client/displayedSky";
import { sendAerial } from "../send";
import { combatIn } from "../world/tracker";

export function followTracker(): void {
  const eachSky = (command: "track" | "stop", applies: (scene: Scene, sky: Sky) => boolean): void => {
    if (!referee.isActive) return;
    for (const scene of game.scenes) {
      const match = skyMatchOf(scene);
      if (match && match.state.phase !== "free" && applies(scene, match.state))
        void attempt(() => sendAerial(match, command));
    }
  };
  Hooks.on("updateCombat", (combat, changes) => {
    if ("round" in changes) eachSky("track", (scene, sky) => combatIn(scene, sky) === combat && isAhead(combat, sky));
  });
  Hooks.on("deleteCombat", ({ id }) => eachSky("stop", (_scene, sky) => sky.combat === id));
}
