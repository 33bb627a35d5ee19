import { PROFILE_PATH } from "../data/profile";
import { asRefusal } from "../foundry/errors";
import { t } from "../foundry/i18n";
import { flagPath, MODULE_ID, readFlag } from "../foundry/id";
import { findActor, sceneOf } from "../foundry/tokens";
import { currentHost, hostOf } from "../hosts/registry";
import { hasStatus } from "../hosts/writes";
import { Refusal } from "../rules/refusal";
import { combatOf, storedNumber, storedValue, targetOf, type Target } from "./effects";
import { updateTokens } from "./moveTokens";
import type { RefereeLock } from "./refereeLock";
import { onPresentMap } from "./resizedMap";
import { revive } from "./revive";
import type { Write } from "./writes";

type Changes = Record<string, unknown>;

/** Marks an update as the referee's, so that hooks can tell it from someone's own. */
const markedBy = ({ tab }: RefereeLock): object => ({ [MODULE_ID]: tab });
export const writingTab = (options: object): unknown => Reflect.get(options, MODULE_ID);
export const isRefereeWrite = (options: object): boolean => MODULE_ID in options;
export const sheetOptions = (lock: RefereeLock): object => ({
  ...structuredClone(currentHost().updateOptions),
  ...markedBy(lock),
});

/** Names a batch of writes: the id of its match, and the revision or else a word for the occasion. */
export interface BatchKey {
  id: string;
  revision: number | "deleted" | "refund";
}

// Each document is given a stamp in the same update as its changes, so that a batch is never applied to it twice.
// The stamp holds the document's UUID, because an unlinked token's actor inherits the flags of its base actor.
const stampFor = ({ revision }: BatchKey, target: Target): string => `${revision} ${target.uuid}`;
export const STAMPS = "applied";
const stampFlag = ({ id }: BatchKey): string => `${STAMPS}.${id}`;
export const isStampPath = (path: string): boolean => path.startsWith(flagPath(`${STAMPS}.`));
const isStamped = (key: BatchKey, target: Target): boolean =>
  readFlag(target, stampFlag(key)) === stampFor(key, target);

/** Groups writes by a document of theirs, leaving out those whose document has been deleted. */
function groupBy<Key>(writes: Write[], documentOf: (write: Write) => Key | null | undefined): Map<Key, Write[]> {
  const groups = [...Map.groupBy(writes, documentOf)];
  return new Map(groups.flatMap(([document, own]) => (document ? [[document, own]] : [])));
}

const updatesIn = (writes: Write[]): Map<Target, Write[]> =>
  groupBy(
    writes.filter(({ create, remove }) => !create && !remove),
    targetOf,
  );

/** The actors to which a batch has not been applied yet. */
export function unwrittenActors(key: BatchKey, writes: Write[]): Actor[] {
  const actors = [...updatesIn(writes).keys()].filter((target) => target instanceof Actor);
  return actors.filter((actor) => !isStamped(key, actor));
}

/** Applies a batch of writes, or the rest of one that was interrupted. */
export async function applyWrites(key: BatchKey, planned: Write[], lock: RefereeLock): Promise<void> {
  lock.assertHeld();
  const writes = planned.map(onPresentMap);
  try {
    // Documents are created before any is stamped, so a stamp shows that they were, even if they have since been spent.
    if (![...updatesIn(writes).keys()].some((target) => isStamped(key, target))) await createAndRemove(writes, lock);
    await update(key, writes, lock);
  } catch (error) {
    lock.assertHeld();
    throw new Refusal("undelivered", { message: asRefusal(error).data.message ?? "" });
  }
}

/** Foundry's types tie each kind of embedded document to its parent, which `embeddedIn` does at run time instead. */
interface Parent {
  createEmbeddedDocuments(name: string, data: object[], options: object): Promise<unknown>;
  updateEmbeddedDocuments(name: string, data: object[], options: object): Promise<unknown>;
  deleteEmbeddedDocuments(name: string, ids: string[], options: object): Promise<unknown>;
}
const embeddedIn = (parent: Scene | Actor | Combat): [Parent, string] => [
  parent as unknown as Parent,
  parent instanceof Scene ? "Token" : parent instanceof Combat ? "Combatant" : "Item",
];

function parentOf({ who, on }: Write): Scene | Actor | Combat | null | undefined {
  if (on === "token") return sceneOf(who);
  return on === "combatant" ? combatOf(who) : findActor(who);
}

