import { canSee, goneUnseen, mayBeBehindWall } from "../foundry/tokens";
import { refreshViews } from "./refresh";

/** The tokens that this user could not see when they were last drawn. */
const unseen = new Set<string>();

function checkSight({ uuid }: TokenDocument): void {
  if (unseen.has(uuid) !== canSee(uuid)) return;
  if (!unseen.delete(uuid)) unseen.add(uuid);
  refreshViews();
}

/** Redraws rosters and cards as soon as a token is hidden or revealed, without waiting for the next step. */
export function watchSight(): void {
  Hooks.on("refreshToken", (token) => {
    if (!game.user.isGM && !token.isPreview) checkSight(token.document);
  });
  Hooks.on("canvasReady", () => {
    // A token on a V14 level that is not drawn is never refreshed.
    for (const { uuid, object } of canvas.scene?.tokens ?? []) if (!object && !canSee(uuid)) unseen.add(uuid);
    refreshViews();
  });
  Hooks.on("createToken", (token) => {
    if (!game.user.isGM && !token.object) checkSight(token);
  });
  Hooks.on("destroyToken", ({ document, isPreview }) => {
    if (!game.user.isGM && !isPreview && canvas.ready) queueMicrotask(() => checkSight(document));
  });
  Hooks.on("updateToken", (token, changes) => {
    if (game.user.isGM || !("hidden" in changes || "disposition" in changes)) return;
    // It may have been hidden since before this tab opened, on a scene that is not drawn.
    if (canSee(token.uuid)) unseen.add(token.uuid);
    checkSight(token);
  });
  Hooks.on("deleteToken", (token) => {
    if (unseen.has(token.uuid) || (!game.user.isGM && canvas.ready && mayBeBehindWall(token)))
      goneUnseen.add(token.uuid);
  });
}
