import { between, type Point } from "../../../foundry/geometry";
import { findToken } from "../../../foundry/tokens";
import { latestStep } from "../../../referee/match";
import { animate } from "../../../ui/paint";
import { seatAt } from "../referee/places";
import type { ScorpionMatch } from "../referee/state";

interface Pose extends Point {
  alpha: number;
}

const LEG_MS = 420;
/** Shares of the circle's radius. */
const AT_THE_FEET = 0.68;
const IN_THE_GAP = 0.8;
const AWAY = 1.7;

/** Where the events of the latest step take the scorpion, ending where it is now. */
function posesOf({ state, report }: ScorpionMatch): Pose[] {
  const seatOf = (who: string): number => state.circle.seats.findIndex(({ id }) => id === who);
  const centre = { ...state.centre, alpha: 1 };
  const poses: Pose[] = [];
  let gap = 0;
  for (const event of report?.move === "charge" ? report.events : []) {
    if (event.type === "gap") gap = seatOf(event.who) + 0.5;
    if (event.type === "lit" || (event.type === "hit" && event.hit === "single")) poses.push(centre);
    else if (event.type === "charged") poses.push({ ...seatAt(state, seatOf(event.who), AT_THE_FEET), alpha: 1 });
    else if (event.type === "gap") poses.push({ ...seatAt(state, gap, IN_THE_GAP), alpha: 1 });
    else if (event.type === "escaped") poses.push({ ...seatAt(state, gap, AWAY), alpha: 0 });
    else if (event.type === "hit" || event.type === "burnedUp") poses.push({ ...(poses.at(-1) ?? centre), alpha: 0 });
  }
  // Between innings the token is dimmed, to show the next scorpion waiting in its sack.
  return poses.length > 0 ? poses : [{ ...centre, alpha: state.circle.burning ? 1 : 0.45 }];
}

/**
 * Runs the scorpion's token about the ring. Only its picture moves, on this client: that costs no writes, waits for the
 * 3D dice with everything else, and can respect this viewer's wish for less motion.
 */
export class ScorpionAnimation {
  #pose: Pose | undefined;
  #animated = { step: "", poses: 0 };
  #stop: (() => void) | undefined;

  constructor(
    private readonly uuid: string,
    private readonly flames: PIXI.Container,
  ) {}

  show(match: ScorpionMatch): void {
    const poses = posesOf(match);
    const step = latestStep(match)?.id ?? "";
    const unseen = poses.slice(step === this.#animated.step ? Math.min(this.#animated.poses, poses.length - 1) : 0);
    const start = this.#pose;
    this.#animated = { step, poses: poses.length };
    this.flames.renderable = match.state.circle.burning !== null || match.report?.move === "charge";
    this.stop();

    // A scorpion that has fled or died must not be seen running back to the middle.
    const path = !start ? poses.slice(-1) : start.alpha === 0 ? unseen : [start, ...unseen];
    const legs = path.length - 1;
    const still = path.every(({ x, y, alpha }) => x === start?.x && y === start.y && alpha === start.alpha);
    this.#stop = animate(still ? 0 : legs * LEG_MS, (share) => {
      const leg = Math.floor(share * legs);
      const from = path[leg];
      const to = path[leg + 1] ?? from;
      if (!from || !to) return;
      const eased = 1 - (1 - (share * legs - leg)) ** 2;
      this.#pose = { ...between(from, to, eased), alpha: from.alpha + (to.alpha - from.alpha) * eased };
      this.place();
    });
  }

  /** Moves the token's picture to its pose. Foundry puts the picture back whenever it refreshes the token. */
  place(): void {
    const token = findToken(this.uuid)?.object;
    this.flames.visible = token?.visible ?? false;
    if (!this.#pose || !token?.mesh) return;
    const { x, y, alpha } = this.#pose;
    for (const shape of [token.mesh, this.flames]) {
      shape.position.set(x, y);
      shape.alpha = alpha;
    }
  }

  stop(): void {
    this.#stop?.();
  }
}
