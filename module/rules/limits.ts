/** Input past these is refused. Each is far above what a table needs. */
export const LIMITS = {
  formulaLength: 200,
  listLength: 2000,
  diceInFormula: 100,
  dieSides: 1000,
  modifier: 1000,
  innings: 100,
  pathLegs: 100,
  halfRounds: 1000,
  runs: 100_000_000,
  nameLength: 200,
  fileBytes: 1_000_000,
} as const;
