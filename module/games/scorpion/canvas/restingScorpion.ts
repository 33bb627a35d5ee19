import { t } from "../../../foundry/i18n";
import { canSee, findToken } from "../../../foundry/tokens";
import type { Pose } from "../../../show/beats";
import { flames } from "../../../show/drawing/flames";
import { finalPose } from "../../../show/poses";
import { visibleBeats } from "../../../show/timeline";
import type { ScorpionMatch } from "../referee/state";
import { circleScript, IN_THE_SACK } from "./beats";

/** Where the latest charge has left the scorpion. */
function poseOf({ state, report }: ScorpionMatch, cell: number): Pose {
  const start = { ...state.centre, alpha: state.circle.burning || report?.move === "charge" ? 1 : IN_THE_SACK };
  const script =
    report?.move === "charge" && circleScript({ report, before: state, after: state, waiting: false, t }, cell);
  const beats = script ? visibleBeats(script.beats, canSee) : [];
  const pose = finalPose(start, beats, state.scorpionToken);
  return { ...pose, fire: state.circle.burning ? 1 : 0 };
}

/**
 * The scorpion between shows: at a player's feet while they are asked to swing, for instance, in a fire that stands
 * still. Only its picture is moved, on this client, which costs no writes.
 */
export class RestingScorpion {
  readonly #fire: PIXI.Container;
  #pose: Pose | undefined;

  constructor(
    private readonly uuid: string,
    ground: PIXI.Container,
    private readonly cell: number,
  ) {
    this.#fire = ground.addChild(new PIXI.Container());
    flames(this.#fire, cell)(0, () => ({ x: 0, y: 0, fire: 1 }));
  }

  show(match: ScorpionMatch): void {
    this.#pose = poseOf(match, this.cell);
    this.place();
  }

  /** Foundry puts the picture back whenever it refreshes the token. */
  place(): void {
    const token = findToken(this.uuid)?.object;
    this.#fire.visible = Boolean(token?.visible && token.renderable && this.#pose?.fire);
    if (!this.#pose || !token?.mesh) return;
    for (const shape of [token.mesh, this.#fire]) shape.position.set(this.#pose.x, this.#pose.y);
    token.mesh.alpha = this.#pose.alpha;
  }

  destroy(): void {
    this.#fire.destroy({ children: true });
  }
}
