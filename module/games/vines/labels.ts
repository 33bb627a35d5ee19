import { t } from "../../foundry/i18n";
import type { VinesRole } from "../../rules/creature";
import { absenceOf, levelsLost } from "../../rules/vines/players";
import type { FullMatch, Player } from "../../rules/vines/state";

/** A chance as a percentage, which is never 0% or 100% unless it is certain. */
export function formatChance(chance: number): string {
  const rounded = Math.round(chance * 100);
  if (rounded === 0 && chance > 0) return "<1%";
  return rounded === 100 && chance < 1 - 1e-12 ? ">99%" : `${rounded}%`;
}

/** Formats a rating, which is stored in twelfths (V4): 74 is "6.17". */
export const fromTwelfths = (twelfths: number): string => String(Math.round((twelfths / 12) * 100) / 100);

export const roleName = (role: VinesRole): string => t(`SWV.choice.${role}`);

export const roleLetter = (role: VinesRole): string => t(`SWV.vines.letter.${role}`);

export function stageTitle({ phase, half }: Pick<FullMatch, "phase" | "half">): string {
  return t(`SWV.vines.stage.${phase === "play" || phase === "tipOff" ? `half${half}` : phase}`);
}

/** The labels for a player's absence, or else for their wounds, stun and euphoria. Empty for a fit player. */
export function ailmentsOf(player: Player): string[] {
  const absence = absenceOf(player);
  if (absence) return [t(`SWV.vines.absence.${absence}`, { rounds: player.away?.rounds ?? 0 })];
  const counts = { hurt: levelsLost(player), stunned: player.stunned, euphoria: player.euphoria };
  return Object.entries(counts).flatMap(([key, count]) => (count > 0 ? t(`SWV.vines.ailment.${key}`, { count }) : []));
}
