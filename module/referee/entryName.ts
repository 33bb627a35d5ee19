import { t } from "../foundry/i18n";
import { readFlag } from "../foundry/id";
import { unusedName } from "../foundry/names";
import { isLive, type Match } from "./match";
import { gameOf } from "./registry";

/** Empty while the match is being played. */
function resultOf(match: Match): string {
  if (match.abandoned) return t("SWV.match.result.abandoned");
  const result = match.question || isLive(match) ? undefined : gameOf(match).result?.(match.state);
  if (!result) return "";
  const { teams, score, winner } = result;
  if (winner === null) return t("SWV.match.result.drawn", { score: score.join("–") });
  return t("SWV.match.result.won", { team: teams[winner], score: (winner ? score.toReversed() : score).join("–") });
}

/**
 * The name of a match's entry, ending with its result and date, which an Undo takes off again. The rest of the name
 * stays as the GM has it. Undefined if the result is as it was.
 */
export function renaming(entry: { name: string }, match: Match): { name: string; ending: string } | undefined {
  const [result, old] = [resultOf(match), String(readFlag(entry, "nameEnding") ?? "")];
  if (result ? old.startsWith(`: ${result}, `) : !old) return undefined;
  const date = new Date(match.writtenAt).toLocaleDateString(game.i18n.lang, { dateStyle: "medium" });
  const ending = result && `: ${result}, ${date}`;
  const start = (entry.name.includes(old) && entry.name.slice(0, entry.name.lastIndexOf(old))) || entry.name;
  const others = game.journal.filter(({ id }) => id !== match.id);
  return { name: unusedName(start + ending, others), ending };
}
