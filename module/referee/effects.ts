import { PROFILE_PATH } from "../data/profile";
import { openingLevel } from "../foundry/levels";
import { frameOf } from "../foundry/mapFrame";
import { findActor, findToken, sceneOf } from "../foundry/tokens";
import type { Natural } from "../hosts/host";
import { planPowers, type PowerChange } from "../hosts/powers";
import { currentHost } from "../hosts/registry";
import { hasStatus, planHarm, unconsciousId } from "../hosts/writes";
import type { Check } from "../rules/dice/d20";
import { provokedBy } from "./revive";
import { mapValues, type PathPoint, type Write } from "./writes";

type Harm = Parameters<typeof planHarm>[1];

/** `who` is a token's UUID, or a world actor's. An effect on something that has been deleted is dropped. */
export type Effect =
  | { type: "harm"; who: string; harm: Harm }
  | { type: "powers"; who: string; changes: PowerChange[] }
  | { type: "unconscious"; who: string; active: boolean }
  /** An attack roll that the host may reward or punish. */
  | { type: "natural"; who: string; result: Natural["result"] }
  /** Sets strings, numbers or booleans at dotted paths, `on` a "token", its "actor", that actor's item with this id, or a "combat". */
  | { type: "set"; who: string; on: string; values: Record<string, unknown> }
  /** `x` and `y` are the top-left corner in pixels, and `elevation` is in the scene's unit. */
  | { type: "move"; who: string; to: Partial<PathPoint> & { rotation?: number }; via?: PathPoint[] }
  /** `who` is the UUID that the new token is to have. */
  | { type: "spawn"; who: string; data: object }
  | { type: "remove"; who: string };

export const naturalOf = (who: string, { natural }: Check): Effect[] =>
  natural ? [{ type: "natural", who, result: natural === "top" ? "crit" : "fumble" }] : [];

/** Measures effects against the documents as they are now. */
export function planWrites(effects: Effect[]): Write[] {
  const harms = new Map<Actor, { who: string; harm: Record<string, number> }>();
  const statuses = new Map<Actor | null, Effect>();
  const naturals: Natural[] = [];
  const others: Effect[] = [];
  for (const effect of effects.map(pastToken)) {
    const actor = findActor(effect.who);
    if (effect.type === "unconscious") statuses.set(actor, effect);
    else if (effect.type === "natural") naturals.push(...(actor ? [{ actor, result: effect.result }] : []));
    else if (effect.type !== "harm") others.push(effect);
    else if (actor) {
      // Summed first, so that the host's floors and temporary HP count once.
      const total = harms.get(actor) ?? { who: effect.who, harm: {} };
      for (const [kind, amount = 0] of Object.entries(effect.harm)) total.harm[kind] = (total.harm[kind] ?? 0) + amount;
      harms.set(actor, total);
    }
  }
  return [
    ...[...harms].flatMap(([actor, { who, harm }]) => planSheet(who, actor, harm)),
    ...[...statuses.values(), ...others].flatMap(planEffect).map(withMap),
    ...planNaturals(naturals),
  ];
}

/** A linked actor is named by its own UUID, so that it is paid or given its HP back even if its token goes meanwhile. */
function pastToken(effect: Effect): Effect {
  const isOnSheet =
    ["harm", "powers", "unconscious"].includes(effect.type) || ("on" in effect && effect.on !== "token");
  const actor = isOnSheet ? findActor(effect.who) : null;
  return actor && !actor.isToken ? { ...effect, who: actor.uuid } : effect;
}

/** Records which map a write's pixels belong to. */
function withMap(write: Write): Write {
  const scene = write.on === "token" && (write.set?.x ?? write.create ?? write.remove) && sceneOf(write.who);
  return scene ? { ...write, map: frameOf(scene) } : write;
}

const differences = (document: Stored, values: Record<string, number>): Write["add"] =>
  mapValues(values, (value, path) => {
    const from = storedNumber(document, path);
    return { by: value - from, from };
  });

const addsAnything = ({ add = {} }: Write): boolean => Object.values(add).some(({ by }) => by !== 0);

function planNaturals(naturals: Natural[]): Write[] {
  const changes = naturals.length > 0 ? (currentHost().afterNaturals?.(naturals) ?? []) : [];
  return changes
    .map(({ user, values }) => ({ who: user.uuid, on: "user", add: differences(user, values) }))
    .filter(addsAnything);
}

