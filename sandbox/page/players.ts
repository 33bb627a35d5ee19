import { DialogV2 } from "../applications/dialog";
import { selectOptions } from "../applications/forms";
import { game, host, hosts, userIdOf } from "../core/game";
import { html, type Markup } from "../core/html";
import type { Data } from "../core/objects";
import { togglePause } from "../core/pause";
import { addressWith, switches } from "../switches";
import { resetWorld } from "../world/connection";
import { USERS } from "../world/seeding";
import { Panel } from "./panel";

const choice = (name: string, label: string, choices: Data, selected: unknown): Markup =>
  html`<label
    >${label}<select name="${name}">
      ${selectOptions(choices, { selected })}
    </select></label
  >`;

/** Who is at the table, and the table's own switches. */
export class Players extends Panel {
  static override DEFAULT_OPTIONS: Data = {
    id: "players",
    tag: "form",
    actions: {
      pause: () => togglePause(),
      async reset(): Promise<void> {
        const content = "<p>Every match, card and change in this world will be lost.</p>";
        if (await DialogV2.confirm({ window: { title: "Reset the world?" }, content })) await resetWorld();
      },
    },
  };

  protected override _onChangeForm(_config: unknown, { target }: Event): void {
    if (target instanceof HTMLSelectElement) location.assign(addressWith({ [target.name]: target.value }));
  }

  protected markup(): Markup {
    const users = USERS.map(({ key, name, color }) => {
      const { active, isSelf } = game.users.get(userIdOf(key)) ?? {};
      return html`<li class="${active && "active"}" style="--user: ${color}">
        <a
          href="${addressWith({ user: key })}"
          target="_blank"
          data-tooltip-text="Open a tab as ${name}"
          aria-current="${String(isSelf)}"
          >${name}</a
        >
      </li>`;
    });
    return html`<details>
      <summary>${game.user?.name} · V${switches.version} · ${host.id}${game.paused && " · paused"}</summary>
      <p>Open another seat in a new tab:</p>
      <ul>
        ${users}
      </ul>
      ${choice("user", "User", Object.fromEntries(USERS.map(({ key, name }) => [key, name])), switches.user)}
      ${choice("version", "Foundry", { 13: "V13", 14: "V14" }, switches.version)}
      ${choice("system", "System", Object.fromEntries(hosts.map(({ id, title }) => [id, title])), host.id)}
      ${choice("theme", "Theme", { dark: "Dark", light: "Light" }, switches.theme)}
      ${game.user?.isGM && html`<button type="button" data-action="pause">${game.paused ? "Resume" : "Pause"} the game</button>`}
      <button type="button" data-action="reset">
        <i class="fa-solid fa-rotate-left" aria-hidden="true"></i>Reset the world
      </button>
    </details>`;
  }

  protected override _replaceHTML(markup: string, content: HTMLElement): void {
    const wasOpen = content.querySelector("details")?.open ?? false;
    super._replaceHTML(markup, content);
    content.querySelector("details")?.toggleAttribute("open", wasOpen);
  }
}
