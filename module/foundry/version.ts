export const isV14 = (): boolean => game.release.generation >= 14;

export const ROLL_MODES = ["public", "gm", "blind", "self"] as const;
export type RollMode = (typeof ROLL_MODES)[number];

/** The mode chosen in this user's chat bar. V13 adds "roll" to each name, and V14's "ic" is public. */
export function rollMode(): RollMode {
  const chosen = String(game.settings.get("core", (isV14() ? "messageMode" : "rollMode") as "rollMode"));
  return ROLL_MODES.find((mode) => chosen.startsWith(mode)) ?? "public";
}

/** Token data that puts a new token on the same V14 level as another. */
export function levelOf(token: TokenDocument): { level?: string } {
  return "level" in token._source && typeof token._source.level === "string" ? { level: token._source.level } : {};
}

/** The key and value that, in update data, delete a key of an object. */
export function deletionOf(key: string): [string, unknown] {
  if (!isV14()) return [`-=${key}`, null];
  const { operators } = foundry.data as unknown as { operators: { ForcedDeletion: new () => object } };
  return [key, new operators.ForcedDeletion()];
}
