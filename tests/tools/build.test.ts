import { readFileSync } from "node:fs";
import { posix } from "node:path";
import { strFromU8, unzipSync } from "fflate";
import { describe, expect, it } from "vitest";
import { MODULE_FOLDER, readSource } from "../../tools/build/files";
import { stamp } from "../../tools/build/manifest";
import { checkTemplate } from "../../tools/build/templates";

describe("the zip", () => {
  const zip = unzipSync(readFileSync(`${MODULE_FOLDER}.zip`));
  const paths = Object.keys(zip);
  const text = (path: string) => strFromU8(zip[path]!);
  const manifest = JSON.parse(text("module.json"));
  const found = (ending: RegExp, pattern: RegExp) =>
    paths
      .filter((path) => ending.test(path))
      .flatMap((from) => [...text(from).matchAll(pattern)].map(([, named]) => ({ from, named: named! })));

  /** Anything may stand where the code has a `${…}` or a template a `{{…}}`. */
  function exists(path: string) {
    const literal = path.split(/\$\{.*?\}|\{\{.*?\}\}/).map((part) => part.replaceAll(".", "\\."));
    return paths.some((other) => new RegExp(`^${literal.join(".+")}$`).test(other));
  }

  it("holds every path that module.json names", () => {
    const files = [manifest.license, ...manifest.esmodules, ...manifest.styles.map(({ src }) => src)];
    const packs = (manifest.packs ?? []).map(({ path }) => `${path}/CURRENT`);
    const named = [...files, ...manifest.languages.map(({ path }) => path), ...packs];
    expect(named.filter((path) => !exists(path))).toEqual([]);
  });

  it("holds every path that the code, the templates and the data name", () => {
    const pattern =
      /(?<!systems\/\w+\/)\b((?:art|data|templates(?!\/generic))\/(?:[\w./-]|\$\{.*?\}|\{\{.*?\}\})+\.(?:svg|json|hbs|webp|png))/g;
    const named = found(/\.(js|hbs|json|css)$/, pattern);
    expect(named.length).toBeGreaterThan(0);
    expect(named.filter(({ named }) => !exists(named))).toEqual([]);
  });

  it("holds every partial that a template names", () => {
    const named = found(/\.hbs$/, /\{\{~?#?>\s*"?swv\/([\w/-]+)/g);
    expect(named.length).toBeGreaterThan(0);
    expect(named.filter(({ named }) => !exists(`templates/${named}.hbs`))).toEqual([]);
  });

  it("holds every file that a script imports or a style loads, by a relative address", () => {
    const imports = found(/\.js$/, /(?:import\(|from)["`](\.[\w./-]+)["`]/g);
    const urls = found(/\.css$/, /url\(["']?(?!["']?(?:data:|#|%23))([^"')]+)/g);
    const missing = [...imports, ...urls].filter(
      ({ from, named }) => named.startsWith("/") || !exists(posix.join(from, "..", named)),
    );
    expect(missing).toEqual([]);
  });

  it("starts from a stub, which no other script imports, and one bundle", () => {
    expect(manifest.esmodules).toEqual(["scripts/main.js"]);
    expect(text("scripts/main.js").trim()).toBe('import "./module.js";');
    expect(text("scripts/module.js")).not.toMatch(/(from|import)\s*"\.\//);
    expect(found(/\.js$/, /(\.\/main\.js)/g)).toEqual([]);
  });

  it("keeps nothing that is fetched under packs/", () => {
    expect(paths.filter((path) => /^packs\/.*\.json$/.test(path))).toEqual([]);
    expect(paths).toContain("data/gallery/aerial.json");
  });

  it("claims no version of Foundry as verified", () => {
    expect(manifest.compatibility).toEqual({ minimum: "13.347" });
  });

  it("credits the token art, and has the package's version", () => {
    expect(text("art/CREDITS.txt")).toContain("game-icons.net");
    expect(manifest.version).toBe(JSON.parse(readSource("package.json")).version);
  });
});

it("refuses a template in which another package's helper could take the place of a value", () => {
  expect(() => checkTemplate("card.hbs", "<p>\n{{label}}</p>")).toThrow("card.hbs:2: write {{./label}}");
  const sound = "{{#each ./rows as |row|}}{{row}} {{./label}} {{this}} {{@index}} {{localize ./key}}{{/each}}";
  expect(checkTemplate("card.hbs", sound)).toBe(sound);
  expect(() => checkTemplate("card.hbs", `${sound}{{row}}`)).toThrow("{{./row}}");
});

describe("a release", () => {
  const download = "https://example.com/1.2.0/module.zip";

  it("gets the version and the address given, and no other address", () => {
    expect(stamp({ id: "x", version: "0.1.0" }, { version: "v1.2.0", download })).toEqual({
      id: "x",
      version: "1.2.0",
      download,
    });
  });

  it("refuses what Foundry could not use", () => {
    expect(() => stamp({}, { version: "soon", download })).toThrow("not a version");
    expect(() => stamp({}, { version: "1.2.0", download: "module.zip" })).toThrow("not an http");
    expect(() => stamp({}, { version: "1.2.0", download, manifest: "file:///module.json" })).toThrow("not an http");
  });
});
