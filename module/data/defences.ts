import { AFFLICTIONS, type Affliction, type Defence } from "../rules/damage";
import { LIMITS } from "../rules/limits";
import { Refusal } from "../rules/refusal";
import { optional, quote, type Field } from "./fields";

// Defences are kept as lists that a GM can read and type: "fire, cold 5, slashing unless magical or silver".

export const DEFENCE_STATS = { immune: "immuneTo", resistant: "resistantTo", vulnerable: "vulnerableTo" } as const;

type Lists = Record<(typeof DEFENCE_STATS)[Defence["kind"]], string | null>;

/** The word for each in the list of immunities, where "poison" is the type of damage. */
export const AFFLICTION_WORDS = {
  poison: "poisoning",
  sleep: "sleep",
  paralysis: "paralysis",
  unconsciousness: "unconsciousness",
};

const KINDS = Object.keys(DEFENCE_STATS) as Defence["kind"][];

function parseList(text: string): Omit<Defence, "kind">[] {
  const entries = text.toLowerCase().split(/[,;]/);
  return entries.flatMap((entry) => {
    if (!entry.trim()) return [];
    const [subject = "", exceptions] = entry.trim().split(/\s(?:unless|except)\s/);
    const [, names, amount] = /^(\p{L}.*?)(?:\s(\d+))?$/u.exec(subject.trim()) ?? [];
    if (!names) throw new Refusal("badDefence", { value: quote(entry) });
    const several = (words: string): string[] => words.split(/\s(?:or|and)\s/).map((word) => word.trim());
    return several(names).map((to) => ({
      to,
      ...(amount && { amount: Number(amount) }),
      ...(exceptions && { unless: several(exceptions) }),
    }));
  });
}

export const defenceList = optional<string>({
  kind: "text",
  initial: "",
  show: String,
  read(raw) {
    if (typeof raw !== "string") throw new Refusal("badDefence", { value: quote(raw) });
    if (raw.length > LIMITS.listLength) throw new Refusal("listTooLong", { limit: LIMITS.listLength });
    parseList(raw);
    return raw.trim();
  },
} satisfies Field<string>);

export function formatDefences(defences: Defence[] = [], immunities: Affliction[] = []): Lists {
  const lists = KINDS.map((kind) => {
    const entries = defences
      .filter((defence) => defence.kind === kind)
      .map(({ to, amount, unless = [] }) =>
        [to, amount, unless.length > 0 && `unless ${unless.join(" or ")}`].filter(Boolean).join(" "),
      );
    const afflictions = kind === "immune" ? immunities.map((affliction) => AFFLICTION_WORDS[affliction]) : [];
    return [DEFENCE_STATS[kind], [...entries, ...afflictions].join(", ")];
  });
  return Object.fromEntries(lists) as Lists;
}

export function parseDefences(lists: Lists): { defences: Defence[]; immunities: Affliction[] } {
  const all = KINDS.flatMap((kind) => parseList(lists[DEFENCE_STATS[kind]] ?? "").map((one) => ({ kind, ...one })));
  const immuneTo = all.flatMap(({ kind, to }) => (kind === "immune" ? to : []));
  return {
    defences: all.filter(({ to }) => !Object.values(AFFLICTION_WORDS).includes(to)),
    // A creature that poison cannot damage is not put to sleep by it either.
    immunities: AFFLICTIONS.filter((one) => immuneTo.includes(one) || immuneTo.includes(AFFLICTION_WORDS[one])),
  };
}
