// What only V14 has.
import { getPath } from "../../data/documents";
import { otherFloorOf } from "../../foundry/levels";
import { isV14 } from "../../foundry/version";
import { defineCheck, expectSame, expectSome, Skip, type SelfCheck } from "../check";
import { createModuleActor, newId, placeToken, testScene } from "../testScene";
import { isViewingTestScene } from "./canvas";

const FLOOR = 500;

function requireV14(): void {
  if (!isV14()) throw new Skip("needsV14");
}

async function levels(): Promise<void> {
  requireV14();
  const level = { _id: newId(), name: "Upstairs", elevation: { bottom: FLOOR, top: FLOOR + 20 } };
  // The types are V13's, which has no levels.
  const scene = testScene() as unknown as {
    createEmbeddedDocuments(name: string, data: object[], options: object): unknown;
  };
  await scene.createEmbeddedDocuments("Level", [level], { keepId: true });
  const token = await placeToken(await createModuleActor("mount"), 1, 9, { level: level._id, elevation: FLOOR });
  expectSame("Level#elevation.base", otherFloorOf(token), FLOOR);
  if (isViewingTestScene())
    expectSame("TokenDocument#object.visible on another level", token.object?.visible ?? false, false);
  await token.delete();
}

function detached(): void {
  requireV14();
  expectSome("foundry.applications.detached.windows", getPath(foundry.applications, "detached.windows") instanceof Map);
}

export const v14Checks = (): SelfCheck[] => [defineCheck("levels", levels), defineCheck("detached", detached)];
