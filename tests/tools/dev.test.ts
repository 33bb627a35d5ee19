import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describe, expect, it, onTestFinished } from "vitest";
import { filesIn, readSource } from "../../tools/build/files";
import { buildScript } from "../../tools/build/script";
import { writeDevFiles } from "../../tools/dev/build";
import { linkModule } from "../../tools/dev/link";
import { watchFolder } from "../../tools/dev/watch";

function folders() {
  const root = fs.mkdtempSync(join(tmpdir(), "swv-dev-"));
  onTestFinished(() => fs.rmSync(root, { recursive: true }));
  const [built, data] = [join(root, "built"), join(root, "foundry")];
  fs.mkdirSync(join(data, "Data/modules"), { recursive: true });
  return { root, built, data, link: join(data, "Data/modules/sting-wing-vine") };
}

describe("the link into Foundry", () => {
  it("is made once, and found again on the next run", () => {
    const { built, data, link } = folders();
    expect([linkModule(built, data), linkModule(built, join(data, "Data"))]).toEqual([link, link]);
    expect(fs.realpathSync(link)).toBe(fs.realpathSync(built));
  });

  it("never replaces an installed copy", () => {
    const { built, data, link } = folders();
    fs.mkdirSync(link);
    fs.writeFileSync(join(link, "module.json"), "{}");
    expect(() => linkModule(built, data)).toThrow("already exists");
    expect(filesIn(link)).toEqual(["module.json"]);
  });

  it.each(["foundry", "missing"])("never replaces a link to another folder (%s)", (other) => {
    const { root, built, data, link } = folders();
    fs.symlinkSync(join(root, other), link, "junction");
    expect(() => linkModule(built, data)).toThrow("is a link to another folder");
    expect(fs.readlinkSync(link)).toContain(other);
  });

  it("says what is wrong with a folder that is not Foundry's", () => {
    const { root, built } = folders();
    fs.writeFileSync(join(root, "notes.txt"), "");
    expect(() => linkModule(built, join(root, "typo"))).toThrow("does not exist");
    expect(() => linkModule(built, join(root, "notes.txt"))).toThrow("is not a folder");
    expect(() => linkModule(built, root)).toThrow("has no Data folder");
  });
});

describe("the development build", () => {
  it("asks Foundry to hot-reload every template, style and language file, which a release does not", () => {
    const { built } = folders();
    writeDevFiles(built);
    const { flags, styles, languages } = JSON.parse(fs.readFileSync(join(built, "module.json"), "utf8"));
    const { paths, extensions } = flags.hotReload;
    const watched = filesIn(built).filter(
      (file) => paths.includes(file.split("/")[0]) && extensions.includes(file.split(".").at(-1)),
    );
    const templates = filesIn(join(built, "templates")).map((file) => `templates/${file}`);
    expect(watched).toEqual([languages[0].path, styles[0].src, ...templates]);
    expect(readSource("module.json")).not.toContain("hotReload");
  });

  it("rewrites only the files that differ", () => {
    const { built } = folders();
    writeDevFiles(built);
    fs.writeFileSync(join(built, "lang/en.json"), "{}");
    for (const file of filesIn(built)) fs.utimesSync(join(built, file), 0, 0);
    writeDevFiles(built);
    expect(filesIn(built).filter((file) => fs.statSync(join(built, file)).mtimeMs > 0)).toEqual(["lang/en.json"]);
  });

  it("keeps the names in the scripts, and listens for hot reload", async () => {
    const { built } = folders();
    await buildScript(built, { dev: true });
    const script = fs.readFileSync(join(built, "scripts/module.js"), "utf8");
    expect(script).toContain("function replaceTemplate(name, source) {");
    expect(script).toContain('Hooks.on("hotReload"');
  });
});

it("notices a file in a new folder each time that an editor replaces it", async () => {
  const { root } = folders();
  let changes = 0;
  onTestFinished(watchFolder(root, () => changes++));
  const save = () => {
    fs.writeFileSync(join(root, "new/card.tmp"), "");
    fs.renameSync(join(root, "new/card.tmp"), join(root, "new/card.hbs"));
  };
  for (const change of [() => fs.mkdirSync(join(root, "new")), save, save]) {
    const before = changes;
    change();
    await expect.poll(() => changes, { timeout: 10_000 }).toBeGreaterThan(before);
  }
});
