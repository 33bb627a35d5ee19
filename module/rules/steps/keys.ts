// Answers are kept by key and never by position, so a changed die leaves the other dice as they fell.
// A key is "who|purpose|occurrence|dice". Its first three parts are its place in the step.
import { dice, formatFormula } from "../dice/formula";
import type { Ask } from "./ask";

export const placeOf = (key: string): string => key.slice(0, key.lastIndexOf("|"));

/** Who was asked, and for what purpose. */
export function topicOf(key: string): { who: string; purpose: string } {
  const [who = "", purpose = ""] = key.split(/[|@]/);
  return { who, purpose };
}

/** The sides of each die of the roll that a key names. A rule may roll more dice than `parseFormula` lets a person type. */
export function diceOf(key: string): number[] {
  const terms = key.slice(key.lastIndexOf("|") + 1).matchAll(/(-?)(\d+)d(\d+)/g);
  return [...terms].flatMap(([, minus, count, sides]) => dice(Number(count), Number(sides) * (minus ? -1 : 1)).dice);
}

/** Returns a function that gives each question of one replay its key. `answers` are those that the step has stored. */
export function keys(answers: object): (ask: Ask) => string {
  const occurrences = new Map<string, number>();
  const next = (name: string, ask: Ask): string => {
    const occurrence = occurrences.get(name) ?? 0;
    occurrences.set(name, occurrence + 1);
    return `${name}|${occurrence}|${ask.kind === "dice" ? formatFormula({ dice: ask.formula.dice, bonus: 0 }) : ""}`;
  };
  return (ask) => {
    const name = `${ask.who}|${ask.purpose}${ask.scope ? `@${ask.scope}` : ""}`;
    const plain = next(name, ask);
    // The keys that 0.1.0 stored do not name the roll that they add to.
    if (!ask.addsTo || Object.hasOwn(answers, plain)) return plain;
    return next(`${name}@${placeOf(ask.addsTo).replaceAll("|", "/")}`, ask);
  };
}
