import { getPath } from "../../../data/documents";
import { onSceneShown } from "../../../foundry/canvas";
import { attempt } from "../../../foundry/errors";
import { MODULE_ID } from "../../../foundry/id";
import { sceneInView } from "../../../foundry/scenes";
import { findToken } from "../../../foundry/tokens";
import { levelOf } from "../../../foundry/version";
import { matchStore, referee } from "../../../referee";
import { isRefereeWrite } from "../../../referee/applyWrites";
import { isOf, type Match } from "../../../referee/match";
import { updateTokens } from "../../../referee/moveTokens";
import { settingsOf } from "../../../rules/aerial/flight/phases";
import type { Sky } from "../../../rules/aerial/sky/sky";
import { flatDistance } from "../../../rules/aerial/sky/space";
import { finishedStep, liveMatches, onMatchDisplayed } from "../../../ui/displayedMatches";
import { skyMatchOf } from "../client/displayedSky";
import { aerialGame } from "../referee/game";
import { seatOn } from "../referee/moves";
import { sendAerial, sendSky } from "../send";
import { poseOf, sceneOf, waypointFor, widthOf } from "../world/coordinates";
import { carrierToken, hasLostMount, isRaised, riderTokens } from "../world/fliers";
import { placedRiders } from "../world/placedRiders";
import { endsRide, isHeldByRideable, releaseFromRideable } from "../world/rideable";

// Keeps riders in the saddle when tokens, actors and scenes are changed outside a step. All of it runs on the referee's tab.

async function seatRiders(sky: Sky, mount: TokenDocument): Promise<void> {
  const riders = riderTokens(sky, mount).filter((rider) => !isHeldByRideable(rider));
  if (riders.length === 0) return;
  const { rotation } = mount._source;
  const updates = riders.map((rider, place) => ({
    id: rider.id ?? "",
    changes: { ...waypointFor(rider, seatOn(mount, place)), ...levelOf(mount), rotation },
  }));
  await updateTokens(sceneOf(mount), updates, { [MODULE_ID]: true });
}

/** Riders whom Rideable is setting down. Its hook dismounts them, so its moves must not do so as well. */
const alighting = new Set<string>();

const isOver = (rider: TokenDocument, mount: TokenDocument): boolean =>
  flatDistance(poseOf(rider).position, poseOf(mount).position) <= widthOf(mount) / 2;

async function follow(token: TokenDocument): Promise<void> {
  const scene = sceneOf(token);
  const sky = skyMatchOf(scene)?.state;
  if (!sky || isHeldByRideable(token) || alighting.has(token.uuid)) return;
  const mount = carrierToken(sky, token);
  const { position } = poseOf(token);
  if (isOver(token, mount)) return seatRiders(sky, mount);
  // A rider who cannot leave just now, because a roll is waited for, goes back.
  await sendSky(scene, "dismount", { who: token.uuid, to: position }).catch(async (error: unknown) => {
    await seatRiders(sky, mount);
    throw error;
  });
}

/** The elevations at which the rules have left riders whom Rideable is letting go, since it would write its own. */
const releasing = new Map<string, number>();

function registerRideable(): void {
  onMatchDisplayed((_id, match, previous) => {
    if (!match || !isOf(aerialGame, match) || !referee.isActive || !finishedStep(match, previous)) return;
    alighting.clear();
    for (const { who, elevation } of match.report?.parted ?? []) {
      const rider = findToken(who);
      if (!rider || !isHeldByRideable(rider)) continue;
      releasing.set(who, elevation);
      releaseFromRideable(rider);
    }
  });
  Hooks.on("Rideable.UnMount", (rider, mount, options) => {
    if (!rider || !(mount instanceof TokenDocument) || options?.Grappled || !game.user.isGM) return;
    const elevation = releasing.get(rider.uuid);
    releasing.delete(rider.uuid);
    const scene = sceneOf(rider);
    if (elevation !== undefined)
      return void attempt(() => rider.update({ elevation }, { [MODULE_ID]: true } as object));
    const sky = skyMatchOf(scene)?.state;
    if (!sky || !(isRaised(sky, mount) || sky.tracks[rider.uuid]?.mount) || !findToken(mount.uuid)) return;
    void attempt(() => sendSky(scene, "dismount", { who: rider.uuid, to: poseOf(rider).position, from: mount.uuid }));
  });
}

