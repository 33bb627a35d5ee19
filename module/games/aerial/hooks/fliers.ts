// Brings down a flier that can no longer stay up (A28, A30). The referee's tab compares each creature in the air with how
// it last saw it, so it makes no difference whether an effect, an item, the tracker or a new actor made the change.
import { attempt } from "../../../foundry/errors";
import { findActor } from "../../../foundry/tokens";
import { conditionOf } from "../../../hosts/condition";
import { cachedCreature } from "../../../hosts/creatureCache";
import { referee } from "../../../referee";
import { actionsIn } from "../../../rules/aerial/combat/events";
import type { Sky } from "../../../rules/aerial/sky/sky";
import { Refusal } from "../../../rules/refusal";
import { onMatchDisplayed } from "../../../ui/displayedMatches";
import { onRefreshViews, refreshViews } from "../../../ui/refresh";
import { sendAction } from "../client/attacks";
import { scenesInPlay, skyMatchOf, skyOf } from "../client/displayedSky";
import type { SkyReport } from "../referee/report";
import { watchesHarm } from "../settings";
import { sceneOf } from "../world/coordinates";
import { carrierToken, isRaised, mountOf } from "../world/fliers";

interface Seen {
  able: boolean;
  flies: boolean;
  /** The step that ends a grant deals with the fall itself, and undoing a grant must not cause one. */
  isGranted: boolean;
}

/** For each scene in play, its creatures that are off the ground. */
let seen = new Map<Scene, Map<TokenDocument, Seen>>();

/** Our own spell has already made the token check, and leaves the GM to set the status, which must not cause a second check. */
function wasJustDisabled(actor: Actor): boolean {
  return scenesInPlay().some((scene) => {
    const all = (skyMatchOf(scene)?.report as SkyReport | null | undefined)?.combat?.events ?? [];
    return actionsIn(all).some(
      (events) =>
        events[0]?.type === "spell" && events.some(({ type, who }) => type === "disabled" && findActor(who) === actor),
    );
  });
}

function mishapOf(token: TokenDocument, actor: Actor, before: Seen, now: Seen): "disable" | "loseFlight" | null {
  const rides = mountOf(skyOf(sceneOf(token)), token) !== null;
  // At 0 HP it is the loss of HP that brings a flier down.
  const isDisabled = before.able && !now.able && cachedCreature(actor).hp > 0 && !wasJustDisabled(actor);
  if (isDisabled && (rides || before.flies) && watchesHarm.get()) return "disable";
  return before.flies && !before.isGranted && !now.flies && !rides ? "loseFlight" : null;
}

/** Whether a token has flown in these rounds, which shows that it had a speed even if this tab never saw it. */
function hasFlown({ tracks }: Sky, { uuid }: TokenDocument): boolean {
  const track = tracks[uuid];
  return track !== undefined && (track.pace !== null || track.legs.length > 0);
}

async function bringDown(token: TokenDocument, type: "disable" | "loseFlight", before: Seen): Promise<void> {
  try {
    await sendAction(sceneOf(token), { type, target: token.uuid });
  } catch (error) {
    const reason = error instanceof Refusal && error.reason;
    // Another step is waiting for an answer, so the change is left to be noticed again when that one ends.
    if (reason === "busy") seen.get(sceneOf(token))?.set(token, before);
    else if (reason !== "notInTheAir") throw error;
  }
}

/** `falling` gathers the actors that are being brought down, since a linked one falls once however many tokens it has. */
function lookOver(scene: Scene, falling: Set<Actor>): Map<TokenDocument, Seen> {
  const [sky, earlier] = [skyOf(scene), seen.get(scene)];
  const aloft = new Map<TokenDocument, Seen>();
  // Mounts go first, since a rider who has crashed has no saddle to keep.
  const isRider = (token: TokenDocument): number => Number(mountOf(sky, token) !== null);
  for (const token of scene.tokens.contents.toSorted((one, other) => isRider(one) - isRider(other))) {
    const { actor } = token;
    if (!actor || !isRaised(sky, carrierToken(sky, token))) continue;
    const { flySpeed, granted } = cachedCreature(actor);
    const now = { able: conditionOf(token) === "able", flies: Boolean(flySpeed), isGranted: granted !== undefined };
    aloft.set(token, now);
    const before = earlier ? earlier.get(token) : { ...now, flies: hasFlown(sky, token) };
    const mishap = before && mishapOf(token, actor, before, now);
    if (!mishap || falling.has(actor)) continue;
    falling.add(actor);
    void attempt(() => bringDown(token, mishap, before));
  }
  return aloft;
}

export function watchFliers(): void {
  // The views are refreshed once after any number of changes to creatures, and after the sheets have been prepared again.
  const look = (): void => {
    const falling = new Set<Actor>();
    seen = new Map(referee.isActive ? scenesInPlay().map((scene) => [scene, lookOver(scene, falling)]) : []);
  };
  onRefreshViews(look);
  onMatchDisplayed(look);
  referee.lock.onChange(look);
  Hooks.on("canvasReady", look);
  Hooks.on("updateScene", refreshViews);
}
