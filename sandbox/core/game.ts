import type { Actor, Item } from "../documents/actor";
import type { ChatMessage } from "../documents/chatMessage";
import type { Combat } from "../documents/combat";
import type { FoundryDocument } from "../documents/document";
import type { Scene } from "../documents/scene";
import type { Folder, JournalEntry, Setting } from "../documents/simple";
import type { User } from "../documents/user";
import type { StandInHost } from "../standInHost";
import { switches } from "../switches";
import { socket } from "../world/connection";
import type { Compendium, PackEntry } from "./compendium";
import { i18n } from "./i18n";
import type { Data } from "./objects";
import { strict } from "./strict";
import { Collection } from "./utils";

export interface Package {
  id: string;
  title: string;
  version: string;
  active: boolean;
  socket?: boolean;
  esmodules?: string[];
  styles?: { src: string }[];
  languages?: { lang: string; path: string }[];
  packs?: PackEntry[];
  documentTypes?: Record<string, Record<string, { htmlFields?: string[] }>>;
}

export class DocumentCollection<D extends FoundryDocument> extends Collection<D> {
  /** Stored documents that could not be loaded, such as those of a disabled module's types. */
  readonly invalidDocumentIds = new Set<string>();
}

class Users extends DocumentCollection<User> {
  get activeGM(): User | null {
    return this.filter((user) => user.active && user.isGM).sort((a, b) => b.role - a.role)[0] ?? null;
  }

  get players(): User[] {
    return this.filter((user) => !user.isGM);
  }
}

class Scenes extends DocumentCollection<Scene> {
  get active(): Scene | undefined {
    return this.find((scene) => scene.active);
  }

  get viewed(): Scene | undefined {
    return this.find((scene) => scene.isView);
  }

  get current(): Scene | undefined {
    return this.viewed ?? this.active;
  }
}

class Combats extends DocumentCollection<Combat> {
  get active(): Combat | undefined {
    return this.find((combat) => combat.isActive);
  }
}

export const world = {
  User: new Users(),
  Setting: new DocumentCollection<Setting>(),
  Folder: new DocumentCollection<Folder>(),
  Actor: new DocumentCollection<Actor>(),
  Item: new DocumentCollection<Item>(),
  Scene: new Scenes(),
  JournalEntry: new DocumentCollection<JournalEntry>(),
  Combat: new Combats(),
  ChatMessage: new DocumentCollection<ChatMessage>(),
};

export function worldCollection(type: string): DocumentCollection<FoundryDocument> | undefined {
  return Reflect.get(world, type);
}

/** Every class of document, by name. */
export const documentClasses: Record<string, typeof FoundryDocument | undefined> = {};

const hostFiles = import.meta.glob<{ default?: StandInHost }>("../hosts/*.ts", { eager: true });
const plainHost: StandInHost = {
  id: "plain",
  title: "An unknown system",
  version: "1.0.0",
  actorTypes: ["character"],
  itemTypes: ["gear"],
  character: ({ hp }) => ({ type: "character", system: { health: { value: hp, max: hp } } }),
};
export const hosts = [...Object.values(hostFiles).flatMap((file) => file.default ?? []), plainHost];
export const host = hosts.find(({ id }) => id === switches.system) ?? plainHost;

const build = switches.version === 14 ? 370 : 347;
const version = `${switches.version}.${build}`;
const documentTypes: Record<string, string[] | undefined> = {
  Actor: ["base", ...host.actorTypes],
  Item: ["base", ...host.itemTypes],
};
/** Each user's id is fixed, so that the page's URL can name a user. */
export const userIdOf = (role: string): string => role.padEnd(16, "0");

export const game = strict(
  "game",
  {
    ready: false,
    paused: false,
    view: "game",
    version,
    release: strict("game.release", { generation: switches.version, build, version }),
    system: { id: host.id, title: host.title, version: host.version, grid: { distance: 5, units: "ft" } },
    world: { id: "practice-table", title: "Practice table" },
    userId: userIdOf(switches.user),
    documentTypes,
    modules: new Collection<Package & Data>(),
    packs: new Collection<Compendium>(),
    i18n,
    socket,
    users: world.User,
    folders: world.Folder,
    actors: world.Actor,
    items: world.Item,
    scenes: world.Scene,
    journal: world.JournalEntry,
    combats: world.Combat,
    messages: world.ChatMessage,

    get combat(): Combat | null {
      return world.Combat.active ?? null;
    },

    /** Null during `init`, as in Foundry. */
    get user(): User | null {
      return world.User.get(this.userId) ?? null;
    },
  },
  ["dice3d", "Rideable", "itempiles", ...hosts.map(({ id }) => id)],
);

export function currentUser(): User {
  if (!game.user) throw new Error("There is no user until the hook `setup`.");
  return game.user;
}

/** Finds a document of the world or of a pack. */
export function findByUuid(uuid: string | null | undefined): FoundryDocument | null {
  const parts = uuid?.split(".") ?? [];
  const pack = parts[0] === "Compendium" ? game.packs.get(parts.splice(0, 3).slice(1).join(".")) : undefined;
  const [type = "", id = "", ...path] = parts;
  let found = (pack?.documents ?? worldCollection(type))?.get(id);
  for (let at = 0; at < path.length; at += 2) found = found?.getEmbeddedDocument(path[at] ?? "", path[at + 1] ?? "");
  return found ?? null;
}

export function fromUuidSync(uuid: string | null | undefined): FoundryDocument | null {
  if (uuid?.startsWith("Compendium.")) throw new Error("fromUuidSync gives no document of a pack. Use fromUuid.");
  return findByUuid(uuid);
}

export async function fromUuid(uuid: string | null | undefined): Promise<FoundryDocument | null> {
  return findByUuid(uuid);
}
