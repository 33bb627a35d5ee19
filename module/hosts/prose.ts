import { getPath, type Readable } from "../data/documents";
import { DAMAGE_TYPES, PHYSICAL_TYPES, type Affliction, type Defence } from "../rules/damage";
import type { RawWeapon, Unread } from "./host";
import { text } from "./reading";

// Old-school systems keep a creature's defences and extra damage only as English sentences on its abilities.

const LONGEST = 5000;

/** Stored HTML as plain text. */
export const plainText = (html: unknown): string =>
  text(html)
    .slice(0, 10 * LONGEST)
    .replace(/<[^<>]*>|&nbsp;/g, " ")
    .replace(/&rsquo;|&prime;|&#39;/g, "’")
    .replace(/\[\[\/r ([^[\]]*)\]\]/g, "$1")
    .replace(/\s+/g, " ")
    .trim()
    .slice(0, LONGEST);

export const descriptionOf = ({ system }: Readable): string => plainText(getPath(system, "description"));

const SYNONYMS: Record<string, string> = {
  electricity: "lightning",
  stabbing: "piercing",
  cutting: "slashing",
  blunt: "bludgeoning",
  magic: "magical",
  poisons: "poison",
  hold: "paralysis",
};

const FILLER = /\b(damage|harm|from|to|all|extreme|sources?|weapons?|attacks?|spells?|effects)\b|-?based\b/g;

/** Defences against these are ignored, since nothing in the three games causes them. */
const HARMLESS = /^(morale checks?|charm|fear|gas|disease)$/;

/** The terms in such a list as "fire, cold, or non-magical sources". An example stands for what it illustrates. */
const termsIn = (list: string): string[] =>
  (/\(eg ([^)]*)\)/.exec(list)?.[1] ?? list.replace(/\([^)]*\)/g, ""))
    .split(/,|\band\b|\bor\b/)
    .map((term) => term.replace(FILLER, "").replace(/\s+/g, " ").trim())
    .map((term) => SYNONYMS[term] ?? term)
    .filter((term) => term && !HARMLESS.test(term));

const isAmong = (names: readonly string[], term: string): boolean => names.includes(term);
const isHarm = (term: string): boolean => isAmong([...DAMAGE_TYPES, "magical", "silver"], term);

interface Found {
  defences: Defence[];
  immunities: Affliction[];
  /** False if the sentence says more than these do. */
  whole: boolean;
}

function against(kind: Defence["kind"], list: string): Found {
  const terms = list === "damage" ? ["all"] : termsIn(list);
  const found: Found = { defences: [], immunities: [], whole: true };
  for (const term of terms) {
    const mundane = /^(?:non-?magical|mundane|normal) ?(.*)/.exec(term);
    const to = mundane ? mundane[1] || "all" : term;
    const afflicts = kind === "immune" && (term === "poison" || term === "sleep" || term === "paralysis");
    if (afflicts) found.immunities.push(term);
    if (isHarm(to) || to === "all") found.defences.push({ kind, to, ...(mundane && { unless: ["magical"] }) });
    else if (!afflicts) found.whole = false;
    // These systems' weapons do not say whether they stab or cut.
    if (isAmong(PHYSICAL_TYPES, to)) found.whole = false;
  }
  return found;
}

function onlyHarmedBy(list: string): Found {
  const terms = termsIn(list);
  const unless = terms.filter(isHarm);
  const defences: Defence[] = unless.length > 0 ? [{ kind: "immune", to: "all", unless }] : [];
  return { defences, immunities: [], whole: unless.length === terms.length };
}

const SENTENCES: [RegExp, (list: string) => Found][] = [
  [/^(?:can )?only (?:be )?(?:harmed|damaged|hurt|hit) (?:by|with) (.*)/, onlyHarmedBy],
  [/^(?:unharmed by|immune to) all attacks (?:except|but) (.*)/, onlyHarmedBy],
  [/^(?:immune to|immunity to|unharmed by|unaffected by) (.*)/, (list) => against("immune", list)],
  [/^(.*) immun(?:e|ity)$/, (list) => against("immune", list)],
  [/^(?:takes? )?half damage from (.*)/, (list) => against("resistant", list)],
  [/^takes? (?:x2|double) damage from (.*)/, (list) => against("vulnerable", list)],
  [/^all damage (?:is )?reduced by half$/, () => against("resistant", "damage")],
];

