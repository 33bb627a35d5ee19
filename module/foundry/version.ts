export const isV14 = (): boolean => game.release.generation >= 14;

export const ROLL_MODES = ["public", "gm", "blind", "self"] as const;
export type RollMode = (typeof ROLL_MODES)[number];

/** The mode chosen in this user's chat bar. V13 adds "roll" to each name, and V14's "ic" is public. */
export function rollMode(): RollMode {
  const chosen = String(game.settings.get("core", (isV14() ? "messageMode" : "rollMode") as "rollMode"));
  return ROLL_MODES.find((mode) => chosen.startsWith(mode)) ?? "public";
}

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
  return { ...(isV14() && free), ...(each.length > 0 && { movement: Object.fromEntries(each) }) };
}

/** Token data that puts a new token on the same V14 level as another. */
export function levelOf(token: TokenDocument): { level?: string } {
  return "level" in token._source && typeof token._source.level === "string" ? { level: token._source.level } : {};
}
