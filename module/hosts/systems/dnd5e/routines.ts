import { getPath, type Readable, type ReadableActor } from "../../../data/documents";
import { toNumber } from "../../../data/fields";
import { itemsOf } from "../../reading";
import { needsLoading, type ActivityAttack } from "./attacks";
import { itemText, identifierOf } from "./items";

type Routine = { weapon: ActivityAttack; count: number }[];

export interface Routines {
  routines: Routine[];
  /** The passages that gave no routine. */
  unread: string[];
}

// Multiattack is only prose. Each item that it names becomes a mark such as "<2>", and a passage is then
// read only if all its other words are known, so that a condition or an exception is never dropped in silence.

const COUNTS = ["one", "two", "three", "four", "five", "six", "seven", "eight"];
const COUNT = `(?:${COUNTS.join("|")})\\b`;
const KNOWN_WORDS = new RegExp(
  String.raw`<\d+>|in any combination|\b(${COUNT}|attacks?|melee|ranged|weapon|other|with|using|its|it|to|either|or|and|then|can|makes?)|[\s,:;.—–-]`,
  "g",
);
const MARK = /<(\d+)>/g;
const MOST_ROUTINES = 24;

const marksIn = (passage: string): number[] => [...passage.matchAll(MARK)].map(([, index]) => Number(index));

/** "Claws (Bear Form Only)" is spoken of as a claw or as claws. */
const stemOf = ({ name }: Readable): string =>
  name
    .toLowerCase()
    .replace(/\s*\(.*/, "")
    .replace(/s$/, "");

function withMarks(description: string, items: Readable[], attacks: ActivityAttack[]): string {
  const mark = (index: number, otherwise: string): string => (index < 0 ? otherwise : ` <${index}> `);
  let marked = description
    .replace(/\[\[\/item ([^\]]*)\]\](?:\{([^}]*)\})?/g, (_, target: string, label = "") => {
      const index = items.findIndex(({ id, name }) => target.split(".").includes(id ?? name) || target.trim() === name);
      return mark(index, label || target);
    })
    .replace(/(?:\[\[.*?\]\]|@\w+\[[^\]]*\])(?:\{([^}]*)\})?/g, "$1")
    .replace(/(?<=makes )[1-8]\b/, (digit) => COUNTS[Number(digit) - 1] ?? digit);
  const weapons = [...new Set(attacks.map(({ item }) => item))].toSorted((a, b) => b.name.length - a.name.length);
  for (const item of weapons) {
    const name = stemOf(item).replace(/[^\p{L}\d ]/gu, ".");
    // A monster that is named after its weapon, such as a flying sword, is "the" one.
    if (name) marked = marked.replace(new RegExp(`(?<!the )\\b${name}s?\\b`, "giu"), mark(items.indexOf(item), ""));
  }
  return marked.replace(/\s+/g, " ");
}

/** Every way to take one from each list. */
const combinations = (lists: Routine[]): Routine[] =>
  lists.reduce<Routine[]>(
    (made, choices) => made.flatMap((start) => choices.map((choice) => [...start, choice])).slice(0, MOST_ROUTINES),
    [[]],
  );

/** The routines in such a passage as "three attacks: one with its <0> and two with its <1> or <2>". */
function routinesIn(passage: string, items: Readable[], attacks: ActivityAttack[]): Routine[] {
  const [allowed = "", barred = ""] = passage.toLowerCase().split(/only one of which can be/);
  if (allowed.replace(KNOWN_WORDS, "")) return [];
  const kind = /\b(melee|ranged)\b/.exec(allowed)?.[1];
  const groups = allowed.split(new RegExp(`(?=\\b${COUNT})`)).filter((group) => new RegExp(`^${COUNT}`).test(group));
  const countOf = (group = ""): number => COUNTS.findIndex((word) => group.startsWith(word)) + 1;
  // The first figure is the total, where the others say what it is made of.
  const total = groups.length > 1 && marksIn(groups[0] ?? "").length === 0 ? countOf(groups.shift()) : null;
  if (groups.length === 0 || (total ?? 0) !== (total ? groups.reduce((sum, one) => sum + countOf(one), 0) : 0))
    return [];

  const routines = combinations(
    groups.map((group) => {
      const named = marksIn(group);
      return attacks
        .filter(({ item, range, variant }) => {
          const index = items.indexOf(item);
          const meant = named.length > 0 ? named.includes(index) : !marksIn(barred).includes(index);
          return meant && !variant && kind !== (range ? "melee" : "ranged");
        })
        .map((weapon) => ({ weapon, count: countOf(group) }));
    }),
  );
  // A spear that goes with a bite is not thrown.
  const alike = routines.filter((routine) => new Set(routine.map(({ weapon }) => !weapon.range)).size === 1);
  return alike.length > 0 ? alike : routines;
}

