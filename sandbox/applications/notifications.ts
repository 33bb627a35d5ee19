import { cleanHTML, find, html, Markup } from "../core/html";
import { i18n } from "../core/i18n";
import type { Data } from "../core/objects";
import { strict } from "../core/strict";
import { escapeHTML } from "../core/utils";

interface NotifyOptions {
  localize?: boolean;
  format?: Data;
  escape?: boolean;
  permanent?: boolean;
  console?: boolean;
}

const LIFETIME = 5000;

/** Every notification that this tab has shown, as plain text. */
export const notified: string[] = [];

/** The message is HTML. Only the values of `format` are escaped. */
function notify(message: string | Error, type = "info", options: NotifyOptions = {}): { remove(): void } {
  const { localize, format, escape = true, permanent } = options;
  let text = message instanceof Error ? message.message : message;
  const values = Object.entries(format ?? {}).map(([key, value]) => [key, escape ? escapeHTML(value) : value]);
  if (format) text = i18n.format(text, Object.fromEntries(values));
  else if (localize) text = i18n.localize(text);

  const element = html`<li class="notification ${type}"><p>${new Markup(cleanHTML(text))}</p></li>`.toElement();
  const remove = (): void => element.remove();
  element.addEventListener("click", remove);
  find(document, "#notifications").prepend(element);
  if (!permanent) setTimeout(remove, LIFETIME);
  notified.push(element.textContent.trim());
  if (type === "error" && options.console !== false) console.error(element.textContent);
  return { remove };
}

export const notifications = strict("ui.notifications", {
  notify,
  info: (message: string, options?: NotifyOptions) => notify(message, "info", options),
  success: (message: string, options?: NotifyOptions) => notify(message, "success", options),
  warn: (message: string, options?: NotifyOptions) => notify(message, "warning", options),
  error: (message: string | Error, options?: NotifyOptions) => notify(message, "error", options),
  remove: (notification: { remove(): void }) => notification.remove(),
  clear: () => find(document, "#notifications").replaceChildren(),
});
