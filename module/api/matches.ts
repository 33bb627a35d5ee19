import * as v from "valibot";
import { canSee, findToken } from "../foundry/tokens";
import { matchStore } from "../referee";
import { isLive, snapshotOf, type Match } from "../referee/match";
import { gameOf, isLoaded } from "../referee/registry";
import { required } from "../rules/refusal";
import { D20_MODES } from "../rules/steps/ask";
import { scriptCopy, UNSEEN } from "../ui/scriptCopy";
import { answer, sendUnchecked } from "../ui/send";
import { visibleMatch } from "../ui/visibleMatch";
import { read, readOptions, sceneFrom, type SchemasFor } from "./arguments";
import type { AnswerOptions, MatchFilter, MatchView } from "./types";

/** A question for the referee names no token, and so waits for nobody's character. */
function waitingFor(match: Match): string | null {
  if (!isLive(match) || !isLoaded(match)) return null;
  const who = match.question?.who ?? gameOf(match).waitingFor?.(match.state, game.scenes.get(match.scene ?? ""));
  if (!who || !findToken(who)) return null;
  return canSee(who) ? who : UNSEEN;
}

function viewOf(match: Match): MatchView {
  const { id, game, scene } = match;
  const { status, steps } = snapshotOf(match);
  return { id, game, scene, status, steps, waitingFor: waitingFor(match), ...scriptCopy(visibleMatch(match)) };
}

/** Finds the stored match from its id, or from a copy of it, however old that copy is. */
const matchFrom = (given: unknown): Match =>
  matchStore.get(read(v.string(), v.is(v.object({ id: v.string() }), given) ? given.id : given, "match"));

export const match = (given: unknown): MatchView => viewOf(matchFrom(given));

export function matches(options?: unknown): MatchView[] {
  const wanted = readOptions(
    {
      game: v.picklist(["scorpion", "aerial", "vines", "vines-quick"]),
      scene: v.unknown(),
      ended: v.boolean(),
    } satisfies SchemasFor<MatchFilter>,
    options,
  );
  const scene = wanted.scene === undefined ? undefined : sceneFrom(wanted.scene).id;
  return matchStore
    .all()
    .filter((found) => (wanted.game ?? found.game) === found.game && (scene ?? found.scene) === found.scene)
    .filter((found) => wanted.ended || isLive(found))
    .map(viewOf);
}

export async function sendCommand(given: unknown, command: unknown, payload?: unknown): Promise<MatchView> {
  return match(await sendUnchecked(matchFrom(given), read(v.string(), command, "command"), payload));
}

export async function sendAnswer(given: unknown, options?: unknown): Promise<MatchView> {
  const reply = readOptions(
    {
      value: v.unknown(),
      modifier: v.number(),
      mode: v.picklist(D20_MODES),
      faces: v.array(v.number()),
    } satisfies SchemasFor<AnswerOptions>,
    options,
  );
  const asking = matchFrom(given);
  required(asking.question, "nothingAsked");
  return match(await answer(asking, reply));
}
