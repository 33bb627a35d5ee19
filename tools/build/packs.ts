import { join } from "node:path";
import { filesIn, readSource, ROOT, writeToModule } from "./files";

/** Writes the module's packs/ folder. Compendium packs belong here too, beside the JSON that the module fetches. */
export async function buildPacks(): Promise<void> {
  for (const file of filesIn(join(ROOT, "packs"), ".json")) writeToModule(`packs/${file}`, readSource("packs", file));
}
