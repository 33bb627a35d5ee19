import { AFFLICTIONS, DAMAGE_TYPES, PHYSICAL_TYPES, QUALITIES, type Affliction, type Defence } from "../rules/damage";
import { LIMITS } from "../rules/limits";
import { Refusal } from "../rules/refusal";
import { quote, type Field } from "./fields";

// Defences are kept as lists that a GM can read and type: "fire, cold 5; piercing, slashing unless magical or silver".

export const DEFENCE_STATS = { immune: "immuneTo", resistant: "resistantTo", vulnerable: "vulnerableTo" } as const;

type Kind = Defence["kind"];
type Lists = Record<(typeof DEFENCE_STATS)[Kind], string>;

const KINDS = Object.keys(DEFENCE_STATS) as Kind[];

/** In a list, "poison" is the type of damage, so being poisoned has a word of its own. */
const wordFor = (affliction: Affliction): string => (affliction === "poison" ? "poisoning" : affliction);
const AFFLICTION_WORDS = AFFLICTIONS.map(wordFor);

/** The words that every system's attacks use. A system may have more of its own. */
export const KNOWN_WORDS: string[] = ["all", ...DAMAGE_TYPES, ...QUALITIES];

/** What stat blocks and people write, and the module's word for it. */
const SYNONYMS: [RegExp, string][] = [
  [/ (?:damage|attacks|weapons)\b|\.$/g, ""],
  [/ from non-?magic(?:al)?\b/g, " unless magical"],
  [/\bnon-?magic(?:al)?\b/g, "all unless magical"],
  [/\b(?:except|that (?:aren['’]t|are not))\b/g, "unless"],
  [/\bmagic\b/g, "magical"],
  [/\bsilvered\b/g, "silver"],
  [/\bcold iron\b/g, "cold-iron"],
  [/\bpoisoned\b/g, "poisoning"],
  [/\bparaly[sz]ed\b/g, "paralysis"],
  [/\bunconscious\b/g, "unconsciousness"],
  [/^(?:[-−–—]|none)$/, ""],
];

const isOneOf = (words: readonly string[], word: string): boolean => words.includes(word);

/** Reads the entries between two semicolons. */
function parseGroup(kind: Kind, group: string): Defence[] {
  const plain = SYNONYMS.reduce((text, [spelling, word]) => text.replace(spelling, word), group.toLowerCase().trim());
  const defences: Defence[] = [];
  for (const entry of plain.split(/[,/]/).map((text) => text.trim().replace(/^(?:and|or) /, ""))) {
    const [subjects = [], ...exceptions] = entry.split(" unless ").map((part) => part.split(/ (?:or|and) /));
    const unless = exceptions.flat().map((word) => word.trim());
    for (const subject of subjects.filter(Boolean)) {
      const [, to, amount] = /^(\p{L}.*?)(?: (\d+))?$/u.exec(subject.trim()) ?? [];
      if (!to) throw new Refusal("badDefence", { value: quote(subject) });
      const earlier = defences.at(-1)?.unless;
      // In "all unless magical, silver", the silver is one more exception.
      if (earlier && !amount && isOneOf(QUALITIES, to)) earlier.push(to);
      else defences.push({ kind, to, ...(amount && { amount: Number(amount) }), ...(unless.length > 0 && { unless }) });
    }
    // In "fire, piercing, slashing unless magical", the exception is for both kinds of blow, and not for the fire.
    const start = defences.findLastIndex(({ to }) => !isOneOf(PHYSICAL_TYPES, to)) + 1;
    if (unless.length > 0) for (const defence of defences.slice(start)) defence.unless ??= unless;
  }
  return defences;
}

const parseList = (kind: Kind, text: string): Defence[] => text.split(";").flatMap((group) => parseGroup(kind, group));

/** A list that is typed on a sheet. A dash stands for an empty one, since an empty box means "not overridden". */
export const defenceList = (kind: Kind): Field<string> => ({
  kind: "prose",
  initial: "",
  show: String,
  read(raw) {
    if (typeof raw !== "string") throw new Refusal("badDefence", { value: quote(raw) });
    if (raw.length > LIMITS.listLength) throw new Refusal("listTooLong", { limit: LIMITS.listLength });
    const text = raw.trim().replace(/\s*\n\s*/g, "; ");
    for (const { to, amount } of parseList(kind, text)) {
      if (kind === "immune" && amount) throw new Refusal("immunityHasAmount", { value: quote(`${to} ${amount}`) });
      if (kind !== "immune" && AFFLICTION_WORDS.includes(to)) throw new Refusal("onlyAnImmunity", { value: to });
    }
    return text;
  },
});

export function formatDefences(defences: Defence[] = [], immunities: Affliction[] = []): Lists {
  const lists = KINDS.map((kind) => {
    // Physical types with the same exceptions share them. Any other entry with exceptions has a group to itself.
    const groups = new Map([["", { names: kind === "immune" ? immunities.map(wordFor) : [], suffix: "" }]]);
    for (const { to, amount, unless = [] } of defences.filter((defence) => defence.kind === kind)) {
      const suffix = unless.length > 0 ? ` unless ${unless.join(" or ")}` : "";
      const key = suffix && (isOneOf(PHYSICAL_TYPES, to) ? suffix : to + suffix);
      groups.set(key, { names: [...(groups.get(key)?.names ?? []), amount ? `${to} ${amount}` : to], suffix });
    }
    const texts = [...groups.values()].map(({ names, suffix }) => names.join(", ") + suffix);
    return [DEFENCE_STATS[kind], texts.filter(Boolean).join("; ")];
  });
  return Object.fromEntries(lists) as Lists;
}

export function parseDefences(lists: Lists): { defences: Defence[]; immunities: Affliction[] } {
  const all = KINDS.flatMap((kind) => parseList(kind, lists[DEFENCE_STATS[kind]]));
  const immuneTo = all.flatMap(({ kind, to }) => (kind === "immune" ? to : []));
  return {
    defences: all.filter(({ to }) => !AFFLICTION_WORDS.includes(to)),
    // A creature that poison cannot damage is not put to sleep by it either.
    immunities: AFFLICTIONS.filter((one) => immuneTo.includes(one) || immuneTo.includes(wordFor(one))),
  };
}
