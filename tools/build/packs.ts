import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { compilePack } from "@foundryvtt/foundryvtt-cli";
import aerial from "../../sandbox/scenes/aerial";
import tower from "../../sandbox/scenes/tower";
import desert from "../../sandbox/scenes/desert";
import type { PackDocument } from "../packs/documents";
import { journals } from "../packs/journals";
import { macros } from "../packs/macros";
import { rollTables } from "../packs/rollTables";
import { writeFile } from "./files";

/** The documents of each pack in module.json, by its name. */
export const compendiums = (): Record<string, PackDocument[]> => ({
  rules: journals(),
  tables: rollTables(),
  macros: macros(),
});

/** Writes each pack as the LevelDB folder that Foundry reads. */
export async function compileCompendiums(folder: string): Promise<void> {
  for (const [name, documents] of Object.entries(compendiums())) {
    const sources = mkdtempSync(join(tmpdir(), "swv-pack-"));
    try {
      for (const document of documents) writeFileSync(join(sources, `${document._id}.json`), JSON.stringify(document));
      await compilePack(sources, join(folder, name));
    } finally {
      rmSync(sources, { recursive: true });
    }
  }
}

/** Writes the demonstrations' maps, which are those of the practice table. Worlds keep 0.1.0's, the ford, as a scene. */
export function buildMaps(folder: string): void {
  for (const { id, scene, ground } of [desert, aerial, tower]) {
    const size = `width="${scene.width}" height="${scene.height}"`;
    writeFile(folder, `art/maps/${id}.svg`, `<svg xmlns="http://www.w3.org/2000/svg" ${size}>${ground()}</svg>`);
  }
}
