import { t } from "../../foundry/i18n";
import type { VinesRole } from "../../rules/creature";
import { absenceOf, levelsLost } from "../../rules/vines/players";
import type { FullMatch, Player } from "../../rules/vines/state";

/** Never 0% or 100% for what is not certain. */
export function formatChance(chance: number): string {
  const rounded = Math.round(chance * 100);
  if (rounded === 0 && chance > 0) return "<1%";
  return rounded === 100 && chance < 1 - 1e-12 ? ">99%" : `${rounded}%`;
}

/** V4's twelfths: "6.17". */
export const fromTwelfths = (twelfths: number): string => String(Math.round((twelfths / 12) * 100) / 100);

export const roleName = (role: VinesRole): string => t(`SWV.choice.${role}`);

export const roleLetter = (role: VinesRole): string => t(`SWV.vines.letter.${role}`);

export function stageTitle({ phase, half }: Pick<FullMatch, "phase" | "half">): string {
  return t(`SWV.vines.stage.${phase === "play" || phase === "tipOff" ? `half${half}` : phase}`);
}

/** All that keeps a player from his best; empty when he is fit. */
export function ailmentsOf(player: Player): string[] {
  const absence = absenceOf(player);
  if (absence) return [t(`SWV.vines.absence.${absence}`, { rounds: player.away?.rounds ?? 0 })];
  const counts = { hurt: levelsLost(player), stunned: player.stunned, euphoria: player.euphoria };
  return Object.entries(counts).flatMap(([key, count]) => (count > 0 ? t(`SWV.vines.ailment.${key}`, { count }) : []));
}
