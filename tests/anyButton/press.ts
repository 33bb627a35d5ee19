import { isDeepStrictEqual } from "node:util";
import type { UserKey } from "../support/table";
import type { Offer, Screen } from "./screen";
import type { World } from "./world";

/** The table at rest, between two presses. */
export interface Moment {
  world: World;
  screens: Record<string, Screen>;
}

/** One thing that a user did, with the table before and after it. */
export interface Press {
  user: UserKey;
  /** What was done, for the list that a failure prints. */
  label: string;
  /** Absent if it was not a button, as when a token is moved. */
  offer?: Offer;
  /** Whether anything in the open window had been typed or chosen. */
  filledIn: boolean;
  before: Moment;
  after: Moment;
}

/** Called after every press of one session. Returns what is wrong, and calls `tried` for each kind of thing it compared. */
export type Check = (press: Press, tried: (what: string) => void) => string[];

export const latestStep = ({ world }: Moment) => world.match.steps.at(-1);

export const isUndo = ({ offer }: Press): boolean => /^Undo\b/.test(offer?.label ?? "");

/** Whether the press applied the dialog that changes a die or a choice. */
export const isEdit = ({ user, offer, before }: Press): boolean =>
  /^Change/.test(before.screens[user].front?.title ?? "") && offer?.kind !== "close";

/** Whether the press began, continued, changed or undid a step. */
export function playedStep({ before, after }: Press): boolean {
  const [was, is] = [before, after].map((moment) => [moment.world.match.question, latestStep(moment)]);
  return !isDeepStrictEqual(was, is);
}

/** The paths whose values differ. */
export const changedFacts = ({ facts: one }: World, { facts: other }: World): string[] =>
  Object.keys({ ...one, ...other }).filter((path) => one[path] !== other[path]);
