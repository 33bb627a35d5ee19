import { readFileSync } from "node:fs";
import { join } from "node:path";
import ts from "typescript";
import { expect, it } from "vitest";
import english from "../lang/en.json";
import { filesIn, ROOT } from "../tools/build/files";

const read = (folder, extension) =>
  filesIn(join(ROOT, folder), extension).map((file) => readFileSync(join(ROOT, folder, file), "utf8"));
const flatten = (strings, path = []) =>
  Object.entries(strings).flatMap(([key, value]) =>
    typeof value === "string" ? [[...path, key].join(".")] : flatten(value, [...path, key]),
  );

/** A key ending in "_one" is the singular of its stem. */
const keys = flatten(english).map((key) => key.replace(/_one$/, ""));
const scripts = read("module", ".ts");
const templates = read("templates", ".hbs");
const source = [...scripts, ...templates, ...read("tools", ".ts"), ...read("packs", ".json")].join("\n");

/** Each key that the source names; a `${…}` in one stands for any name. */
const named = [...source.matchAll(/["'`](SWV\.(?:[\w.-]|\$\{(?:[^{}]|\{[^{}]*\})*\})*)/g)]
  .map(([, key]) => key)
  .filter((key) => !key.endsWith("."));
const patternOf = (key) => {
  const parts = key.split(/\$\{(?:[^{}]|\{[^{}]*\})*\}/).map((part) => part.replaceAll(".", "\\."));
  return new RegExp(`^${parts.join("(.*)")}(?:\\.(.+))?$`);
};

function refusalReasons() {
  const reasons = new Set();
  const collect = (node) => {
    if (node && ts.isStringLiteral(node)) reasons.add(node.text);
    else if (node && ts.isConditionalExpression(node)) [node.whenTrue, node.whenFalse].forEach(collect);
  };
  const visit = (node) => {
    if (ts.isNewExpression(node) && node.expression.text === "Refusal") collect(node.arguments[0]);
    if (ts.isCallExpression(node) && node.expression.text === "required") collect(node.arguments[1]);
    ts.forEachChild(node, visit);
  };
  for (const script of scripts) visit(ts.createSourceFile("script.ts", script, ts.ScriptTarget.Latest));
  return [...reasons];
}

it("has a string for every key that the source names", () => {
  expect(named.length).toBeGreaterThan(100);
  const isDefined = (pattern) => keys.some((key) => pattern.test(key));
  expect(named.filter((name) => !isDefined(patternOf(name)))).toEqual([]);
});

it("has a string for every refusal", () => {
  const reasons = refusalReasons();
  expect(reasons).toContain("unevenTeams");
  expect(reasons.filter((reason) => !keys.includes(`SWV.refusal.${reason}`))).toEqual([]);
});

it("has no key that the source cannot reach", () => {
  const words = new Set(source.match(/[\w-]+/g).flatMap((word) => [word, ...word.split("-")]));
  const patterns = [...new Set(named)].map(patternOf);
  // What fills the gap in a key must itself be written somewhere, whole or as two halves such as "pass" and "Failed".
  const isWord = (word) => words.has(word) || /^[+-]?\d*$/.test(word);
  const isJoined = (word) =>
    isWord(word) ||
    [...word].some((_, at) => isWord(word.slice(0, at)) && /^[A-Z\d]/.test(word[at]) && isWord(word.slice(at)));
  const isWritten = (filling = "") => filling.split(".").every(isJoined);
  const isReached = (key) => patterns.some((pattern) => pattern.exec(key)?.slice(1).every(isWritten));
  expect(keys.filter((key) => key.startsWith("SWV.") && !isReached(key))).toEqual([]);
});

it("keeps English out of the templates", () => {
  const text = (template) =>
    template
      .replace(/\{\{#\*inline[^]*?\/inline\}\}|\{\{!--[^]*?--\}\}|\{\{+[^]*?\}\}+/g, "")
      .replace(/<[^>]*>|&\w+;|\/swv|[\w-]+="[^"]*"/g, " ");
  expect(templates.flatMap((template) => text(template).match(/\p{L}{2,}/gu) ?? [])).toEqual([]);
});
