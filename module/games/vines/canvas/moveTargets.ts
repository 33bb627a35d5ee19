import { attempt, explain } from "../../../foundry/errors";
import type { Point as Pixel } from "../../../foundry/geometry";
import { t } from "../../../foundry/i18n";
import { canSee } from "../../../foundry/tokens";
import { Refusal } from "../../../rules/refusal";
import { otherTeam } from "../../../rules/team";
import { goalOf } from "../../../rules/vines/arena";
import type { Move, Slot } from "../../../rules/vines/choices";
import { leapOption, leapRange, shotOption, turnOptions, type ThrowOption } from "../../../rules/vines/options";
import { holds, playerAt } from "../../../rules/vines/players";
import { partWay, yardsBetween, groundDistance, type ArenaPoint } from "../../../rules/vines/space";
import type { Player } from "../../../rules/vines/state";
import { clearArea } from "../../../show/camera";
import { clear } from "../../../ui/layer";
import { arrow, CHALK, INK } from "../../../ui/paint";
import { capturePointer } from "../../../ui/pointer";
import { boostOf } from "../apps/boosts";
import { climbBy, updatePendingLeap, pendingLeapOf, leapHeight, sendMove, movablePlayer } from "../apps/pendingMove";
import { isWorthOffering, riskOf } from "../apps/turnControls";
import { formatChance } from "../labels";
import type { Pitch } from "../referee/pitch";
import type { StoredVinesMatch } from "../referee/state";
import { markRadius, type Marks } from "./marks";
import { CORDON, DANGER, shortened, tag } from "./tag";
import { zoom } from "./camera";

/** A click this little beyond a leap's range is taken for the longest leap that way. */
const RANGE_LENIENCY = 1.25;
/** Screen pixels from the thrower at which a throw's tag is tried, until it covers no other. */
const TAG_DISTANCES = [225, 180, 140, 270, 115];
const NUDGES: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
const CLIMBS: Record<string, number> = { PageUp: 1, PageDown: -1 };

/** A teammate, goal or opponent that can be clicked. Positions are in screen pixels from the mover. */
interface Target {
  move: Move;
  at: Pixel;
  plate: PIXI.Rectangle;
  rivals: Slot[];
}

/** The mover's choices on the map: a click on a teammate passes, on the goal shoots, and within the ring leaps. */
export class MoveTargets {
  /** Centred on the mover, in screen pixels. */
  readonly #layer: PIXI.Container;
  readonly #choices = new PIXI.Container();
  readonly #preview = new PIXI.Container();
  #turn: { stored: StoredVinesMatch; player: Player } | undefined;
  #targets: Target[] = [];
  #pointer: Pixel | undefined;
  #byKeys = false;
  #sending = false;
  #release: (() => void) | undefined;

  constructor(
    layer: PIXI.Container,
    private readonly pitch: Pitch,
    private readonly marks: Marks,
  ) {
    this.#layer = layer.addChild(new PIXI.Container());
    this.#layer.addChild(this.#choices, this.#preview);
  }

