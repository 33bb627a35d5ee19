// An ESLint rule that keeps the imports of module/ running down its layers. It resolves each path, because a pattern
// cannot tell a game's own "../referee" from the shared one.
import { dirname, join, relative, sep } from "node:path";

const MODULE = join(import.meta.dirname, "../../module");

/** A file may import from its own layer and from those after it. */
const LAYERS = "dev main selfCheck api seasons content games show sheets ui referee hosts data foundry rules".split(
  " ",
);
const GAMES = ["scorpion", "aerial", "vines", "wagers"];
/** The bookmaker's rules price both sports, so they are not kept apart from them. */
const SEPARATE_RULES = ["scorpion", "aerial", "vines"];

const partsOf = (path) => relative(MODULE, path).replace(/\.ts$/, "").split(sep);

/** Whether a file of module/ draws something or takes a user's input. */
export function isInterface(path) {
  const [layer, , folder] = partsOf(path);
  return ["show", "sheets", "ui"].includes(layer) || (layer === "games" && ["apps", "chat", "canvas"].includes(folder));
}

function faultOf(importer, imported) {
  const [[layer, game, folder], [otherLayer, otherGame]] = [partsOf(importer), partsOf(imported)];
  if (!LAYERS.includes(layer)) return `Add ${layer}/ to the layers in tools/lint/layers.js.`;
  if (otherLayer === "..") return "The module ships without anything outside module/.";
  if (LAYERS.indexOf(otherLayer) < LAYERS.indexOf(layer))
    return `${layer} must not import ${otherLayer}, which is above it.`;
  const keptApart = { games: GAMES, rules: SEPARATE_RULES }[layer] ?? [];
  if (layer === otherLayer && keptApart.includes(game) && GAMES.includes(otherGame) && game !== otherGame) {
    return "The games do not import one another.";
  }
  if (layer === "games" && folder === "referee" && isInterface(imported)) {
    return "A game's referee/ runs without an interface, so it must not import one.";
  }
  return null;
}

export const layers = {
  meta: { type: "problem", schema: [] },
  create(context) {
    function check({ source }) {
      if (typeof source?.value !== "string" || !source.value.startsWith(".")) return;
      const message = faultOf(context.filename, join(dirname(context.filename), source.value));
      if (message) context.report({ node: source, message });
    }
    return {
      ImportDeclaration: check,
      ImportExpression: check,
      ExportNamedDeclaration: check,
      ExportAllDeclaration: check,
    };
  },
};
