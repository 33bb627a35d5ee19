import type { Token } from "../canvas/token";
import { CONST } from "../core/constants";
import { game } from "../core/game";
import { notProvided } from "../core/strict";
import type { Schema } from "../data/model";
import type { Actor } from "./actor";
import { FoundryDocument } from "./document";
import { common, id, image, name, number, text } from "./schema";

const ROLES = CONST.USER_ROLES;

/** Who has each permission in a new world. */
const PERMISSIONS: Record<string, number | undefined> = {
  ACTOR_CREATE: ROLES.ASSISTANT,
  ITEM_CREATE: ROLES.ASSISTANT,
  JOURNAL_CREATE: ROLES.TRUSTED,
  SETTINGS_MODIFY: ROLES.ASSISTANT,
  TOKEN_CREATE: ROLES.ASSISTANT,
  TOKEN_DELETE: ROLES.ASSISTANT,
};

class UserTargets extends Set<Token> {
  get ids(): string[] {
    return [...this].map((token) => token.id);
  }
}

export class User extends FoundryDocument {
  static override documentName = "User";
  declare name: string;
  declare role: number;
  declare color: string;
  declare character: Actor | null;
  active = false;
  /** Filled for this tab's own user only. */
  readonly targets = new UserTargets();

  static override defineSchema(): Schema {
    const avatar = image(CONST.DEFAULT_TOKEN);
    return { ...common(), name: name(), role: number(ROLES.PLAYER), color: text("#cccccc"), character: id(), avatar };
  }

  get isGM(): boolean {
    return this.role >= ROLES.ASSISTANT;
  }

  get isSelf(): boolean {
    return this.id === game.userId;
  }

  get isActiveGM(): boolean {
    return game.users.activeGM === this;
  }

  hasRole(role: keyof typeof ROLES | number): boolean {
    return this.role >= (typeof role === "string" ? ROLES[role] : role);
  }

  can(permission: string): boolean {
    return this.role >= (PERMISSIONS[permission] ?? notProvided(`the permission ${permission}`));
  }

  override getUserLevel(user: User): number {
    return user === this ? CONST.DOCUMENT_OWNERSHIP_LEVELS.OWNER : CONST.DOCUMENT_OWNERSHIP_LEVELS.NONE;
  }

  override prepareData(): void {
    Object.defineProperty(this, "character", { get: () => game.actors.get(String(this._source.character)) ?? null });
  }
}
