import { CONST } from "../core/constants";
import { host, userIdOf } from "../core/game";
import { asData, type Data, expandObject, mergeObject } from "../core/objects";
import { stableId } from "../core/utils";
import { Actor } from "../documents/actor";
import type { FoundryDocument } from "../documents/document";
import { Scene } from "../documents/scene";
import { Folder, JournalEntry, Setting } from "../documents/simple";
import { User } from "../documents/user";
import type { ActorSeed, SceneSeed, SeedTools, TokenSeed } from "../sceneSeed";
import { ORDINARY } from "../standInHost";
import { switches } from "../switches";
import type { Stored } from "./database";
import { seeds } from "./seeds";

const { GAMEMASTER, ASSISTANT, PLAYER } = CONST.USER_ROLES;

export const USERS = [
  { key: "gm", name: "Gamemaster", role: GAMEMASTER, color: "#e8a33d" },
  { key: "assistant", name: "Assistant", role: ASSISTANT, color: "#c9c26a" },
  { key: "player1", name: "Player 1", role: PLAYER, color: "#56b4e9" },
  { key: "player2", name: "Player 2", role: PLAYER, color: "#cc79a7" },
  { key: "player3", name: "Player 3", role: PLAYER, color: "#3fc09a" },
  { key: "player4", name: "Player 4", role: PLAYER, color: "#a08cf0" },
];

const art = (name: string): string => `modules/sting-wing-vine/art/${name}.svg`;

const tools: SeedTools = {
  art,
  character: (numbers, picture) => ({
    name: numbers.name,
    img: art(picture),
    ...host.character({ ...structuredClone(ORDINARY), ...numbers }),
  }),
  accepts(type) {
    const isActor = Actor.TYPES.includes(type);
    try {
      host.construct?.(isActor ? "Actor" : "Item", type);
      if (isActor) Actor.check(Actor.cleanData({ name: type, type }));
      return !(isActor && host.needsOwnActors);
    } catch {
      return false;
    }
  },
};

function makeActor(data: ActorSeed, { owner }: TokenSeed, _id: string, folder: string): Actor {
  const ownership = owner ? { default: 0, [userIdOf(owner)]: CONST.DOCUMENT_OWNERSHIP_LEVELS.OWNER } : { default: 0 };
  const prototypeToken = {
    actorLink: Boolean(owner),
    lockRotation: true,
    displayName: CONST.TOKEN_DISPLAY_MODES.HOVER,
  };
  const actor = new Actor(mergeObject({ _id, folder, ownership, prototypeToken }, data));
  actor.fillPrototypeToken();
  return actor;
}

async function makeScene(seed: SceneSeed, active: boolean, characters: Data): Promise<FoundryDocument[]> {
  const folder = new Folder({ _id: stableId(`folder ${seed.id}`), name: seed.name, type: "Actor" });
  const data = { _id: stableId(seed.id), name: seed.name, navOrder: seed.order, padding: 0, active };
  const scene = new Scene({ ...data, ...expandObject(seed.scene) });
  const actors = new Map<ActorSeed, Actor>();
  const tokens: Data[] = [];
  const selected: string[] = [];

  for (const [index, placed] of (await seed.tokens(tools)).entries()) {
    const _id = stableId(`${seed.id} token ${index}`);
    if (placed.actor && !actors.has(placed.actor)) {
      actors.set(placed.actor, makeActor(placed.actor, placed, stableId(`${seed.id} actor ${index}`), folder.id));
    }
    const actor = placed.actor && actors.get(placed.actor);
    if (placed.owner) characters[placed.owner] ??= actor?.id;
    const token = mergeObject({ ...asData(actor?.toObject().prototypeToken), _id, actorId: actor?.id }, placed.token);
    const { grid, dimensions } = scene;
    const [width, height] = [Number(token.width ?? 1) * grid.sizeX, Number(token.height ?? 1) * grid.sizeY];
    const corner = { x: dimensions.sceneX + placed.x - width / 2, y: dimensions.sceneY + placed.y - height / 2 };
    const firstSpace = { x: corner.x + grid.sizeX / 2, y: corner.y + grid.sizeY / 2 };
    tokens.push({ ...token, ...(grid.isGridless ? corner : grid.getTopLeftPoint(firstSpace)) });
    if (placed.selected) selected.push(_id);
  }
  scene.updateSource({ tokens, "flags.world.selected": selected });
  const journal =
    seed.journalOnlyIfActive && !active ? [] : journalOf(seed, scene).map((entry) => new JournalEntry(entry));
  return [folder, ...actors.values(), scene, ...journal];
}

function journalOf(seed: SceneSeed, scene: Scene): Data[] {
  const uuidOf = (name: string): string => `Scene.${scene.id}.Token.${scene.tokens.getName(name)?.id}`;
  const entries = seed.journal?.(scene.id, uuidOf) ?? [];
  return entries.map((entry, index) => ({ ...entry, _id: stableId(`${seed.id} journal ${index}`) }));
}

/** The documents of a new world, in which the scene that the address names is the active one. */
export async function newWorld(): Promise<Stored[]> {
  const opening = seeds.find(({ id }) => id === switches.scene) ?? seeds[0];
  const characters: Data = {};
  const documents: FoundryDocument[] = [];
  // The opening scene goes first, so that each player's character is the one in it.
  for (const seed of seeds.toSorted((a, b) => Number(b === opening) - Number(a === opening))) {
    try {
      documents.push(...(await makeScene(seed, seed === opening, characters)));
    } catch (error) {
      console[seed === opening ? "error" : "warn"](`The scene "${seed.id}" could not be made.`, error);
    }
  }
  const users = USERS.map(({ key, ...user }) => new User({ ...user, _id: userIdOf(key), character: characters[key] }));
  // The table has hints of its own, so the module's welcome card counts as seen.
  const key = "sting-wing-vine.welcomed";
  if (!switches.welcome) documents.push(new Setting({ _id: stableId(key), key, value: "true" }));
  return [...users, ...documents].map((document) => ({ type: document.documentName, source: document.toObject() }));
}
