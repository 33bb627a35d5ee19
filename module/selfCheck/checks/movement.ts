import { dig } from "../../data/documents";
import type { Movement } from "../../foundry/hooks";
import { isOurWrite } from "../../referee/deliver";
import type { Effect } from "../../referee/effects";
import { check, expectSame, expectSome, withHooks, type Check } from "../check";
import { apply, createBeast, createPerson, place, site } from "../site";

const poseOf = ({ _source: { x, y, elevation, rotation } }: TokenDocument): number[] => [x, y, elevation, rotation];

/** Two tokens, one under the other. */
async function pair(across: number): Promise<[TokenDocument, TokenDocument]> {
  const beast = await createBeast("mount");
  return [await place(beast, across, 5), await place(beast, across, 7)];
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
    void (token === first && seen.push({ movement, ours: isOurWrite(operation) }));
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
  await site().createEmbeddedDocuments("Wall", [{ c: [x + 170, y - 200, x + 170, y + 500] }]);
  expectSame("Scene#walls.size", dig(site(), "walls.size"), 1);
  await moveBoth(first, second);
}

/** dnd5e stops a creature at a foe in its way. */
async function foes(): Promise<void> {
  const person = await createPerson();
  const mover = await place(person, 13, 5, { disposition: CONST.TOKEN_DISPOSITIONS.FRIENDLY });
  await place(person, 14, 5, { disposition: CONST.TOKEN_DISPOSITIONS.HOSTILE });
  const x = mover._source.x + 300;
  await apply({ type: "move", who: mover.uuid, to: { x } });
  expectSame("x", mover._source.x, x);
}

/** The rules take a drag over by refusing it. */
async function veto(): Promise<void> {
  const token = await place(await createBeast("mount"), 11, 5);
  const before = poseOf(token);
  const preMoveToken = (moved: TokenDocument): boolean => moved !== token;
  await withHooks({ preMoveToken }, () => token.update({ x: token._source.x + 100 }));
  expectSame("[x, y, elevation, rotation]", poseOf(token), before);
}

export const movementChecks = (): Check[] => [
  check("waypoints", waypoints),
  check("walls", walls),
  check("foes", foes),
  check("veto", veto),
];
