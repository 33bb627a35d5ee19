import { canvas } from "../canvas/canvas";
import { CONST } from "../core/constants";
import { type DocumentCollection, worldCollection } from "../core/game";
import type { Data } from "../core/objects";
import { ArrayField } from "../data/fields";
import type { Schema } from "../data/model";
import { FoundryDocument } from "./document";
import { common, EmbeddedField, flag, group, id, image, listed, name, number, object, text } from "./schema";
import type { User } from "./user";

export class Folder extends FoundryDocument {
  static override documentName = "Folder";
  declare name: string;
  declare type: string;

  static override defineSchema(): Schema {
    return {
      ...common(),
      name: name(),
      type: name(),
      color: text(),
      folder: id(),
      sort: number(0),
      sorting: text("a"),
    };
  }

  get contents(): FoundryDocument[] {
    return worldCollection(this.type)?.filter((document) => document._source.folder === this.id) ?? [];
  }
}

export class JournalEntryPage extends FoundryDocument {
  static override documentName = "JournalEntryPage";
  static override htmlPaths = ["text.content"];

  static override defineSchema(): Schema {
    return {
      ...common(),
      name: name(),
      type: text("text"),
      title: group({ show: flag(true), level: number(1) }),
      text: group({ content: text(), format: number(CONST.JOURNAL_ENTRY_PAGE_FORMATS.HTML) }),
      src: image(null),
      sort: number(0),
      ownership: object({ default: CONST.DOCUMENT_OWNERSHIP_LEVELS.INHERIT }),
    };
  }
}

export class JournalEntry extends FoundryDocument {
  static override documentName = "JournalEntry";
  static override creatorRole = CONST.USER_ROLES.TRUSTED;
  declare name: string;
  declare pages: DocumentCollection<JournalEntryPage>;

  static override defineSchema(): Schema {
    return { ...listed(), pages: new EmbeddedField("JournalEntryPage") };
  }
}

/** The practice table only reads such documents from a pack. */
export class RollTable extends FoundryDocument {
  static override documentName = "RollTable";

  static override defineSchema(): Schema {
    return { ...listed(), description: text(), formula: text(), results: new ArrayField(object()) };
  }
}

/** The practice table only reads such documents from a pack. */
export class Macro extends FoundryDocument {
  static override documentName = "Macro";
  declare command: string;

  static override defineSchema(): Schema {
    return { ...listed(), type: text("script"), img: image(null), command: text() };
  }

  async execute(scope: Data = {}): Promise<unknown> {
    const token = canvas.ready ? canvas.tokens.controlled[0] : undefined;
    const script = new Function("token", "actor", "scope", `return (async () => {\n${this.command}\n})();`);
    return script.call(this, token, token?.actor, scope);
  }
}

export class Setting extends FoundryDocument {
  static override documentName = "Setting";
  declare key: string;
  declare user: string | null;
  declare value: unknown;

  static override defineSchema(): Schema {
    return { ...common(), key: name(), value: text(), user: id() };
  }

  get json(): string {
    return String(this._source.value);
  }

  override prepareData(): void {
    this.value = JSON.parse(this.json);
  }

  override canUserModify(user: User): boolean {
    return user.isGM || this.user === user.id;
  }
}
