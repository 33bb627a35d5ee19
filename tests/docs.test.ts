import { existsSync } from "node:fs";
import { join, posix } from "node:path";
import { expect, it } from "vitest";
import english from "../lang/en.json";
import { filesIn, readSource, ROOT } from "../tools/build/files";

const pages = filesIn(join(ROOT, "docs"), ".md").map((page) => `docs/${page}`);

const linksIn = (page: string) =>
  [...readSource(page).matchAll(/\]\((?!https?:|#)([^)#]+)/g)].map(([, target]) => posix.join(page, "..", target));

it("links only to files that exist", () => {
  const links = ["README.md", "CHANGELOG.md", ...pages].flatMap(linksIn);
  expect(links.length).toBeGreaterThan(pages.length);
  expect(links.filter((link) => !existsSync(join(ROOT, link)))).toEqual([]);
});

it("reaches every page from the README in two clicks", () => {
  const listed = linksIn("README.md").filter((link) => pages.includes(link));
  const reached = [...listed, ...listed.flatMap(linksIn)];
  expect(pages.filter((page) => !reached.includes(page))).toEqual([]);
});

it("describes every setting", () => {
  const names = Object.values(english.SWV.setting).map(({ name }) => name);
  expect(names.length).toBeGreaterThan(5);
  expect(names.filter((name) => !readSource("docs/guide/settings.md").includes(name))).toEqual([]);
});
