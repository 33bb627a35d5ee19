import { parseFormula, type Formula } from "../dice/formula";
import { LIMITS } from "../limits";
import { Refusal } from "../refusal";

/** A fault in a match file. Its message is one line, and begins with the field. */
export class MatchFileError extends Error {
  override readonly name = "MatchFileError";

  /** `field` is a path such as "teams[0].players[2].hp", or empty for the file as a whole. */
  constructor(
    readonly field: string,
    problem: string,
  ) {
    super(field ? `${field}: ${problem}` : problem);
  }
}

const LONGEST_QUOTE = 40;

function quote(value: unknown): string {
  if (typeof value === "object" && value !== null) return Array.isArray(value) ? "a list" : "an object";
  const text = typeof value === "string" ? JSON.stringify(value) : String(value);
  return text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}…` : text;
}

/** "martialArts", "martial_arts" and "Martial Arts" are one word. */
const bare = (word: string): string =>
  word
    .normalize("NFKC")
    .toLowerCase()
    .replace(/\s|(?<=[a-z])[_.-]/g, "");

const SOME_DICE = 'dice such as "1d4+1"';

const SWITCHES = { true: true, yes: true, on: true, 1: true, false: false, no: false, off: false, 0: false };

/** One value of a match file, read as people type it. A reader that is given a `usual` value allows it to be left out. */
export class FileField {
  readonly #read = new Map<string, FileField>();
  #items: FileField[] = [];

  constructor(
    private readonly value: unknown,
    readonly path = "",
  ) {}

  get isBlank(): boolean {
    return this.value === undefined || this.value === null || this.#typed === "";
  }

  get isObject(): boolean {
    return typeof this.value === "object" && this.value !== null && !Array.isArray(this.value);
  }

  fault(problem: string): MatchFileError {
    return new MatchFileError(this.path, problem);
  }

  get(name: string): FileField {
    if (!this.isObject) throw this.#expected("an object in { }");
    const [first, second] = this.#entries.filter(([key]) => bare(key) === bare(name));
    if (first && second)
      throw this.#child(name).fault(`is given twice, as ${quote(first[0])} and ${quote(second[0])}.`);
    const key = first?.[0] ?? name;
    const field = this.#read.get(key) ?? this.#child(key, first?.[1]);
    this.#read.set(key, field);
    return field;
  }

  list(fewest: number, most: number, of: string): FileField[] {
    const wanted = `${fewest === most ? most : `${fewest} to ${most}`} ${of}`;
    if (!Array.isArray(this.value)) throw this.#expected(`a list of ${wanted}`);
    const { length } = this.value;
    if (length < fewest || length > most) throw this.fault(`needs ${wanted}, and has ${length}.`);
    return (this.#items = this.value.map((item, index) => new FileField(item, `${this.path}[${index}]`)));
  }

  text(usual: string): string {
    if (this.isBlank) return usual;
    if (this.#typed === null) throw this.#expected("text");
    if (this.#typed.length > LIMITS.nameLength) throw this.fault(`is longer than ${LIMITS.nameLength} characters.`);
    return this.#typed;
  }

  whole(least: number, most: number, usual?: number): number {
    if (this.isBlank && usual !== undefined) return usual;
    const text =
      this.#typed
        ?.normalize("NFKC")
        .replace(/^[−–]/, "-")
        .replace(/^([+-])\s+/, "$1") ?? "";
    // Three zeros after a point may be a thousand.
    const number = /^[+-]?\d+([.,]00?)?$/.test(text) ? parseInt(text) : NaN;
    if (!(number >= least && number <= most)) throw this.#expected(`a whole number from ${least} to ${most}`);
    return number + 0;
  }

  /** The sides of one die: 6, "d6" or "1d6". */
  die(usual: number): number {
    const sides = this.#typed?.replace(/^1?\s*d(?=\s*\d)/i, "") ?? this.value;
    return new FileField(sides, this.path).whole(2, LIMITS.dieSides, usual);
  }

  formula(usual?: Formula): Formula {
    if (this.isBlank && usual) return usual;
    // An old-school range would pass for a subtraction.
    if (/^\d+\s*[-–]\s*\d+$/.test(this.#typed ?? "")) throw this.#expected(SOME_DICE);
    try {
      return parseFormula(this.#typed?.normalize("NFKC") ?? "");
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      const limits = `, with at most ${LIMITS.diceInFormula} dice of 1 to ${LIMITS.dieSides} sides and a bonus within ${LIMITS.modifier}`;
      throw this.#expected(error.reason === "badFormula" ? SOME_DICE : SOME_DICE + limits);
    }
  }

  /** Reads one of a set of words. `spellings` gives the meaning of each. */
  word<T>(
    spellings: Record<string, T>,
    usual?: T,
    wanted = [...new Set(Object.values(spellings))].map(quote).join(" or "),
  ): T {
    if (this.isBlank && usual !== undefined) return usual;
    const found = Object.entries(spellings).find(([word]) => bare(word) === bare(this.#typed ?? ""));
    if (!found) throw this.#expected(wanted);
    return found[1];
  }

  switch(usual: boolean): boolean {
    return this.word(SWITCHES, usual, "true or false");
  }

  /** The paths of the fields that were never read, which may be notes or may be misspelt. */
  unread(): string[] {
    const inner = this.#entries.flatMap(([key]) => this.#read.get(key)?.unread() ?? this.#child(key).path);
    return [...inner, ...this.#items.flatMap((item) => item.unread())];
  }

  get #typed(): string | null {
    return ["string", "number", "boolean"].includes(typeof this.value) ? String(this.value).trim() : null;
  }

  get #entries(): [string, unknown][] {
    return this.isObject ? Object.entries(this.value ?? {}) : [];
  }

  #child(key: string, value?: unknown): FileField {
    return new FileField(value, this.path ? `${this.path}.${key}` : key);
  }

  #expected(wanted: string): MatchFileError {
    const found = this.isBlank ? `is missing; it must be ${wanted}.` : `must be ${wanted}, not ${quote(this.value)}.`;
    return this.fault(this.path ? found : `The match ${found}`);
  }
}
