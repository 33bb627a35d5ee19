import { between, type Point } from "../../../foundry/geometry";
import { t } from "../../../foundry/i18n";
import { canSee, findToken } from "../../../foundry/tokens";
import type { Team } from "../../../rules/team";
import { awaitedPlayer } from "../../../rules/vines/awaited";
import { cordonAt, holderOf, isActive } from "../../../rules/vines/players";
import type { Player } from "../../../rules/vines/state";
import { animate, CHALK, INK, label } from "../../../ui/paint";
import { isOwn } from "../apps/pendingMove";
import { TOKEN_YARDS } from "../setup/arenaScene";
import { coloursOf } from "../setup/colours";
import { ailmentsOf, roleLetter } from "../labels";
import type { Pitch } from "../referee/pitch";
import type { StoredVinesMatch } from "../referee/state";
import { MOVE_MS } from "./drag";
import { CORDON, shortened, tint } from "./tag";
import { zoom } from "./camera";

/** Screen pixels. A token with a smaller radius cannot be made out, and is covered by a badge. */
const LEGIBLE = 11;
const BADGE = 9;
const DIAMOND = 1.42;

/** A player's radius on the screen. */
export const markRadius = (pitch: Pitch): number => Math.max(BADGE, (TOKEN_YARDS / 2) * pitch.pixelsPerYard * zoom());

/** All that a player's mark shows. */
interface MarkState {
  team: Team;
  colour: number;
  letter: string;
  height: number;
  notes: string[];
  active: boolean;
  own: boolean;
  holding: boolean;
  asked: boolean;
}

function markStateOf(player: Player, colour: number, holding: boolean, asked: boolean): MarkState {
  const active = isActive(player);
  const notes = [
    ...(holding || asked ? [shortened(player.name)] : []),
    ...(active && !player.stunned ? [] : ailmentsOf(player)),
  ];
  const [letter, height] = [roleLetter(player.role), Math.round(player.at.z)];
  return { team: player.team, colour, letter, height, notes, active, own: isOwn(player), holding, asked };
}

/** One player's ring or badge, in screen pixels: a disc for one team and a diamond for the other. */
class Mark extends PIXI.Container {
  readonly #shape = this.addChild(new PIXI.Graphics());
  readonly #letter: PIXI.Text;
  readonly #height: PIXI.Text;
  readonly #above: PIXI.Container | undefined;
  readonly #below: PIXI.Container | undefined;
  #radius = 0;

  constructor(readonly state: MarkState) {
    super();
    this.#letter = this.addChild(label(state.letter, 11));
    this.#height = this.addChild(label(t("SWV.vines.board.height", { height: state.height }), 10));
    if (state.own) this.#above = this.addChild(label(`${t("SWV.vines.board.you")}\n▼`, 13));
    if (state.notes.length > 0) this.#below = this.addChild(label(state.notes.join("\n"), 12));
    this.zIndex = Number(state.own) + 2 * Number(state.holding);
  }

  resize(radius: number): void {
    if (radius === this.#radius) return;
    this.#radius = radius;
    const { team, colour, active, own, holding, asked } = this.state;
    const shape = this.#shape.clear();
    const isBadge = radius < LEGIBLE;
    const outline = (size: number): void => {
      const tip = size * (isBadge ? 1.25 : DIAMOND);
      if (team === 0) shape.drawCircle(0, 0, size);
      else shape.drawPolygon([0, -tip, tip, 0, 0, tip, -tip, 0]);
    };
    const halo = radius * DIAMOND + 4;
    if (holding) {
      shape.lineStyle(12, CORDON, 0.22).drawCircle(0, 0, halo + 4);
      shape.lineStyle(3, CORDON).drawCircle(0, 0, halo);
    } else if (asked || own) shape.lineStyle(2, CHALK).drawCircle(0, 0, halo);

    shape.lineStyle(isBadge ? 2 : 6, INK, 0.9).beginFill(active ? colour : INK, isBadge ? 1 : active ? 0 : 0.55);
    outline(radius + 1);
    shape.endFill().lineStyle(isBadge && active ? 0 : 3.5, colour, active ? 1 : 0.5);
    outline(radius + 1);
    this.#letter.position.set(isBadge ? 0 : -11, isBadge ? 0 : radius + 5);
    this.#height.position.set(6, radius + 5);
    this.#height.visible = !isBadge;
    this.#above?.position.set(0, -halo - 15);
    this.#below?.position.set(0, halo + 3 + this.#below.height / 2);
  }
}

/** Shows or hides Foundry's elevation label, which would lie under our ring, too small to read. */
function showElevation(uuid: string, visible: boolean): void {
  const tooltip = findToken(uuid)?.object?.tooltip;
  if (tooltip) tooltip.renderable = visible;
}

function drawCordon(): PIXI.Graphics {
  const ball = new PIXI.Graphics().beginFill(CORDON, 0.3).drawCircle(0, 0, 13).endFill();
  ball.lineStyle(2, INK).beginFill(CORDON).drawCircle(0, 0, 8).endFill();
  return ball.lineStyle(1.2, 0x5a7414).drawEllipse(0, 0, 3, 7).drawEllipse(0, 0, 7, 3);
}

/** The twelve players and the cordon, at one size on the screen however far the view is zoomed. */
export class Marks {
  readonly #players: PIXI.Container;
  readonly #cordon: PIXI.Container;
  readonly #ball = drawCordon();
  readonly #marks = new Map<string, Mark>();
  #holder: string | undefined;
  /** Where the cordon is thrown from, and how much of the way it has come. */
  #flight: { from: Point; share: number } | undefined;
  #resting: Point = { x: 0, y: 0 };
  #stop: (() => void) | undefined;

