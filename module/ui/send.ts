import { explain, t } from "../foundry/words";
import type { Game } from "../referee/game";
import type { Match } from "../referee/match";
import { requestFor } from "../referee/request";
import { submit } from "../referee/socket";
import { Refusal } from "../rules/refusal";
import { confirm } from "./dialogs";
import { liveMatches } from "./shown";
import type { Answer } from "../rules/steps/replay";

/** Sends a command about a match as this user saw it. Rejects with the Refusal if it is refused. */
export async function send(match: Match, command: string, payload?: unknown): Promise<string> {
  try {
    return await submit(requestFor(match, command, payload));
  } catch (error) {
    // A sheet that the host will not write to must not end the evening.
    const stuck = error instanceof Refusal && error.reason === "undelivered" && game.user.isGM;
    if (!stuck || !(await confirm(t("SWV.match.skipWrites"), `${explain(error)} ${t("SWV.match.skipWritesHint")}`)))
      throw error;
    return submit(requestFor(match, "skipWrites"));
  }
}

/** Begins a match, and resolves to its id. */
export function openMatch(definition: Game, sceneId: string | null, payload: unknown): Promise<string> {
  return submit(requestFor({ game: definition.id, scene: sceneId }, "open", payload));
}

/** Sends a command to a scene's standing match, which is made if there is none. */
export function sendInScene(
  definition: Game,
  sceneId: string | null,
  command: string,
  payload?: unknown,
): Promise<string> {
  const [match] = liveMatches(definition, sceneId);
  return match
    ? send(match, command, payload)
    : submit(requestFor({ game: definition.id, scene: sceneId }, command, payload));
}

/** Answers the open question: a `value` for a choice; for a roll nothing, or a `modifier`. */
export function answer(
  match: Match,
  given: Pick<Answer, "value" | "modifier" | "mode" | "faces"> = {},
): Promise<string> {
  return send(match, "answer", { ...given, key: match.question?.key });
}
