import * as v from "valibot";
import { MapFrameSchema } from "../foundry/mapFrame";

const PathPoint = v.object({ x: v.number(), y: v.number(), elevation: v.optional(v.number()) });
export type PathPoint = v.InferOutput<typeof PathPoint>;

const Data = v.looseObject({ _id: v.string() });

/** A change to one document, measured in advance so that it can be made later, once, and given back. */
export const WriteSchema = v.object({
  /** The UUID of a token, an actor, a user, a combat or a combatant. */
  who: v.string(),
  /** "token", "actor", "user", "combat" or "combatant", or else the id of one of the actor's items. */
  on: v.string(),
  /** Amounts to add. They are differences and not totals, so that an edit made in between is kept. */
  add: v.optional(v.record(v.string(), v.object({ by: v.number(), from: v.number() }))),
  set: v.optional(v.record(v.string(), v.object({ from: v.unknown(), to: v.unknown() }))),
  statuses: v.optional(v.record(v.string(), v.boolean())),
  /** Statuses that the host may set by itself in answer, and that a refund takes off. */
  provokes: v.optional(v.array(v.string())),
  /** The points that a moving token passes, ending with where it stops. */
  path: v.optional(v.array(PathPoint)),
  /** The map on which a token's pixels were measured. 0.1.0 did not record it. */
  map: v.optional(MapFrameSchema),
  create: v.optional(Data),
  remove: v.optional(Data),
  isRefund: v.optional(v.boolean()),
});
export type Write = v.InferOutput<typeof WriteSchema>;

export function mapValues<From, To>(
  record: Record<string, From> | undefined,
  change: (value: From, key: string) => To,
): Record<string, To> {
  return Object.fromEntries(Object.entries(record ?? {}).map(([key, value]) => [key, change(value, key)]));
}

export function refundOf({ who, on, add, set, statuses, provokes, map, create, remove }: Write): Write {
  return {
    who,
    on,
    add: add && mapValues(add, ({ by, from }) => ({ by: -by, from })),
    set: set && mapValues(set, ({ from, to }) => ({ from: to, to: from })),
    statuses: statuses && mapValues(statuses, (active) => !active),
    provokes,
    map,
    create: remove,
    remove: create,
    isRefund: true,
  };
}
