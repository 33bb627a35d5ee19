import { readFileSync } from "node:fs";
import { SourceMap } from "node:module";
import { basename, join } from "node:path";
import { MODULE_FOLDER } from "../../tools/build/files";

const MODULE_SCRIPTS = "/modules/sting-wing-vine/scripts/";

export const isModuleScript = (url: string) => url.includes(MODULE_SCRIPTS);

const maps = new Map<string, SourceMap>();

/** Such as "referee/store.ts:12", or null inside a bundled library. */
function sourceOf({ url, lineNumber, columnNumber }) {
  if (!maps.has(url)) {
    maps.set(
      url,
      new SourceMap(JSON.parse(readFileSync(join(MODULE_FOLDER, "scripts", `${basename(url)}.map`), "utf8"))),
    );
  }
  const { originalSource = "", originalLine } = maps.get(url)!.findEntry(lineNumber, columnNumber);
  const path = /\/module\/(.+)/.exec(originalSource)?.[1];
  return path && !originalSource.includes("node_modules") ? `${path}:${originalLine + 1}` : null;
}

/**
 * A CPU profile as a list of samples: when each was taken, for how long it stands, and `ours`, the module's functions
 * on its stack, outermost first. Whatever they call counts as theirs: Handlebars, PIXI, the DOM, a forced layout, and
 * the practice table's own code up to its first `await`.
 */
export function samplesOf({ nodes, samples, timeDeltas, startTime }) {
  const byId = new Map(nodes.map((node) => [node.id, node]));
  const stacks = new Map();
  const walk = ({ id, callFrame, children = [] }, callers) => {
    const source = isModuleScript(callFrame.url) && sourceOf(callFrame);
    stacks.set(id, source ? [...callers, source] : callers);
    for (const child of children) walk(byId.get(child), stacks.get(id));
  };
  walk(nodes[0], []);

  let microseconds = startTime;
  return samples.map((id, index) => ({
    at: (microseconds += timeDeltas[index]) / 1e6,
    ms: (timeDeltas[index + 1] ?? 0) / 1000,
    name: byId.get(id).callFrame.functionName,
    ours: stacks.get(id),
  }));
}

export const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);

const timeOf = (samples) => sum(samples.map(({ ms }) => ms));

/** The module's time in a part of a lap, with its share of garbage collection. `cpu` is the thread's time for the lap. */
export function ownTime(part, lap, cpu: number) {
  const busy = timeOf(lap.filter(({ name }) => name !== "(idle)"));
  const collecting = timeOf(lap.filter(({ name }) => name === "(garbage collector)"));
  const share = timeOf(part.filter(({ ours }) => ours.length > 0)) / (busy - collecting || 1);
  // Samples go by the clock, which runs on while another process has the core.
  return share * Math.min(busy, cpu);
}

/** Where the module's time went, as "41% ui/draw.ts:47", by the names that `placesOf` gives a stack. */
export function hottest(samples, count: number, placesOf: (stack: string[]) => string[]) {
  const own = samples.filter(({ ours }) => ours.length > 0);
  const times = new Map();
  for (const { ours, ms } of own)
    for (const place of new Set(placesOf(ours))) times.set(place, (times.get(place) ?? 0) + ms);
  return [...times]
    .sort(([, first], [, second]) => second - first)
    .slice(0, count)
    .map(([place, ms]) => `${Math.round((100 * ms) / timeOf(own))}% ${place}`)
    .join(", ");
}

/** How many times the module's functions are called during `act`. */
export async function callsDuring(gm, act) {
  const session = await gm.page.context().newCDPSession(gm.page);
  await session.send("Profiler.enable");
  await session.send("Profiler.startPreciseCoverage", { callCount: true });
  await session.send("Profiler.takePreciseCoverage");
  await act();
  const { result } = await session.send("Profiler.takePreciseCoverage");
  await session.detach();
  const functions = result.filter(({ url }) => isModuleScript(url)).flatMap((script) => script.functions);
  return sum(functions.map(({ ranges }) => ranges[0].count));
}
