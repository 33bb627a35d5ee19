import { getPath } from "../../../data/documents";
import { attempt } from "../../../foundry/errors";
import { findToken } from "../../../foundry/tokens";
import { readCreature } from "../../../hosts/creature";
import { referee } from "../../../referee";
import { isRefereeWrite } from "../../../referee/applyWrites";
import { columnsCrossed } from "../../../rules/aerial/combat/wounds";
import { orRefusal } from "../../../rules/orRefusal";
import { onMatchDisplayed } from "../../../ui/displayedMatches";
import { onRefreshViews } from "../../../ui/refresh";
import { forgetHealed } from "../apps/injuriesWindow";
import { postOffer, redrawOffers } from "../chat/harmOffer";
import { scenesInPlay, skyOf, usesAerial } from "../client/displayedSky";
import { watchesHarm } from "../settings";
import { sceneOf } from "../world/coordinates";
import { carrierToken, isRaised, mountOf } from "../world/fliers";
import { aerialTables } from "../world/storedData";

// Watches for a flier losing HP to anything but our own attacks (A28).

/** An update's options reach every client, so they carry the HP from before it to the referee. */
const BEFORE = "swvHpBefore";

const isRider = (token: TokenDocument): boolean => mountOf(skyOf(sceneOf(token)), token) !== null;

/** An actor's token that is flying or riding in a scene in play. Someone on a tower is neither. */
function tokenAloft(actor: Actor): TokenDocument | undefined {
  const linked = (scene: Scene): TokenDocument[] =>
    scene.tokens.filter((token) => token.actorLink && token.actorId === actor.id);
  const tokens = actor.token
    ? [actor.token].filter((token) => usesAerial(sceneOf(token)))
    : scenesInPlay().flatMap(linked);
  return tokens.find((token) => {
    const sky = skyOf(sceneOf(token));
    // The mount's height is used, since Rideable lifts a rider above it.
    return isRaised(sky, carrierToken(sky, token)) && (isRider(token) || Boolean(readCreature(actor).flySpeed));
  });
}

function noteHp(actor: Actor, options: object): void {
  if (isRefereeWrite(options) || !watchesHarm.get()) return;
  const token = tokenAloft(actor);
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

export function watchOtherHarm(): void {
  onRefreshViews(redrawOffers);
  onMatchDisplayed(redrawOffers);
  // Stored data that we cannot read must not stop the host's own update.
  Hooks.on("preUpdateActor", (actor, _changes, options) => void orRefusal(() => noteHp(actor, options)));
  Hooks.on("updateActor", (actor, _changes, options) => {
    if (referee.isActive && !isRefereeWrite(options))
      void attempt(() => Promise.all([forgetHealed(actor), offerTable(actor, options)]));
  });
}
