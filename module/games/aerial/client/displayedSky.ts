import { sceneInView } from "../../../foundry/scenes";
import { isLive, type Match } from "../../../referee/match";
import { newSky, type Sky } from "../../../rules/aerial/sky/sky";
import { displayedMatches } from "../../../ui/displayedMatches";
import { sceneOf, usualGround } from "../world/coordinates";
import { AERIAL, soloAirspace, type SoloAirspace } from "../world/fliers";
import { withObstacles } from "../world/obstacles";

export const isSky = (match: Match | undefined): match is Match<Sky> => match?.game === AERIAL;

export const skyMatchOf = (scene: Scene): Match<Sky> | undefined =>
  [...displayedMatches().values()].filter(isSky).find((match) => match.scene === scene.id && isLive(match));

/**
 * Whether a scene has opted in to aerial combat, which the first command sent there does. Until then, and after the GM has
 * abandoned its sky, the module changes, posts, draws and takes over nothing in it.
 */
export const usesAerial = (scene: Scene): boolean => skyMatchOf(scene) !== undefined;

/** Those of the viewed scene and the active one that have opted in. A token left aloft in any other is not where its character is. */
export const scenesInPlay = (): Scene[] =>
  [...new Set([sceneInView(), game.scenes.active])].flatMap((scene) => (scene && usesAerial(scene) ? scene : []));

/** A scene's sky as this client displays it. A scene that has none yet gets a calm, empty one. */
export const skyOf = (scene: Scene): Sky =>
  withObstacles(scene, skyMatchOf(scene)?.state ?? newSky(usualGround(scene)));

/** The flier that carries a token, in the sky that this client displays. */
export const displayedFlier = (token: TokenDocument): SoloAirspace => soloAirspace(token, skyOf(sceneOf(token)));
