const query = new URLSearchParams(location.search);
const number = (name: string): number => Number(query.get(name)) || 0;

/** The options in the page's URL. docs/developers/practice-table.md lists the same switches. */
export const switches = {
  version: query.get("version") === "14" ? 14 : 13,
  system: query.get("system") ?? "dcc",
  user: query.get("user") ?? "gm",
  scene: query.get("scene"),
  theme: query.get("theme") === "light" ? "light" : "dark",
  module: query.get("module") !== "0",
  canvas: query.get("canvas") !== "0",
  chat: query.get("chat") !== "0",
  hint: query.get("hint") !== "0",
  welcome: query.get("welcome") === "1",
  hostile: query.get("hostile") === "1",
  dice3d: query.get("dice3d"),
  rideable: query.get("rideable"),
  /** By key, what takes the place of the default of one of the module's settings. */
  defaults: new Map<string, unknown>([
    ["show", query.get("show")],
    ["openCards", query.get("openCards") === "1" || null],
    ["askEverywhere", query.get("askEverywhere") === "1" || null],
  ]),
  seed: query.has("seed") ? number("seed") : null,
  latency: number("latency"),
  /** Draws the map only for a screenshot, and cuts Foundry's own animations short. */
  hurry: query.get("hurry") === "1",
};

export const isV14 = switches.version === 14;
/** Each system and version has a world of its own in the browser's storage. */
export const WORLD_NAME = `practice-table-${switches.system}-v${switches.version}`;

// The scene is only where a visit starts. After a reload, and in the tabs opened from here, it is the active one.
query.delete("scene");
if (switches.scene) history.replaceState(null, "", `?${query}`);

export function addressWith(changes: Record<string, string>): string {
  return `?${new URLSearchParams({ ...Object.fromEntries(query), ...changes })}`;
}
