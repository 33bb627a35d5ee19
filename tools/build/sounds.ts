import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { RECIPES } from "../sounds/recipes";
import { synthesise, wav } from "../sounds/synth";

export function buildSounds(folder: string): void {
  mkdirSync(join(folder, "sounds"), { recursive: true });
  for (const [name, voices] of Object.entries(RECIPES))
    writeFileSync(join(folder, "sounds", `${name}.wav`), wav(synthesise(voices)));
}
