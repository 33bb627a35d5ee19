import { t } from "../foundry/i18n";

export interface SelfCheck {
  /** Names it in a bug report, whatever the language. */
  id: string;
  title: string;
  /** Throws a `Skip` to be skipped, and anything else to fail. */
  run(): unknown;
}

/** A check whose title is at `SWV.selfCheck.check.<id>`. */
export const defineCheck = (id: string, run: SelfCheck["run"]): SelfCheck => ({
  id,
  title: t(`SWV.selfCheck.check.${id}`),
  run,
});

/** Thrown by a check that cannot be made in this world, with the reason. */
export class Skip extends Error {
  constructor(reason: string) {
    super(t(`SWV.selfCheck.skip.${reason}`));
  }
}

export class Failure extends Error {}

const LONGEST_QUOTE = 200;
const quote = (value: unknown): string => String(JSON.stringify(value)).slice(0, LONGEST_QUOTE);

/** Fails unless the two values are the same as JSON. `what` names the code under test in the bug report. */
export function expectSame(what: string, found: unknown, wanted: unknown): void {
  if (JSON.stringify(found) === JSON.stringify(wanted)) return;
  throw new Failure(t("SWV.selfCheck.differs", { what, found: quote(found), wanted: quote(wanted) }));
}

export function expectSome<T>(what: string, value: T | null | undefined | false): T {
  if (!value) throw new Failure(t("SWV.selfCheck.missing", { what }));
  return value;
}

export const pause = (milliseconds: number): Promise<void> =>
  new Promise((resolve) => setTimeout(resolve, milliseconds));

const POLL_MS = 25;
/** This is longer than a view is ever delayed for 3D dice. */
const TIMEOUT_MS = 8000;

/** Waits for what Foundry does in its own time, such as drawing. */
export async function eventually<T>(what: string, look: () => T | null | undefined | false): Promise<T> {
  for (let waited = 0; waited < TIMEOUT_MS && !look(); waited += POLL_MS) await pause(POLL_MS);
  return expectSome(what, look());
}

type Listener = (...args: never[]) => unknown;

/** Some of the hooks that are tried are not in the types. */
interface AnyHooks {
  on(hook: string, listener: Listener): number;
  off(hook: string, id: number): void;
}

export async function withHooks<T>(listeners: Record<string, Listener>, work: () => Promise<T>): Promise<T> {
  const hooks = Hooks as unknown as AnyHooks;
  const added = Object.entries(listeners).map(([hook, listener]) => [hook, hooks.on(hook, listener)] as const);
  try {
    return await work();
  } finally {
    for (const [hook, id] of added) hooks.off(hook, id);
  }
}
