import { Hooks } from "../core/hooks";
import { Actor } from "../documents/actor";
import { type Change, onChange } from "../documents/changes";
import { Scene } from "../documents/scene";
import { TokenDocument } from "../documents/token";
import { canvas } from "./canvas";
import { listenToInput } from "./input";
import { TokenLayer } from "./tokenLayer";

const NEEDS_REDRAWING = ["grid", "width", "height", "padding", "background", "backgroundColor", "levels", "tokens"];

function followToken(document: TokenDocument, { action, changed, options }: Change): void {
  const token = document.object;
  const isDrawn = action !== "delete" && document.isInView;
  if (token && isDrawn) token.onUpdate(changed, options);
  else if (token) canvas.tokens.remove(token);
  else if (isDrawn && (action === "create" || "level" in changed)) void canvas.tokens.add(document);
  if (token && canvas.tokens.hud.object === token) void canvas.tokens.hud.render();
  refreshSight();
}

let sightIsStale = false;

/** Runs once for any number of changes, after the tokens' own visibility has been refreshed. */
export function refreshSight(): void {
  if (sightIsStale) return;
  sightIsStale = true;
  canvas.app.ticker.addOnce(() => {
    sightIsStale = false;
    Hooks.callAll("sightRefresh", {});
  });
}

function follow(change: Change): void {
  const { document, action, changed } = change;
  const actor = [document, document.parent].find((candidate) => candidate instanceof Actor);
  for (const token of actor?.getDependentTokens() ?? []) void token.object?.drawEffects();
  if (document instanceof TokenDocument && document.parent?.isView) followToken(document, change);
  if (!(document instanceof Scene) || !document.isView) return;
  if (action === "delete") void canvas.draw(null);
  else if (NEEDS_REDRAWING.some((key) => key in changed)) void canvas.draw();
}

export function startCanvas(view: HTMLCanvasElement): void {
  canvas.initialize(view, new TokenLayer());
  listenToInput(view);
  onChange(follow);
}
