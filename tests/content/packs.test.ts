import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { extractPack } from "@foundryvtt/foundryvtt-cli";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { filesIn, readSource, ROOT } from "../../tools/build/files";
import { compileCompendiums } from "../../tools/build/packs";

const manifest = JSON.parse(readSource("module.json"));
const folder = mkdtempSync(join(tmpdir(), "swv-packs-"));
const packs = {};

beforeAll(async () => {
  await compileCompendiums(join(folder, "packs"));
  for (const { name, path } of manifest.packs) {
    const out = join(folder, "read", name);
    await extractPack(join(folder, path), out);
    packs[name] = filesIn(out).map((file) => JSON.parse(readFileSync(join(out, file), "utf8")));
  }
});
afterAll(() => rmSync(folder, { recursive: true }));

const pages = () => packs.rules.flatMap((entry) => entry.pages);
const holds = (page) => page.flags["sting-wing-vine"].holds;
const pageOf = (key) => pages().find((page) => holds(page).includes(key));
const everything = () =>
  Object.values(packs).flatMap((all) => all.flatMap((one) => [one, ...(one.pages ?? one.results ?? [])]));
const resultOn = (name, total) =>
  packs.tables
    .find((table) => name.test(table.name))
    .results.filter(({ range: [low, high] }) => total >= low && total <= high)
    .map(({ description }) => description.toLowerCase());

describe("the compendium packs, read back", () => {
  it("hold three journals, twelve tables and the macros, none from a core newer than our minimum", () => {
    expect([packs.rules.length, packs.tables.length, packs.macros.length]).toEqual([3, 12, 6]);
    for (const { _id, _stats } of everything()) {
      expect(_id).toMatch(/^[A-Za-z0-9]{16}$/);
      expect(_stats.coreVersion).toBe(manifest.compatibility.minimum);
    }
  });

  it("have every rule once, under a heading of its number", () => {
    const numbers = Object.entries({ S: 24, A: 28, V: 28 }).flatMap(([game, count]) =>
      Array.from({ length: count }, (_, index) => `${game}${index + 1}`),
    );
    for (const rule of numbers) {
      const holders = pages().filter((page) => holds(page).includes(rule.toLowerCase()));
      expect(
        holders.map(({ text }) => text.content.includes(`<h3>${rule}</h3>`)),
        rule,
      ).toEqual([true]);
    }
  });

  it("have a page for every rule and table that a card cites", () => {
    const code = filesIn(join(ROOT, "module/games"), ".ts").map((file) => readSource("module/games", file));
    const cited = [...code.join("").matchAll(/"([SAV]\d+|2-\d)"/g)].map(([, rule]) => rule.toLowerCase());
    expect(cited.length).toBeGreaterThan(30);
    expect(cited.filter((rule) => !pageOf(rule))).toEqual([]);
  });

  it("credit the authors, and mark our rulings and tables", () => {
    expect(pageOf("scorpion").text.content).toMatch(/Gnar Circle[^]*unofficial/);
    expect(pageOf("aerial").text.content).toMatch(/Bofulvus/);
    expect(pageOf("vines").text.content).toMatch(/Miedvied/);
    for (const rule of ["s23", "a7", "v12"]) expect(pageOf(rule).text.content).toContain('class="swv-ruling"');
    for (const table of [1, 2, 3, 4, 5, 6])
      expect(pageOf(`2-${table}`).text.content).toContain("This table is our own");
    for (const { description } of packs.tables) expect(description).toContain("This table is our own");
  });

  it("have no link or picture that leads nowhere", () => {
    const text = JSON.stringify(packs);
    const links = [...text.matchAll(/@UUID\[([^\]#]*)#?([^\]]*)\]/g)];
    expect(links.length).toBeGreaterThan(12);
    for (const [link, uuid, anchor] of links) {
      const [scope, module, pack, type, id, , pageId] = uuid.split(".");
      expect([scope, module, type], link).toEqual([
        "Compendium",
        manifest.id,
        manifest.packs.find(({ name }) => name === pack).type,
      ]);
      const found = packs[pack].find(({ _id }) => _id === id);
      const target = pageId ? found?.pages.find(({ _id }) => _id === pageId) : found;
      expect(target, link).toBeDefined();
      if (anchor) expect(target.text.content, link).toContain(`<h3>${anchor.toUpperCase()}</h3>`);
    }
    expect(text).not.toMatch(/href=\\"(?!https:)/);
    const pictures = JSON.parse(readSource("packs/art.json")).map(({ name }) => name);
    for (const { img } of everything()) if (img) expect(pictures).toContain(basename(img, ".svg"));
  });

  it("give one result for every total of a roll table", () => {
    for (const { name, formula, results } of packs.tables) {
      const [sides, less = 0] = formula.match(/(?<=d| )\d+/g).map(Number);
      for (let total = 1 - less; total <= sides - less; total++) {
        expect(
          results.filter(({ range: [low, high] }) => total >= low && total <= high),
          `${name}: ${total}`,
        ).toHaveLength(1);
      }
    }
  });

  it("agree with the tables in the rules", () => {
    expect(resultOn(/2-2.*rear/, 7)).toEqual(["tail"]);
    expect(resultOn(/2-2.*below/, 1)).toEqual(["head"]);
    expect(resultOn(/2-4.*wing/, 13)).toEqual(["crashes"]);
    expect(resultOn(/2-4.*body/, -2)).toEqual([expect.stringContaining("1d6")]);
    expect(resultOn(/2-5/, 4)).toEqual([expect.stringContaining("d10")]);
    expect(resultOn(/2-6/, 7)).toEqual([expect.stringMatching(/left: wing/)]);
  });
});
