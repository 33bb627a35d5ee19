import { Graphics, Rectangle } from "pixi.js";
import { notifications } from "../applications/notifications";
import { instances } from "../applications/application";
import { getDragEventData } from "../applications/dragDrop";
import { currentUser, fromUuidSync, game } from "../core/game";
import type { Point } from "../core/grid";
import { Hooks } from "../core/hooks";
import { keybindings } from "../core/keybindings";
import { settings } from "../core/settings";
import { Actor } from "../documents/actor";
import { TokenDocument } from "../documents/token";
import { canvas } from "./canvas";
import { Token } from "./token";

/** What a press of a button becomes: a click, or a drag once the pointer has moved. */
interface Gesture {
  click(): void;
  drag(to: Point, event: PointerEvent): void;
  drop?(event: PointerEvent): void;
}

const DRAG_THRESHOLD = 6;
const DEFERRED = 2;
const ARROWS = { ArrowUp: [0, -1], ArrowDown: [0, 1], ArrowLeft: [-1, 0], ArrowRight: [1, 0] } as const;

const pointOf = ({ x, y }: MouseEvent): Point => canvas.canvasCoordinatesFromClient({ x, y });

function shifted({ document }: Token, dx: number, dy: number, snap = true): Point {
  const { x, y } = document.storedPosition;
  return snap ? document.getSnappedPosition({ x: x + dx, y: y + dy }) : { x: x + dx, y: y + dy };
}

function moveTokens(moves: { id: string; to: Point }[], method: string): void {
  if (game.paused && !currentUser().isGM) return void notifications.warn("The game is paused.");
  const autoRotate = settings.get("core", "tokenAutoRotate");
  const updates = moves.map(({ id, to: { x, y } }) => ({ _id: id, x, y }));
  void canvas.scene?.updateEmbeddedDocuments("Token", updates, { method, autoRotate });
}

function dragTokens(token: Token, from: Point, { shiftKey }: PointerEvent): Gesture {
  const wasControlled = token.controlled;
  if (!wasControlled) token.control({ releaseOthers: !shiftKey });
  let ghosts: [Token, Token][] | undefined;
  const ghostOf = (original: Token): [Token, Token] => {
    const copy = new TokenDocument(original.document.toObject(), { parent: canvas.scene });
    const ghost = canvas.tokens.preview.addChild(new Token(copy, true));
    void ghost.draw();
    return [original, ghost];
  };
  return {
    click: () => wasControlled && shiftKey && token.release(),
    drag(to, event) {
      ghosts ??= token.controlled ? canvas.tokens.controlled.map(ghostOf) : [];
      for (const [original, ghost] of ghosts) {
        Object.assign(ghost.document, shifted(original, to.x - from.x, to.y - from.y, !event.shiftKey));
        ghost.refresh();
      }
    },
    drop() {
      const moves = (ghosts ?? []).map(([{ id }, ghost]) => ({ id, to: ghost.document }));
      for (const [, ghost] of ghosts ?? []) ghost.destroy();
      moveTokens(
        moves.filter(({ id }) => canvas.tokens.get(id)),
        "dragging",
      );
    },
  };
}

function selectBox(from: Point): Gesture {
  let [box, outline]: [Rectangle, Graphics | undefined] = [new Rectangle(), undefined];
  return {
    click: () => canvas.tokens.releaseAll(),
    drag(to) {
      box = new Rectangle(from.x, from.y).enlarge(new Rectangle(to.x, to.y));
      outline ??= canvas.stage.addChild(new Graphics());
      outline
        .clear()
        .lineStyle(2 / canvas.stage.scale.x, 0xff9829)
        .drawShape(box);
    },
    drop({ shiftKey }) {
      outline?.destroy();
      for (const token of canvas.tokens.placeables) {
        if (token.visible && box.contains(token.center.x, token.center.y)) token.control({ releaseOthers: false });
        else if (!shiftKey) token.release();
      }
    },
  };
}

function panOrOpenHud(token: Token | undefined, from: Point): Gesture {
  const { hud } = canvas.tokens;
  return {
    click() {
      if (!token || hud.object === token) void hud.close();
      else if (token.control({ releaseOthers: !token.controlled })) void hud.bind(token);
    },
    drag: (to) => canvas.pan({ x: canvas.stage.pivot.x + from.x - to.x, y: canvas.stage.pivot.y + from.y - to.y }),
  };
}

