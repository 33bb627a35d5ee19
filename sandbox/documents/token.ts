import { canvas } from "../canvas/canvas";
import type { Token } from "../canvas/token";
import { CONST } from "../core/constants";
import { game } from "../core/game";
import type { Point } from "../core/grid";
import { applyChanges, asData, type Data } from "../core/objects";
import { AngleField } from "../data/fields";
import type { Schema } from "../data/model";
import { isV14 } from "../switches";
import type { Actor } from "./actor";
import type { Change } from "./changes";
import type { Combatant } from "./combat";
import { FoundryDocument } from "./document";
import { beginMove, finishMove, type Position, positionAfter, type Waypoint } from "./movement";
import type { Scene } from "./scene";
import { classOf, common, flag, group, id, image, number, object, text } from "./schema";
import type { User } from "./user";

export function prototypeTokenSchema(): Schema {
  return {
    name: text(),
    displayName: number(CONST.TOKEN_DISPLAY_MODES.NONE),
    displayBars: number(CONST.TOKEN_DISPLAY_MODES.NONE),
    actorLink: flag(),
    width: number(1, { positive: true }),
    height: number(1, { positive: true }),
    texture: group({ src: image(CONST.DEFAULT_TOKEN), scaleX: number(1), scaleY: number(1), tint: text("#ffffff") }),
    rotation: new AngleField(),
    lockRotation: flag(),
    alpha: number(1, { min: 0, max: 1 }),
    disposition: number(CONST.TOKEN_DISPOSITIONS.HOSTILE, { choices: Object.values(CONST.TOKEN_DISPOSITIONS) }),
    movementAction: text(),
    bar1: object({ attribute: null }),
    bar2: object({ attribute: null }),
    light: object({ dim: 0, bright: 0 }),
    sight: object({ enabled: false }),
    ring: object({ enabled: false, colors: { ring: null, background: null } }),
    ...(isV14 && { depth: number(1) }),
  };
}

const ownActors = new WeakMap<TokenDocument, Actor>();

export class TokenDocument extends FoundryDocument {
  static override documentName = "Token";
  declare readonly parent: Scene | null;
  declare name: string;
  /** While the token is animated, these three hold in-between values. `_source` holds the destination. */
  declare x: number;
  declare y: number;
  declare rotation: number;
  declare elevation: number;
  declare width: number;
  declare height: number;
  declare actorId: string | null;
  declare actorLink: boolean;
  declare alpha: number;
  declare sort: number;
  declare hidden: boolean;
  declare lockRotation: boolean;
  declare disposition: number;
  declare displayName: number;
  declare texture: { src: string | null; scaleX: number; scaleY: number; tint: string };

  static override defineSchema(): Schema {
    return {
      ...common(),
      ...prototypeTokenSchema(),
      actorId: id(),
      delta: object(),
      x: number(0, { integer: true }),
      y: number(0, { integer: true }),
      elevation: number(0),
      sort: number(0),
      hidden: flag(),
      locked: flag(),
      ...(isV14 && { level: text("defaultLevel0000") }),
    };
  }

  get baseActor(): Actor | null {
    return game.actors.get(this.actorId ?? "") ?? null;
  }

  /** An unlinked token has an actor of its own, with the same id as the base actor. */
  get actor(): Actor | null {
    const base = this.baseActor;
    if (this.actorLink || !base) return base;
    const own = ownActors.get(this) ?? (new (classOf("Actor"))(this.actorSource(base), { parent: this }) as Actor);
    ownActors.set(this, own);
    return own;
  }

  get object(): Token | null {
    return (this.parent?.isView && canvas.tokens.get(this.id)) || null;
  }

  /** On V14 only the level in view is drawn, and a token on another has no object. */
  get isInView(): boolean {
    return this.parent?.isView === true && (!isV14 || this._source.level === canvas.level?.id);
  }

  get rendered(): boolean {
    return this.object !== null;
  }

  get combatant(): Combatant | null {
    return game.combat?.combatants.find(({ tokenId }) => tokenId === this.id) ?? null;
  }

  get inCombat(): boolean {
    return this.combatant !== null;
  }

  get storedPosition(): Position {
    return positionAfter(this, this._source);
  }

  getSize({ width = this.width, height = this.height }: Partial<Position> = {}): { width: number; height: number } {
    const { sizeX = 100, sizeY = 100, isHexagonal, columns } = this.parent?.grid ?? {};
    const packed = (spaces: number): number => 0.75 * Math.floor(spaces) + 0.5 * (spaces % 1) + 0.25;
    if (!isHexagonal) return { width: width * sizeX, height: height * sizeY };
    return { width: (columns ? packed(width) : width) * sizeX, height: (columns ? height : packed(height)) * sizeY };
  }

  getCenterPoint(at: Partial<Position> = {}): Required<Point> {
    const { x = this.x, y = this.y, elevation = this.elevation } = at;
    const { width, height } = this.getSize(at);
    return { x: x + width / 2, y: y + height / 2, elevation };
  }

  getSnappedPosition({ x = this.x, y = this.y, elevation = this.elevation }: Partial<Point> = {}): Required<Point> {
    const grid = this.parent?.grid;
    if (!grid || grid.isGridless) return { x, y, elevation };
    return { ...grid.getTopLeftPoint({ x: x + grid.sizeX / 2, y: y + grid.sizeY / 2 }), elevation };
  }

  /** Only a waypoint's position counts: other keys, such as `rotation`, are dropped. */
  async move(waypoints: Partial<Waypoint> | Partial<Waypoint>[], options: Data = {}): Promise<boolean> {
    let at = this.storedPosition;
    const path = [waypoints].flat().map((waypoint) => ({ ...waypoint, ...(at = positionAfter(at, waypoint)) }));
    return Boolean(
      await this.update({ ...at }, { ...options, movement: { [this.id]: { ...options, waypoints: path } } }),
    );
  }

  override getEmbeddedDocument(type: string, actorId: string): FoundryDocument | undefined {
    return type === "Actor" && this.actor?.id === actorId ? this.actor : undefined;
  }

  override getUserLevel(user?: User): number {
    return this.baseActor?.getUserLevel(user) ?? CONST.DOCUMENT_OWNERSHIP_LEVELS.NONE;
  }

  override canUserModify(user: User, action: Change["action"]): boolean {
    return action === "update" ? super.canUserModify(user, action) : user.isGM;
  }

  /** Any change of position is a movement. It is settled before the hook `preUpdateToken` is called. */
  override beforeHook(action: Change["action"], changes: Data, options: Data): boolean {
    return action !== "update" || beginMove(this, changes, options);
  }

  override beforeWrite(action: string): boolean {
    const { level } = this._source;
    if (isV14 && action === "create" && !this.parent?.getEmbeddedDocument("Level", String(level)))
      throw new Error(`The scene has no level ${level}.`);
    return true;
  }

  override afterWrite({ options }: Change, userId: string): void {
    finishMove(this, options, userId);
  }

  override prepareData(): void {
    this.refreshActor();
  }

  refreshActor(): void {
    const [own, base] = [ownActors.get(this), this.baseActor];
    if (own && own.id === base?.id) own.adopt(classOf("Actor").cleanData(this.actorSource(base)));
    else ownActors.delete(this);
  }

  /** Once a delta has items or effects of its own, they stand in place of the base actor's. */
  private actorSource(base: Actor): Data {
    return applyChanges(base.toObject(), { ...asData(this._source.delta), _id: base.id });
  }
}
