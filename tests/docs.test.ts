import { existsSync, globSync } from "node:fs";
import { join, posix } from "node:path";
import { expect, it } from "vitest";
import english from "../lang/en.json";
import { filesIn, readSource, ROOT } from "../tools/build/files";

const pages = filesIn(join(ROOT, "docs"), ".md").map((page) => `docs/${page}`);
/** The changelog is left out, since it describes earlier versions too. */
const allPages = [...globSync("*.md", { cwd: ROOT, exclude: ["CHANGELOG.md"] }), ...pages];

/** A path from the repository's root, unless it is part of a longer one or has a `<placeholder>` in it. */
const SOURCE_PATH =
  /(?<![\w/.-])(?:\.github|module|sandbox|tests|tools|templates|styles|packs|lang|docs)\/[\w/.*-]*[\w/*](?=[`\s])/g;

/** The anchors that GitHub gives a page's headings. */
const anchorsIn = (page: string) =>
  [...readSource(page).matchAll(/^#+ (.+)/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );

const linksIn = (page: string) =>
  [...readSource(page).matchAll(/\]\((?!https?:|#)([^)#]+)/g)].map(([, target]) => posix.join(page, "..", target));

it("links only to files that exist", () => {
  const links = [...allPages, "CHANGELOG.md"].flatMap(linksIn);
  expect(links.length).toBeGreaterThan(pages.length);
  expect(links.filter((link) => !existsSync(join(ROOT, link)))).toEqual([]);
});

it("reaches every page from the README in two clicks", () => {
  const listed = linksIn("README.md").filter((link) => pages.includes(link));
  const reached = [...listed, ...listed.flatMap(linksIn)];
  expect(pages.filter((page) => !reached.includes(page))).toEqual([]);
});

it("links only to headings that exist", () => {
  const broken = allPages.flatMap((page) =>
    [...readSource(page).matchAll(/\]\((?!https?:)([^)#]*)#([^)]+)/g)]
      .filter(([, file, anchor]) => !anchorsIn(file ? posix.join(page, "..", file) : page).includes(anchor))
      .map(([, file, anchor]) => `${page}: ${file}#${anchor}`),
  );
  expect(broken).toEqual([]);
});

it("names only source files that exist", () => {
  const paths = allPages
    .flatMap((page) => [...readSource(page).matchAll(SOURCE_PATH)].map(([path]) => ({ page, path })))
    // The reader of "Adding a system" creates these.
    .filter(({ path }) => !/\/ember\./.test(path));
  expect(paths.length).toBeGreaterThan(20);
  expect(paths.filter(({ path }) => globSync(path, { cwd: ROOT }).length === 0)).toEqual([]);
});

it("says “you”, “they” or the role, and never “he”", () => {
  const lines = allPages.flatMap((page) =>
    readSource(page)
      .split("\n")
      .filter((line) => /\b(he|him|his|himself)\b/i.test(line))
      .map((line) => `${page}: ${line}`),
  );
  expect(lines).toEqual([]);
});

it("describes every setting", () => {
  const names = Object.values(english.SWV.setting).map(({ name }) => name);
  expect(names.length).toBeGreaterThan(5);
  expect(names.filter((name) => !readSource("docs/guide/settings.md").includes(name))).toEqual([]);
});