/** A lycanthrope's sheet is that of its animal form, and a spell's effect is on a sheet only while it lasts. */
const ALREADY_SO = /^in animal form, |^for the spell['’]s duration, | while you are under .*| for \d+ rounds$/g;

/** A sentence that fits none of the forms above, yet speaks of a defence. */
const OF_DEFENCE =
  /\bimmun(?!e to morale)|\bunharmed\b|\bonly (be )?(harmed|damaged)|\bresistan|\bvulnerab(le to|ilit)|\bdamage from (?!the same)|^healed by/;

/** The defences that some abilities describe. An ability that says more than can be used is named in `unread`. */
export function defencesIn(abilities: Readable[]): { defences: Defence[]; immunities: Affliction[]; unread: Unread[] } {
  const read = abilities.map((ability) => {
    const sentences = (descriptionOf(ability) || ability.name)
      .toLowerCase()
      .replaceAll("e.g.", "eg")
      .split(/[.;]/)
      .map((sentence) =>
        sentence
          .trim()
          .replace(ALREADY_SO, "")
          .replace(/^(you are|you|the target is) /, ""),
      );
    const found = sentences.flatMap((sentence): Found[] => {
      const [form, read] = SENTENCES.find(([form]) => form.test(sentence)) ?? [];
      if (form && read) return [read(form.exec(sentence)?.[1] ?? "")];
      return OF_DEFENCE.test(sentence) ? [{ defences: [], immunities: [], whole: false }] : [];
    });
    const onlyNamed = found.length === 0 && OF_DEFENCE.test(ability.name.toLowerCase());
    return { name: ability.name, found, whole: !onlyNamed && found.every(({ whole }) => whole) };
  });
  const found = read.flatMap(({ found }) => found);
  return {
    defences: found.flatMap(({ defences }) => defences),
    immunities: [...new Set(found.flatMap(({ immunities }) => immunities))],
    unread: read.filter(({ whole }) => !whole).map(({ name }) => ({ about: "defences", found: name })),
  };
}

/** A name as it is compared: "Tail Spikes*" and "tail spike (far)" are both "tail spike". */
export const stemOf = (name: string): string =>
  name
    .toLowerCase()
    .replace(/\([^)]*\)|[^\p{L} ]/gu, "")
    .trim()
    .replace(/s$/, "");

/** Whether a text has a word that begins with the name. */
export const mentions = (prose: string, name: string): boolean =>
  stemOf(name) !== "" && ` ${prose.toLowerCase().replace(/[^\p{L} ]/gu, "")}`.includes(` ${stemOf(name)}`);

/** Multiplied damage is offered as the same damage again, so many times. */
export const again = (damage: unknown, times: number): string =>
  Array.from({ length: times }, () => text(damage)).join("+");

/** Offers the extra damage of such abilities as a swoop or a charge: on the weapons that they name, or else on all. */
export function offerExtraDamage(weapons: RawWeapon[], abilities: Readable[]): void {
  for (const ability of abilities) {
    const prose = descriptionOf(ability);
    const [extra, times, dice] =
      /(?:\bdoubles?(?: any)?|\bx([2-9])|\+(\d*d\d+)) damage(?! from| against objects)/i.exec(prose) ?? [];
    if (!extra) continue;
    const named = weapons.filter(({ item }) => mentions(prose, item.name));
    for (const weapon of named.length > 0 ? named : weapons) {
      if (!weapon.damage) continue;
      const formula = dice ?? again(weapon.damage, Number(times ?? 2) - 1);
      weapon.conditional = [...(weapon.conditional ?? []), { name: ability.name, formula }];
    }
  }
}
