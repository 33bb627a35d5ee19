import { LIMITS } from "../limits";
import type { Contest } from "../wagers/fixture";
import { FileField, MatchFileError } from "./fields";
import { readCircle } from "./scorpion";
import { readQuickMatch, readVinesMatch } from "./vines";

/** A match that is ready to begin. `ignored` names the fields that mean nothing to its game. */
export type MatchFile = Contest & { ignored: string[] };

const GAMES: Record<string, Contest["game"]> = {
  scorpion: "scorpion",
  "vines-quick": "vines-quick",
  vines: "vines",
  "scorpion circle": "scorpion",
  "quick vines": "vines-quick",
  "vines-extended": "vines",
};

function parseJson(text: string): unknown {
  if (text.length > LIMITS.fileBytes)
    throw new MatchFileError("", `The match is larger than ${LIMITS.fileBytes} bytes.`);
  if (text.trim() === "") throw new MatchFileError("", "The match is empty.");
  try {
    return JSON.parse(text.trimStart());
  } catch (error) {
    const message = error instanceof Error ? error.message : String(error);
    // An editor shows lines, and older engines give only an offset.
    const located = message.replace(/(?: in JSON)? at position (\d+).*/, (_, offset) => {
      const before = text.slice(0, text.length - text.trimStart().length + Number(offset));
      return ` on line ${before.split(/\r\n?|\n/).length}`;
    });
    throw new MatchFileError(
      "",
      `The match is not valid JSON: ${located.replace(/\.* is not valid JSON$/, "").replace(/\s+/g, " ")}.`,
    );
  }
}

function readContest(file: FileField): Contest {
  const game = file.get("game").word(GAMES);
  if (game === "scorpion") return { game, state: readCircle(file) };
  return game === "vines" ? { game, state: readVinesMatch(file) } : { game, state: readQuickMatch(file) };
}

/** Reads a match file's text, or its parsed JSON. Throws a MatchFileError for the first fault. */
export function readMatch(source: unknown): MatchFile {
  const file = new FileField(typeof source === "string" ? parseJson(source) : source);
  return { ...readContest(file), ignored: file.unread() };
}
