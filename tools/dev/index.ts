import { join, resolve } from "node:path";
import { program } from "commander";
import { buildArt } from "../build/art";
import { buildSounds } from "../build/sounds";
import { MODULE_ID, ROOT } from "../build/files";
import { buildMaps, compileCompendiums } from "../build/packs";
import { buildScript, templateNames } from "../build/script";
import { writeDevFiles } from "./build";
import { linkModule } from "./link";
import { watchFolder } from "./watch";

/** The development build is not in dist/, which `npm run build` and `npm test` empty while Foundry may have the packs open. */
const FOLDER = join(ROOT, "dist-dev", MODULE_ID);

const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

let lastBuild = Promise.resolve();
let bundledTemplates = "";

/** Runs one build at a time. A failure is printed, and watching goes on. */
function enqueue(what: string, build: () => unknown): void {
  lastBuild = lastBuild.then(build).then(
    () => console.log(`Built ${what}.`),
    (error) => console.error(`Could not build ${what}: ${messageOf(error)}`),
  );
}

function rebuildScripts(): void {
  bundledTemplates = templateNames().join();
  enqueue("the scripts", () => buildScript(FOLDER, { dev: true }));
}

function rebuildFiles(): void {
  enqueue("the templates, styles, strings and data", () => writeDevFiles(FOLDER));
  // The bundle holds the list of templates.
  if (templateNames().join() !== bundledTemplates) rebuildScripts();
}

await program
  .name("npm run dev --")
  .description("Builds the module unminified, links it into Foundry's Data/modules, and rebuilds it on every change.")
  .argument("<folder>", "Foundry's user data folder, which holds Data/")
  .action(async (typed: string) => {
    // npm runs a script in the project's root, and keeps the folder where the command was typed in INIT_CWD.
    const dataFolder = typed.startsWith("~") ? typed : resolve(process.env.INIT_CWD ?? ".", typed);
    try {
      console.log(`Linked as ${linkModule(FOLDER, dataFolder)}`);
    } catch (error) {
      program.error(`Not linked: ${messageOf(error)}`);
    }
    watchFolder(join(ROOT, "module"), rebuildScripts);
    for (const name of ["templates", "styles", "lang", "packs"]) watchFolder(join(ROOT, name), rebuildFiles);
    rebuildFiles();
    enqueue("the art, maps and sounds", () => [buildArt(FOLDER), buildMaps(FOLDER), buildSounds(FOLDER)]);
    enqueue("the compendiums (an open world locks them)", () => compileCompendiums(join(FOLDER, "packs")));
    await lastBuild;
    console.log("Watching. Start Foundry with --hotReload, and press F5 there after the scripts are rebuilt.");
  })
  .parseAsync();
