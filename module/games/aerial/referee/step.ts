import { announceUnit } from "../../../foundry/notifications";
import { findToken } from "../../../foundry/tokens";
import { scaleOf, type Scale } from "../../../foundry/units";
import type { NewStep } from "../../../referee/command";
import type { Played } from "../../../referee/game";
import { luckOnSheet } from "../../../referee/luck";
import type { CombatAction } from "../../../rules/aerial/combat/actions";
import type { CombatOptions } from "../../../rules/aerial/combat/dogfight";
import { isReady, isRecharging } from "../../../rules/aerial/combat/powers";
import type { Airspace } from "../../../rules/aerial/flight/envelope";
import type { SkyEvent } from "../../../rules/aerial/flight/events";
import type { FlightOrder } from "../../../rules/aerial/flight/orders";
import { trackOf, type Flier, type Fliers } from "../../../rules/aerial/sky/flier";
import type { Sky, TrackerPlace } from "../../../rules/aerial/sky/sky";
import type { Power } from "../../../rules/creature";
import type { Question } from "../../../rules/steps/replay";
import { measureOf, sceneLimitsOf } from "../world/coordinates";
import { flownPath, readFliers, type TokenFilter } from "../world/fliers";
import { withObstacles } from "../world/obstacles";
import { aerialTables, combatOptions } from "../world/storedData";

export interface SkyInput extends Omit<Airspace, "sky"> {
  order: FlightOrder | { type: "act"; action: CombatAction };
  options: CombatOptions;
  scale: Scale;
  /** Set if the combat tracker began the step. */
  trackerBefore?: TrackerPlace;
  /** Where the tracker stands, if the step may move it on, and the next few turns with their places in it. */
  tracker?: TrackerPlace & { due: { place: number; crew: string[] }[] };
  /** Those whose turn ends with this attack, though they do not make it. */
  idle?: string[];
  /** The fliers as the step found them. Added when it is played, and not stored. */
  found?: Fliers;
}

export type SkyPlayed = Played<Sky, SkyInput, SkyEvent>;

/** The powers that a step may use. A wizard's whole book would otherwise be stored with every arrow. */
function powersFor(sky: Sky, order: SkyInput["order"], { id, powers = [] }: Flier): Power[] {
  if (order.type === "round") return powers.filter(isRecharging);
  if (order.type === "npcs") {
    const mayAct = sky.fight[id]?.provokedBy !== undefined || order.crews.some((crew) => crew.includes(id));
    return mayAct ? powers.filter(isReady) : [];
  }
  const used = order.type === "act" && order.action.type === "power" ? order.action.power : null;
  return powers.filter((power) => power.id === used);
}

/** Snapshots the tokens that a step may read. */
export function stepFor(scene: Scene, sky: Sky, order: SkyInput["order"], wanted?: TokenFilter): NewStep<SkyInput> {
  const snapshot = { fliers: readFliers(scene, sky, wanted), field: sceneLimitsOf(scene), scale: scaleOf(scene) };
  for (const flier of Object.values(snapshot.fliers)) {
    const powers = powersFor(sky, order, flier);
    if (powers.length > 0) flier.powers = powers;
    else delete flier.powers;
  }
  // Rideable forgets a rider who falls, so undo and edits need a link of our own to put the rider back.
  for (const flier of Object.values(snapshot.fliers)) if (flier.mount) trackOf(sky, flier).mount = flier.mount;
  for (const [id, track] of Object.entries(sky.tracks)) {
    const token = findToken(id);
    if (token) track.path = flownPath(sky, token);
  }
  sky.map = measureOf(scene);
  Object.assign(sky, withObstacles(scene, sky));
  announceUnit(snapshot.scale);
  return { input: { order, ...snapshot, tables: aerialTables(), options: combatOptions() } };
}

/** Someone whose Luck is raised while they are being asked can burn it at once. */
export function noteLuck(input: SkyInput, { who }: Question): SkyInput {
  const flier = input.fliers[who];
  const gainedLuck = luckOnSheet(who) - (flier?.luck ?? 0);
  if (!flier || gainedLuck <= (flier.gainedLuck ?? 0)) return input;
  return { ...input, fliers: { ...input.fliers, [who]: { ...flier, gainedLuck } } };
}

export function among(...uuids: string[]): TokenFilter {
  const wanted = new Set(uuids);
  return ({ uuid }) => wanted.has(uuid);
}
