import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { zipSync } from "fflate";
import { filesIn, MODULE_FOLDER } from "./files";

/** Zips the built module with module.json at the top, where Foundry's installer looks for it. */
export function buildZip(): string {
  const files = filesIn(MODULE_FOLDER).map((file) => [file, readFileSync(join(MODULE_FOLDER, file))]);
  const zip = `${MODULE_FOLDER}.zip`;
  writeFileSync(zip, zipSync(Object.fromEntries(files)));
  return zip;
}
