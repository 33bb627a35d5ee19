import { selectOptions } from "../applications/forms";
import { notifications } from "../applications/notifications";
import { queue } from "../core/activity";
import { CONFIG } from "../core/config";
import { ROLL_MODE_SETTING, ROLL_MODES } from "../core/constants";
import { Roll } from "../core/dice";
import { game } from "../core/game";
import { Hooks } from "../core/hooks";
import { closest, find, html, type Markup } from "../core/html";
import type { Data } from "../core/objects";
import { settings } from "../core/settings";
import { type Change, onChange } from "../documents/changes";
import { applyMode, ChatMessage } from "../documents/chatMessage";
import { isV14, switches } from "../switches";
import { Panel } from "./panel";

/** Foundry too shows only the latest cards when it starts. */
const FIRST_BATCH = 100;

export class ChatLog extends Panel {
  static override DEFAULT_OPTIONS: Data = { id: "chat", tag: "section", classes: ["sidebar-tab", "chat-sidebar"] };

  readonly #inTurn = queue();

  get isAtBottom(): boolean {
    const { scrollHeight, scrollTop, clientHeight } = find(this.element, ".chat-scroll");
    return scrollHeight - scrollTop - clientHeight < 40;
  }

  scrollBottom(): void {
    const scroller = find(this.element, ".chat-scroll");
    scroller.scrollTop = scroller.scrollHeight;
  }

  updateMessage(message: ChatMessage): Promise<void> {
    return this.#show(message);
  }

  /** V14's editor hands the hook HTML; V13 hands it what was typed. */
  async processMessage(typed: string): Promise<void> {
    const data = { user: game.userId, speaker: ChatMessage.getSpeaker() };
    if (!Hooks.call("chatMessage", this, isV14 ? html`<p>${typed}</p>`.text : typed, data)) return;
    const [, command, formula = ""] = /^(\/\S+)\s*(.*)$/.exec(typed) ?? [];
    if (!command) await ChatMessage.create({ ...data, content: html`${typed}`.text });
    else if (["/r", "/roll"].includes(command) && Roll.validate(formula)) {
      await ChatMessage.create(
        applyMode({ ...data, rolls: [await new Roll(formula).evaluate()], sound: CONFIG.sounds.dice }),
      );
    } else notifications.warn(html`${typed} is not a valid chat message command.`.text);
  }

  #show(message: ChatMessage, action: Change["action"] = "update"): Promise<void> {
    return this.#inTurn(async () => {
      const log = find(this.element, ".chat-log");
      const old = log.querySelector(`[data-message-id="${message.id}"]`);
      if (!game.messages.has(message.id) || !message.visible) return old?.remove();
      const [card, follow] = [await message.renderHTML(), this.isAtBottom];
      if (old) old.replaceWith(card);
      else log.append(card);
      if (follow || (action === "create" && message.isAuthor)) this.scrollBottom();
    });
  }

  protected override async _onFirstRender(): Promise<void> {
    if (!switches.chat) return;
    const latest = game.messages.contents.sort((a, b) => a.timestamp - b.timestamp).slice(-FIRST_BATCH);
    onChange(({ document, action, options }) => {
      if (!(document instanceof ChatMessage) || (action === "update" && options.render === false)) return;
      void this.#show(document, action);
      // Foundry draws a new card a second time, for the notification that floats over the map.
      if (action === "create" && document.visible) void this.#inTurn(() => document.renderHTML());
    });
    const [input, mode] = [this.element.querySelector("textarea"), this.element.querySelector("select")];
    mode?.addEventListener("change", () => void settings.set("core", ROLL_MODE_SETTING, mode.value));
    input?.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || event.shiftKey) return;
      event.preventDefault();
      if (input.value.trim()) void this.processMessage(input.value.trim());
      input.value = "";
    });
    await Promise.all(latest.map((message) => this.#show(message).catch(reportError)));
  }

  protected override _onClickAction(event: PointerEvent, { dataset }: HTMLElement): void {
    const id = closest(event, "[data-message-id]")?.dataset.messageId ?? "";
    if (dataset.action === "deleteMessage") void game.messages.get(id)?.delete();
  }

  /** The log is light in either theme. */
  protected markup(): Markup {
    return html`<div class="chat-scroll" tabindex="0"><ol class="chat-log plain themed theme-light"></ol></div>
      <div class="chat-form">
        <select id="roll-mode" aria-label="Who sees rolls">
          ${selectOptions(ROLL_MODES, { selected: settings.get("core", ROLL_MODE_SETTING) })}
        </select>
        <textarea id="chat-message" rows="1" placeholder="Say something" aria-label="Chat"></textarea>
      </div>`;
  }
}
