import { existsSync, lstatSync, mkdirSync, realpathSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { MODULE_ID } from "../build/files";
import { modulesFolder } from "../cli/install";

/** Links a built module into Foundry's Data/modules, and returns the link. It never removes or replaces anything. */
export function linkModule(built: string, dataFolder: string): string {
  const modules = modulesFolder(dataFolder);
  const link = join(modules, MODULE_ID);
  mkdirSync(built, { recursive: true });
  const existing = lstatSync(link, { throwIfNoEntry: false });
  if (!existing) {
    mkdirSync(modules, { recursive: true });
    // On Windows a junction needs no administrator's rights. Other systems ignore the type.
    symlinkSync(built, link, "junction");
  } else if (!existing.isSymbolicLink()) {
    throw new Error(`${link} already exists, perhaps as an installed copy of the module. Move it away first.`);
  } else if (!existsSync(link) || realpathSync(link) !== realpathSync(built)) {
    throw new Error(`${link} is a link to another folder. Remove it first.`);
  }
  return link;
}
