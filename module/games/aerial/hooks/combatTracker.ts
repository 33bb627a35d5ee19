import { getPath } from "../../../data/documents";
import { attempt } from "../../../foundry/errors";
import { referee } from "../../../referee";
import { isRefereeWrite } from "../../../referee/applyWrites";
import type { Match } from "../../../referee/match";
import { isAhead } from "../../../rules/aerial/flight/phases";
import type { Sky, TrackerPlace } from "../../../rules/aerial/sky/sky";
import { skyMatchOf } from "../client/displayedSky";
import { sendAerial } from "../send";
import { hasTimedFlight } from "../world/fliers";
import { combatIn } from "../world/tracker";

/** An update's options reach every client, so they carry the round and turn from before it to the referee. */
const BEFORE = "swvTrackerBefore";

const placeOf = ({ id, round, turn }: Combat): TrackerPlace => ({ id: id ?? "", round, turn });

/** Outside the rounds of flight, the tracker still counts down flight that has been granted for so many rounds (A30). */
function eachSkyInRounds(work: (match: Match<Sky>, scene: Scene) => unknown): void {
  for (const scene of referee.isActive ? game.scenes : []) {
    const match = skyMatchOf(scene);
    if (match && (match.state.phase !== "free" || scene.tokens.some(hasTimedFlight)))
      void attempt(() => work(match, scene));
  }
}

export function followTracker(): void {
  Hooks.on("preUpdateCombat", (combat, changes, options) => {
    if ("round" in changes || "turn" in changes) Object.assign(options, { [BEFORE]: placeOf(combat) });
  });
  Hooks.on("updateCombat", (combat, changes, options) => {
    if (isRefereeWrite(options)) return;
    const from = getPath(options, BEFORE) as TrackerPlace | undefined;
    eachSkyInRounds((match, scene) => {
      if (combatIn(scene, match.state) !== combat) return undefined;
      if ("round" in changes && isAhead(combat, match.state)) return sendAerial(match, "track", { from });
      const hasMovedOn = from?.round === combat.round && (combat.turn ?? 0) > (from.turn ?? 0);
      return hasMovedOn && match.state.npcsResume && sendAerial(match, "resume");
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
