import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describe, expect, it, onTestFinished } from "vitest";
import { DIST } from "../../tools/build/files";

const CLI = join(DIST, "node/cli.js");
const run = (...args: string[]) => spawnSync(process.execPath, [CLI, ...args], { encoding: "utf8" });

function folderWith(...inner: string[]) {
  const folder = mkdtempSync(join(tmpdir(), "foundry data "));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const path of inner) mkdirSync(join(folder, path), { recursive: true });
  return folder;
}

describe("table", () => {
  it("serves the page and the module, and says so when its port is taken", async () => {
    const server = spawn(process.execPath, [CLI, "table", "--port", "0"]);
    onTestFinished(() => void server.kill());
    const [url, port] = /http:\/\/127\.0\.0\.1:(\d+)\//.exec(String(await once(server.stdout, "data")))!;

    expect(await (await fetch(`${url}?version=14`)).text()).toContain("practice table");
    expect(await (await fetch(`${url}modules/sting-wing-vine/module.json`)).json()).toMatchObject({
      id: "sting-wing-vine",
    });
    expect((await fetch(`${url}modules/sting-wing-vine/..%2fnode/cli.js`)).status).toBe(404);
    expect(run("table", "--port", port!)).toMatchObject({ status: 1, stderr: expect.stringContaining("in use") });
  });

  it.each(["http", "70000"])("refuses the port %s", (port) => {
    expect(run("table", "--port", port)).toMatchObject({ status: 1, stderr: expect.stringContaining("whole number") });
  });
});

describe("install", () => {
  const HOME = "Data/modules/sting-wing-vine";

  it.each([".", "Data", "Data/modules/"])("finds Data/modules from %s", (given) => {
    const folder = folderWith("Data/modules");
    expect(run("install", join(folder, given)).status).toBe(0);
    expect(existsSync(join(folder, HOME, "scripts/main.js"))).toBe(true);
  });

  it("replaces an older copy whole, and leaves other modules alone", () => {
    const folder = folderWith(HOME, "Data/modules/other");
    for (const file of ["module.json", "old.js"]) writeFileSync(join(folder, HOME, file), "{}");
    expect(run("install", folder).status).toBe(0);
    expect(existsSync(join(folder, HOME, "old.js"))).toBe(false);
    expect(readdirSync(join(folder, "Data/modules"))).toEqual(["other", "sting-wing-vine"]);
  });

  it("refuses a folder that is not Foundry's, or is not there", () => {
    const folder = folderWith("photos");
    expect(run("install", folder)).toMatchObject({ status: 1, stderr: expect.stringContaining("no Data folder") });
    expect(run("install", join(folder, "typo"))).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("not exist"),
    });
    expect(readdirSync(folder)).toEqual(["photos"]);
  });

  it("never replaces a checkout or a link", () => {
    const [checkout, linked] = [folderWith(`${HOME}/.git`), folderWith("Data/modules", "work")];
    writeFileSync(join(checkout, HOME, "module.json"), "{}");
    symlinkSync(join(linked, "work"), join(linked, HOME), "junction");
    expect([run("install", checkout).status, run("install", linked).status]).toEqual([1, 1]);
    expect(readdirSync(join(checkout, HOME))).toEqual([".git", "module.json"]);
  });
});
