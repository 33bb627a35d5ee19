import { randomInt } from "node:crypto";
import { createReadStream } from "node:fs";
import { buffer } from "node:stream/consumers";
import { type Command, InvalidArgumentError } from "commander";
import { LIMITS } from "../../module/rules/limits";
import { priceMatch } from "../../module/rules/matches/odds";
import { MOST_SEED, playMatch } from "../../module/rules/matches/play";
import { readMatch, type MatchFile } from "../../module/rules/matches/read";
import { fixtureOf } from "../../module/rules/wagers/fixture";
import { MARGIN } from "../../module/rules/wagers/odds";
import { commentary } from "./commentary";
import { oddsTable } from "./oddsTable";
import { grouped, printable, printJson, printLines, progressBar } from "./terminal";

const CAUSES: Record<string, string> = {
  ENOENT: "There is no such file.",
  EISDIR: "That is a folder, not a match file.",
  EACCES: "You may not read that file.",
  ERR_ENCODING_INVALID_ENCODED_DATA: "The file is not UTF-8. Save it again with that encoding.",
};

const NAMED_FIELDS = 5;

async function loadMatch(program: Command, path: string): Promise<MatchFile> {
  try {
    const bytes = await buffer(createReadStream(path, { end: LIMITS.fileBytes }));
    if (bytes.length > LIMITS.fileBytes) throw new Error(`The file is larger than ${grouped(LIMITS.fileBytes)} bytes.`);
    const match = readMatch(new TextDecoder("utf-8", { fatal: true }).decode(bytes));
    const { ignored } = match;
    const named = ignored.slice(0, NAMED_FIELDS).join(", ") + (ignored.length > NAMED_FIELDS ? " and more" : "");
    if (named) console.error(printable(`${path}: warning: "${match.game}" does not use ${named}.`));
    return match;
  } catch (error) {
    const { code = "", message } = error as NodeJS.ErrnoException;
    return program.error(printable(`${path}: ${CAUSES[code] ?? message}`));
  }
}

/** Takes 100000, 100,000, 100_000 and 1e5. */
const wholeFrom =
  (least: number, most: number) =>
  (typed: string): number => {
    const text = typed.trim().replace(/[,_](?=\d{3}(\D|$))/g, "");
    const number = /^\d+(e\d+)?$/i.test(text) ? Number(text) : NaN;
    if (number >= least && number <= most) return number;
    throw new InvalidArgumentError(`It must be a whole number from ${least} to ${grouped(most)}.`);
  };

interface Options {
  seed?: number;
  json?: boolean;
  runs?: number;
  margin?: number;
}

/** A random seed that is short enough to type again. */
const anySeed = (): number => randomInt(1_000_000);

export function addMatchCommands(program: Command): void {
  const command = (name: string, description: string): Command =>
    program
      .command(name)
      .description(description)
      .argument("<match.json>", "a match file of scorpion, vines-quick or vines")
      .option("--seed <number>", "the same seed gives the same dice (default: a new one)", wholeFrom(0, MOST_SEED))
      .option("--json", "print JSON");

  command("play", "play a whole match, and print it play by play").action(
    async (path: string, { seed = anySeed(), json }: Options) => {
      const played = playMatch(await loadMatch(program, path), seed);
      if (json) printJson(played);
      else printLines(commentary(played));
    },
  );

  const percentage = (typed: string): number => wholeFrom(0, MARGIN.most)(typed.replace(/%$/, ""));
  command("odds", "work out the chances and the odds of every market")
    .option("--runs <number>", "matches to simulate (default: as many as the betting board)", wholeFrom(1, LIMITS.runs))
    .option("--margin <percent>", "the house's margin (default: 0, which is fair)", percentage)
    .action(async (path: string, { seed = anySeed(), json, runs, margin }: Options) => {
      const match = await loadMatch(program, path);
      const odds = priceMatch(match, { seed, runs, margin, onProgress: progressBar(process.stderr) });
      if (json) printJson(odds);
      else printLines(oddsTable(fixtureOf(match), odds));
    });
}