async function dropActor(event: DragEvent): Promise<void> {
  event.preventDefault();
  const { x, y } = pointOf(event);
  const data = { ...getDragEventData(event), x, y };
  if (!Hooks.call("dropCanvasData", canvas, data, event)) return;
  const actor = fromUuidSync(String(Reflect.get(data, "uuid")));
  if (!(actor instanceof Actor) || !currentUser().isGM) return;
  const token = await actor.getTokenDocument({}, { parent: canvas.scene });
  const { width, height } = token.getSize();
  token.updateSource(token.getSnappedPosition({ x: x - width / 2, y: y - height / 2 }));
  await canvas.scene?.createEmbeddedDocuments("Token", [token.toObject()]);
}

function listenToPointer(view: HTMLCanvasElement): void {
  let press: { down: PointerEvent; gesture: Gesture; dragging: boolean } | undefined;
  view.addEventListener("pointerdown", (down) => {
    if (!canvas.ready || press) return;
    const from = pointOf(down);
    const token = canvas.tokens.at(from);
    if (down.button === 0) void canvas.tokens.hud.close();
    const gesture =
      down.button !== 0 ? panOrOpenHud(token, from) : token ? dragTokens(token, from, down) : selectBox(from);
    press = { down, gesture, dragging: false };
    view.setPointerCapture(down.pointerId);
  });
  view.addEventListener("pointermove", (event) => {
    if (!canvas.ready) return;
    const under = canvas.tokens.at((canvas.mousePosition = pointOf(event)));
    for (const token of canvas.tokens.placeables) token.setHover(token === under);
    if (press) press.dragging ||= Math.hypot(event.x - press.down.x, event.y - press.down.y) > DRAG_THRESHOLD;
    if (press?.dragging) press.gesture.drag(canvas.mousePosition, event);
  });
  view.addEventListener("pointerup", (event) => {
    if (press?.dragging) press.gesture.drop?.(event);
    else press?.gesture.click();
    press = undefined;
  });
  view.addEventListener("pointerleave", () => canvas.tokens.hover?.setHover(false));
  view.addEventListener("dblclick", (event) => {
    const actor = canvas.tokens.at(pointOf(event))?.actor;
    if (actor?.visible) void actor.sheet.render({ force: true });
  });
  view.addEventListener(
    "wheel",
    ({ deltaY }) => canvas.pan({ scale: canvas.stage.scale.x * (deltaY < 0 ? 1.1 : 1 / 1.1) }),
    { passive: true },
  );
  for (const type of ["contextmenu", "dragover"]) view.addEventListener(type, (event) => event.preventDefault());
  view.addEventListener("drop", (event) => void dropActor(event));
}

function bindKey(name: string, key: string, onDown: (context: { isShift: boolean }) => unknown): void {
  keybindings.actions.set(`core.${name}`, {
    name,
    editable: [{ key }],
    reservedModifiers: ["Shift"],
    precedence: DEFERRED,
    onDown,
  });
}

export function listenToInput(view: HTMLCanvasElement): void {
  listenToPointer(view);
  const { tokens } = canvas;
  bindKey("target", "KeyT", ({ isShift }) => {
    if (tokens.hover) tokens.hover.setTarget(!tokens.hover.isTargeted, { releaseOthers: !isShift });
    else if (!isShift) tokens.setTargets([]);
  });
  // Foundry goes to the next token on Tab and pauses on a space. The practice table's own panels are left out of this.
  for (const key of ["Tab", "Space"])
    bindKey(key, key, () => document.activeElement?.closest(".window-content, .message-content"));
  bindKey("delete", "Delete", () => {
    if (currentUser().isGM)
      void canvas.scene?.deleteEmbeddedDocuments(
        "Token",
        tokens.controlled.map(({ id }) => id),
      );
  });
  bindKey("dismiss", "Escape", () => {
    const windows = [...instances.values()].filter((app) => app.hasFrame);
    for (const app of [...windows, tokens.hud]) void app.close();
    if (windows.length === 0 && currentUser().isGM) tokens.releaseAll();
  });
  for (const [key, [dx, dy]] of Object.entries(ARROWS)) {
    const step = (token: Token): Point => shifted(token, dx * canvas.grid.size, dy * canvas.grid.size);
    bindKey(key, key, () =>
      moveTokens(
        tokens.controlled.map((token) => ({ id: token.id, to: step(token) })),
        "keyboard",
      ),
    );
  }
}
