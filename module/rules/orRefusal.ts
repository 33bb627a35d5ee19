import { Refusal } from "./refusal";

/** What a check returns, or else its refusal as a value: for showing why not before anyone tries. */
export function orRefusal<T>(check: () => T): T | Refusal {
  try {
    return check();
  } catch (error) {
    if (error instanceof Refusal) return error;
    throw error;
  }
}
