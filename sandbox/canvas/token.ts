import { Container, Graphics, Rectangle, Sprite } from "pixi.js";
import { CONFIG } from "../core/config";
import { CONST } from "../core/constants";
import { currentUser } from "../core/game";
import type { Point } from "../core/grid";
import { Hooks } from "../core/hooks";
import { asData, asList, type Data, getProperty } from "../core/objects";
import { normalizeDegrees } from "../core/utils";
import type { Actor } from "../documents/actor";
import type { TokenDocument } from "../documents/token";
import { animate, type Animation } from "./animation";
import { canvas } from "./canvas";
import { destroyChildren, PreciseText } from "./layers";
import { loadTexture } from "./screen";

type Flags = Record<string, boolean>;
type Pose = Point & { rotation: number };

const MOVED = { refreshPosition: true, refreshRotation: true, refreshVisibility: true };
const EVERYTHING = {
  ...MOVED,
  ...{ refreshSize: true, refreshElevation: true, refreshState: true, refreshMesh: true },
  ...{ refreshEffects: true, refreshTooltip: true, refreshNameplate: true },
};
const BORDERS: Record<number, number> = { [-2]: 0xa612d4, [-1]: 0xe72124, 0: 0xf1d836, 1: 0x43dfdf };
const CONTROLLED_BORDER = 0xff9829;

/** Tokens that a test has put behind a wall, by id. The table has no vision of its own. */
export const outOfSight = new Set<string>();

export class Token extends Container {
  /** The artwork, which is not a child and is placed in canvas coordinates. Absent until the token is drawn. */
  mesh: Sprite | undefined;
  controlled = false;
  hover = false;
  readonly border = this.addChild(new Graphics());
  readonly effects = this.addChild(new Container());
  readonly nameplate = this.addChild(new PreciseText("", PreciseText.getTextStyle({ strokeThickness: 4 })));
  readonly tooltip = this.addChild(new PreciseText("", PreciseText.getTextStyle({ strokeThickness: 4 })));
  /** Asks for a refresh, which happens on the next tick. */
  readonly renderFlags = {
    set: (flags: Flags): void => {
      Object.assign((this.#flags ??= {}), flags);
      canvas.tokens.applyRenderFlagsSoon();
    },
  };
  #flags: Flags | undefined;
  #animation: Animation | undefined;
  #pose: Pose;

  constructor(
    readonly document: TokenDocument,
    readonly isPreview = false,
  ) {
    super();
    this.#pose = { x: document.x, y: document.y, rotation: document.rotation };
    Object.defineProperty(this, "name", { get: () => document.name });
  }

  get id(): string {
    return this.document.id;
  }

  get actor(): Actor | null {
    return this.document.actor;
  }

  get w(): number {
    return this.document.getSize().width;
  }

  get h(): number {
    return this.document.getSize().height;
  }

  get center(): Point {
    const { x, y } = this.document.getCenterPoint();
    return { x, y };
  }

  get bounds(): Rectangle {
    return new Rectangle(this.document.x, this.document.y, this.w, this.h);
  }

  get isOwner(): boolean {
    return this.document.isOwner;
  }

  get isVisible(): boolean {
    return currentUser().isGM || (!this.document.hidden && (this.controlled || !outOfSight.has(this.id)));
  }

  get isTargeted(): boolean {
    return currentUser().targets.has(this);
  }

  control({ releaseOthers = true } = {}): boolean {
    if (releaseOthers) for (const other of canvas.tokens.controlled) if (other !== this) other.release();
    if (!this.controlled && this.isOwner) this.#setState("controlled", "controlToken", true);
    return this.controlled;
  }

  release(): boolean {
    if (canvas.tokens.hud.object === this) void canvas.tokens.hud.close();
    if (this.controlled) this.#setState("controlled", "controlToken", false);
    return true;
  }

  setHover(hover: boolean): void {
    if (hover !== this.hover) this.#setState("hover", "hoverToken", hover);
  }

  setTarget(targeted = true, { releaseOthers = true } = {}): void {
    const { targets } = currentUser();
    for (const other of releaseOthers ? targets : [])
      if (other !== this) other.setTarget(false, { releaseOthers: false });
    if (targeted === this.isTargeted) return;
    targets[targeted ? "add" : "delete"](this);
    this.renderFlags.set({ refreshTarget: true });
    Hooks.callAll("targetToken", currentUser(), this, targeted);
  }

  #setState(state: "controlled" | "hover", hook: string, value: boolean): void {
    this[state] = value;
    this.renderFlags.set({ refreshState: true });
    Hooks.callAll(hook, this, value);
  }

  async draw(): Promise<void> {
    const texture = await loadTexture(this.document.texture.src ?? CONST.DEFAULT_TOKEN);
    if (this.destroyed) return;
    const isNew = !this.mesh;
    this.mesh ??= canvas.tokens.artwork.addChild(new Sprite());
    this.mesh.texture = texture;
    this.mesh.anchor.set(0.5);
    if (isNew) Hooks.callAll("drawToken", this);
    await this.drawEffects();
    this.refresh();
  }

  async drawEffects(): Promise<void> {
    const pictures = this.actor?.effects.contents.flatMap((effect) => (effect.active && effect.img) || []) ?? [];
    const textures = await Promise.all(pictures.map(loadTexture));
    if (this.destroyed) return;
    destroyChildren(this.effects);
    const size = canvas.grid.size / 4;
    textures.forEach((texture, row) => {
      this.effects.addChild(new Graphics().beginFill(0, 0.55).drawRoundedRect(0, row * size, size, size, 3));
      Object.assign(this.effects.addChild(new Sprite(texture)), { y: row * size, width: size, height: size });
    });
    this.renderFlags.set({ refreshEffects: true });
  }

  refresh(): void {
    this.renderFlags.set(EVERYTHING);
  }

  applyRenderFlags(): void {
    const { document, mesh, w, h } = this;
    const flags = this.#flags;
    if (!flags || !mesh) return;
    this.#flags = undefined;
    this.position.set(document.x, document.y);
    this.visible = mesh.visible = this.isVisible;
    this.zIndex = mesh.zIndex = document.elevation * 1000 + document.sort;
    const fit = Math.min(w / mesh.texture.width, h / mesh.texture.height);
    mesh.scale.set(fit * document.texture.scaleX, fit * document.texture.scaleY);
    mesh.position.copyFrom(this.center);
    mesh.angle = document.lockRotation ? 0 : document.rotation;
    mesh.alpha = document.alpha * (document.hidden || this.isPreview ? 0.5 : 1);
    mesh.tint = document.texture.tint;
    this.#drawBorder();
    this.#drawLabels();
    Hooks.callAll("refreshToken", this, flags);
  }

  #drawBorder(): void {
    const { border, w, h } = this;
    const line = canvas.grid.size / 30;
    const colour = this.controlled ? CONTROLLED_BORDER : BORDERS[this.document.disposition];
    border.clear();
    if (this.controlled || this.hover) border.lineStyle(line, colour).drawRoundedRect(0, 0, w, h, 2 * line);
    border.lineStyle(line / 2, 0x000000).beginFill(CONTROLLED_BORDER);
    for (const [x = 0, y = 0] of this.isTargeted
      ? [
          [0, 0],
          [w, 0],
          [0, h],
          [w, h],
        ]
      : []) {
      const [dx, dy] = [(x ? 5 : -5) * line, (y ? 5 : -5) * line];
      border.drawPolygon(x, y, x + dx, y, x, y + dy);
    }
  }

