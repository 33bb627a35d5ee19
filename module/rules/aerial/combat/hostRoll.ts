import type { Formula } from "../../dice/formula";

/** An attack that the host system has already rolled. Its total has the deed die and the host's modifiers in it. */
export interface HostRoll {
  die: number;
  face: number;
  total: number;
  crit: boolean;
  deed: number | null;
  /** A bare number if the host has rolled that too; null for the weapon's own. */
  damage: Formula | null;
  /** A melee weapon, thrown. */
  thrown?: boolean;
}
