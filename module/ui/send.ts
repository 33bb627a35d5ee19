import { rollMode } from "../foundry/version";
import { explain, t } from "../foundry/words";
import type { Game } from "../referee/game";
import { latestStep, type Match } from "../referee/match";
import { submit } from "../referee/socket";
import { Refusal } from "../rules/refusal";
import { confirm } from "./dialogs";
import { liveMatches } from "./shown";

function request(
  gameId: string,
  scene: string | null,
  match: Match | undefined,
  command: string,
  payload: unknown,
): Promise<string> {
  return submit({
    id: foundry.utils.randomID(),
    game: gameId,
    scene,
    match: match?.id ?? null,
    revision: match?.revision ?? 0,
    step: (match && latestStep(match)?.id) ?? null,
    command,
    payload,
    rollMode: rollMode(),
  });
}

/** Sends a command about a match as this user saw it. Rejects with the Refusal if it is refused. */
export async function send(match: Match, command: string, payload?: unknown): Promise<string> {
  try {
    return await request(match.game, match.scene, match, command, payload);
  } catch (error) {
    // A sheet that the host will not write to must not end the evening.
    const stuck = error instanceof Refusal && error.reason === "undelivered" && game.user.isGM;
    if (!stuck || !(await confirm(t("SWV.match.skipWrites"), `${explain(error)} ${t("SWV.match.skipWritesHint")}`)))
      throw error;
    return request(match.game, match.scene, match, "skipWrites", undefined);
  }
}

/** Begins a match, and resolves to its id. */
export function openMatch(definition: Game, sceneId: string | null, payload: unknown): Promise<string> {
  return request(definition.id, sceneId, undefined, "open", payload);
}

/** Sends a command to a scene's standing match, which is made if there is none. */
export function sendInScene(
  definition: Game,
  sceneId: string | null,
  command: string,
  payload?: unknown,
): Promise<string> {
  const [match] = liveMatches(definition, sceneId);
  return match ? send(match, command, payload) : request(definition.id, sceneId, undefined, command, payload);
}

/** Answers the open question: a `value` for a choice; for a roll nothing, or a `modifier`. */
export function answer(
  match: Match,
  given: { value?: unknown; modifier?: number; faces?: number[] } = {},
): Promise<string> {
  return send(match, "answer", { ...given, key: match.question?.key });
}
