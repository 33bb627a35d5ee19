import type { Point } from "../../../foundry/geometry";
import type { VinesEvent } from "../../../rules/vines/events";
import { startOf } from "../../../rules/vines/players";
import type { FullMatch } from "../../../rules/vines/state";
import type { VinesReport } from "./state";

/** Whether the teams go back to their starting positions before any more play. */
export const willLineUp = ({ phase, linedUp }: FullMatch): boolean => phase !== "play" && phase !== "over" && !linedUp;

const stopsPlay = ({ type }: VinesEvent): boolean => type === "goal" || type === "halfTime" || type === "suddenDeath";

/** For each of the `listed` events, who has moved since the one before, and to where, in whole yards. */
export function movesBefore(listed: VinesEvent[], all: VinesEvent[], before: FullMatch): VinesReport["moved"] {
  const lineUp = (): Point[] => before.players.map((player) => startOf(before, player));
  let spots: Point[] = before.players.map(({ at }) => at);
  let told = [...spots];
  let isStopped = willLineUp(before);
  const wanted = new Set(listed);
  const moved: VinesReport["moved"] = [];
  for (const event of all) {
    const resumes = isStopped && (event.type === "leap" || event.type === "tipOff");
    if (resumes || (event.type === "possession" && event.how === "restart")) spots = lineUp();
    if (wanted.has(event)) {
      moved.push(spots.flatMap((at, slot) => (at === told[slot] ? [] : [[slot, Math.round(at.x), Math.round(at.y)]])));
      told = [...spots];
    }
    if (event.type === "leap") spots[event.player] = event.to;
    if (event.type === "leap" && wanted.has(event)) told[event.player] = event.to;
    isStopped = stopsPlay(event) || (isStopped && !resumes);
  }
  return moved;
}