  constructor(
    layer: PIXI.Container,
    private readonly pitch: Pitch,
  ) {
    this.#players = layer.addChild(Object.assign(new PIXI.Container(), { sortableChildren: true }));
    this.#cordon = layer.addChild(Object.assign(new PIXI.Container(), { visible: false }));
    this.#cordon.addChild(this.#ball);
  }

  show(stored: StoredVinesMatch | undefined): void {
    const from = this.#cordon.visible ? { x: this.#cordon.x, y: this.#cordon.y } : undefined;
    this.stop();
    for (const uuid of this.#marks.keys()) {
      if (!stored?.state.match.players.some(({ id }) => id === uuid)) this.#unmark(uuid);
    }
    this.#cordon.visible = false;
    if (!stored) return;

    const { match } = stored.state;
    const colours = coloursOf(match.teams).map(tint);
    const holder = holderOf(match);
    const asked = stored.question?.who ?? awaitedPlayer(match)?.id;
    for (const player of match.players) {
      const state = markStateOf(player, colours[player.team] ?? CHALK, player === holder, player.id === asked);
      // Text is costly to paint, and a turn changes few of the twelve.
      if (JSON.stringify(state) !== JSON.stringify(this.#marks.get(player.id)?.state)) {
        this.#unmark(player.id);
        this.#marks.set(player.id, this.#players.addChild(new Mark(state)));
      }
      this.place(player.id);
    }
    const thrown = from && holder?.id !== this.#holder;
    this.#holder = holder?.id;
    this.#resting = this.pitch.toPixels(cordonAt(match));
    this.#flight = thrown ? { from, share: 0 } : undefined;
    this.resize();
    this.#stop = animate(thrown ? MOVE_MS : 0, (share) => {
      if (this.#flight) this.#flight.share = share;
      this.#placeCordon();
    });
  }

  #unmark(uuid: string): void {
    showElevation(uuid, true);
    this.#marks.get(uuid)?.destroy({ children: true });
    this.#marks.delete(uuid);
  }

  /** Follows a token through its animation. Returns whether it has just come into sight, or gone out of it. */
  place(uuid: string): boolean {
    const mark = this.#marks.get(uuid);
    const token = findToken(uuid)?.object;
    if (!mark) return false;
    const wasVisible = mark.visible;
    showElevation(uuid, false);
    mark.visible = Boolean(token) && canSee(uuid);
    if (token) mark.position.set(token.center.x, token.center.y);
    if (uuid === this.#holder) this.#placeCordon();
    return mark.visible !== wasVisible;
  }

  #placeCordon(): void {
    const mark = this.#marks.get(this.#holder ?? "");
    const to = mark?.position ?? this.#resting;
    const { x, y } = this.#flight ? between(this.#flight.from, to, this.#flight.share) : to;
    this.#cordon.position.set(x, y);
    this.#cordon.visible = mark?.visible ?? true;
  }

  resize(): void {
    const radius = markRadius(this.pitch);
    for (const part of [...this.#marks.values(), this.#cordon]) part.scale.set(1 / zoom());
    for (const mark of this.#marks.values()) mark.resize(radius);
    const aside = this.#holder ? radius + 3 : 0;
    this.#ball.position.set(aside, -aside);
  }

  stop(): void {
    this.#stop?.();
  }
}
