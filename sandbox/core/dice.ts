import { CONFIG } from "./config";
import { html } from "./html";
import { asData, asList, type Data, getProperty } from "./objects";
import { notProvided, strict } from "./strict";

interface DieResult {
  result: number;
  active: boolean;
  discarded?: boolean;
  success?: boolean;
  count?: number;
}

/** Faces that a test has lined up: by die, such as "d20", or under "any" for whichever die is next. */
export const scriptedFaces: Record<string, number[] | undefined> = {};

function rollFace(faces: number): number {
  const face = scriptedFaces[`d${faces}`]?.shift() ?? scriptedFaces.any?.shift();
  if (face === undefined) return Math.ceil((1 - CONFIG.Dice.randomUniform()) * faces);
  if (face < 1 || face > faces) throw new Error(`The scripted face ${face} is not on a d${faces}.`);
  return face;
}

export class Die {
  readonly number: number;
  readonly faces: number;
  readonly modifiers: string[];
  readonly options: Data;
  results: DieResult[];

  constructor({ number = 1, faces = 6, modifiers = [], results = [], options = {} }: Partial<Die> = {}) {
    if (number > 999) throw new Error("You may not evaluate a DiceTerm with more than 999 requested results.");
    [this.number, this.faces, this.modifiers, this.results, this.options] = [
      number,
      faces,
      modifiers,
      results,
      options,
    ];
  }

  get _evaluated(): boolean {
    return this.results.length === this.number;
  }

  get formula(): string {
    return `${this.number}d${this.faces}${this.modifiers.join("")}${this.options.flavor ? `[${this.options.flavor}]` : ""}`;
  }

  get values(): number[] {
    return this.results.filter(({ active }) => active).map(({ result }) => result);
  }

  get total(): number {
    return this.results.reduce((sum, { active, count, result }) => sum + (active ? (count ?? result) : 0), 0);
  }

  evaluate(): this {
    while (this.results.length < this.number) this.results.push({ result: rollFace(this.faces), active: true });
    for (const modifier of this.modifiers) this.#modify(modifier);
    return this;
  }

  #modify(modifier: string): void {
    const [, kind, amount] = /^(kh|kl|cs>=)(\d*)$/.exec(modifier) ?? notProvided(`the dice modifier ${modifier}`);
    if (kind === "cs>=") {
      for (const die of this.results) die.count = Number((die.success = die.result >= Number(amount)));
      return;
    }
    const best = this.results.toSorted((a, b) => (kind === "kh" ? b.result - a.result : a.result - b.result));
    for (const die of best.slice(Number(amount || 1))) Object.assign(die, { active: false, discarded: true });
  }

  toJSON(): Data {
    const { number, faces, modifiers, options, results } = this;
    return { class: "Die", number, faces, modifiers, options, results, evaluated: this._evaluated };
  }
}

export class NumericTerm {
  readonly number: number;

  constructor({ number }: { number: number }) {
    this.number = number;
  }

  get formula(): string {
    return String(this.number);
  }

  get total(): number {
    return this.number;
  }

  toJSON(): Data {
    return { class: "NumericTerm", number: this.number };
  }
}

export class OperatorTerm {
  readonly operator: string;

  constructor({ operator }: { operator: string }) {
    this.operator = operator;
  }

  get formula(): string {
    return ` ${this.operator} `;
  }

  toJSON(): Data {
    return { class: "OperatorTerm", operator: this.operator };
  }
}

type Term = Die | NumericTerm | OperatorTerm;

function parseTerm(text: string): Term {
  if (/^[-+*]$/.test(text)) return new OperatorTerm({ operator: text });
  if (/^\d+$/.test(text)) return new NumericTerm({ number: Number(text) });
  const [, number, faces, modifier, flavor] =
    /^(\d*)d(\d+)([a-z][a-z>=\d]*)?(?:\[(.*)\])?$/i.exec(text) ?? notProvided(`the roll term "${text}"`);
  const modifiers = modifier ? [modifier] : [];
  return new Die({ number: Number(number || 1), faces: Number(faces), modifiers, options: flavor ? { flavor } : {} });
}

function sum(terms: Term[]): number {
  let [total, product, operator] = [0, 0, "+"];
  for (const term of terms) {
    if (term instanceof OperatorTerm) operator = operator === "-" && term.operator === "-" ? "+" : term.operator;
    else {
      if (operator === "*") product *= term.total;
      else [total, product] = [total + product, operator === "-" ? -term.total : term.total];
      operator = "+";
    }
  }
  return total + product;
}

/** Sums and products of dice and numbers, with the modifiers kh, kl and cs>=. */
export class Roll {
  terms: Term[];
  _evaluated = false;
  _total: number | undefined = undefined;

  constructor(
    formula: string,
    readonly data: Data = {},
    readonly options: Data = {},
  ) {
    const filled = formula.replace(/@([\w.]+)/g, (_, path: string) => String(getProperty(data, path) ?? 0));
    this.terms = (filled.match(/[-+*]|[^-+*\s[]+(\[.*?\])?/g) ?? []).map(parseTerm);
  }

  static validate(formula: string): boolean {
    try {
      return new Roll(formula).terms.length > 0;
    } catch {
      return false;
    }
  }

  static fromData(data: Data): Roll {
    const terms = asList(data.terms).map((term) =>
      term.class === "Die" ? new Die(term) : parseTerm(String(term.operator ?? term.number)),
    );
    const roll = new Roll("", {}, asData(data.options));
    return Object.assign(roll, { terms, _evaluated: Boolean(data.evaluated), _total: data.total });
  }

  static fromJSON(json: string): Roll {
    return Roll.fromData(JSON.parse(json));
  }

  get formula(): string {
    return this.terms.map((term) => term.formula).join("");
  }

  get dice(): Die[] {
    return this.terms.filter((term) => term instanceof Die);
  }

  get total(): number | undefined {
    return this._total;
  }

  async evaluate(): Promise<this> {
    if (this._evaluated) throw new Error("This Roll has already been evaluated and is now immutable.");
    for (const die of this.dice) die.evaluate();
    return Object.assign(this, { _evaluated: true, _total: sum(this.terms) });
  }

  async render({ isPrivate = false } = {}): Promise<string> {
    return html`<div class="dice-roll">
      <div class="dice-formula">${isPrivate ? "???" : this.formula}</div>
      <h4 class="dice-total">${isPrivate ? "?" : this.total}</h4>
    </div>`.text;
  }

  toJSON(): Data {
    const { options, formula, total } = this;
    const terms = this.terms.map((term) => term.toJSON());
    return { class: "Roll", options, dice: [], formula, terms, total, evaluated: this._evaluated };
  }
}
strict("Roll", Roll.prototype);
