import { isCanvasOff } from "../foundry/canvas";
import { attempt, explain } from "../foundry/errors";
import { MODULE_ID } from "../foundry/id";
import { notify } from "../foundry/notifications";
import { matchStore } from "../referee";
import { addExtension, addGame, listGame, loadGame } from "../referee/registry";
import { Refusal } from "../rules/refusal";
import { registerSheet } from "../sheets/register";
import { showStoredMatches } from "../ui/displayedMatches";
import { addDefinition, type GameDefinition } from "../ui/gameDefinition";
import { addOverlays } from "../ui/layer";
import { openIfWanted } from "../ui/matchWindow";
import { registerMenu } from "../ui/menu";
import { refreshViews } from "../ui/refresh";
import { registerSceneTools } from "../ui/sceneTools";
import { templatesLoaded } from "../ui/templates";
import type { GameManifest } from "./manifest";

/** Registers what the games need at `init`, and fetches the rest of each when the world first needs it. */
export class GameLoader {
  readonly #loading = new Map<GameManifest, Promise<GameDefinition>>();
  readonly #loaded = new Map<GameManifest, GameDefinition>();
  readonly #foundryReady = new Promise<void>((resolve) => Hooks.once("ready", () => resolve()));

  constructor(private readonly manifests: GameManifest[]) {}

  /** Call it in `init`. */
  register(): void {
    for (const manifest of this.manifests) this.#register(manifest);
    const open = async (manifest: GameManifest): Promise<unknown> => (await this.#load(manifest)).open?.();
    registerSceneTools(
      this.manifests.flatMap((manifest) => (manifest.tool ? { ...manifest.tool, run: () => open(manifest) } : [])),
    );
  }

  /** Loads the games of the matches that the world holds. Call it when Foundry is ready. */
  async loadStoredGames(): Promise<void> {
    await attempt(() => Promise.all(matchStore.all().map(loadGame)));
    if (game.user.isGM) for (const fault of matchStore.faults()) notify("error", explain(fault));
  }

  #register(manifest: GameManifest): void {
    const { matches = {}, settings, menus = [], keybindings = {}, sheets = [] } = manifest;
    const load = async (): Promise<void> => void (await this.#load(manifest));
    for (const [id, { isOver }] of Object.entries(matches)) listGame(id, { isOver, load });
    for (const setting of settings) setting.register();
    for (const menu of menus) registerMenu(menu);
    for (const { sheet, type } of sheets) registerSheet(sheet, type);
    for (const [name, { label, key }] of Object.entries(keybindings)) {
      const onDown = (): boolean => this.#loaded.get(manifest)?.keybindings?.[name]?.() ?? false;
      game.keybindings.register(MODULE_ID, name, { name: label, editable: [{ key }], onDown });
    }
    manifest.watch?.(load);
  }

  #load(manifest: GameManifest): Promise<GameDefinition> {
    const loading = this.#loading.get(manifest) ?? this.#fetchAndStart(manifest);
    this.#loading.set(manifest, loading);
    return loading;
  }

  async #fetchAndStart(manifest: GameManifest): Promise<GameDefinition> {
    const companions = this.manifests.filter(({ loadsWith = [] }) => loadsWith.some((id) => manifest.matches?.[id]));
    const [{ definition }] = await Promise.all([
      manifest.importDefinition(),
      templatesLoaded(),
      this.#foundryReady,
      ...companions.map((companion) => this.#load(companion)),
    ]).catch((error: unknown) => {
      // The next use of the game tries again.
      this.#loading.delete(manifest);
      throw new Refusal("gameNotFetched", { message: error instanceof Error ? error.message : String(error) });
    });

    const games = definition.views?.map((view) => view.game) ?? [];
    games.forEach(addGame);
    if (definition.extension) addExtension(definition.extension);
    addDefinition(this.manifests.indexOf(manifest), definition);
    this.#loaded.set(manifest, definition);
    const matches = games.flatMap(showStoredMatches);
    definition.start?.();
    if (canvas.ready || isCanvasOff()) {
      addOverlays(definition);
      for (const match of matches) openIfWanted(match);
    }
    refreshViews();
    return definition;
  }
}
