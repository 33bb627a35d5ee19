import { explain } from "../foundry/errors";
import { t } from "../foundry/i18n";
import { referee } from "../referee";
import type { Commands, PayloadOf } from "../referee/command";
import type { COMMON_COMMANDS } from "../referee/commonCommands";
import type { Game, MatchExtension } from "../referee/game";
import type { Match } from "../referee/match";
import { loadGame } from "../referee/registry";
import { requestFor } from "../referee/request";
import { Refusal } from "../rules/refusal";
import type { Answer } from "../rules/steps/replay";
import { confirm } from "./dialogs";
import { liveMatches } from "./displayedMatches";

// Each function here resolves to the id of the match, or rejects with the Refusal if the referee refuses.

/** Sends one of a set of commands about a target. The names and payloads are checked against the commands' schemas. */
type Sender<Target, Sent> = <Name extends keyof Sent & string>(
  target: Target,
  name: Name,
  ...payload: PayloadOf<Sent[Name]>
) => Promise<string>;

/** Sends any command about a match as this user saw it. Prefer the typed senders below. */
export async function sendUnchecked(match: Match, command: string, payload?: unknown): Promise<string> {
  try {
    return await referee.submit(requestFor(match, command, payload));
  } catch (error) {
    // If the host system refuses a write to a sheet, the GM can skip that write so that the match can go on.
    const stuck = error instanceof Refusal && error.reason === "undelivered" && game.user.isGM;
    if (!stuck || !(await confirm(t("SWV.match.skipWrites"), `${explain(error)} ${t("SWV.match.skipWritesHint")}`)))
      throw error;
    return referee.submit(requestFor(match, "skipWrites"));
  }
}

/** Sends one of the commands that every game has, such as "undo". */
export const send: Sender<Match, typeof COMMON_COMMANDS> = sendUnchecked;

/** A sender of a game's own commands: `const sendVines = senderFor<typeof vinesGame>()`. */
export const senderFor = <Of extends { commands: Commands<never, unknown> }>(): Sender<Match, Of["commands"]> =>
  sendUnchecked;

export function extensionSender<Of extends MatchExtension>({ id }: Of): Sender<Match, Of["commands"]> {
  return (match, name, ...[payload]) => sendUnchecked(match, `${id}.${name}`, payload);
}

/** A sender for a game with one match in each scene. The first command makes the match. */
export function sceneSender<Of extends Game>(definition: Of): Sender<Scene, Of["commands"]> {
  return async (scene, name, ...[payload]) => {
    const about = { game: definition.id, scene: scene.id };
    await loadGame(about);
    const [match] = liveMatches(definition, scene.id);
    return match ? sendUnchecked(match, name, payload) : referee.submit(requestFor(about, name, payload));
  };
}

export async function openMatch<Of extends Game>(
  definition: Of,
  sceneId: string | null,
  ...[payload]: PayloadOf<Of["open"]>
): Promise<string> {
  const about = { game: definition.id, scene: sceneId };
  await loadGame(about);
  return referee.submit(requestFor(about, "open", payload));
}

/** Answers the open question: a `value` for a choice; for a roll nothing, or a `modifier`. */
export function answer(
  match: Match,
  given: Pick<Answer, "value" | "modifier" | "mode" | "faces"> = {},
): Promise<string> {
  return send(match, "answer", { ...given, key: match.question?.key ?? "" });
}
