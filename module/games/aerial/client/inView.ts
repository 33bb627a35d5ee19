// The sky window, its buttons and the latest card are drawn together, and share one reading of the scene.
import { getPath } from "../../../data/documents";
import { canSee } from "../../../foundry/tokens";
import { cachedCreature } from "../../../hosts/creatureCache";
import { envelopeOf, hasWings, isPlayed, type Airspace } from "../../../rules/aerial/flight/envelope";
import { isAirborne, type Flier } from "../../../rules/aerial/sky/flier";
import type { Sky } from "../../../rules/aerial/sky/sky";
import { airspaceOf, isRaised } from "../world/fliers";
import { turnOrderOf, type TurnOrder } from "../world/turnOrder";
import { skyMatchOf } from "./displayedSky";

/** Keeps what `read` returns until the present task ends. */
function shared<Result>(read: (scene: Scene, sky: Sky) => Result): (scene: Scene, sky: Sky) => Result {
  const known = new Map<Sky, Result>();
  return (scene, sky) => {
    if (known.size === 0) queueMicrotask(() => known.clear());
    const result = known.get(sky) ?? read(scene, sky);
    known.set(sky, result);
    return result;
  };
}

export const orderInView: (scene: Scene, sky: Sky) => TurnOrder = shared(turnOrderOf);

interface InView {
  /** Everyone in the fight, this user's targets, and anyone else who is off the ground. */
  air: Airspace;
  /** Those that this user can see, from the highest down: in the air or about to be, and players' that could take off. */
  fliers: Flier[];
}

export const fliersInView = shared((scene, sky): InView => {
  const inFight = new Set(orderInView(scene, sky).turns.map(({ token }) => token));
  for (const { document } of game.user.targets) inFight.add(document);
  const air = airspaceOf(scene, sky, (token) => inFight.has(token) || isRaised(sky, token), cachedCreature);
  const isListed = (flier: Flier): boolean =>
    isAirborne(sky, flier) || flier.id in sky.plans || (isPlayed(air, flier) && envelopeOf(air, flier).speed > 0);
  // One that has lost its flying speed stays up until the GM has said what becomes of it (A30).
  const question = skyMatchOf(scene)?.question;
  const undecided = question?.purpose === "lostFlight" && getPath(question, "detail.flier");
  const fliers = Object.values(air.fliers)
    .filter((flier) => (hasWings(flier) || flier.id === undecided) && isListed(flier) && canSee(flier.id))
    .sort((first, second) => second.position.z - first.position.z);
  return { air, fliers };
});
