import type { Movement, Waypoint } from "./hooks";
import { isV14 } from "./version";
import { isMatch } from "./windows";

/** The HUD makes its move within this long of a change to its box. */
const HUD_MS = 500;
let typedAt = -Infinity;

/** V13 has no method "hud": an elevation typed into the token HUD comes as "api", just as a script's move does. */
export function watchHudInput(): void {
  const note = ({ target }: Event): void => {
    if (isMatch(target, "#token-hud input")) typedAt = Date.now();
  };
  if (!isV14()) document.addEventListener("change", note, { capture: true });
}

/** The rest of a move that a region split was judged at its start, and a change of size is no move. */
export const isNewMove = ({ chain, origin, destination }: Movement): boolean =>
  chain.length === 0 && origin.width === destination.width && origin.height === destination.height;

/** Whether a person has just asked for a move, and not a script. */
export function isByHand(token: TokenDocument, movement: Movement): boolean {
  const { method, origin, destination } = movement;
  const differs = (key: keyof typeof origin): boolean => origin[key] !== destination[key];
  if (!isNewMove(movement)) return false;
  if (method !== "api") return true;
  if (Date.now() - typedAt > HUD_MS || differs("x") || differs("y")) return false;
  return canvas.tokens?.hud?.object?.document === token || token.object?.controlled === true;
}

/** Where a move is meant to end. Its `destination` is only its next checkpoint. */
export const endOfMove = ({ pending, destination }: Movement): Waypoint => pending.waypoints.at(-1) ?? destination;

export const changesLevel = (movement: Movement): boolean => endOfMove(movement).level !== movement.origin.level;

/**
 * Update options under which walls do not stop tokens and core does not turn them: V13 takes them token by token, and V14
 * for the whole update. `paths` has each token's waypoints by id, or undefined for a straight line.
 */
export function freeMovement(paths: Map<string, object[] | undefined>): object {
  // dnd5e stops a creature at any foe in its way unless it is given `ignoreTokens`.
  const constrainOptions = { ignoreWalls: true, ignoreCost: true, ignoreTokens: true };
  const free = { constrainOptions, autoRotate: false, showRuler: false };
  const each = [...paths]
    .filter(([, waypoints]) => waypoints ?? !isV14())
    .map(([id, waypoints]) => [id, structuredClone({ ...free, ...(waypoints && { waypoints }) })]);
  return {
    // Without this option, the module Rideable refuses a rider's move, dismounts the rider or moves the mount instead.
    RidingMovement: true,
    ...(isV14() && free),
    ...(each.length > 0 && { movement: Object.fromEntries(each) }),
  };
}