const PROFILE_VERSION = `${PROFILE_PATH}.version`;

const onItems = (who: string, actor: Actor, items: Record<string, Record<string, number>>): Write[] =>
  Object.entries(items).map(([id, values]) => ({ who, on: id, add: differences(actor.items.get(id), values) }));

function planSheet(who: string, actor: Actor, harm: Harm): Write[] {
  const planned = planHarm(actor, harm);
  // A new profile's format number is set and not added, or Undo would take it back to 0 and make the profile unreadable.
  const { [PROFILE_VERSION]: version, ...amounts } = planned.actor;
  const format = version && { set: { [PROFILE_VERSION]: { from: version, to: version } } };
  const provokes = provokedBy(actor, amounts);
  return [
    { who, on: "actor", add: differences(actor, amounts), ...format, ...(provokes.length > 0 && { provokes }) },
    ...onItems(who, actor, planned.items),
    ...planned.newItems.map((data) => {
      const _id = foundry.utils.randomID();
      return { who, on: _id, create: { ...data, _id } };
    }),
  ].filter((write) => "create" in write || addsAnything(write));
}

function planEffect(effect: Effect): Write[] {
  const { who } = effect;
  const token = findToken(who);
  switch (effect.type) {
    case "spawn": {
      const _id = who.split(".").at(-1) ?? "";
      return [{ who, on: "token", create: { ...openingLevel(sceneOf(who)), ...effect.data, _id } }];
    }
    case "remove":
      return token?.id ? [{ who, on: "token", remove: { ...token.toObject(), _id: token.id } }] : [];
    case "move":
      return planMove(effect);
    case "set":
      return planSet(who, effect.on, effect.values);
    case "powers": {
      const actor = findActor(who);
      if (!actor) return [];
      const planned = planPowers(actor, effect.changes);
      const onActor = { who, on: "actor", add: differences(actor, planned.actor) };
      return [onActor, ...onItems(who, actor, planned.items)].filter(addsAnything);
    }
    case "unconscious": {
      const id = unconsciousId();
      const actor = findActor(who);
      const changes = id && actor && hasStatus(actor, id) !== effect.active;
      return changes ? [{ who, on: "actor", statuses: { [id]: effect.active } }] : [];
    }
    default:
      return [];
  }
}

function planMove({ who, to, via = [] }: Extract<Effect, { type: "move" }>): Write[] {
  const { x, y, elevation } = to;
  const path = via.length > 0 && x !== undefined && y !== undefined ? [...via, { x, y, elevation }] : undefined;
  return planSet(who, "token", to).map((write) => ({ ...write, path }));
}

function planSet(who: string, on: string, values: Record<string, unknown>): Write[] {
  const document = targetOf({ who, on });
  if (!document) return [];
  // Undo leaves a profile its format number, without which it could not be read.
  const set = mapValues(values, (to, path) => ({
    from: path === PROFILE_VERSION ? to : storedValue(document, path),
    to,
  }));
  return Object.values(set).some(({ from, to }) => from !== to) ? [{ who, on, set }] : [];
}

export type Target = Actor | Item | TokenDocument | User | Combat | Combatant;

/** The combat that its own UUID or a combatant's names. */
export const combatOf = (uuid: string): Combat | undefined => game.combats.get(uuid.split(".")[1] ?? "");

export function targetOf({ who, on }: Pick<Write, "who" | "on">): Target | null {
  if (on === "token") return findToken(who);
  if (on === "combat") return combatOf(who) ?? null;
  if (on === "combatant") return combatOf(who)?.combatants.get(who.split(".").at(-1) ?? "") ?? null;
  if (on === "user") return game.users.get(who.replace(/^User\./, "")) ?? null;
  const actor = findActor(who);
  // A linked actor is named by its own UUID, so this token has been linked since, and the write was for another sheet.
  if (findToken(who)?.actorLink) return null;
  return on === "actor" ? actor : (actor?.items.get(on) ?? null);
}

type Stored = { _source: object } | undefined;

export const storedValue = (document: Stored, path: string): unknown =>
  foundry.utils.getProperty(document?._source ?? {}, path) ?? null;

/** Hosts keep some numbers as strings, and leave some unset. */
export const storedNumber = (document: Stored, path: string): number => Number(storedValue(document, path)) || 0;