async function createAndRemove(outbox: Write[], lock: RefereeLock): Promise<void> {
  const due = outbox.filter((write) => (targetOf(write) ? write.remove : write.create));
  for (const { on, create } of due) {
    if (on === "combat" && create) await Combat.create(structuredClone(create), { ...markedBy(lock), keepId: true });
  }
  for (const [owner, writes] of groupBy(due, parentOf)) {
    const [parent, name] = embeddedIn(owner);
    const created = writes.flatMap(({ create }) => (create ? [structuredClone(create)] : []));
    const removed = writes.flatMap(({ remove }) => remove?._id ?? []);
    if (created.length > 0) await parent.createEmbeddedDocuments(name, created, { ...markedBy(lock), keepId: true });
    if (removed.length > 0) await parent.deleteEmbeddedDocuments(name, removed, markedBy(lock));
  }
}

async function update(key: BatchKey, outbox: Write[], lock: RefereeLock): Promise<void> {
  const edits = [...updatesIn(outbox)].filter(([target]) => !isStamped(key, target));
  for (const [target, writes] of edits) if (target instanceof Actor) await toggleStatuses(target, writes);
  lock.assertHeld();
  const updates = new Map<Target, Changes>(
    edits.map(([target, writes]) => [
      target,
      { ...changesTo(target, writes), [flagPath(stampFlag(key))]: stampFor(key, target) },
    ]),
  );
  await updateDocuments(updates, outbox, lock);
  // Foundry drops an update that a hook vetoes or the host finds invalid, without an error.
  const dropped = unwrittenActors(key, outbox).find((actor) => updates.has(actor));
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

/** The profile's tallies that count losses down from 0. The GM may have cleared one since the step, so Undo stops at 0. */
const LOSS_TALLIES = ["hp", "luck", "strength", "agility", "motes", "willpower"].map(
  (tally) => `${PROFILE_PATH}.tallies.${tally}`,
);

/** Giving back a wound that has since been healed must not pass the maximum, nor take a count below zero. */
function withinBounds(target: Target, path: string, now: number, by: number, original: number): number {
  const max = path.endsWith(".value") ? Number(foundry.utils.getProperty(target, path.replace(/value$/, "max"))) : 0;
  const ceiling = max > 0 || LOSS_TALLIES.includes(path) ? Math.max(max, original, now) : Infinity;
  return Math.min(ceiling, Math.max(Math.min(0, original, now), now + by));
}

/** Makes one batch for each kind of document. Tokens follow the paths in `outbox`. */
export async function updateDocuments(
  updates: Map<Target, Changes>,
  outbox: Write[],
  lock: RefereeLock,
): Promise<void> {
  // A batch that fails must not leave the others in flight when the delivery is tried again.
  for (const batch of await Promise.allSettled(batches(updates, outbox, lock))) {
    if (batch.status === "rejected") throw batch.reason;
  }
}

function batches(updates: Map<Target, Changes>, outbox: Write[], lock: RefereeLock): Promise<unknown>[] {
  const dataFor = (targets: Target[]): object[] =>
    targets.map((target) => ({ ...updates.get(target), _id: target.id }));
  const paths = new Map(outbox.flatMap(({ who, path }) => (path ? [[who, path]] : [])));
  const groups = Map.groupBy(updates.keys(), (target) => target.parent ?? target.documentName);
  return [...groups].flatMap(([owner, targets]): Promise<unknown>[] => {
    if (owner === "Actor") return [Actor.updateDocuments(dataFor(targets), sheetOptions(lock))];
    if (owner === "Combat") return [Combat.updateDocuments(dataFor(targets), markedBy(lock))];
    if (typeof owner === "string") return [User.updateDocuments(dataFor(targets), markedBy(lock))];
    // The actor of an unlinked token, which Foundry writes through that token alone.
    if (owner instanceof TokenDocument)
      return targets.map((actor) => actor.update({ ...updates.get(actor) }, sheetOptions(lock)));
    if (owner instanceof Scene) {
      const moves = targets.map((token) => ({
        id: token.id ?? "",
        changes: updates.get(token) ?? {},
        path: paths.get(token.uuid),
      }));
      return [updateTokens(owner, moves, markedBy(lock))];
    }
    const [parent, name] = embeddedIn(owner);
    return [parent.updateEmbeddedDocuments(name, dataFor(targets), markedBy(lock))];
  });
}
