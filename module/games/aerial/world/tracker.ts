import type { Sky } from "../../../rules/aerial/sky/sky";
import { carrierToken, isRaised } from "./fliers";

/** A combat need not be linked to a scene, so its combatants are asked too. */
const tokensIn = (combat: Combat, scene: Scene): TokenDocument[] =>
  combat.combatants.contents.flatMap(({ sceneId, tokenId }) =>
    sceneId === scene.id ? (scene.tokens.get(tokenId ?? "") ?? []) : [],
  );

/**
 * The encounter that counts a sky's rounds. Of several, one with fliers in it comes first. The sky then keeps to the one
 * that it has been following, unless the GM has made another active for any of the same tokens.
 */
export function combatIn(scene: Scene, sky: Sky): Combat | undefined {
  const running = game.combats.filter(
    (combat) => combat.started && (combat.scene === scene || tokensIn(combat, scene).length > 0),
  );
  const flies = (token: TokenDocument): boolean => isRaised(sky, carrierToken(sky, token));
  const aloft = running.filter((combat) => tokensIn(combat, scene).some(flies));
  const candidates = aloft.length > 0 ? aloft : running;
  const followed = candidates.find(({ id }) => id === sky.combat);
  const active = candidates.find((combat) => combat.active);
  if (!followed || !active) return followed ?? active ?? candidates[0];
  const earlier = tokensIn(followed, scene);
  return tokensIn(active, scene).some((token) => earlier.includes(token)) ? active : followed;
}
