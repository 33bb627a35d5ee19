import { getPath } from "../../data/documents";
import type { Movement } from "../../foundry/hooks";
import { isByHand } from "../../foundry/movement";
import { isRefereeWrite } from "../../referee/applyWrites";
import type { Effect } from "../../referee/effects";
import { defineCheck, eventually, expectSame, expectSome, pause, withHooks, type SelfCheck } from "../check";
import { apply, createModuleActor, createPerson, placeToken, testScene } from "../testScene";
import { withHud } from "./canvas";

const poseOf = ({ _source: { x, y, elevation, rotation } }: TokenDocument): number[] => [x, y, elevation, rotation];

/**
 * Collects the movements that Foundry reports for some tokens while `work` runs. It may split one move into several.
 */
async function movesOf(tokens: TokenDocument[], work: () => Promise<unknown>): Promise<Movement[]> {
  const seen: Movement[] = [];
  const preMoveToken = (token: TokenDocument, movement: Movement): void =>
    void (tokens.includes(token) && seen.push(movement));
  await withHooks({ preMoveToken }, work);
  return seen;
}

/** A token that is stopped still arrives, by a displacement, but it is not seen to travel. */
function expectUnstopped(moves: Movement[]): void {
  const leaps = moves.filter(({ passed }) => passed.waypoints.some((point) => getPath(point, "action") === "displace"));
  expectSame("moves that were stopped", leaps.length, 0);
}

/** Two tokens, one under the other. */
async function pair(across: number): Promise<[TokenDocument, TokenDocument]> {
  const beast = await createModuleActor("mount");
  return [await placeToken(beast, across, 5), await placeToken(beast, across, 7)];
}

/** In one write: the first goes round a corner and climbs, and the second goes straight and does not turn. */
async function moveBoth(first: TokenDocument, second: TokenDocument): Promise<void> {
  const [from, other] = [{ ...first._source }, { ...second._source }];
  const to = { x: from.x + 300, y: from.y, elevation: 10, rotation: 45 };
  const moves: Effect[] = [
    { type: "move", who: first.uuid, to, via: [{ x: from.x + 200, y: from.y + 100, elevation: 5 }] },
    { type: "move", who: second.uuid, to: { x: other.x + 300, y: other.y } },
  ];
  await apply(...moves);
  expectSame("first [x, y, elevation, rotation]", poseOf(first), Object.values(to));
  expectSame("second [x, y, elevation, rotation]", poseOf(second), [other.x + 300, other.y, 0, other.rotation]);
}

async function waypoints(): Promise<void> {
  const [first, second] = await pair(1);
  const corner = [first._source.x + 200, first._source.y + 100];
  const seen: { movement: Movement; ours: boolean }[] = [];
  const preMoveToken = (token: TokenDocument, movement: Movement, operation: object): void =>
    void (token === first && seen.push({ movement, ours: isRefereeWrite(operation) }));
  await withHooks({ preMoveToken }, () => moveBoth(first, second));
  const { movement, ours } = expectSome("preMoveToken", seen[0]);
  expectSame("preMoveToken [method, options]", [movement.method, ours], ["api", true]);
  const path = [...movement.passed.waypoints, ...movement.pending.waypoints];
  expectSome(
    "the corner in movement.passed.waypoints",
    path.find(({ x, y }) => String([x, y]) === String(corner)),
  );
}

async function walls(): Promise<void> {
  const [first, second] = await pair(6);
  const { x, y } = first._source;
  await testScene().createEmbeddedDocuments("Wall", [{ c: [x + 170, y - 200, x + 170, y + 500] }]);
  expectSame("Scene#walls.size", getPath(testScene(), "walls.size"), 1);
  expectUnstopped(await movesOf([first, second], () => moveBoth(first, second)));
}

/** dnd5e stops a creature at a foe in its way. */
async function foes(): Promise<void> {
  const person = await createPerson();
  const mover = await placeToken(person, 13, 5, { disposition: CONST.TOKEN_DISPOSITIONS.FRIENDLY });
  await placeToken(person, 14, 5, { disposition: CONST.TOKEN_DISPOSITIONS.HOSTILE });
  const x = mover._source.x + 300;
  expectUnstopped(await movesOf([mover], () => apply({ type: "move", who: mover.uuid, to: { x } })));
  expectSame("x", mover._source.x, x);
}

/** The games take over a drag by refusing it in `preMoveToken`, so a refusal must leave the token where it was. */
async function veto(): Promise<void> {
  const token = await placeToken(await createModuleActor("mount"), 11, 5);
  const before = poseOf(token);
  const preMoveToken = (moved: TokenDocument): boolean => moved !== token;
  await withHooks({ preMoveToken }, () => token.update({ x: token._source.x + 100 }));
  expectSame("[x, y, elevation, rotation]", poseOf(token), before);
}

/** Long enough for the first part of a move to be animated, after which Foundry would go on with the rest. */
const SPLIT_MS = 1000;

async function regions(): Promise<void> {
  const token = await placeToken(await createModuleActor("mount"), 1, 12);
  const { x, y } = token._source;
  const region = {
    name: token.name,
    shapes: [{ type: "rectangle", x: x + 250, y: y - 100, width: 50, height: 500 }],
    behaviors: [{ type: "executeScript", system: { events: ["tokenMoveIn"], source: "" } }],
  };
  await testScene().createEmbeddedDocuments("Region", [region as RegionDocument.CreateData]);
  // An obstacle's outline is read from these.
  const outlines = testScene()
    .regions.contents.at(-1)
    ?.polygons.map(({ points }) => points.length / 2);
  expectSame("corners of region.polygons", outlines, [4]);
  const moves = await movesOf([token], async () => {
    await apply({ type: "move", who: token.uuid, to: { x: x + 600, y } });
    expectSame("x", token._source.x, x + 600);
    await pause(SPLIT_MS);
  });
  expectSome("movement.pending.waypoints", moves[0]?.pending.waypoints.length);
  expectSame("[x, parts] afterwards", [token._source.x, moves.length], [x + 600, 2]);
}

/**
 * V13 reports an elevation typed in the HUD as a script's move, so the module recognises it by the typing just before.
 */
const hudMove = (): Promise<void> =>
  withHud(4, async ({ document: token }) => {
    const verdicts: boolean[] = [];
    const preMoveToken = (moved: TokenDocument, movement: Movement): boolean =>
      moved !== token || !verdicts.push(isByHand(moved, movement));
    const selector = "#token-hud input[name=elevation]";
    const input = await eventually(selector, () => document.querySelector<HTMLInputElement>(selector));
    await withHooks({ preMoveToken }, async () => {
      input.value = "10";
      input.dispatchEvent(new Event("change", { bubbles: true }));
      await eventually("preMoveToken", () => verdicts.length);
    });
    expectSame("[by hand, elevation]", [verdicts[0], token._source.elevation], [true, 0]);
  });

export const movementChecks = (): SelfCheck[] => [
  defineCheck("waypoints", waypoints),
  defineCheck("walls", walls),
  defineCheck("foes", foes),
  defineCheck("veto", veto),
  defineCheck("regions", regions),
  defineCheck("hudMove", hudMove),
];
