import {
  cpSync,
  existsSync,
  lstatSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  renameSync,
  rmSync,
  statSync,
} from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, join, resolve } from "node:path";
import type { Command } from "commander";

const MODULE_ID = "sting-wing-vine";

/** People point at the user data folder, at its Data folder or at Data/modules; all three mean the same place. */
export function modulesFolder(typed: string): string {
  const folder = resolve(typed.replace(/^~(?=$|[\\/])/, homedir()));
  if (!existsSync(folder)) throw new Error(`${folder} does not exist.`);
  if (!statSync(folder).isDirectory()) throw new Error(`${folder} is not a folder.`);
  if (existsSync(join(folder, "Data"))) return join(folder, "Data", "modules");
  if (basename(folder) === "Data") return join(folder, "modules");
  if (basename(folder) === "modules" && basename(dirname(folder)) === "Data") return folder;
  if (readdirSync(folder).length === 0) return join(folder, "Data", "modules");
  throw new Error(`${folder} has no Data folder. Give the "User Data Path" shown in Foundry's configuration.`);
}

function checkReplaceable(target: string): void {
  const existing = lstatSync(target, { throwIfNoEntry: false });
  if (!existing) return;
  if (existing.isSymbolicLink()) throw new Error(`${target} is a link. Remove it first.`);
  const isRelease = existsSync(join(target, "module.json")) && !existsSync(join(target, ".git"));
  if (!isRelease && readdirSync(target).length > 0) {
    throw new Error(`${target} holds something other than an installed copy of the module. Move it away first.`);
  }
}

/** Copies the built module into a Foundry data folder, in place of any older copy, and returns where it went. */
function installModule(built: string, dataFolder: string): string {
  const modules = modulesFolder(dataFolder);
  const target = join(modules, MODULE_ID);
  checkReplaceable(target);
  mkdirSync(modules, { recursive: true });
  // The old copy goes only once the new one is whole.
  const staging = mkdtempSync(join(modules, `.${MODULE_ID}-`));
  try {
    cpSync(built, join(staging, "new"), { recursive: true });
    if (existsSync(target)) renameSync(target, join(staging, "old"));
    renameSync(join(staging, "new"), target);
  } finally {
    rmSync(staging, { recursive: true, force: true });
  }
  return target;
}

export function addInstallCommand(program: Command, dist: string): void {
  program
    .command("install")
    .description("copy the module into Foundry's Data/modules/")
    .argument("<folder>", "Foundry's user data folder, which holds Data/")
    .action((folder: string) => {
      try {
        const target = installModule(join(dist, MODULE_ID), folder);
        console.log(`Installed in ${target}\nRestart Foundry, then enable Sting, Wing & Vine under Manage Modules.`);
      } catch (error) {
        program.error(`Not installed: ${error instanceof Error ? error.message : String(error)}`);
      }
    });
}
