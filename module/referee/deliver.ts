import { PROFILE_PATH } from "../data/profile";
import { flagPath, MODULE_ID, readFlag } from "../foundry/id";
import { findActor } from "../foundry/tokens";
import { asRefusal, t } from "../foundry/words";
import { currentHost, hostOf } from "../hosts/registry";
import { hasStatus } from "../hosts/writes";
import { Refusal } from "../rules/refusal";
import { storedNumber, storedValue, targetOf, type Target } from "./effects";
import type { Match } from "./match";
import { updateTokens } from "./moveTokens";
import { revive } from "./revive";
import { checkSeat } from "./seat";
import type { Write } from "./writes";

type Changes = Record<string, unknown>;

/** The revision of each match whose outbox this tab has emptied. */
const delivered = new Map<string, number>();

export const markDelivered = (match: Match): void => void delivered.set(match.id, match.revision);

/** Marks an update as the referee's, so that hooks can tell it from someone's own. */
const OURS: object = { [MODULE_ID]: true };
export const isOurWrite = (options: object): boolean => MODULE_ID in options;

/** With the UUID, because an unlinked token's actor inherits the flags of its base. */
const stampFor = ({ revision }: Match, target: Target): string => `${revision} ${target.uuid}`;
const stampKey = ({ id }: Match): string => `applied.${id}`;
const isStamped = (match: Match, target: Target): boolean =>
  readFlag(target, stampKey(match)) === stampFor(match, target);

const editsOf = ({ outbox }: Match): Map<Target, Write[]> =>
  groupBy(
    outbox.filter(({ create, remove }) => !create && !remove),
    targetOf,
  );

/** The actors whose sheets a match has yet to write to. */
export function pendingActors(match: Match): Target[] {
  if (delivered.get(match.id) === match.revision) return [];
  return [...editsOf(match).keys()].filter((target) => target instanceof Actor && !isStamped(match, target));
}

/** Makes a match's pending writes. Each document is stamped in the same update, so none is made twice. */
export async function deliver(match: Match): Promise<void> {
  if (delivered.get(match.id) === match.revision) return;
  checkSeat();
  try {
    // They come first, so any stamp shows that they were made: coins that have since been spent are not minted again.
    if (![...editsOf(match).keys()].some((target) => isStamped(match, target))) await createAndRemove(match.outbox);
    await update(match);
  } catch (error) {
    checkSeat();
    throw new Refusal("undelivered", { message: asRefusal(error).data.message ?? "" });
  }
  markDelivered(match);
}

function groupBy<Key, T>(items: Iterable<T>, keyOf: (item: T) => Key | null | undefined): Map<Key, T[]> {
  const groups = new Map<Key, T[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (key) groups.set(key, [...(groups.get(key) ?? []), item]);
  }
  return groups;
}

/** The types tie each embedded name to its parent; the outbox only ever pairs them rightly. */
interface Parent {
  createEmbeddedDocuments(name: string, data: object[], options: object): Promise<unknown>;
  updateEmbeddedDocuments(name: string, data: object[], options: object): Promise<unknown>;
  deleteEmbeddedDocuments(name: string, ids: string[], options: object): Promise<unknown>;
}
const embeddedIn = (parent: Scene | Actor): [Parent, string] => [
  parent as unknown as Parent,
  parent instanceof Scene ? "Token" : "Item",
];

async function createAndRemove(outbox: Write[]): Promise<void> {
  const due = outbox.filter((write) => (targetOf(write) ? write.remove : write.create));
  const parentOf = ({ who, on }: Write): Scene | Actor | null | undefined =>
    on === "token" ? game.scenes.get(who.split(".")[1] ?? "") : findActor(who);
  for (const [owner, writes] of groupBy(due, parentOf)) {
    const [parent, name] = embeddedIn(owner);
    const created = writes.flatMap(({ create }) => (create ? [structuredClone(create)] : []));
    const removed = writes.flatMap(({ remove }) => remove?._id ?? []);
    if (created.length > 0) await parent.createEmbeddedDocuments(name, created, { ...OURS, keepId: true });
    if (removed.length > 0) await parent.deleteEmbeddedDocuments(name, removed, { ...OURS });
  }
}

