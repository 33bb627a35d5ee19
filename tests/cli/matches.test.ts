import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Command, CommanderError } from "commander";
import { afterAll, afterEach, describe, expect, it, vi } from "vitest";
import { addMatchCommands } from "../../tools/cli/matches";
import { progressBar } from "../../tools/cli/terminal";
import { exampleFile, examplePath } from "../rules/wagers/contests";

const folder = mkdtempSync(join(tmpdir(), "swv-matches-"));
afterAll(() => rmSync(folder, { recursive: true }));
afterEach(() => vi.restoreAllMocks());

function saved(content: string | Buffer): string {
  const path = join(folder, "match.json");
  writeFileSync(path, content);
  return path;
}

async function run(...args: string[]) {
  const result = { out: "", err: "", code: 0 };
  vi.spyOn(console, "log").mockImplementation((text) => (result.out += `${text}\n`));
  vi.spyOn(console, "error").mockImplementation((text) => (result.err += `${text}\n`));
  const program = new Command().exitOverride().configureOutput({ writeErr: (text) => (result.err += text) });
  addMatchCommands(program);
  await program.parseAsync(args, { from: "user" }).catch((error) => {
    if (!(error instanceof CommanderError)) throw error;
    result.code = error.exitCode;
  });
  return result;
}

describe.each(["scorpion", "vines-quick", "vines"])("for %s", (game) => {
  it("play tells in words the match that it gives as JSON", async () => {
    for (const seed of ["0", "1", "2", "3", "4", "5"]) {
      const { score, winner, teams } = JSON.parse((await run("play", examplePath(game), "--seed", seed, "--json")).out);
      const { out, err } = await run("play", examplePath(game), "--seed", seed);
      expect(out).toContain(`Final score: ${teams[0]} ${score[0]}, ${teams[1]} ${score[1]}.\n`);
      expect(out).toContain(winner === null ? "It is a draw" : `\n${teams[winner]} win`);
      expect(out + err).not.toMatch(/undefined|null|NaN|\[object|warning/);
    }
  });

  it("odds prints a row for every price in its JSON", async () => {
    const args = ["odds", examplePath(game), "--seed", "7", "--runs", "20", "--margin", "5%"];
    const { markets, win, draw } = JSON.parse((await run(...args, "--json")).out);
    const { out } = await run(...args);
    expect(win[0] + win[1] + draw).toBeCloseTo(1);
    expect(out.match(/[█·]{20}/g)).toHaveLength(markets.flatMap(({ prices }) => prices).length);
    expect(out).toContain(`${(win[0] * 100).toFixed(1)}%`);
    expect(out).not.toMatch(/undefined|NaN|SWV|[{}]/);
  });
});

it("prints the seed that it chose, which plays the same match again", async () => {
  const { out } = await run("play", examplePath("scorpion"));
  expect((await run("play", examplePath("scorpion"), "--seed", /seed (\d+)/.exec(out)[1])).out).toBe(out);
});

it("reads a file saved by Notepad", async () => {
  const path = saved(`\ufeff${JSON.stringify(exampleFile("scorpion"), null, 2).replaceAll("\n", "\r\n")}`);
  expect(await run("play", path, "--seed", "1")).toEqual(await run("play", examplePath("scorpion"), "--seed", "1"));
});

it("shows names as typed, and never lets one steer the terminal", async () => {
  const file = exampleFile("scorpion");
  const plain = "<b>{pick}</b> $& %s 🦂 שלום";
  file.teams[0].name = plain;
  file.teams[1].name = "\x1b[2J\u009b\u202eRed\r\nFinal score";
  const path = saved(JSON.stringify(file));
  for (const args of [["play"], ["odds", "--runs", "50"]]) {
    const [text, json] = [await run(...args, path), await run(...args, path, "--json")];
    expect(text.out).toContain(`${plain} against \\u001b[2J\\u009b\\u202eRed\\u000d\\u000aFinal score`);
    expect((text.out + json.out).replaceAll("\n", "")).not.toMatch(/[\p{Cc}\u202e]/u);
    expect(JSON.parse(json.out).teams).toEqual(file.teams.map(({ name }) => name));
  }
});

it("warns of a field that it does not know, and plays on", async () => {
  const { err, code } = await run("play", saved(JSON.stringify({ ...exampleFile("scorpion"), inings: 9 })));
  expect([err, code]).toEqual([expect.stringContaining('"scorpion" does not use inings.'), 0]);
});

it.each([
  ["a faulty field", () => [saved('{"game":"scorpion","teams":3}')], "teams: must be a list of 2 teams"],
  ["broken JSON", () => [saved('{\n"game": scorpion\n}')], "not valid JSON"],
  ["a missing file", () => [join(folder, "none.json")], "no such file"],
  ["a folder", () => [folder], "is a folder"],
  ["another encoding", () => [saved(Buffer.from("\ufeff{}", "utf16le"))], "not UTF-8"],
  ["a huge file", () => [saved(" ".repeat(3_000_000))], "larger than 1,000,000 bytes"],
  ["too many runs", () => [examplePath("scorpion"), "--runs", "1e12"], "from 1 to 100,000,000"],
  ["no runs", () => [examplePath("scorpion"), "--runs", "0"], "--runs"],
  ["a seed that is no number", () => [examplePath("scorpion"), "--seed", "lucky"], "--seed"],
])("gives one line and a failing exit for %s", async (_, args, message) => {
  const { out, err, code } = await run("odds", ...args());
  expect([out, code]).toEqual(["", 1]);
  expect(err).toContain(message);
  expect(err).toMatch(/^.*\n$/);
});

it("draws progress on a terminal once a run is long, and wipes it at the end", () => {
  const drawn = (isTTY) => {
    const clock = vi.spyOn(performance, "now").mockReturnValue(0);
    const writes = [];
    const report = progressBar({ isTTY, write: (text) => writes.push(text) });
    for (const [time, done] of [
      [10, 1],
      [2000, 50],
      [4000, 100],
    ]) {
      clock.mockReturnValue(time);
      report(done, 100);
    }
    return writes;
  };
  expect(drawn(true)).toEqual([expect.stringMatching(/█{15}·{15} 50%, 2 s left$/), "\r\x1b[K"]);
  expect(drawn(false)).toEqual([]);
});
