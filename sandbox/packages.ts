import { Handlebars } from "./applications/handlebars";
import { loadPacks } from "./core/compendium";
import { typedConfig } from "./core/config";
import { game, type Package } from "./core/game";
import { addTranslations } from "./core/i18n";
import type { Data } from "./core/objects";
import { fetchJson } from "./core/utils";
import { localizeDataModel } from "./data/model";
import { switches } from "./switches";

const FOLDER = "modules/sting-wing-vine";

/** Foundry puts a package's styles in a layer that outranks its own, whatever the specificity. */
function addStyles(path: string, layer: string): Promise<unknown> {
  const style = document.head.appendChild(document.createElement("style"));
  style.textContent = `@import "${path}" layer(${layer});`;
  return new Promise((resolve, reject) => Object.assign(style, { onload: resolve, onerror: reject }));
}

async function beHostile(): Promise<void> {
  // Any package may register helpers with names like these.
  for (const name of ["percentage", "label", "name", "icon", "text", "value"]) {
    Handlebars.registerHelper(name, () => {
      throw new Error(`A template has called the system's helper "${name}".`);
    });
  }
  await addStyles("hostile.css", "system");
}

/** Loads the built module through its manifest. Resolves to its strings, which Foundry does not have until after `init`. */
export async function loadModule(): Promise<Data[]> {
  const manifest = await fetchJson<Package>(`${FOLDER}/module.json`);
  game.modules.set(manifest.id, { ...manifest, active: switches.module });
  if (switches.dice3d)
    game.modules.set("dice-so-nice", { id: "dice-so-nice", title: "Dice So Nice", version: "5.0.0", active: true });
  if (switches.hostile) await beHostile();
  if (!switches.module) return [];

  for (const [name, types] of Object.entries(manifest.documentTypes ?? {})) {
    for (const type of Object.keys(types).map((bare) => `${manifest.id}.${bare}`)) {
      game.documentTypes[name]?.push(type);
      Object.assign(typedConfig(name)?.typeLabels ?? {}, { [type]: `TYPES.${name}.${type}` });
    }
  }
  await loadPacks(manifest);
  const { styles = [], esmodules = [], languages = [] } = manifest;
  const [strings] = await Promise.all([
    Promise.all(languages.filter(({ lang }) => lang === "en").map(({ path }) => fetchJson<Data>(`${FOLDER}/${path}`))),
    ...styles.map(({ src }) => addStyles(`${FOLDER}/${src}`, "modules")),
    // Some hosting services add a query to an entry script's URL, and the browser then treats it as a different module.
    ...esmodules.map((path) => import(/* @vite-ignore */ new URL(`${FOLDER}/${path}?hosted`, location.href).href)),
  ]);
  return strings;
}

export function localize(languages: Data[]): void {
  languages.forEach(addTranslations);
  for (const name of ["Actor", "Item"]) {
    for (const model of Object.values(typedConfig(name)?.dataModels ?? {})) if (model) localizeDataModel(model);
  }
}