function multiattack(feature: Readable, items: Readable[], attacks: ActivityAttack[]): Routines {
  const isAttack = (index: string): boolean => attacks.some(({ item }) => item === items[Number(index)]);
  const plain = (passage: string): string =>
    passage.replace(MARK, (_, index: string) => items[Number(index)]?.name ?? "").replace(/ (?=[ .,])|\.\s*$/g, "");
  const routines: Routine[] = [];
  const unread: string[] = [];

  for (const sentence of withMarks(itemText(feature), items, attacks).split(/(?<=\.)/)) {
    if (!/\p{L}/u.test(sentence)) continue;
    const skipped: string[] = [];
    const orders = sentence
      .replace(/\b(?:can use|uses) (?:its )?<(\d+)>( twice)?/g, (whole, index: string, twice?: string) =>
        isAttack(index) ? `makes ${twice ? "two" : "one"} <${index}>` : whole,
      )
      // What it does beside attacking, such as a roar, is not played.
      .replace(
        /\b(?:each of which it can replace|(?:if it can, )?(?:can use|uses)) .*?(?=,? and makes|$)/,
        (use) => (skipped.push(use), ""),
      );
    const [, subject = "", rest = ""] = /^(.*?)\bmakes?\b(.*)$/.exec(orders) ?? [];
    const conditional = /\b(if|while|when|unless)\b/i.test(subject);
    const passages = conditional ? [] : rest.split(new RegExp(`\\bor (?=(?:it )?(?:makes )?${COUNT})`));
    const found = passages.map((passage) => routinesIn(passage, items, attacks));
    routines.push(...found.flat());
    const lost =
      found.flat().length > 0 ? [...passages.filter((_, index) => !found[index]?.length), ...skipped] : [sentence];
    unread.push(...lost.map((passage) => `${feature.name}: ${plain(passage).trim()}`));
  }
  return { routines, unread: routines.length + unread.length > 0 ? unread : [feature.name] };
}

const EXTRA_ATTACKS: Record<string, number> = { "extra-attack": 2, "two-extra-attacks": 3, "three-extra-attacks": 4 };

function attacksInAnAction(actor: ReadableActor): number {
  const count = Math.max(1, ...itemsOf(actor, "feat").map((item) => EXTRA_ATTACKS[identifierOf(item)] ?? 1));
  // Under the 2014 rules a fighter keeps the one feature, which grows with the class's level.
  const fighter = itemsOf(actor, "class").find((item) => identifierOf(item) === "fighter");
  const level = count > 1 ? toNumber(getPath(fighter?.system, "levels")) : 0;
  return Math.max(count, level >= 20 ? 4 : level >= 11 ? 3 : 1);
}

/** A monster's Multiattack, or a character's Extra Attack. Without either, an action is one attack. */
export function readRoutines(actor: ReadableActor, attacks: ActivityAttack[]): Routines {
  const items = [...actor.items];
  const features = itemsOf(actor, "feat");
  const read = features
    .filter((item) => identifierOf(item).startsWith("multiattack"))
    .map((feature) => multiattack(feature, items, attacks));
  const count = attacksInAnAction(actor);
  const repeated = count > 1 ? attacks.filter((attack) => !needsLoading(attack)) : [];
  const unknown = features.filter(
    (item) =>
      !EXTRA_ATTACKS[identifierOf(item)] && /extra attack feature for|twice, instead of once/i.test(itemText(item)),
  );
  return {
    routines: [...read.flatMap(({ routines }) => routines), ...repeated.map((weapon) => [{ weapon, count }])],
    unread: [...read.flatMap(({ unread }) => unread), ...unknown.map(({ name }) => name)],
  };
}
