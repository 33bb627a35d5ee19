import { Container, UPDATE_PRIORITY } from "pixi.js";
import { currentUser } from "../core/game";
import type { Point } from "../core/grid";
import type { TokenDocument } from "../documents/token";
import { canvas } from "./canvas";
import { TokenHUD } from "./hud";
import { CanvasLayer } from "./layers";
import { Token } from "./token";

export class TokenLayer extends CanvasLayer {
  readonly active = true;
  readonly hud = new TokenHUD();
  readonly artwork = this.addChild(Object.assign(new Container(), { sortableChildren: true }));
  readonly objects = this.addChild(Object.assign(new Container<Token>(), { sortableChildren: true }));
  /** The previews of tokens that follow a drag. */
  readonly preview = this.addChild(new Container<Token>());
  readonly #byId = new Map<string, Token>();
  #isDue = false;

  get placeables(): Token[] {
    return [...this.#byId.values()];
  }

  get controlled(): Token[] {
    return this.placeables.filter((token) => token.controlled);
  }

  get ownedTokens(): Token[] {
    return this.placeables.filter((token) => token.actor?.isOwner);
  }

  get hover(): Token | null {
    return this.placeables.find((token) => token.hover) ?? null;
  }

  get(id: string): Token | undefined {
    return this.#byId.get(id);
  }

  /** The topmost visible token at a point. */
  at({ x, y }: Point): Token | undefined {
    const under = this.placeables.filter((token) => token.visible && token.bounds.contains(x, y));
    return under.sort((a, b) => a.zIndex - b.zIndex).at(-1);
  }

  activate(): this {
    return this;
  }

  releaseAll(): void {
    for (const token of this.controlled) token.release();
  }

  setTargets(ids: string[]): void {
    for (const token of this.placeables) token.setTarget(ids.includes(token.id), { releaseOthers: false });
  }

  add(document: TokenDocument): Promise<void> {
    const token = this.objects.addChild(new Token(document));
    this.#byId.set(document.id, token);
    return token.draw();
  }

  remove(token: Token): void {
    token.release();
    token.setTarget(false, { releaseOthers: false });
    token.destroy();
    this.#byId.delete(token.id);
  }

  /** Refreshes at the next frame, as Foundry does. An idle tab asks for no frames, since they would slow the tests. */
  applyRenderFlagsSoon(): void {
    if (this.#isDue) return;
    this.#isDue = true;
    canvas.app.ticker.addOnce(() => this.applyRenderFlags(), null, UPDATE_PRIORITY.HIGH);
  }

  applyRenderFlags(): void {
    this.#isDue = false;
    for (const token of this.#byId.values()) token.applyRenderFlags();
    for (const token of this.preview.children) token.applyRenderFlags();
    if (this.hud.object) this.hud.follow();
  }

  protected override async _draw(): Promise<void> {
    this.zIndex = 200;
    await Promise.all(
      canvas.scene?.tokens.filter(({ isInView }) => isInView).map((document) => this.add(document)) ?? [],
    );
    this.applyRenderFlags();
  }

  protected override async _tearDown(): Promise<void> {
    currentUser().targets.clear();
    for (const token of this.placeables) this.remove(token);
  }
}
