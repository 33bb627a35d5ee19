import { join } from "node:path";
import { program } from "commander";
import { DIST, MODULE_FOLDER, readSource, writeFile } from "./files";
import { type Release, stamp } from "./manifest";
import { buildModule } from "./module";
import { buildZip } from "./zip";

function manifestOf(release: Release): string {
  try {
    return `${JSON.stringify(stamp(JSON.parse(readSource("module.json")), release), null, 2)}\n`;
  } catch (error) {
    return program.error(error instanceof Error ? error.message : String(error));
  }
}

await program
  .name("npm run release --")
  .description("Builds the zip, with a version and its addresses stamped into the module.json that ships.")
  .argument("<version>", "such as 1.2.0")
  .requiredOption("--download <address>", "where this version's zip will be")
  .option("--manifest <address>", "where the newest module.json will always be")
  .option("--url <address>", "the project's home page")
  .action(async (version: string, addresses: Omit<Release, "version">) => {
    const manifest = manifestOf({ version, ...addresses });
    await buildModule();
    for (const folder of [MODULE_FOLDER, DIST]) writeFile(folder, "module.json", manifest);
    console.log(`Publish ${buildZip()} and ${join(DIST, "module.json")}.`);
  })
  .parseAsync();
