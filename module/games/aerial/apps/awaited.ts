import type { Match } from "../../../referee/match";
import { isPlayed } from "../../../rules/aerial/flight/envelope";
import type { Sky } from "../../../rules/aerial/sky/sky";
import { fliersInView } from "./roster";

/** While flights are planned, the table waits for each player's flier, and then for the GM. At other times anyone may act. */
export function awaitedFliers({ state: sky, scene: sceneId }: Match<Sky>): string[] | undefined {
  const scene = game.scenes.get(sceneId ?? "");
  if (!scene || sky.phase !== "declare" || sky.movement === "inTurn") return [];
  const { air, fliers } = fliersInView(scene, sky);
  const planning = fliers.filter((flier) => isPlayed(air, flier) && !sky.plans[flier.id]);
  return planning.length > 0 ? planning.map(({ name }) => name) : undefined;
}
