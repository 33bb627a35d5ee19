import { readSource, writeFile } from "../build/files";
import { staticFiles } from "../build/module";

/** What Foundry's server watches. A release leaves it out, so that a GM's server watches nothing. */
const HOT_RELOAD = { extensions: ["css", "hbs", "json"], paths: ["styles", "templates", "lang"] };

/** Writes the templates, styles, strings and data that have changed, and a manifest that asks for hot reload. */
export function writeDevFiles(folder: string): void {
  const manifest = JSON.parse(readSource("module.json"));
  manifest.flags = { ...manifest.flags, hotReload: HOT_RELOAD };
  const files = { ...staticFiles(), "module.json": JSON.stringify(manifest, null, 2) };
  for (const [path, content] of Object.entries(files)) writeFile(folder, path, content);
}
