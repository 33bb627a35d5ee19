import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import ts from "typescript-eslint";
import { layers } from "./tools/lint/layers.js";

export default defineConfig(
  { ignores: ["dist", "dist-dev", "screenshots"] },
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
  {
    files: ["tests/**"],
    rules: {
      "@typescript-eslint/no-non-null-assertion": "off",
      "no-restricted-syntax": [
        "error",
        {
          selector: "ExpressionStatement > CallExpression[callee.object.name='fc'][callee.property.name='assert']",
          message: "Await fc.assert, or the test passes whatever the property finds.",
        },
      ],
    },
  },
  { files: ["module/**"], plugins: { local: { rules: { layers } } }, rules: { "local/layers": "error" } },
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
