import { copyFileSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "vite";
import { CREDIT, figureOf } from "./art";
import { DIST, ROOT } from "./files";
import { compendiums } from "./packs";

/** Foundry's own pictures may not be copied, so each that the table needs has a stand-in from game-icons. */
const CORE_ICONS = {
  blind: "blindfold",
  daze: "knocked-out-stars",
  falling: "falling",
  fire: "flame",
  invisible: "invisible",
  "item-bag": "swap-bag",
  "mystery-man": "cowled",
  net: "fishing-net",
  paralysis: "frozen-body",
  poison: "poison-bottle",
  skull: "death-skull",
  sleep: "night-sleep",
  unconscious: "knockout",
  wing: "feathered-wing",
};

const FONT_LICENCES = { signika: "@fontsource/signika/LICENSE", fa: "@fortawesome/fontawesome-free/LICENSE.txt" };

function writeCoreIcons(folder: string): void {
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, "CREDITS.txt"), CREDIT);
  const frame = 'xmlns="http://www.w3.org/2000/svg" width="128" height="128" viewBox="0 0 512 512" color="#e8e2d4"';
  for (const [name, icon] of Object.entries(CORE_ICONS)) {
    writeFileSync(join(folder, `${name}.svg`), `<svg ${frame}>${figureOf(icon)}</svg>`);
  }
}

/** Writes dist/table/, the practice table, with its fonts and icons. */
export async function buildTable(): Promise<void> {
  await build({
    configFile: false,
    root: join(ROOT, "sandbox"),
    base: "./",
    logLevel: "warn",
    build: {
      outDir: join(DIST, "table"),
      emptyOutDir: true,
      target: "es2024",
      // Hooks are named after classes, and a readable stack is worth more here than a small file.
      minify: false,
      license: { fileName: "THIRD-PARTY.md" },
      reportCompressedSize: false,
      chunkSizeWarningLimit: Infinity,
    },
  });
  for (const [font, licence] of Object.entries(FONT_LICENCES)) {
    copyFileSync(join(ROOT, "node_modules", licence), join(DIST, `table/assets/${font}-LICENSE.txt`));
  }
  writeCoreIcons(join(DIST, "table/icons/svg"));
  // A browser cannot read the packs themselves.
  writeFileSync(join(DIST, "table/packs.json"), JSON.stringify(compendiums()));
}
