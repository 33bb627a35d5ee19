/** What a terminal would obey rather than show: control codes, line breaks and overrides of the text's direction. */
const UNPRINTABLE = /[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu;

const escape = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;

/** One line in which users' text stays text. The escapes are JSON's, so a line of JSON keeps its meaning. */
export const printable = (line: string): string => line.replace(UNPRINTABLE, escape);

export const printLines = (lines: string[]): void => console.log(lines.map(printable).join("\n"));

export const printJson = (data: object): void => printLines(JSON.stringify(data, null, 2).split("\n"));

export const grouped = (number: number): string => number.toLocaleString("en");

export function bar(share: number, width: number): string {
  const filled = Math.round(share * width);
  return "█".repeat(filled) + "·".repeat(width - filled);
}

const PROGRESS = { afterMs: 400, everyMs: 100, width: 30 };
const CLEAR_LINE = "\r\x1b[K";

/** Draws a bar once a run has proved long, and wipes it at the end. A pipe or a log gets none. */
export function progressBar(stream: Pick<NodeJS.WriteStream, "isTTY" | "write">): (done: number, all: number) => void {
  const start = performance.now();
  let due = PROGRESS.afterMs;
  return (done, all) => {
    const elapsed = performance.now() - start;
    if (!stream.isTTY) return;
    if (done === all) return void stream.write(CLEAR_LINE);
    if (elapsed < due) return;
    due = elapsed + PROGRESS.everyMs;
    const left = Math.ceil((elapsed * (all - done)) / done / 1000);
    stream.write(`${CLEAR_LINE}${bar(done / all, PROGRESS.width)} ${Math.floor((100 * done) / all)}%, ${left} s left`);
  };
}
