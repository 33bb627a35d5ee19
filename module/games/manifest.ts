import type { Setting } from "../data/settings";
import type { ModuleType } from "../data/types";
import type { GameListing } from "../referee/registry";
import type { SheetClass } from "../sheets/core";
import type { GameDefinition } from "../ui/gameDefinition";
import type { SettingsMenu } from "../ui/menu";
import type { SceneTool } from "../ui/sceneTools";

/**
 * What Foundry must know of a game at `init`. Each game's `index.ts` exports one. It is fetched in every world, so it
 * imports as little as it can, and the rest of the game is fetched when the world first needs it.
 */
export interface GameManifest {
  /** The kinds of match that it brings, by id. The game is loaded as soon as a match or card of one is met. */
  matches?: Record<string, Pick<GameListing, "isOver">>;
  /** The ids of other games' matches with which it is loaded too. */
  loadsWith?: string[];
  settings: Setting[];
  menus?: SettingsMenu[];
  /** Its button among the token tools, which calls the definition's `open`. */
  tool?: Omit<SceneTool, "run">;
  /** By name, each with a language key and a key code. They do nothing until the game is loaded. */
  keybindings?: Record<string, { label: string; key: string }>;
  sheets?: { sheet: SheetClass; type: ModuleType }[];
  /** Registers hooks for any other sign that the world needs the game. They call `load`. */
  watch?(load: () => Promise<unknown>): void;
  importDefinition(): Promise<{ definition: GameDefinition }>;
}
