import * as v from "valibot";
import { ROLL_MODES, rollMode } from "../foundry/version";
import { latestStep, type Match } from "./match";

const Id = v.pipe(v.string(), v.regex(/^[A-Za-z0-9]{16}$/));

export const RequestSchema = v.object({
  /** If the request opens a match, the match gets this id. */
  id: Id,
  game: v.string(),
  match: v.nullable(Id),
  scene: v.nullable(v.string()),
  command: v.string(),
  payload: v.optional(v.unknown()),
  /** The match's revision and latest step, as the sender saw them. */
  revision: v.number(),
  step: v.nullable(v.string()),
  rollMode: v.picklist(ROLL_MODES),
});
export type Request = v.InferOutput<typeof RequestSchema>;

/** A request about a match as this user sees it, or about one that is yet to be made. */
export function requestFor(about: Match | Pick<Match, "game" | "scene">, command: string, payload?: unknown): Request {
  const match = "id" in about ? about : undefined;
  return {
    id: foundry.utils.randomID(),
    game: about.game,
    scene: about.scene,
    match: match?.id ?? null,
    revision: match?.revision ?? 0,
    step: (match && latestStep(match)?.id) ?? null,
    command,
    payload,
    rollMode: rollMode(),
  };
}

export const ReplySchema = v.union([
  v.object({ match: v.string() }),
  v.object({ reason: v.string(), data: v.record(v.string(), v.union([v.string(), v.number()])) }),
]);
export type Reply = v.InferOutput<typeof ReplySchema>;
