import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { program } from "commander";
import { DIST, readSource, writeToModule } from "./files";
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
  .action(async (version: string, addresses: Omit<Release, "version">) => {
    const manifest = manifestOf({ version, ...addresses });
    await buildModule();
    writeToModule("module.json", manifest);
    writeFileSync(join(DIST, "module.json"), manifest);
    console.log(`Publish ${buildZip()} and ${join(DIST, "module.json")}.`);
  })
  .parseAsync();
