import { getPath, members, resultOf, type ReadableActor } from "../data/documents";
import { toNumber } from "../data/fields";
import { text } from "./reading";

/** A round's length where the host does not give one. */
const ROUND_SECONDS = 6;

/** V14 keeps an effect's changes under `system`. */
const givesFlight = (effect: unknown): boolean =>
  members(getPath(effect, "system.changes") ?? getPath(effect, "changes")).some((change) =>
    /\.fly(Speed)?$/.test(text(getPath(change, "key"))),
  );

/** NaN for an effect that does not run out. V13 counts what has the type "turns" in rounds. */
function roundsLeft(effect: unknown): number {
  const duration = resultOf(effect, "updateDuration") ?? getPath(effect, "duration");
  const get = (key: string): unknown => getPath(duration, key);
  const units = get("units") ?? (get("type") === "turns" ? "rounds" : get("type"));
  if (units === "rounds") return toNumber(get("remaining"));
  const seconds = get("secondsRemaining") ?? (units === "seconds" ? get("remaining") : undefined);
  return toNumber(seconds) / (CONFIG.time.roundTime || ROUND_SECONDS);
}

/** Whether the host's own effects give an actor a flying speed, and the last of them runs out within a round. */
export function isFlightEnding(actor: ReadableActor): boolean {
  const left = Math.max(0, ...members(getPath(actor, "appliedEffects")).filter(givesFlight).map(roundsLeft));
  return left > 0 && left <= 1;
}
