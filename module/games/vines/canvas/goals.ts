import { t } from "../../../foundry/i18n";
import { clamp } from "../../../rules/numbers";
import { TEAMS } from "../../../rules/team";
import { goalOf, type Arena } from "../../../rules/vines/arena";
import type { FullMatch } from "../../../rules/vines/state";
import { clear } from "../../../ui/layer";
import { INK } from "../../../ui/paint";
import type { Pitch } from "../referee/pitch";
import { coloursOf } from "../setup/colours";
import { clearArea } from "../../../show/camera";
import { zoom } from "./camera";
import { markRadius } from "./marks";
import { shortened, tag, tint } from "./tag";

/** A bracket at each goal, and a sign that waits at the edge of the view while its goal is beyond it. */
export class Goals {
  readonly #layer: PIXI.Container;
  #parts: { bracket: PIXI.Graphics; sign: PIXI.Container }[] = [];

  constructor(
    layer: PIXI.Container,
    private readonly pitch: Pitch,
    private readonly arena: Arena,
  ) {
    this.#layer = layer.addChild(new PIXI.Container());
  }

  show(match: FullMatch | undefined): void {
    clear(this.#layer);
    const colours = coloursOf(match?.teams ?? [{}, {}]);
    this.#parts = TEAMS.map((team) => {
      const colour = tint(colours[team]);
      const name = match
        ? t("SWV.vines.board.goalOf", { team: shortened(match.teams[team].name) })
        : t("SWV.vines.board.goal");
      const bracket = new PIXI.Graphics();
      const back = team === 0 ? -19 : 19;
      for (const [width, paint] of [
        [8, INK],
        [4.5, colour],
      ] as const) {
        bracket.lineStyle(width, paint).moveTo(0, -21).lineTo(back, -21).lineTo(back, 21).lineTo(0, 21);
      }
      const sign = tag(team === 0 ? `◀ ${name}` : `${name} ▶`, colour, colour);
      this.#layer.addChild(bracket, sign);
      return { bracket, sign };
    });
    this.place();
  }

  place(): void {
    // Measuring the windows forces a layout, which an arena with no match need not pay for.
    if (this.#parts.length === 0) return;
    const { left, right, top, bottom } = clearArea();
    const size = markRadius(this.pitch) / 10;
    for (const team of TEAMS) {
      const part = this.#parts[team];
      if (!part) continue;
      const goal = this.pitch.toPixels(goalOf(this.arena, team));
      part.bracket.position.set(goal.x, goal.y);
      part.bracket.scale.set(size / zoom());
      part.sign.scale.set(1 / zoom());
      const margin = part.sign.getLocalBounds().width / 2 + 6;
      const { x, y } = canvas.clientCoordinatesFromCanvas(goal);
      const isInView = x > left && x < right;
      const at = canvas.canvasCoordinatesFromClient({
        // When both goals are to one side, the nearer sign gives way.
        x: clamp(x, left + margin, right - margin),
        y: isInView
          ? clamp(y - 26 * size - 14, top, bottom)
          : top + 30 + Number(team === 0 ? x > right : x < left) * 26,
      });
      part.sign.position.set(at.x, at.y);
    }
  }
}
