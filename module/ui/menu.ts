import { MODULE_ID } from "../foundry/id";
import { attempt } from "../foundry/words";

/** Puts a GM's button in the module's settings. `words` are language keys, and `icon` is a Font Awesome Free name. */
export function registerMenu(
  key: string,
  icon: string,
  words: { name: string; label: string; hint: string },
  open: () => unknown,
): void {
  // The settings window wants an application to render. This one only opens the real one, which may first be fetched.
  class Opener extends foundry.applications.api.ApplicationV2 {
    override async render(): Promise<this> {
      await attempt(open);
      return this;
    }
  }
  game.settings.registerMenu(MODULE_ID, key, { ...words, icon: `fa-solid fa-${icon}`, type: Opener, restricted: true });
}
