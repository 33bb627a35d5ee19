// One click draws the sky window and the latest card several times, as its writes come back. They share one reading of the
// scene, which lasts until the sky or something in the world has changed.
import { getPath } from "../../../data/documents";
import { canSee } from "../../../foundry/tokens";
import { SHEET_CHANGES } from "../../../hosts/creatureCache";
import { envelopeOf, hasWings, isPlayed, type Airspace } from "../../../rules/aerial/flight/envelope";
import { takingOff } from "../../../rules/aerial/flight/pilot";
import { isAirborne, type Flier } from "../../../rules/aerial/sky/flier";
import type { Sky } from "../../../rules/aerial/sky/sky";
import { refreshViews } from "../../../ui/refresh";
import { refreshAfterWrites } from "../../../ui/sheetChanges";
import { airspaceOf, cachedSheet, type FlierSheet } from "../world/fliers";
import { targetsIn, turnOrderOf, type TurnOrder } from "../world/turnOrder";
import { skyMatchOf } from "./displayedSky";

const SCENE_CHANGES = [
  "createToken",
  "updateToken",
  "deleteToken",
  "createActor",
  "updateActor",
  "deleteActor",
  "createCombat",
  "updateCombat",
  "deleteCombat",
  "createCombatant",
  "updateCombatant",
  "deleteCombatant",
  "createRegion",
  "updateRegion",
  "deleteRegion",
  "updateScene",
  "updateUser",
] as const;

interface Reading {
  order: TurnOrder;
  air?: Airspace;
}

let readings = new WeakMap<Sky, Reading>();
/** These outlast a sky, since most of a click's writes change nothing else. */
let sheets = new WeakMap<TokenDocument, FlierSheet>();

function sheetOf(token: TokenDocument): FlierSheet {
  const sheet = sheets.get(token) ?? cachedSheet(token);
  sheets.set(token, sheet);
  return sheet;
}

function readingOf(scene: Scene, sky: Sky): Reading {
  const reading = readings.get(sky) ?? { order: turnOrderOf(scene, sky) };
  readings.set(sky, reading);
  return reading;
}

export function watchScene(): void {
  const forget = (): void => {
    readings = new WeakMap();
    sheets = new WeakMap();
  };
  const redraw = (): void => {
    forget();
    refreshAfterWrites();
  };
  for (const hook of SCENE_CHANGES) Hooks.on(hook, redraw);
  for (const hook of SHEET_CHANGES) Hooks.on(hook, forget);
  // A one-click attack is named for its target.
  Hooks.on("targetToken", (user) => void (user.isSelf && refreshViews()));
}

export const orderInView = (scene: Scene, sky: Sky): TurnOrder => readingOf(scene, sky).order;

interface InView {
  /** The whole scene, with those that this user cannot see. */
  air: Airspace;
  /** Those that this user can see, from the highest down: in the air or about to be, and players' that could take off. */
  fliers: Flier[];
}

export function fliersInView(scene: Scene, sky: Sky): InView {
  const air = (readingOf(scene, sky).air ??= airspaceOf(scene, sky, undefined, sheetOf));
  const rising = new Set(sky.phase === "declare" ? takingOff(air, targetsIn(orderInView(scene, sky))) : []);
  const isListed = (flier: Flier): boolean =>
    isAirborne(air.sky, flier) ||
    rising.has(flier) ||
    flier.id in sky.plans ||
    (isPlayed(air, flier) && envelopeOf(air, flier).speed > 0);
  // One that has lost its flying speed stays up until the GM has said what becomes of it (A30).
  const question = skyMatchOf(scene)?.question;
  const undecided = question?.purpose === "lostFlight" && getPath(question, "detail.flier");
  const fliers = Object.values(air.fliers)
    .filter((flier) => (hasWings(flier) || flier.id === undecided) && isListed(flier) && canSee(flier.id))
    .sort((first, second) => second.position.z - first.position.z);
  return { air, fliers };
}
