import { getPath, type ReadableActor } from "../../data/documents";
import { toNumber } from "../../data/fields";
import { PROFILE_PATH } from "../../data/profile";
import { faultIn, moduleTypeOf, subType } from "../../data/typeData";
import { readStatSources } from "../statSources";
import { ownTypes } from "../systems/own";
import { planHarm, tempHpOf } from "../writes";
import { hitPoints, type Facade, type Mirror } from "./facade";

// A host's damage and healing are updates to its own fields. These turn them into ours before they are sent.

function setAll(changes: object, values: Record<string, unknown>): void {
  for (const [path, value] of Object.entries(values)) foundry.utils.setProperty(changes, path, value);
}

/** Adds our own writes for that much damage to an update. The host has seen to its temporary hit points already. */
function addDamage(changes: object, actor: ReadableActor, damage: number): void {
  const temp = damage > 0 ? tempHpOf(actor) : 0;
  const writes = Object.entries(planHarm(actor, { damage: Math.round(damage) + temp }).actor);
  setAll(changes, Object.fromEntries(writes.filter(([path]) => path !== ownTypes.paths?.(actor).tempHp)));
}

export const isOwnType = (actor: ReadableActor): boolean => {
  const type = moduleTypeOf(actor);
  return type !== null && actor.type === subType(type);
};

export const isStandIn = (actor: ReadableActor): boolean => moduleTypeOf(actor) !== null && !isOwnType(actor);

/** The host's fields only carry a write to us, and nothing is left in them. */
export function redirectHp({ hpPath }: Facade, actor: Actor, changes: object): void {
  const written = getPath(changes, `system.${hpPath}`);
  if (typeof written !== "object" || written === null) return;
  const value = toNumber(getPath(written, "value"));
  for (const key of ["value", "max"]) Reflect.deleteProperty(written, key);
  if (Number.isFinite(value)) addDamage(changes, actor, hitPoints(readStatSources(actor).stats).value - value);
}

/** What a stand-in's sheet needs in order to agree with our numbers, by update path. */
export function outOfStep(mirror: Mirror, actor: ReadableActor): Record<string, unknown> {
  if (faultIn(actor)) return {};
  const system = getPath(actor, "_source.system") ?? actor.system;
  const values = Object.entries(mirror.values(readStatSources(actor), system));
  const differing = values.filter(([path, value]) => getPath(system, path) !== value);
  return Object.fromEntries(differing.map(([path, value]) => [`system.${path}`, value]));
}

/** The stored actor as an update will leave it. */
function updated(actor: Actor, changes: object): ReadableActor {
  const { id, name, type, items, _source } = actor;
  const merged = (key: string): object =>
    foundry.utils.mergeObject(Object(getPath(_source, key)), Object(getPath(changes, key)), { inplace: false });
  return { id, name, type, items, system: merged("system"), flags: merged("flags") };
}

/** Within one update, carries the host's damage to our numbers and ours to the host's. */
export function mirrorUpdate(mirror: Mirror, actor: Actor, changes: object): void {
  if (!getPath(changes, "system") && !getPath(changes, PROFILE_PATH)) return;
  const after = updated(actor, changes);
  if (!isStandIn(after)) return;
  const lost = mirror.hpIn(actor._source.system) - mirror.hpIn(after.system);
  // Exalted's attacks write the whole actor back, so the update may hold our hit points as well.
  const alreadyLost = readStatSources(actor).stats.hp - readStatSources(after).stats.hp;
  if (lost) addDamage(changes, after, lost - alreadyLost);
  setAll(changes, outOfStep(mirror, updated(actor, changes)));
}
