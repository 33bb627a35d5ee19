import { isLive, type Match } from "../../../referee/match";
import { newSky, type Sky } from "../../../rules/aerial/sky/sky";
import { displayedMatches } from "../../../ui/displayedMatches";
import { sceneOf, usualGround } from "../world/coordinates";
import { AERIAL, soloAirspace, type SoloAirspace } from "../world/fliers";

export const isSky = (match: Match | undefined): match is Match<Sky> => match?.game === AERIAL;

export const skyMatchOf = (scene: Scene): Match<Sky> | undefined =>
  [...displayedMatches().values()].filter(isSky).find((match) => match.scene === scene.id && isLive(match));

/** A scene's sky as this client displays it. A scene that has none yet gets a calm, empty one. */
export const skyOf = (scene: Scene): Sky => skyMatchOf(scene)?.state ?? newSky(usualGround(scene));

/** The flier that carries a token, in the sky that this client displays. */
export const displayedFlier = (token: TokenDocument): SoloAirspace => soloAirspace(token, skyOf(sceneOf(token)));
