import { getPath, members } from "../../data/documents";
import { centreOf } from "../../foundry/geometry";
import { art } from "../../foundry/id";
import { openingLevel } from "../../foundry/levels";
import { isV14 } from "../../foundry/version";
import { aerial } from "../../games/aerial";
import { scorpion } from "../../games/scorpion";
import { vines } from "../../games/vines";
import { label } from "../../ui/paint";
import { SCENE_ID } from "..";
import { defineCheck, eventually, expectSame, expectSome, pause, Skip, withHooks, type SelfCheck } from "../check";
import { createModuleActor, createTestScene, placeToken, testScene } from "../testScene";

type Token = foundry.canvas.placeables.Token;

/** Time for a few frames to be drawn. */
const FRAMES_MS = 150;

export const isViewingTestScene = (): boolean => canvas.ready === true && canvas.scene?.id === SCENE_ID;

function requireCanvas(): void {
  if (!isViewingTestScene()) throw new Skip("noCanvas");
}

async function scene(): Promise<void> {
  const made = await createTestScene();
  expectSame("Scene [id, active, units]", [made.id, made.active, made.grid.units], [SCENE_ID, false, "yd"]);
  if (!isV14()) return;
  const levels = members(getPath(made._source, "levels")).map((level) => getPath(level, "_id"));
  expectSame("[Scene#initialLevel.id]", [openingLevel(made).level], levels);
}

async function view(): Promise<void> {
  if (game.settings.get("core", "noCanvas")) throw new Skip("noCanvas");
  await testScene().view();
  await eventually("canvas.ready", isViewingTestScene);
}

async function drawnToken(across: number): Promise<Token> {
  requireCanvas();
  const token = await placeToken(await createModuleActor("mount"), across, 3);
  return eventually("Token#mesh", () => token.object?.mesh && token.object);
}

function layers(): void {
  requireCanvas();
  const stack = ["swvGround", "tokens", "swvMarks"].map((name) => expectSome(`canvas.${name}`, getPath(canvas, name)));
  const group = expectSome("canvas.interface", canvas.interface);
  group.sortChildren();
  const order = group.children.flatMap((child) => (stack.includes(child) ? stack.indexOf(child) : []));
  expectSame("order of [swvGround, tokens, swvMarks]", order, [0, 1, 2]);
  const text = label("Sting", 20);
  const { width } = text;
  text.destroy();
  expectSome("PreciseText#width", width);
}

/** The scorpion's dash moves its picture, and puts it back there whenever Foundry refreshes the token. */
async function mesh(): Promise<void> {
  const token = await drawnToken(1);
  expectSome("Token#tooltip", token.tooltip);
  const { x, y } = centreOf(token.document);
  const position = (): number[] => [token.mesh?.position.x ?? NaN, token.mesh?.position.y ?? NaN].map(Math.round);
  await eventually("Token#mesh at the token's centre", () => String(position()) === String([x, y]));
  const refreshToken = (refreshed: Token): unknown => refreshed === token && token.mesh?.position.set(x + 40, y);
  await withHooks({ refreshToken }, async () => {
    token.renderFlags.set({ refreshPosition: true });
    await eventually("refreshToken", () => position()[0] !== x);
    await pause(FRAMES_MS);
    expectSame("Token#mesh.position", position(), [x + 40, y]);
  });
}

/** Opens the HUD on a new token while some work is done. */
export async function withHud(across: number, work: (token: Token) => Promise<unknown>): Promise<void> {
  const token = await drawnToken(across);
  const tokenHud = expectSome("canvas.tokens.hud", canvas.tokens?.hud);
  token.control();
  try {
    await (tokenHud as unknown as { bind(token: Token): unknown }).bind(token);
    await work(token);
  } finally {
    await tokenHud.close();
    token.release();
  }
}

const PALETTE = "#token-hud .col.right .swv-hud button";

const hud = (): Promise<void> => withHud(2, () => eventually(PALETTE, () => document.querySelector(PALETTE)));

function controls(): void {
  requireCanvas();
  for (const name of [scorpion, aerial, vines].map(({ tool }) => tool?.name))
    expectSome(`tools.${name}`, getPath(ui.controls, `controls.tokens.tools.${name}`));
  expectSame(
    "ui.sidebar: [expanded, tabGroups.primary]",
    [typeof ui.sidebar?.expanded, typeof ui.sidebar?.tabGroups.primary],
    ["boolean", "string"],
  );
  expectSome("#sidebar", document.querySelector("#sidebar"));
  expectSame("canvas.app.view", getPath(canvas.app?.view, "id"), "board");
  const point = { x: 321, y: 123 };
  const { x, y } = canvas.canvasCoordinatesFromClient(canvas.clientCoordinatesFromCanvas(point));
  expectSame("canvasCoordinatesFromClient", { x: Math.round(x), y: Math.round(y) }, point);
}

/** Foundry has a least zoom of its own, and the whole pitch has to fit beside the match window. */
function zoom(): void {
  requireCanvas();
  canvas.pan({ scale: 0.001 });
  const width = testScene().dimensions.sceneWidth * (canvas.stage?.scale.x ?? NaN);
  expectSome(`a zoom at which the map is narrower than ${Math.round(width)} pixels`, width <= innerWidth / 2 + 1);
}

async function backdrop(): Promise<void> {
  requireCanvas();
  expectSome("loadTexture(an SVG map)", getPath(await foundry.canvas.loadTexture(art("maps/desert")), "width"));
}

export const openingChecks = (): SelfCheck[] => [defineCheck("scene", scene), defineCheck("view", view)];

export const canvasChecks = (): SelfCheck[] => [
  defineCheck("layers", layers),
  defineCheck("backdrop", backdrop),
  defineCheck("mesh", mesh),
  defineCheck("hud", hud),
  defineCheck("controls", controls),
  defineCheck("zoom", zoom),
];
