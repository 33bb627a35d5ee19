import type { Point } from "../../../foundry/geometry";
import { t } from "../../../foundry/i18n";
import { canSee, findToken } from "../../../foundry/tokens";
import type { Team } from "../../../rules/team";
import { awaitedPlayer } from "../../../rules/vines/awaited";
import { holderOf, isActive } from "../../../rules/vines/players";
import type { Player } from "../../../rules/vines/state";
import type { Frame } from "../../../show/followers";
import { distance, sizeAtLift } from "../../../show/poses";
import { pictureOf, spriteOf } from "../../../show/standIns";
import { CHALK, INK, label } from "../../../ui/paint";
import { isOwn } from "../apps/pendingMove";
import { TOKEN_YARDS } from "../setup/arenaScene";
import { coloursOf } from "../setup/colours";
import { ailmentsOf, roleLetter } from "../labels";
import type { Pitch } from "../referee/pitch";
import type { StoredVinesMatch } from "../referee/state";
import { spread } from "./spread";
import { CORDON, shortened, tint } from "./tag";
import { restingPlace, zoom } from "./camera";

/** Screen pixels. A token with a smaller radius cannot be made out, and is covered by a badge. */
const LEGIBLE = 11;
const BADGE = 9;
const DIAMOND = 1.42;
/** The least distance between two marks, in their radii. In the show they may touch, as they do in a check. */
const APART = { atRest: 3.3, inShow: 2.1 };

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
  #picture: PIXI.Sprite | undefined;
  #radius = 0;
  /** Where the player really is. The mark is drawn aside if that would cover another. */
  spot: Point = { x: 0, y: 0 };

  constructor(readonly state: MarkState) {
    super();
    this.#letter = this.addChild(label(state.letter, 11));
    this.#height = this.addChild(label(t("SWV.vines.board.height", { height: state.height }), 10));
    if (state.own) this.#above = this.addChild(label(`${t("SWV.vines.board.you")}\n▼`, 13));
    if (state.notes.length > 0) this.#below = this.addChild(label(state.notes.join("\n"), 12));
    this.zIndex = Number(state.own) + 2 * Number(state.holding) + 4 * Number(state.asked);
  }

  /** In a crowd the tokens cover each other, so each mark has its own copy of the picture. */
  showPicture(uuid: string, wanted: boolean): void {
    const picture = wanted && this.#radius >= LEGIBLE ? pictureOf(uuid) : undefined;
    this.#picture?.destroy();
    this.#picture = picture && this.addChildAt(spriteOf(picture), 0);
    if (picture) this.#picture?.scale.set(picture.scale.x * zoom(), picture.scale.y * zoom());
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
  readonly #root: PIXI.Container;
  readonly #players: PIXI.Container;
  readonly #cordon: PIXI.Container;
  readonly #ball = drawCordon();
  readonly #marks = new Map<string, Mark>();
  #stored: StoredVinesMatch | undefined;
  /** The show's latest frame, while the marks are following it. */
  #frame: Frame | undefined;

  constructor(
    private readonly layer: PIXI.Container,
    private readonly pitch: Pitch,
  ) {
    this.#root = layer.addChild(new PIXI.Container());
    this.#players = this.#root.addChild(Object.assign(new PIXI.Container(), { sortableChildren: true }));
    this.#cordon = this.#root.addChild(Object.assign(new PIXI.Container(), { visible: false }));
    this.#cordon.addChild(this.#ball);
  }

  /** A player's id or a point. It is null while the show has the cordon in the air. */
  #cordonPlace(): Frame["ball"] {
    if (!this.#stored) return null;
    if (this.#frame?.ball !== undefined) return this.#frame.ball;
    return holderOf(this.#stored.state.match)?.id ?? this.pitch.toPixels(restingPlace(this.#stored));
  }

  show(stored: StoredVinesMatch | undefined): void {
    this.#stored = stored;
    for (const uuid of this.#marks.keys()) {
      if (!stored?.state.match.players.some(({ id }) => id === uuid)) this.#unmark(uuid);
    }
    this.#cordon.visible = false;
    if (!stored) return;

    const { match } = stored.state;
    const colours = coloursOf(match.teams).map(tint);
    const asked = this.#frame ? undefined : (stored.question?.who ?? awaitedPlayer(match)?.id);
    for (const player of match.players) {
      const holding = player.id === this.#cordonPlace();
      const state = markStateOf(player, colours[player.team] ?? CHALK, holding, player.id === asked);
      // Text is costly to paint, and a turn changes few of the twelve.
      if (JSON.stringify(state) !== JSON.stringify(this.#marks.get(player.id)?.state)) {
        this.#unmark(player.id);
        this.#marks.set(player.id, this.#players.addChild(new Mark(state)));
      }
      this.#locate(player.id);
    }
    this.resize();
  }

  /** Keeps to the pictures that the show is moving, or without a frame goes back to the tokens. */
  follow(frame: Frame | undefined): void {
    if (!frame && !this.#frame) return;
    const isChanged = frame?.layer !== this.#frame?.layer || frame?.ball !== this.#frame?.ball;
    this.#frame = frame;
    if (isChanged) {
      (frame?.layer ?? this.layer).addChildAt(this.#root, 0);
      return this.show(this.#stored);
    }
    for (const uuid of this.#marks.keys()) this.#locate(uuid);
    this.#arrange();
  }

  #unmark(uuid: string): void {
    showElevation(uuid, true);
    this.#marks.get(uuid)?.destroy({ children: true });
    this.#marks.delete(uuid);
  }

  #locate(uuid: string): void {
    const [mark, token] = [this.#marks.get(uuid), findToken(uuid)?.object];
    if (!mark) return;
    showElevation(uuid, false);
    mark.visible = Boolean(token) && canSee(uuid);
    const { x, y } = this.#frame?.poseOf(uuid) ?? token?.center ?? mark.spot;
    mark.spot = { x, y };
  }

  /** Follows a token through its animation. Returns whether it has just come into sight, or gone out of it. */
  place(uuid: string): boolean {
    const mark = this.#marks.get(uuid);
    if (!mark) return false;
    const wasVisible = mark.visible;
    this.#locate(uuid);
    if (!this.#frame) this.#arrange();
    return mark.visible !== wasVisible;
  }

  /** Where a player's mark is drawn, from where the player really is. */
  shiftOf(uuid: string): Point {
    const mark = this.#marks.get(uuid);
    return mark ? { x: mark.x - mark.spot.x, y: mark.y - mark.spot.y } : { x: 0, y: 0 };
  }

  #arrange(): void {
    const gap = (markRadius(this.pitch) * APART[this.#frame ? "inShow" : "atRest"]) / zoom();
    const seen = [...this.#marks].filter(([, mark]) => mark.visible).sort(([, a], [, b]) => b.zIndex - a.zIndex);
    const spots = seen.map(([, { spot }]) => spot);
    const spreadOut = spread(spots, gap);
    seen.forEach(([uuid, mark], index) => {
      const { scale = 1, lift = 0 } = this.#frame?.poseOf(uuid) ?? {};
      const point = spreadOut[index] ?? mark.spot;
      const isCrowded = spots.some((other) => other !== mark.spot && distance(other, point) < gap);
      mark.position.copyFrom(point);
      mark.scale.set((scale * sizeAtLift(lift)) / zoom());
      mark.showPicture(uuid, isCrowded || point !== mark.spot);
    });

    const place = this.#cordonPlace();
    const holder = typeof place === "string" ? this.#marks.get(place) : undefined;
    const point = typeof place === "string" ? holder?.visible && holder.position : place;
    const aside = holder ? markRadius(this.pitch) + 3 : 0;
    this.#cordon.visible = Boolean(point);
    if (point) this.#cordon.position.copyFrom(point);
    this.#ball.position.set(aside, -aside);
  }

  resize(): void {
    this.#cordon.scale.set(1 / zoom());
    for (const mark of this.#marks.values()) mark.resize(markRadius(this.pitch));
    this.#arrange();
  }
}
