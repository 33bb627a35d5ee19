import type { Rule } from "../steps/ask";
import { contrabandOf, judged, rollPlain, rollPool, type Play } from "./asking";
import type { Slot } from "./choices";
import { absenceOf, holds, isActive, startOf } from "./players";
import type { ArenaPoint } from "./space";
import type { Player } from "./state";

export function setLoose({ match, events }: Play, at: ArenaPoint, droppedBy: Slot | null = null): void {
  match.cordon.holder = null;
  match.cordon.loose = at;
  events.push({ type: "loose", at, droppedBy });
}

/** V20. The scramble for the cordon comes once the move is over. */
export function dropCordon(play: Play, player: Player): void {
  if (holds(play.match, player)) setLoose(play, player.at, player.slot);
}

/** If a player is now out of play, drops their cordon and records the event. Call it after any harm. */
function wentOut(play: Play, player: Player, rounds: number | null = null): void {
  const reason = absenceOf(player);
  if (!reason) return;
  player.carriedOff ||= reason === "incapacitated" || reason === "euphoric" || reason === "coma";
  dropCordon(play, player);
  play.events.push({
    type: "out",
    player: player.slot,
    reason,
    rounds: reason === player.away?.reason ? rounds : null,
  });
}

/** Takes a player out for this round and `rounds` more. Unless tackled, they return at their start position. */
export function sendAway(
  play: Play,
  player: Player,
  reason: NonNullable<Player["away"]>["reason"],
  rounds: number,
): void {
  if (rounds >= (player.away?.rounds ?? 0)) player.away = { reason, rounds: rounds + 1 };
  wentOut(play, player, rounds);
  if (reason !== "tackled") player.at = startOf(play.match, player);
}

export function bar(play: Play, player: Player, reason: NonNullable<Player["barred"]>): void {
  player.barred = reason;
  wentOut(play, player);
}

/** V10, V22. Returns the levels lost. */
export function* damage(play: Play, player: Player, raw: number, lethal: boolean, by: Player | null): Rule<number> {
  const soak = lethal ? player.soak.lethal : player.soak.bashing;
  const roll = yield* rollPlain((by ?? player).id, "damage", Math.max(1, raw - soak), false);
  const levels = roll.successes;
  const room = Math.max(0, player.healthLevels.length + 1 - player.wounds);
  if (lethal) player.lethal = Math.min(room, player.lethal + levels);
  player.bashing = Math.min(room - player.lethal, player.bashing + (lethal ? 0 : levels));
  play.events.push({ type: "damage", player: player.slot, by: by?.slot ?? null, lethal, soak, roll, levels });
  wentOut(play, player);
  return levels;
}

/** V22 */
export function* resistStun(play: Play, player: Player, levels: number): Rule {
  if (levels <= player.stamina || !isActive(player)) return;
  const test = judged(yield* rollPool(play, player, "resistance", "stun"), levels - player.stamina);
  const rounds = test.success ? 0 : Math.max(1, 6 - player.stamina);
  play.events.push({ type: "stun", player: player.slot, rounds, ...test });
  if (test.success) return;
  player.stunned = rounds + 1;
  player.fumbled ||= holds(play.match, player);
  dropCordon(play, player);
}

/** V25, V32 */
export function* expose(play: Play, player: Player, exposures: number): Rule {
  if (player.immune) return;
  player.exposures += exposures;
  player.exposed = (player.exposed ?? 0) + exposures;
  const dose = contrabandOf(play, player)?.oil ? 6 : player.oiled ? 4 : 2;
  if (player.exposures < dose) return;
  player.exposures -= dose;
  const test = judged(yield* rollPool(play, player, "resistance", "sap"), 2);
  if (!test.success) player.euphoria += 1;
  play.events.push({ type: "sap", player: player.slot, euphoria: player.euphoria, ...test });
  wentOut(play, player);
}

/** Makes a change that may bring a player back, and announces it if it does. */
export function recover({ events }: Play, player: Player, change: () => void): void {
  const wasOut = !isActive(player);
  change();
  if (wasOut && isActive(player)) events.push({ type: "back", player: player.slot });
}

/** Takes a player out of play for a status on their sheet, or brings them back. */
export function setDown(play: Play, player: Player, down: boolean): void {
  const wasActive = isActive(player);
  recover(play, player, () => (player.down = down));
  if (wasActive) wentOut(play, player);
}

/** V10, V25: after a goal, or at half-time. Only a suspension's clock keeps running. */
export function rest(play: Play, euphoriaCleared: number): void {
  const refresh = (player: Player): void => {
    player.bashing = 0;
    player.stunned = 0;
    player.euphoria = Math.max(0, player.euphoria - euphoriaCleared);
    if (player.away?.reason !== "suspended") player.away = null;
  };
  for (const player of play.match.players) recover(play, player, () => refresh(player));
  play.match.bench?.forEach(refresh);
}
