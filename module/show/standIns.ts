// The show moves copies of tokens' pictures and leaves the tokens unpainted meanwhile. So nothing has to be put back,
// and a token that the step has moved or deleted can still be seen where it was.
import { centreOf, type Point } from "../foundry/geometry";
import { canSee, findToken } from "../foundry/tokens";
import type { Move, Place, Script } from "./beats";
import { flames } from "./drawing/flames";
import { mix, softSprite } from "./drawing/sprites";
import { ownScale } from "./enlarge";
import { distance, poseAt, sizeAtLift, type DrawnPose } from "./poses";
import type { Timed } from "./timeline";

interface Picture {
  texture: PIXI.Texture;
  src: string;
  scale: Point;
  anchor: Point;
  angle: number;
  tint: number;
  alpha: number;
  size: number;
  turns: boolean;
}

/** The pictures of this scene's tokens as they were last seen, since a step may delete one before it is shown. */
const pictures = new Map<string, Picture>();

export const forgetPictures = (): void => pictures.clear();

/** A video's texture is destroyed with its token. */
const isUsable = ({ texture }: Picture): boolean => texture.baseTexture?.destroyed === false;

export function pictureOf(uuid: string): Picture | undefined {
  const token = findToken(uuid);
  const mesh = token?.object?.mesh;
  if (token && mesh?.texture && !mesh.destroyed) {
    pictures.set(uuid, {
      texture: mesh.texture,
      src: token.texture.src ?? "",
      scale: ownScale(mesh),
      anchor: { x: mesh.anchor.x, y: mesh.anchor.y },
      angle: mesh.angle,
      // It may be a number, a Color or its text.
      tint: Number(String(mesh.tint).replace("#", "0x")),
      alpha: token.hidden ? 0.5 : token.alpha,
      size: token.getSize().width,
      turns: !token.lockRotation,
    });
  }
  const picture = pictures.get(uuid);
  return picture && isUsable(picture) ? picture : undefined;
}

export function spriteOf({ texture, scale, anchor, angle, tint }: Picture): PIXI.Sprite {
  const sprite = Object.assign(new PIXI.Sprite(texture), { angle, tint });
  sprite.scale.copyFrom(scale);
  sprite.anchor.copyFrom(anchor);
  return sprite;
}

function setPainted(uuid: string, renderable: boolean): void {
  const token = findToken(uuid)?.object;
  if (!token?.mesh || token.destroyed || token.renderable === renderable) return;
  token.renderable = token.mesh.renderable = renderable;
  token.renderFlags.set({ refreshVisibility: true });
}

/** How far a picture's shadow falls for each unit of lift, in its own widths. */
const SHADOW = 0.45;

/** The copies that one show draws. */
export class StandIns {
  readonly #moves: Map<string, Timed<Move>[]>;
  readonly #starts: Script["places"];
  readonly #drawn = new Map<string, (time: number) => void>();

  constructor(
    private readonly layer: PIXI.Container,
    places: Script["places"],
    cues: Timed[],
    private readonly gentle: boolean,
  ) {
    const moves = cues.filter((timed): timed is Timed<Move> => timed.cue.cue === "move");
    this.#moves = Map.groupBy(moves, ({ cue }) => cue.who);
    this.#starts = { ...places };
    for (const uuid of this.#moves.keys()) this.#starts[uuid] ??= this.pointAt(uuid, -1);
    Object.keys(this.#starts).forEach(pictureOf);
  }

  /** Where a place is at a time. */
  pointAt(place: Place, time: number): Point {
    return typeof place === "string" ? this.#poseAt(place, time) : place;
  }

  /** Undefined for a token that the show has no place for. */
  poseOf(uuid: string, time: number): DrawnPose | undefined {
    return uuid in this.#starts ? this.#poseAt(uuid, time) : undefined;
  }

  #poseAt(uuid: string, time: number): DrawnPose {
    const token = uuid in this.#starts ? null : findToken(uuid);
    const start = this.#starts[uuid] ?? (token ? centreOf(token) : { x: 0, y: 0 });
    return poseAt(start, this.#moves.get(uuid) ?? [], time);
  }

  draw(time: number): void {
    for (const [uuid, start] of Object.entries(this.#starts)) {
      if (!this.#drawn.has(uuid) && this.#needsCopy(uuid, start)) this.#add(uuid);
      this.#drawn.get(uuid)?.(time);
    }
  }

  #needsCopy(uuid: string, start: Point): boolean {
    const token = findToken(uuid);
    return this.#moves.has(uuid) || !token || distance(centreOf(token), start) > 2;
  }

  #add(uuid: string): void {
    const picture = canSee(uuid) ? pictureOf(uuid) : undefined;
    if (!picture) return;
    const { size } = picture;
    const group = this.layer.addChild(new PIXI.Container());
    const shadow = group.addChild(softSprite("glow", 0));
    const moves = this.#moves.get(uuid) ?? [];
    const burns = this.#starts[uuid]?.fire || moves.some(({ cue }) => cue.fire);
    const drawFire = burns ? flames(group, size, this.gentle) : undefined;
    const sprite = group.addChild(spriteOf(picture));
    group.zIndex = burns ? 2 : Math.min(1, moves.length);
    this.#drawn.set(uuid, (time) => {
      const pose = this.#poseAt(uuid, time);
      const scale = pose.scale * sizeAtLift(pose.lift);
      const facing = picture.turns && pose.heading !== undefined ? (pose.heading * 180) / Math.PI - 90 : picture.angle;
      setPainted(uuid, false);
      group.visible = canSee(uuid);
      sprite.visible = isUsable(picture);
      sprite.position.copyFrom(pose);
      sprite.scale.set(picture.scale.x * scale * (1 - Math.abs(pose.bank) * 0.4), picture.scale.y * scale);
      sprite.angle = facing + pose.tilt;
      sprite.alpha = pose.alpha * picture.alpha;
      sprite.tint = mix(picture.tint, 0x201a24, pose.shade);
      shadow.position.set(pose.x + pose.lift * size * SHADOW * 0.6, pose.y + pose.lift * size * SHADOW);
      shadow.width = shadow.height = size * pose.scale * 1.5;
      shadow.alpha = Math.min(1, pose.lift * 3) * pose.alpha * pose.shadow * 0.55;
      drawFire?.(time, (then) => this.#poseAt(uuid, Math.max(0, then)));
    });
  }

  /** Has the tokens painted again. */
  release(): void {
    for (const uuid of this.#drawn.keys()) setPainted(uuid, true);
  }
}
