import { getPath } from "../../../data/documents";
import { attempt } from "../../../foundry/errors";
import { findToken } from "../../../foundry/tokens";
import { readCreature } from "../../../hosts/creature";
import { referee } from "../../../referee";
import { isRefereeWrite } from "../../../referee/applyWrites";
import { columnsCrossed } from "../../../rules/aerial/combat/wounds";
import { orRefusal } from "../../../rules/orRefusal";
import { Refusal } from "../../../rules/refusal";
import { forgetHealed } from "../apps/injuriesWindow";
import { postOffer } from "../chat/harmOffer";
import { sendAction } from "../client/attacks";
import { skyMatchOf, skyOf } from "../client/displayedSky";
import type { SkyReport } from "../referee/report";
import { watchesHarm } from "../settings";
import { sceneOf } from "../world/coordinates";
import { carrierToken, isRaised, mountOf } from "../world/fliers";
import { aerialTables } from "../world/storedData";

// Watches for a flier losing HP to anything but our own attacks, or falling asleep or being paralysed (A28).

/** An update's options reach every client, so they carry the HP from before it to the referee. */
const BEFORE = "swvHpBefore";
const DISABLING = /^(a?sleep(ing)?|paraly[sz](is|ed)|unconscious|petrified)$/;

const isRider = (token: TokenDocument): boolean => mountOf(skyOf(sceneOf(token)), token) !== null;

/** An actor's token that is flying or riding in a scene in play. Someone on a tower is neither. */
function tokenAloft(actor: Actor, viewed?: Scene | null): TokenDocument | undefined {
  const inPlay = (scene: Scene): boolean => scene === viewed || scene.active || skyOf(scene).phase !== "free";
  const linked = (scene: Scene): TokenDocument[] =>
    scene.tokens.filter((token) => token.actorLink && token.actorId === actor.id);
  const tokens = actor.token ? [actor.token] : game.scenes.filter(inPlay).flatMap(linked);
  return tokens.find((token) => {
    const sky = skyOf(sceneOf(token));
    // The mount's height is used, since Rideable lifts a rider above it.
    return isRaised(sky, carrierToken(sky, token)) && (isRider(token) || Boolean(readCreature(actor).flySpeed));
  });
}

function noteHp(actor: Actor, options: object): void {
  if (isRefereeWrite(options) || !watchesHarm.get()) return;
  const token = tokenAloft(actor, canvas.scene);
  // One batch of updates shares its options.
  if (token)
    Object.assign(options, { [BEFORE]: [...notesIn(options), { token: token.uuid, hp: readCreature(actor).hp }] });
}

const notesIn = (options: object): unknown[] => [getPath(options, BEFORE) ?? []].flat();

async function offerTable(actor: Actor, options: object): Promise<void> {
  for (const note of notesIn(options)) {
    const [token, from] = [findToken(String(getPath(note, "token"))), Number(getPath(note, "hp"))];
    if (token?.actor?.uuid !== actor.uuid) continue;
    const { hp: to, maxHp } = readCreature(actor);
    const matters = (from > 0 && to <= 0) || columnsCrossed(aerialTables(), maxHp, from, to).length > 0;
    if (matters) await postOffer({ target: token.uuid, name: token.name, isRider: isRider(token), loss: { from, to } });
  }
}

/** The tokens whose fall is being resolved. One spell may bring several statuses, which must cause only one fall. */
const dropping = new Set<string>();

/** Our own spell has already made the token check, and leaves the GM to set the status, which must not cause a second check. */
function wasJustDisabled(token: TokenDocument): boolean {
  const report = skyMatchOf(sceneOf(token))?.report as SkyReport | null | undefined;
  return report?.combat?.events.some(({ type, who }) => type === "disabled" && who === token.uuid) ?? false;
}

async function dropIfDisabled(actor: unknown, statuses: unknown[]): Promise<void> {
  if (!referee.isActive || !(actor instanceof Actor) || !watchesHarm.get()) return;
  const token = statuses.some((status) => DISABLING.test(String(status))) && tokenAloft(actor);
  // At 0 HP it is the loss of HP that brings a flier down.
  if (!token || dropping.has(token.uuid) || wasJustDisabled(token) || readCreature(actor).hp <= 0) return;
  dropping.add(token.uuid);
  try {
    await sendAction(sceneOf(token), { type: "disable", target: token.uuid });
  } catch (error) {
    if (!(error instanceof Refusal && error.reason === "busy")) throw error;
    await postOffer({ target: token.uuid, name: token.name, isRider: isRider(token), loss: null });
  } finally {
    dropping.delete(token.uuid);
  }
}

export function watchOtherHarm(): void {
  // Stored data that we cannot read must not stop the host's own update.
  Hooks.on("preUpdateActor", (actor, _changes, options) => void orRefusal(() => noteHp(actor, options)));
  Hooks.on("updateActor", (actor, _changes, options) => {
    if (referee.isActive && !isRefereeWrite(options))
      void attempt(() => Promise.all([forgetHealed(actor), offerTable(actor, options)]));
  });
  Hooks.on("createActiveEffect", (effect) => void attempt(() => dropIfDisabled(effect.parent, [...effect.statuses])));
  // pf2e keeps its conditions as items.
  Hooks.on("createItem", (item) => {
    if (getPath(item, "type") === "condition")
      void attempt(() => dropIfDisabled(item.parent, [getPath(item, "system.slug")]));
  });
}
