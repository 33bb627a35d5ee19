import { readFileSync } from "node:fs";
import { join } from "node:path";
import ts from "typescript";
import { filesIn, ROOT } from "../../tools/build/files";

/** How many keys of a path are Foundry's own name. The rest are members of what it names. */
const DEPTH = { game: 1, canvas: 1, ui: 1, CONST: 1, CONFIG: 2, foundry: Infinity };
const SERVICES = /^(game\.(settings|keybindings|i18n|socket|release)|ui\.sidebar)$/;

/** The keys that follow an expression, up to the first that is computed. */
function keysAfter(node: ts.Node): string[] {
  const { parent } = node;
  const goesOn = ts.isPropertyAccessExpression(parent) && parent.expression === node;
  return goesOn ? [parent.name.text, ...keysAfter(parent)] : [];
}

function pathsFrom(root: ts.Identifier): string[] {
  const keys = keysAfter(root);
  const { parent } = keys.reduce<ts.Node>((node) => node.parent, root);
  const unpacked =
    ts.isVariableDeclaration(parent) && ts.isObjectBindingPattern(parent.name) ? parent.name.elements : [];
  const paths =
    unpacked.length > 0 ? unpacked.map((key) => [...keys, (key.propertyName ?? key.name).getText()]) : [keys];
  return paths.flatMap((path) => {
    if (path.length === 0) return [];
    const depth = SERVICES.test(`${root.text}.${path[0]}`) ? 2 : DEPTH[root.text];
    // Under `foundry`, a name ends at its class or its function.
    const end = path.findIndex((key) => /^[A-Z]/.test(key) || key === "instances") + 1;
    return [root.text, ...path.slice(0, root.text === "foundry" && end > 0 ? end : depth)].join(".");
  });
}

/** A local such as a match's `game` is declared in a function around its use. */
function isLocal(name: ts.Identifier): boolean {
  const declares = (node: ts.Node): boolean =>
    ((ts.isParameter(node) || ts.isVariableDeclaration(node) || ts.isBindingElement(node)) &&
      node.name.getText() === name.text) ||
    (!ts.isFunctionLike(node) && Boolean(ts.forEachChild(node, declares)));
  return Boolean(
    ts.findAncestor(name, (scope) => ts.isFunctionLike(scope) && Boolean(ts.forEachChild(scope, declares))),
  );
}

/** A hook is named by a string, or by a loop's variable over a list of strings. */
function hooksIn(name: ts.Node, file: ts.SourceFile): string[] {
  if (ts.isStringLiteral(name)) return [name.text];
  if (ts.isAsExpression(name)) return hooksIn(name.expression, file);
  if (ts.isArrayLiteralExpression(name)) return name.elements.flatMap((element) => hooksIn(element, file));
  const loop = ts.findAncestor(name, ts.isForOfStatement);
  if (loop && loop.expression !== name) return hooksIn(loop.expression, file);
  const constants = file.statements.filter(ts.isVariableStatement).flatMap((each) => each.declarationList.declarations);
  const list = constants.find((constant) => constant.name.getText() === name.getText())?.initializer;
  return list ? hooksIn(list, file) : [];
}

/** The hooks, and the paths from Foundry's globals, that some TypeScript uses when it runs. */
export function foundryNames(source: string): string[] {
  const file = ts.createSourceFile("source.ts", source, ts.ScriptTarget.Latest, true);
  const names = new Set<string>();
  const visit = (node: ts.Node): void => {
    if (ts.isCallExpression(node) && node.arguments[0] && /^Hooks\.\w+$/.test(node.expression.getText()))
      for (const hook of hooksIn(node.arguments[0], file)) names.add(hook);
    const isRoot = ts.isIdentifier(node) && Object.hasOwn(DEPTH, node.text) && !isLocal(node);
    const isKey = ts.isPropertyAccessExpression(node.parent ?? node) && node.parent.getLastToken() === node;
    if (isRoot && !isKey) for (const path of pathsFrom(node)) names.add(path);
    ts.forEachChild(node, visit);
  };
  visit(file);
  return [...names];
}

export function namesInModule(): string[] {
  const files = filesIn(join(ROOT, "module"), ".ts").filter((file) => !file.startsWith("rules/"));
  return [...new Set(files.flatMap((file) => foundryNames(readFileSync(join(ROOT, "module", file), "utf8"))))].sort();
}
