import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import ts from "typescript-eslint";

/** Imports run down this list and never up. */
const LAYERS = ["selfCheck", "api", "content", "games", "sheets", "ui", "referee", "hosts", "data", "foundry", "rules"];
const GAMES = ["scorpion", "aerial", "vines", "wagers"];
const OUTSIDE = { regex: "^(\\.\\./)+(sandbox|tools|tests)/", message: "The module ships without these." };

const forbid = (files, ...patterns) => ({
  files: [files],
  rules: { "no-restricted-imports": ["error", { patterns: [OUTSIDE, ...patterns] }] },
});
const folders = (names, message) => ({ regex: `^(\\.\\./)+(${names.join("|")})/`, message });
const upwards = (layer) => folders(["main", ...LAYERS.slice(0, LAYERS.indexOf(layer))], "Imports run down, never up.");
const siblings = (game) =>
  folders(
    GAMES.filter((other) => other !== game),
    "The games do not import one another.",
  );

export default defineConfig(
  { ignores: ["dist", "screenshots"] },
  js.configs.recommended,
  ts.configs.strict,
  {
    files: ["{module,sandbox,tools}/**/*.ts"],
    ignores: ["tools/screenshots/**"],
    rules: { "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }] },
  },
  {
    // A method that is there to be overridden still names its parameters.
    files: ["sandbox/**"],
    rules: { "@typescript-eslint/no-unused-vars": ["error", { argsIgnorePattern: "^_", ignoreRestSiblings: true }] },
  },
  { files: ["tests/**"], rules: { "@typescript-eslint/no-non-null-assertion": "off" } },
  LAYERS.map((layer) => forbid(`module/${layer}/**`, upwards(layer))),
  GAMES.map((game) => forbid(`module/games/${game}/**`, siblings(game))),
  ["scorpion", "aerial", "vines"].map((game) => forbid(`module/rules/${game}/**`, upwards("rules"), siblings(game))),
  {
    // With no globals declared, anything beyond the language itself is undefined.
    files: ["module/rules/**"],
    languageOptions: { parserOptions: { lib: ["es2024"] }, globals: { structuredClone: "readonly" } },
    rules: {
      "no-undef": "error",
      "no-restricted-globals": ["error", "globalThis", "Date"],
      "no-restricted-properties": ["error", { object: "Math", property: "random", message: "Ask for dice." }],
    },
  },
);
