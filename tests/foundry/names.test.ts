import { expect, it } from "vitest";
import { readSource } from "../../tools/build/files";
import { foundryNames, namesInModule } from "./names";

it("lists in docs/developers/foundry.md, with its evidence, every hook and path of Foundry's that the module uses", () => {
  const page = readSource("docs/developers/foundry.md");
  const names = namesInModule();
  expect(names).toContain("renderChatMessageHTML");
  expect(names.filter((name) => !page.includes(`\`${name}\``))).toEqual([]);
});

it("finds names however they are written, and leaves out types, keys and locals", () => {
  const source = `
    const CHANGES = ["createNote", "deleteNote"] as const;
    for (const hook of CHANGES) Hooks.on(hook, refresh);
    Hooks.once("pauseGame", () => canvas.notes?.placeables.length + game.settings.storage.size);
    const { DialogV2 } = foundry.applications.api;
    foundry.canvas.layers.NotesLayer.TOGGLE_SETTING + CONFIG.Note.iconSize + match.game.id;
    const title = ({ game }: Match, tile: foundry.canvas.placeables.Tile) => game.length;`;
  expect(foundryNames(source)).toEqual([
    ...["createNote", "deleteNote", "pauseGame", "canvas.notes", "game.settings.storage"],
    ...["foundry.applications.api.DialogV2", "foundry.canvas.layers.NotesLayer", "CONFIG.Note.iconSize"],
  ]);
});
