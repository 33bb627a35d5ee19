import * as v from "valibot";
import { ROLL_MODES } from "../foundry/version";

const Id = v.pipe(v.string(), v.regex(/^[A-Za-z0-9]{16}$/));

export const RequestSchema = v.object({
  /** Also the id of the match that it opens. */
  id: Id,
  game: v.string(),
  match: v.nullable(Id),
  scene: v.nullable(v.string()),
  command: v.string(),
  payload: v.optional(v.unknown()),
  /** The match as the sender saw it. */
  revision: v.number(),
  step: v.nullable(v.string()),
  rollMode: v.picklist(ROLL_MODES),
});
export type Request = v.InferOutput<typeof RequestSchema>;

export const ReplySchema = v.union([
  v.object({ match: v.string() }),
  v.object({ reason: v.string(), data: v.record(v.string(), v.union([v.string(), v.number()])) }),
]);
export type Reply = v.InferOutput<typeof ReplySchema>;
