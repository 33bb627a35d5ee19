import type { Move } from "./choices";

/** `restart` sends both teams to their start positions, and gives the cordon to the offended team, as `turnover` does. */
export type Penalty = "restart" | "turnover" | "suspension";

export interface OffenceRule {
  /** The number of the rule, which the card shows. */
  rule: string;
  /** `byPossession` is a turnover if the offender's team has the cordon, and otherwise a suspension. */
  penalty: Penalty | "byPossession";
  /** How many rounds a suspension lasts, if not the usual ten. */
  rounds?: number;
  /** The referee must make a roll to notice it. */
  needsSight?: true;
  /** The offended team's coach goes after the offender. */
  causesGrudge?: true;
  /** A move that is always this offence. The player is warned before making it. */
  move?: Move["type"];
}

/**
 * Every offence. To add one:
 * 1. Give it a row here. The GM can then call it from the match window.
 * 2. Name it under `SWV.vines.offence` in lang/en.json. tests/rules/vines/offences.test.ts fails until you do.
 * 3. Give it a phrase in tools/cli/commentary/vines.ts. The compiler fails until you do.
 * 4. If play should detect it, write `yield* foul(play, "yourOffence", player)` where it happens, as leaps.ts does.
 */
const RULES = {
  scooping: { rule: "V24", penalty: "restart", move: "scoop" },
  strapAttack: { rule: "V24", penalty: "restart", needsSight: true },
  clawAttack: { rule: "V24", penalty: "restart", needsSight: true },
  leaving: { rule: "V24", penalty: "byPossession" },
  offSides: { rule: "V24", penalty: "turnover" },
  knockingOut: { rule: "V24", penalty: "byPossession" },
  goalieContact: { rule: "V24", penalty: "byPossession", causesGrudge: true },
  bareHands: { rule: "V24", penalty: "suspension", rounds: 60, move: "grasp" },
  stalling: { rule: "V12", penalty: "byPossession" },
} satisfies Record<string, OffenceRule>;

export type Offence = keyof typeof RULES;
export const OFFENCE_RULES: Record<Offence, OffenceRule> = RULES;
export const OFFENCES = Object.keys(RULES) as [Offence, ...Offence[]];
