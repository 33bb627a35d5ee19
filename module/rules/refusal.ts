/** `lengths` lists, with spaces between, the names of those figures that are in feet. */
export type RefusalData = Record<string, string | number>;

/** Bad input, as a named reason. The interface finds its words under `SWV.refusal.<reason>`. */
export class Refusal extends Error {
  constructor(
    readonly reason: string,
    readonly data: RefusalData = {},
  ) {
    super(`${reason} ${JSON.stringify(data)}`);
  }
}

/** Returns a value that must be there, or refuses. */
export function required<T>(value: T | null | undefined, reason: string, data?: RefusalData): T {
  if (value === null || value === undefined) throw new Refusal(reason, data);
  return value;
}