  show(stored: StoredVinesMatch | undefined): void {
    const player = stored && pendingLeapOf(stored).aiming ? movablePlayer(stored) : null;
    if (stored !== this.#turn?.stored) [this.#pointer, this.#byKeys] = [undefined, false];
    this.#turn = stored && player ? { stored, player } : undefined;
    if (this.#turn) this.#release ??= this.#capture();
    else this.#release?.();
    this.draw();
  }

  destroy(): void {
    this.#turn = undefined;
    this.#release?.();
  }

  #capture(): () => void {
    return capturePointer({
      wants: (point) => this.#moveAt(point) !== null,
      move: (point) => {
        this.#byKeys = false;
        this.#point(point);
      },
      click: (point) => this.#make(point),
      wheel: ({ shiftKey, deltaX, deltaY }) => shiftKey && this.#climb(-Math.sign(deltaY || deltaX)),
      key: (event) => this.#key(event),
      end: () => {
        this.#release = undefined;
        if (this.#turn) updatePendingLeap(this.#turn.stored, { aiming: false });
      },
    });
  }

  #climb(yards: number): boolean {
    if (this.#turn) climbBy(this.#turn.stored, this.#turn.player, yards);
    return true;
  }

  #key({ key }: KeyboardEvent): boolean {
    const [nudge, climb, pointer] = [NUDGES[key], CLIMBS[key], this.#pointer];
    if (!this.#turn) return false;
    if (climb) return this.#climb(climb);
    if (nudge) {
      const { x, y } = (this.#byKeys && pointer) || this.pitch.toPixels(this.#turn.player.at);
      const stride = 2 * this.pitch.pixelsPerYard;
      this.#byKeys = true;
      this.#point({ x: x + nudge[0] * stride, y: y + nudge[1] * stride });
      return true;
    }
    // Once the user has tabbed to a button, Enter presses that button.
    if (key === "Tab") this.#byKeys = false;
    if (key !== "Enter" || !this.#byKeys || !pointer) return false;
    void attempt(() => this.#make(pointer));
    return true;
  }

  async #make(point: Pixel): Promise<void> {
    const move = this.#moveAt(point);
    if (!move || !this.#turn || this.#sending) return;
    this.#sending = true;
    await sendMove(this.#turn.stored, this.#turn.player, move).finally(() => (this.#sending = false));
  }

  #onScreen(point: ArenaPoint): Pixel {
    return this.#fromMover(this.pitch.toPixels(point));
  }

  /** A player in a crowd is drawn a little aside. */
  #markOf({ id, at }: Player): Pixel {
    const [{ x, y }, shift] = [this.pitch.toPixels(at), this.marks.shiftOf(id)];
    return this.#fromMover({ x: x + shift.x, y: y + shift.y });
  }

  #fromMover({ x, y }: Pixel): Pixel {
    return { x: (x - this.#layer.x) * zoom(), y: (y - this.#layer.y) * zoom() };
  }

  #targetAt(pixel: Pixel): Target | undefined {
    const point = this.#fromMover(pixel);
    const onPlate = this.#targets.find(({ plate }) => plate.contains(point.x, point.y));
    return onPlate ?? this.#targets.find(({ at }) => groundDistance(at, point) <= markRadius(this.pitch) + 2);
  }

  #moveAt(pixel: Pixel): Move | null {
    if (!this.#turn) return null;
    const { stored, player } = this.#turn;
    const to = this.pitch.toYards(pixel, leapHeight(stored, player));
    const yards = groundDistance(player.at, to);
    // A click on the mover's own token is left to Foundry, so that it can be selected and dragged.
    if (!this.#byKeys && yards * this.pitch.pixelsPerYard * zoom() <= markRadius(this.pitch)) return null;
    const target = this.#targetAt(pixel);
    const range = turnOptions(stored.state.match)?.leap?.horizontal ?? 0;
    if (target || range === 0 || yards > range * RANGE_LENIENCY) return target?.move ?? null;
    return { type: "leap", to: { ...partWay(player.at, to, Math.min(1, range / yards)), z: to.z } };
  }

  draw(): void {
    clear(this.#choices);
    this.#targets = [];
    if (this.#turn) this.#drawChoices(this.#turn.stored, this.#turn.player);
    this.#point(this.#pointer);
  }

  #drawChoices({ state: { match } }: StoredVinesMatch, player: Player): void {
    const options = turnOptions(match, boostOf(player.id));
    const { x, y } = this.pitch.toPixels(player.at);
    this.#layer.position.set(x, y);
    this.#layer.scale.set(1 / zoom());
    const lines = this.#choices.addChild(new PIXI.Graphics());
    if (options?.leap) {
      const radius = options.leap.horizontal * this.pitch.pixelsPerYard * zoom();
      lines.lineStyle(2, CHALK, 0.9).beginFill(CHALK, 0.1).drawCircle(0, 0, radius).endFill();
    }
    const offer = (move: Move, at: Pixel, name: string, { chance, difficulty, interceptors }: ThrowOption): void => {
      const text = t("SWV.vines.turn.tag", { name: shortened(name), chance: formatChance(chance), difficulty });
      this.#addTarget(lines, { move, at, rivals: interceptors }, text);
    };
    if (options?.shot)
      offer(
        { type: "shoot" },
        this.#onScreen(goalOf(match.arena, otherTeam(player.team))),
        t("SWV.vines.turn.shoot"),
        options.shot,
      );
    for (const pass of options?.passes.filter(isWorthOffering) ?? []) {
      const mate = playerAt(match, pass.target ?? 0);
      if (canSee(mate.id))
        offer({ type: "pass", target: mate.slot }, this.#markOf(mate), mate.name.split(" ")[0] ?? "", pass);
    }
    const [check] = options?.checks ?? [];
    if (check) {
      const at = this.#markOf(playerAt(match, check.target));
      const text = `${t(`SWV.vines.option.${check.blow}`)} ${formatChance(check.chance)}`;
      this.#addTarget(lines, { move: { type: "check", blow: check.blow }, at, rivals: [] }, text);
    }
    this.#ring(
      lines,
      this.#targets.flatMap(({ rivals }) => rivals),
    );
  }

  #addTarget(lines: PIXI.Graphics, target: Omit<Target, "plate">, text: string): void {
    const { at, rivals, move } = target;
    const colour = rivals.length > 0 ? DANGER : move.type === "shoot" ? CORDON : CHALK;
    const plate = this.#choices.addChild(tag(text, colour));
    const { width, height } = plate.getLocalBounds();
    const length = Math.hypot(at.x, at.y);
    const radius = markRadius(this.pitch);
    const along = (reach: number): Pixel => ({ x: (at.x * reach) / length, y: (at.y * reach) / length });
    // Try the side away from the mover first, which leaves the leap ring free for clicks.
    const beside = (at.y < 0 ? [-1, 1, -2, 2] : [1, -1, 2, -2]).map((row) => ({
      x: at.x,
      y: at.y + row * (height + 2) + Math.sign(row) * radius,
    }));
    const onLine = TAG_DISTANCES.filter((reach) => reach < length - width / 2 - radius).map(along);
    const spots = (length < 270 ? [...beside, ...onLine] : [...onLine, ...beside]).map(
      ({ x, y }) => new PIXI.Rectangle(x - width / 2, y - height / 2, width, height),
    );
    const mover = new PIXI.Rectangle(-45, -radius - 35, 90, 2 * radius + 65);
    const players = (this.#turn?.stored.state.match.players ?? [])
      .filter(({ id }) => canSee(id))
      .map((other) => this.#markOf(other))
      .map(({ x, y }) => new PIXI.Rectangle(x - radius, y - radius, 2 * radius, 2 * radius));
    const taken = [mover, ...players, ...this.#targets.map(({ plate }) => plate)];
    const free = spots.filter((spot) => !taken.some((other) => other.intersects(spot)));
    const { left, right } = clearArea();
    const origin = canvas.clientCoordinatesFromCanvas(this.#layer.position).x;
    const spot = free.find(({ x }) => origin + x > left && origin + x + width < right) ?? free[0] ?? spots[0] ?? mover;
    plate.position.set(spot.x + width / 2, spot.y + height / 2);
    if (length > 2 * radius + 20) arrow(lines, along(radius + 10), along(length - radius - 5), 1.8, colour, 0.6);
    this.#targets.push({ ...target, plate: spot });
  }

  /** Rings those who could intercept or check. */
  #ring(graphics: PIXI.Graphics, rivals: Slot[]): void {
    for (const rival of this.#turn?.stored.state.match.players ?? []) {
      if (!rivals.includes(rival.slot) || !canSee(rival.id)) continue;
      const { x, y } = this.#markOf(rival);
      graphics.lineStyle(3, DANGER).drawCircle(x, y, markRadius(this.pitch) * 1.42 + 4);
    }
  }

  /** Shows what a click at a point would do. */
  #point(pixel: Pixel | undefined): void {
    this.#pointer = pixel;
    clear(this.#preview);
    const move = pixel && this.#moveAt(pixel);
    if (!pixel || !move || !this.#turn) return;
    const { stored, player } = this.#turn;
    const { match } = stored.state;
    const target = this.#targetAt(pixel);
    const end = move.type === "leap" ? this.#onScreen(move.to) : (target?.at ?? pixel);
    const notes =
      move.type === "leap"
        ? leapNotes(stored, player, move.to)
        : { rivals: target?.rivals ?? [], lines: [], bad: false };
    const colour = notes.bad || notes.rivals.length > 0 ? DANGER : CORDON;
    const graphics = this.#preview.addChild(new PIXI.Graphics());
    arrow(graphics, { x: 0, y: 0 }, end, 5, INK, 0.8);
    arrow(graphics, { x: 0, y: 0 }, end, 3.5, colour);
    this.#ring(graphics, notes.rivals);
    const risk = riskOf(match, notes.rivals, move.type === "leap" ? "mayCheck" : "mayIntercept");
    const text = [...notes.lines, ...(risk ? [risk] : [])].join("\n");
    if (!text) return;
    const plate = this.#preview.addChild(tag(text, colour));
    const { x, y } = this.#fromMover(pixel);
    // The tag goes on the far side of the pointer, so that it hides neither the mover nor the path.
    plate.position.set(x, y + (y < 0 ? -1 : 1) * (plate.height / 2 + 24));
  }
}

function leapNotes(
  stored: StoredVinesMatch,
  player: Player,
  to: ArenaPoint,
): { lines: string[]; rivals: Slot[]; bad: boolean } {
  const { match } = stored.state;
  const boost = boostOf(player.id);
  const { problem, foul, onTree, chance, interceptors } = leapOption(match, player, to, boost);
  if (problem)
    return { lines: [explain(new Refusal(problem, { name: shortened(player.name) }))], rivals: [], bad: true };
  const lines = [
    t("SWV.vines.turn.leapDetail", { yards: Math.round(yardsBetween(player.at, to)), height: Math.round(to.z) }),
  ];
  if (foul) lines.push(t(`SWV.vines.offence.${foul}`));
  if (onTree) lines.push(t("SWV.vines.turn.onTree", { chance: formatChance(chance) }));
  if (holds(match, player) && !match.turn.acted) {
    lines.push(t("SWV.vines.turn.thenShoot", { chance: formatChance(shotOption(match, player, boost, to).chance) }));
  }
  const { vertical } = leapRange(player);
  const isClearAt = (rise: number): boolean => {
    const other = leapOption(match, player, { ...to, z: player.at.z + rise });
    return !other.foul && other.interceptors.length === 0;
  };
  const isMarked = interceptors.some((slot) => canSee(playerAt(match, slot).id));
  const rise = isMarked && [vertical, -vertical].find(isClearAt);
  if (rise) lines.push(t(`SWV.vines.turn.${rise > 0 ? "clearAbove" : "clearBelow"}`));
  return { lines, rivals: interceptors, bad: foul !== null };
}
