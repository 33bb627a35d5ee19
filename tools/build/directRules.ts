import { join } from "node:path";
import { normalizePath, parseSync, Visitor, type ESTree, type Plugin } from "vite";
import { ROOT } from "./files";

const DIRECT = normalizePath(join(ROOT, "module/rules/steps/direct.ts"));
const IMPORT = `import { answerDirectly, simulateDirectly } from ${JSON.stringify(DIRECT)};`;

/**
 * Rewrites a file so that its rules run without suspending. No line moves.
 *
 *     function* sting(): Rule   →   function sting(): Rule
 *     yield* sting()            →   sting()
 *     yield roll()              →   answerDirectly(roll())
 *     simulate(play(), roller)  →   simulateDirectly(() => play(), roller)
 *
 * A rule then runs when it is called, and not when it is first resumed, so it must be called where it is played.
 */
export function withoutSuspending(file: string, source: string): string {
  const edits: [start: number, end: number, text: string][] = [];
  const replace = (word: string, from: number, text: string): void => {
    const start = source.indexOf(word, from);
    edits.push([start, start + word.length, text]);
  };
  const isRule: boolean[] = [];
  const enter = ({ generator, returnType, start }: ESTree.Function): void => {
    isRule.push(generator && /^:\s*Rule\b/.test(returnType ? source.slice(returnType.start, returnType.end) : ""));
    if (isRule.at(-1)) replace("*", start, "");
  };
  const leave = (): void => void isRule.pop();
  new Visitor({
    FunctionDeclaration: enter,
    "FunctionDeclaration:exit": leave,
    FunctionExpression: enter,
    "FunctionExpression:exit": leave,
    YieldExpression({ delegate, start, end }) {
      if (!isRule.at(-1)) return;
      if (delegate) return replace("yield*", start, "");
      replace("yield", start, "answerDirectly(");
      edits.push([end, end, ")"]);
    },
    CallExpression({ callee, start }) {
      if (callee.type === "Identifier" && callee.name === "simulate")
        replace("simulate(", start, "simulateDirectly(() => ");
    },
  }).visit(parseSync(file, source).program);
  if (edits.length === 0) return source;
  const lastFirst = edits.sort(([first], [second]) => second - first);
  return IMPORT + lastFirst.reduce((code, [start, end, text]) => code.slice(0, start) + text + code.slice(end), source);
}

/** For a bundle in which only the simulator plays the rules. The referee needs them to wait, and so cannot use it. */
export const directRules = (): Plugin => ({
  name: "direct-rules",
  enforce: "pre",
  transform: (source, file) => (file.endsWith(".ts") ? { code: withoutSuspending(file, source), map: null } : null),
});