  #drawLabels(): void {
    const { document, nameplate, tooltip, hover, isOwner } = this;
    const { CONTROL, OWNER_HOVER, HOVER, OWNER, ALWAYS } = CONST.TOKEN_DISPLAY_MODES;
    const shown = {
      [CONTROL]: this.controlled,
      [OWNER_HOVER]: hover && isOwner,
      [HOVER]: hover,
      [OWNER]: isOwner,
      [ALWAYS]: true,
    };
    const { elevation } = document;
    Object.assign(nameplate, { text: document.name, visible: shown[document.displayName] ?? false });
    tooltip.text = elevation ? `${elevation > 0 ? "+" : ""}${elevation} ${canvas.grid.units}` : "";
    for (const [label, above] of [
      [tooltip, true],
      [nameplate, false],
    ] as const) {
      label.scale.set(canvas.grid.size / 150);
      label.anchor.set(0.5, above ? 1 : 0);
      label.position.set(this.w / 2, above ? -2 : this.h + 2);
    }
  }

  /** The document has changed. A move is animated along its waypoints, through the document's own x and y. */
  onUpdate(changed: Data, options: Data): void {
    if ("texture" in changed || "actorId" in changed) void this.draw();
    if (!this.isOwner || !this.isVisible) this.release();
    this.refresh();
    if (!["x", "y", "rotation"].some((key) => key in changed)) return;
    this.#animation?.stop();
    const { x, y, rotation } = this.document;
    const [from, to] = [this.#pose, { x, y, rotation }];
    if (options.animate === false || options.teleport) return this.#place(to);

    const waypoints = asList(getProperty(options, `_movement.${this.id}.passed.waypoints`)).slice(0, -1);
    const path = [from, ...waypoints.map((at) => ({ x: Number(at.x), y: Number(at.y) })), to];
    const legs = path.slice(1).map((end, index) => {
      const start = path[index] ?? from;
      return { start, end, length: Math.hypot(end.x - start.x, end.y - start.y) };
    });
    const length = legs.reduce((sum, leg) => sum + leg.length, 0);
    const { movementSpeed = CONFIG.Token.movement.defaultSpeed, duration } = asData(options.animation);
    const turn = normalizeDegrees(to.rotation - from.rotation + 180) - 180;
    const milliseconds = Number(duration ?? Math.max(200, (1000 * length) / canvas.grid.size / Number(movementSpeed)));
    const frame = (share: number): void => {
      let left = share * length;
      const leg = legs.find((candidate) => (left -= candidate.length) < 0);
      const at = (axis: "x" | "y"): number =>
        leg ? leg.end[axis] + ((leg.end[axis] - leg.start[axis]) * left) / leg.length : to[axis];
      this.#place(share === 1 ? to : { x: at("x"), y: at("y"), rotation: from.rotation + turn * share });
    };
    frame(0);
    this.#animation = animate(canvas.app.ticker, milliseconds, frame);
  }

  #place(pose: Pose): void {
    Object.assign(this.document, (this.#pose = pose));
    this.renderFlags.set(MOVED);
  }

  override destroy(): void {
    this.#animation?.stop();
    // A move that is cut short must not leave its in-between values on the document.
    if (this.#animation) this.document.reset();
    Hooks.callAll("destroyToken", this);
    this.mesh?.destroy();
    super.destroy({ children: true });
  }
}
