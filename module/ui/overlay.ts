import type { MatchListener } from "./displayedMatches";

/** An overlay's own containers. Both are drawn over fog and darkness, so a mark must follow `token.visible` itself. */
export interface OverlayLayers {
  scene: Scene;
  /** Under the tokens. Keep it translucent, so that the map shows through. */
  ground: PIXI.Container;
  marks: PIXI.Container;
}

export interface Overlay {
  /** A match has changed, or its outcome is no longer held. Also called once, with no arguments, when the scene has been drawn. */
  show(...change: Parameters<MatchListener> | []): void;
  /** Called on every frame of a token's animation, so touch that token's marks only. Never called for a drag's preview. */
  refreshToken?(token: foundry.canvas.placeables.Token): void;
  removeToken?(token: foundry.canvas.placeables.Token): void;
  /** Called when the scene is torn down. The containers are destroyed for you. */
  destroy?(): void;
}
