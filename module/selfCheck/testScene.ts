// The temporary scene, and the documents that the checks make for it.
import { createData, defaultArt, plainType } from "../data/create";
import { newProfile } from "../data/profile";
import { encode } from "../data/stored";
import { isActorType, type ActorType, type DataOf, type ModuleType } from "../data/types";
import { t } from "../foundry/i18n";
import { flagPath } from "../foundry/id";
import { openingLevel } from "../foundry/levels";
import { createArenaScene } from "../games/vines/setup/arenaScene";
import { referee } from "../referee";
import { planWrites, type Effect } from "../referee/effects";
import { FOLDER_ID } from "../referee/matchStore";
import type { Write } from "../referee/writes";
import { ID_PREFIX, SCENE_ID } from ".";
import { expectSome, Skip } from "./check";

const ID_LENGTH = 16;

export const newId = (): string => ID_PREFIX + foundry.utils.randomID(ID_LENGTH - ID_PREFIX.length);

export const testName = (): string => t("SWV.selfCheck.site");

export function testScene(): Scene {
  const scene = game.scenes.get(SCENE_ID);
  if (!scene) throw new Skip("noScene");
  return scene;
}

/** The test scene is a Vines arena, so that all three games can be played on it. */
export async function createTestScene(): Promise<Scene> {
  const before = encode("selfCheck", { hadFolder: game.folders.has(FOLDER_ID) });
  const unseen = { _id: SCENE_ID, name: testName(), navigation: false, ownership: { default: 0 } };
  const scene = await createArenaScene("box", unseen);
  await scene.update({ [flagPath("selfCheck")]: before });
  return scene;
}

export async function create(documentName: "Actor" | "Item", data: object): Promise<Actor | Item> {
  // Nothing is made without the test scene, because that is what tells the module after a reload to clean up.
  testScene();
  const _id = newId();
  const documentClass = CONFIG[documentName].documentClass as { create(data: object, options: object): unknown };
  await documentClass.create({ ...data, _id, ownership: { default: 0 } }, { keepId: true });
  return expectSome(`${documentName}.create(…, { keepId })`, game.actors.get(_id) ?? game.items.get(_id));
}

export const createModuleDocument = <T extends ModuleType>(type: T, data?: Partial<DataOf<T>>): Promise<Actor | Item> =>
  create(isActorType(type) ? "Actor" : "Item", createData(type, testName(), defaultArt(type), data));

export const createModuleActor = <T extends ActorType>(type: T, data?: Partial<DataOf<T>>): Promise<Actor> =>
  createModuleDocument(type, data) as Promise<Actor>;

/** An ordinary actor of the host system, with these numbers in its profile. */
export function createPerson(overrides: Record<string, unknown> = {}): Promise<Actor> {
  const data = { name: testName(), type: plainType("Actor"), [flagPath("profile")]: newProfile({ overrides }) };
  return create("Actor", data) as Promise<Actor>;
}

/** Places an unlinked token. `across` and `down` are grid spaces from the map's top left. */
export async function placeToken(
  actor: Actor,
  across: number,
  down: number,
  more: object = {},
): Promise<TokenDocument> {
  const { size, sceneX, sceneY } = testScene().dimensions;
  const data = {
    x: sceneX + across * size,
    y: sceneY + down * size,
    ...openingLevel(testScene()),
    actorLink: false,
    ...more,
  };
  const [token] =
    (await testScene().createEmbeddedDocuments("Token", [(await actor.getTokenDocument(data)).toObject()])) ?? [];
  return expectSome("Scene#createEmbeddedDocuments", token);
}

/** Makes writes by the referee's own path. */
export const write = (outbox: Write[]): Promise<void> => referee.applyWrites({ id: newId(), revision: 0 }, outbox);

export const apply = (...effects: Effect[]): Promise<void> => write(planWrites(effects));
