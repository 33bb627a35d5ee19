import { getPath } from "../../../data/documents";
import { attempt } from "../../../foundry/errors";
import { referee } from "../../../referee";
import { isRefereeWrite } from "../../../referee/applyWrites";
import type { Match } from "../../../referee/match";
import { isAhead } from "../../../rules/aerial/flight/phases";
import type { Sky, TrackerPlace } from "../../../rules/aerial/sky/sky";
import { refreshViews } from "../../../ui/refresh";
import { skyMatchOf } from "../client/displayedSky";
import { sendAerial } from "../send";
import { combatIn } from "../world/tracker";

/** An update's options reach every client, so they carry the round and turn from before it to the referee. */
const BEFORE = "swvTrackerBefore";

const placeOf = ({ id, round, turn }: Combat): TrackerPlace => ({ id: id ?? "", round, turn });

function eachSkyInRounds(work: (match: Match<Sky>, scene: Scene) => unknown): void {
  for (const scene of referee.isActive ? game.scenes : []) {
    const match = skyMatchOf(scene);
    if (match && match.state.phase !== "free") void attempt(() => work(match, scene));
  }
}

export function followTracker(): void {
  Hooks.on("preUpdateCombat", (combat, changes, options) => {
    if ("round" in changes) Object.assign(options, { [BEFORE]: placeOf(combat) });
  });
  Hooks.on("updateCombat", (combat, changes, options) => {
    if (!("round" in changes)) return;
    refreshViews();
    if (isRefereeWrite(options)) return;
    const from = getPath(options, BEFORE) as TrackerPlace | undefined;
    eachSkyInRounds((match, scene) => {
      const isNext = combatIn(scene, match.state) === combat && isAhead(combat, match.state);
      return isNext && sendAerial(match, "track", { from });
    });
  });
  Hooks.on("deleteCombat", (combat) =>
    eachSkyInRounds((match) => {
      if (match.state.combat !== combat.id) return undefined;
      referee.keepForUndo(match, combat);
      return sendAerial(match, "stop", { from: placeOf(combat) });
    }),
  );
}