async function update(match: Match): Promise<void> {
  const edits = [...editsOf(match)].filter(([target]) => !isStamped(match, target));
  for (const [target, writes] of edits) if (target instanceof Actor) await toggleStatuses(target, writes);
  checkSeat();
  const updates = new Map<Target, Changes>(
    edits.map(([target, writes]) => [
      target,
      { ...changesTo(target, writes), [flagPath(stampKey(match))]: stampFor(match, target) },
    ]),
  );
  // A batch that fails must not leave the others in flight when the delivery is tried again.
  for (const batch of await Promise.allSettled(batches(updates, match.outbox))) {
    if (batch.status === "rejected") throw batch.reason;
  }
  // Foundry drops an update that a hook vetoes or the host finds invalid, without an error.
  const dropped = pendingActors(match).find((actor) => updates.has(actor));
  if (dropped) throw new Error(t("SWV.match.writeDropped", { name: dropped.name }));
}

async function toggleStatuses(actor: Actor, writes: Write[]): Promise<void> {
  const provoked = writes.flatMap(({ isRefund, provokes = [] }) => (isRefund ? provokes : []));
  if (provoked.length > 0) await revive(actor, provoked, changesTo(actor, writes));
  for (const [id, active] of writes.flatMap(({ statuses }) => Object.entries(statuses ?? {}))) {
    if (hasStatus(actor, id) !== active) await actor.toggleStatusEffect(id, { active });
  }
}

export function changesTo(target: Target, writes: Write[]): Changes {
  const changes: Changes = {};
  for (const { add = {}, set = {}, isRefund, on } of writes) {
    for (const [path, { by, from }] of Object.entries(add)) {
      const now = Number(changes[path] ?? storedNumber(target, path));
      changes[path] = isRefund ? withinBounds(target, path, now, by, from) : now + by;
    }
    for (const [path, { from, to }] of Object.entries(set)) {
      const editedSince = isRefund && on !== "token" && storedValue(target, path) !== from;
      if (!editedSince) changes[path] = to;
    }
  }
  if (!writes.some(({ on }) => on === "actor")) return changes;
  const [actor, isRefund] = [target as Actor, writes.some((write) => write.isRefund)];
  return { ...changes, ...hostOf(actor).alongWith?.(actor, changes, isRefund) };
}

/** Losses, counted down from 0. The GM may have cleared one since. */
const LOSS_TALLIES = ["hp", "luck", "strength", "agility"].map((tally) => `${PROFILE_PATH}.tallies.${tally}`);

/** Giving back a wound that has since been healed must not pass the maximum, nor take a count below zero. */
function withinBounds(target: Target, path: string, now: number, by: number, original: number): number {
  const max = path.endsWith(".value") ? Number(foundry.utils.getProperty(target, path.replace(/value$/, "max"))) : 0;
  const ceiling = max > 0 || LOSS_TALLIES.includes(path) ? Math.max(max, original, now) : Infinity;
  return Math.min(ceiling, Math.max(Math.min(0, original, now), now + by));
}

function batches(updates: Map<Target, Changes>, outbox: Write[]): Promise<unknown>[] {
  const dataFor = (targets: Target[]): object[] =>
    targets.map((target) => ({ ...updates.get(target), _id: target.id }));
  const [WORLD, USERS] = ["world", "users"] as const;
  const actorOptions = (): object => ({ ...structuredClone(currentHost().updateOptions), ...OURS });
  const paths = new Map(outbox.flatMap(({ who, path }) => (path ? [[who, path]] : [])));
  const groups = groupBy(updates.keys(), (target) => (target instanceof User ? USERS : (target.parent ?? WORLD)));
  return [...groups].flatMap(([owner, targets]): Promise<unknown>[] => {
    if (owner === WORLD) return [Actor.updateDocuments(dataFor(targets), actorOptions())];
    if (owner === USERS) return [User.updateDocuments(dataFor(targets), { ...OURS })];
    // The actor of an unlinked token, which Foundry writes through that token alone.
    if (owner instanceof TokenDocument)
      return targets.map((actor) => actor.update({ ...updates.get(actor) }, actorOptions()));
    if (owner instanceof Scene) {
      const moves = targets.map((token) => ({
        id: token.id ?? "",
        changes: updates.get(token) ?? {},
        path: paths.get(token.uuid),
      }));
      return [updateTokens(owner, moves, { ...OURS })];
    }
    const [parent, name] = embeddedIn(owner);
    return [parent.updateEmbeddedDocuments(name, dataFor(targets), { ...OURS })];
  });
}
