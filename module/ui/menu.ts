import { attempt } from "../foundry/errors";
import { MODULE_ID } from "../foundry/id";

/** A GM's button in the module's settings. */
export interface SettingsMenu {
  key: string;
  /** A Font Awesome Free name. */
  icon: string;
  /** Language keys. */
  labels: { name: string; label: string; hint: string };
  open(): unknown;
}

export function registerMenu({ key, icon, labels: words, open }: SettingsMenu): void {
  // The settings window wants an application to render. This one only opens the real one, which may first be fetched.
  class Opener extends foundry.applications.api.ApplicationV2 {
    override async render(): Promise<this> {
      await attempt(open);
      return this;
    }
  }
  game.settings.registerMenu(MODULE_ID, key, { ...words, icon: `fa-solid fa-${icon}`, type: Opener, restricted: true });
}
