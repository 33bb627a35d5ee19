import { t } from "../foundry/i18n";
import { canReadSheet, canSee, findActor } from "../foundry/tokens";
import { mayAnswer } from "../referee/commonCommands";
import type { Game } from "../referee/game";
import type { Match } from "../referee/match";
import { gameOf, isLoaded } from "../referee/registry";
import { isPrivateStep } from "./visibleMatch";

/** Stands in place of the UUID of a token that the user cannot see. */
export const UNSEEN = "unseen";

type SheetFields = Game["sheetFields"];

const isUnseen = (value: unknown): boolean => typeof value === "string" && !canSee(value);

/** An event, or any other item of a list, that names a token which this user cannot see. */
function isAboutUnseen(item: unknown): boolean {
  if (typeof item !== "object" || item === null) return isUnseen(item);
  return !("id" in item) && Object.values(item).some(isUnseen);
}

function copy(value: unknown, sheetFields: SheetFields): unknown {
  if (Array.isArray(value)) return value.filter((item) => !isAboutUnseen(item)).map((item) => copy(item, sheetFields));
  if (typeof value !== "object" || value === null) return isUnseen(value) ? UNSEEN : value;

  const entry: Record<string, unknown> = { ...value };
  // A player of a game keeps their place in its list, because other data refers to them by position.
  if (isUnseen(entry.id)) return { id: UNSEEN, name: t("SWV.unseen"), team: entry.team };
  const subject = entry.id ?? entry.who;
  const withheld = typeof subject === "string" && !canReadSheet(findActor(subject)) ? (sheetFields?.(entry) ?? []) : [];
  const kept = Object.entries(entry).filter(([key]) => !withheld.includes(key) && !isUnseen(key));
  return Object.fromEntries(kept.map(([key, part]) => [key, copy(part, sheetFields)]));
}

/** A user who may not answer is shown only who is asked. The purpose could tell how a private roll has gone. */
function questionOf(match: Match): object | null {
  const { question } = match;
  if (!question || mayAnswer(match, game.user)) return question;
  return { key: "", who: question.who, purpose: isPrivateStep(match) ? "" : question.purpose };
}

/**
 * What the API and the step hook hand out of a `visibleMatch`. A view needs every token's numbers, for instance to work
 * out odds, and leaves out as it draws what the user may not know. A script gets its copy with those parts left out.
 */
export function scriptCopy(match: Match): Pick<Match, "state" | "question" | "report"> {
  const { state, question, report } = match;
  if (game.user.isGM || !isLoaded(match)) return structuredClone({ state, question, report });
  const parts = { state, question: questionOf(match), report };
  return copy(parts, gameOf(match).sheetFields) as Pick<Match, keyof typeof parts>;
}