/** A copy of a scene keeps its tokens' ids, and so the pairs of the original's sky can be found in it. */
async function inheritPairs(copy: Scene): Promise<void> {
  const twinOf = (uuid: string | null): TokenDocument | undefined => copy.tokens.get(uuid?.split(".").at(-1) ?? "");
  const pairsOf = ({ tracks }: Sky): [string, string][] =>
    Object.entries(tracks).flatMap(([id, track]) => {
      const [rider, mount] = [twinOf(id), twinOf(track.mount)];
      return rider && mount && isOver(rider, mount) ? [[rider.uuid, mount.uuid]] : [];
    });
  const isSource = ({ scene }: Match): number => Number(getPath(copy, "_stats.duplicateSource") === `Scene.${scene}`);
  const [original] = liveMatches(aerialGame)
    .filter(({ state }) => pairsOf(state).length > 0)
    .sort((one, other) => isSource(other) - isSource(one) || other.writtenAt - one.writtenAt);
  if (!original) return;
  const mounts = Object.fromEntries(pairsOf(original.state));
  await sendSky(copy, "inherit", { settings: settingsOf(original.state), mounts });
}

function setDownStranded(): void {
  for (const match of referee.isActive ? liveMatches(aerialGame) : []) {
    const tokens = game.scenes.get(match.scene ?? "")?.tokens;
    if (tokens?.some((token) => hasLostMount(match.state, token))) void attempt(() => sendAerial(match, "tidy"));
  }
}

/** Riders follow their mounts only under a sky, so a scene that was made with riders gets one when a GM first views it. */
function openSkyForRiders(): void {
  const scene = sceneInView();
  if (!scene || !game.user.isGM || placedRiders(scene).length === 0) return;
  if (!matchStore.all().some((match) => isOf(aerialGame, match) && match.scene === scene.id))
    void attempt(() => sendSky(scene, "climate", {}));
}

/** Riders who are being moved by hand, and have not come to the end of the move. */
const underWay = new Set<string>();

export function watchRiders(): void {
  Hooks.on("updateToken", (token, changes, options) => {
    if (referee.isActive && endsRide(changes) && skyMatchOf(sceneOf(token))?.state.tracks[token.uuid]?.mount)
      alighting.add(token.uuid);
    const onlyTurns = "rotation" in changes && !["x", "y", "elevation"].some((key) => key in changes);
    if (referee.isActive && !isRefereeWrite(options) && onlyTurns) void attempt(() => follow(token));
  });
  Hooks.on("moveToken", (token, { pending }, operation) => {
    if (!referee.isActive) return;
    // A region splits a move into parts. Riders keep up with each of their mount's, but where a rider is going is not known yet.
    const sky = skyMatchOf(sceneOf(token))?.state;
    const waits =
      sky && pending.waypoints.length > 0 && carrierToken(sky, token) !== token && !isRefereeWrite(operation);
    underWay[waits ? "add" : "delete"](token.uuid);
    if (!waits && !isRefereeWrite(operation)) void attempt(() => follow(token));
  });
  Hooks.on("stopToken", (token) => {
    if (underWay.delete(token.uuid)) void attempt(() => follow(token));
  });
  Hooks.on("createScene", (scene) => void (referee.isActive && attempt(() => inheritPairs(scene))));
  Hooks.on("deleteActor", setDownStranded);
  onSceneShown(openSkyForRiders);
  registerRideable();
}
