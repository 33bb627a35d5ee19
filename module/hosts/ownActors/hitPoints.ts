import { dig, type ReadableActor } from "../../data/documents";
import { toNumber } from "../../data/fields";
import { faultIn, ourType, subType } from "../../data/typeData";
import { PROFILE_PATH } from "../../data/profile";
import { readDossier } from "../statSources";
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
  const type = ourType(actor);
  return type !== null && actor.type === subType(type);
};

export const isStandIn = (actor: ReadableActor): boolean => ourType(actor) !== null && !isOwnType(actor);

/** The host's fields only carry a write to us, and nothing is left in them. */
export function redirectHp({ hpPath }: Facade, actor: Actor, changes: object): void {
  const written = dig(changes, `system.${hpPath}`);
  if (typeof written !== "object" || written === null) return;
  const value = toNumber(dig(written, "value"));
  for (const key of ["value", "max"]) Reflect.deleteProperty(written, key);
  if (Number.isFinite(value)) addDamage(changes, actor, hitPoints(readDossier(actor).stats).value - value);
}

/** What a stand-in's sheet needs in order to agree with our numbers, by update path. */
export function outOfStep(mirror: Mirror, actor: ReadableActor): Record<string, unknown> {
  if (faultIn(actor)) return {};
  const system = dig(actor, "_source.system") ?? actor.system;
  const values = Object.entries(mirror.values(readDossier(actor), system));
  const differing = values.filter(([path, value]) => dig(system, path) !== value);
  return Object.fromEntries(differing.map(([path, value]) => [`system.${path}`, value]));
}

/** The stored actor as an update will leave it. */
function updated(actor: Actor, changes: object): ReadableActor {
  const { id, name, type, items, _source } = actor;
  const merged = (key: string): object =>
    foundry.utils.mergeObject(Object(dig(_source, key)), Object(dig(changes, key)), { inplace: false });
  return { id, name, type, items, system: merged("system"), flags: merged("flags") };
}

/** Within one update, carries the host's damage to our numbers and ours to the host's. */
export function mirrorUpdate(mirror: Mirror, actor: Actor, changes: object): void {
  if (!dig(changes, "system") && !dig(changes, PROFILE_PATH)) return;
  const after = updated(actor, changes);
  if (!isStandIn(after)) return;
  const lost = mirror.hpIn(actor._source.system) - mirror.hpIn(after.system);
  // Exalted's attacks write the whole actor back, so the update may hold our hit points as well.
  const alreadyLost = readDossier(actor).stats.hp - readDossier(after).stats.hp;
  if (lost) addDamage(changes, after, lost - alreadyLost);
  setAll(changes, outOfStep(mirror, updated(actor, changes)));
}
