import { canvas } from "../canvas/canvas";
import { CONST, ROLL_MODE_SETTING, ROLL_MODES } from "../core/constants";
import { Roll } from "../core/dice";
import { enrichHTML } from "../core/enrich";
import { currentUser, game } from "../core/game";
import { Hooks } from "../core/hooks";
import { html, Markup } from "../core/html";
import type { Data } from "../core/objects";
import { settings } from "../core/settings";
import { deprecated } from "../core/strict";
import { ArrayField, DataField, DocumentIdField, NumberField, StringField } from "../data/fields";
import type { Schema } from "../data/model";
import { isV14 } from "../switches";
import type { Actor } from "./actor";
import { FoundryDocument } from "./document";
import { common, flag, group, id, image, number, object, text } from "./schema";
import type { TokenDocument } from "./token";
import type { User } from "./user";

interface Speaker {
  scene: string | null;
  actor: string | null;
  token: string | null;
  alias?: string;
}

/** A Roll, stored as JSON text. */
class RollField extends DataField {
  override initialize(json: unknown): Roll {
    return Roll.fromJSON(String(json));
  }

  protected override _cast(roll: unknown): string {
    return typeof roll === "string" ? roll : JSON.stringify(roll);
  }

  protected override _check(json: unknown): void {
    if (!JSON.parse(String(json)).evaluated) this._fail("Roll objects added to a ChatMessage must be evaluated");
  }
}

/** Accepts a user in the place of a user's id. */
class UserField extends DocumentIdField {
  protected override _cast(user: unknown): unknown {
    return user instanceof FoundryDocument ? user.id : user;
  }
}

export function applyMode(data: Data, chosen?: string): Data {
  const mode = !chosen || chosen === "roll" ? String(settings.get("core", ROLL_MODE_SETTING)) : chosen;
  if (!(mode in ROLL_MODES)) throw new Error(`"${mode}" is not a message mode in this version of Foundry.`);
  const kind = mode.replace(/roll$/, "");
  const whisper = kind === "public" ? [] : kind === "self" ? [currentUser()] : ChatMessage.getWhisperRecipients("GM");
  return Object.assign(data, { whisper: whisper.map((user) => user.id), blind: kind === "blind" });
}

export class ChatMessage extends FoundryDocument {
  static override documentName = "ChatMessage";
  static override creatorRole = CONST.USER_ROLES.PLAYER;
  static override htmlPaths = ["content", "flavor"];
  static applyMode = isV14 ? applyMode : undefined;
  declare author: User | null;
  declare content: string;
  declare flavor: string;
  declare speaker: Speaker;
  declare whisper: string[];
  declare blind: boolean;
  declare rolls: Roll[];
  declare timestamp: number;

  static override defineSchema(): Schema {
    return {
      ...common(),
      type: text("base"),
      system: object(),
      style: number(CONST.CHAT_MESSAGE_STYLES.OTHER),
      author: new UserField({ initial: () => game.userId }),
      timestamp: new NumberField({ initial: () => performance.timeOrigin + performance.now() }),
      content: text(),
      flavor: text(),
      speaker: group({ scene: id(), actor: id(), token: id(), alias: new StringField() }),
      whisper: new ArrayField(new UserField()),
      blind: flag(),
      rolls: new ArrayField(new RollField()),
      sound: image(null),
    };
  }

  static get applyRollMode(): typeof applyMode {
    return isV14 ? deprecated("ChatMessage.applyRollMode", "ChatMessage.applyMode") : applyMode;
  }

  static getWhisperRecipients(name: string): User[] {
    return game.users.filter((user) => (/^[gd]m$/i.test(name) ? user.isGM : user.name === name));
  }

  static getSpeaker({ actor, token, alias }: { actor?: Actor; token?: TokenDocument; alias?: string } = {}): Speaker {
    const speaking = token ?? (actor ? actor.token : canvas.ready ? canvas.tokens.controlled[0]?.document : null);
    const character = actor ?? speaking?.actor ?? currentUser().character;
    const name = alias ?? speaking?.name ?? character?.name ?? currentUser().name;
    return { scene: canvas.scene?.id ?? null, actor: character?.id ?? null, token: speaking?.id ?? null, alias: name };
  }

  get speakerActor(): Actor | null {
    const { scene, token, actor } = this.speaker;
    return game.scenes.get(scene ?? "")?.tokens.get(token ?? "")?.actor ?? game.actors.get(actor ?? "") ?? null;
  }

  get alias(): string {
    return this.speaker.alias || this.speakerActor?.name || this.author?.name || "";
  }

  get isAuthor(): boolean {
    return this._source.author === game.userId;
  }

  get isRoll(): boolean {
    return this.rolls.length > 0;
  }

  /** A whisper with rolls shows to everyone, as a stub. */
  override get visible(): boolean {
    return this.whisper.length === 0 || this.isRoll || this.isAuthor || this.whisper.includes(game.userId);
  }

  get isContentVisible(): boolean {
    if (!this.isRoll || this.whisper.length === 0) return this.visible;
    return this.whisper.includes(game.userId) || (this.isAuthor && !this.blind);
  }

  override getUserLevel(user: User = currentUser()): number {
    return CONST.DOCUMENT_OWNERSHIP_LEVELS[this._source.author === user.id ? "OWNER" : "NONE"];
  }

  override canUserModify(user: User): boolean {
    return this.testUserPermission(user, "OWNER");
  }

  override prepareData(): void {
    this.author = game.users.get(String(this._source.author)) ?? null;
  }

  override beforeWrite(action: string, _data: Data, { rollMode, messageMode }: Data): boolean {
    if (isV14 && rollMode) deprecated("The option rollMode", "messageMode");
    const mode = isV14 ? messageMode : rollMode;
    if (action === "create" && mode) this.updateSource(applyMode({}, String(mode)));
    return true;
  }

  async renderHTML(): Promise<HTMLElement> {
    // A system's getRollData can throw on an actor of a module's type, and the card then fails.
    (this.speakerActor ?? this.author?.character)?.getRollData();
    const shown = this.isContentVisible;
    const showsDice = this.isRoll && (!shown || !/<\w/.test(this.content));
    const dice = showsDice && (await Promise.all(this.rolls.map((roll) => roll.render({ isPrivate: !shown }))));
    const content = dice ? dice.join("") : await enrichHTML(this.content);
    const flavor = shown
      ? new Markup(await enrichHTML(this.flavor))
      : `${this.author?.name} privately rolled some dice`;
    const recipients = this.whisper.map((user) => game.users.get(user)?.name).join(", ");
    const kind = `${recipients && "whisper"} ${this.blind ? "blind" : ""}`;
    const remove = html`<button
      class="message-delete fa-solid fa-trash"
      data-action="deleteMessage"
      aria-label="Delete"
    ></button>`;
    const element = html`<li class="chat-message message flexcol ${kind}" data-message-id="${this.id}">
      <header class="message-header flexrow">
        <h4 class="message-sender">${shown ? this.alias : this.author?.name}</h4>
        <span class="message-metadata">
          <time class="message-timestamp">${new Date(this.timestamp).toTimeString().slice(0, 5)}</time>
          ${currentUser().isGM && remove}
        </span>
        ${shown && recipients && html`<span class="whisper-to">To: ${recipients}</span>`}
        ${(this.flavor || !shown) && html`<span class="flavor-text">${flavor}</span>`}
      </header>
      <div class="message-content">${new Markup(content)}</div>
    </li>`.toElement();
    Hooks.callAll("renderChatMessageHTML", this, element, { message: this.toObject(), alias: this.alias });
    return element;
  }
}
