// What only V14 has.
import { getPath } from "../../data/documents";
import { otherFloorOf } from "../../foundry/levels";
import { isV14 } from "../../foundry/version";
import { check, expectSame, expectSome, Skip, type Check } from "../check";
import { createBeast, newId, place, site } from "../testScene";
import { isOnSite } from "./canvas";

const FLOOR = 500;

function requireV14(): void {
  if (!isV14()) throw new Skip("needsV14");
}

async function levels(): Promise<void> {
  requireV14();
  const level = { _id: newId(), name: "Upstairs", elevation: { bottom: FLOOR, top: FLOOR + 20 } };
  // The types are V13's, which has no levels.
  const scene = site() as unknown as {
    createEmbeddedDocuments(name: string, data: object[], options: object): unknown;
  };
  await scene.createEmbeddedDocuments("Level", [level], { keepId: true });
  const token = await place(await createBeast("mount"), 1, 9, { level: level._id, elevation: FLOOR });
  expectSame("Level#elevation.base", otherFloorOf(token), FLOOR);
  if (isOnSite()) expectSame("TokenDocument#object.visible on another level", token.object?.visible ?? false, false);
  await token.delete();
}

function detached(): void {
  requireV14();
  expectSome("foundry.applications.detached.windows", getPath(foundry.applications, "detached.windows") instanceof Map);
}

export const v14Checks = (): Check[] => [check("levels", levels), check("detached", detached)];
