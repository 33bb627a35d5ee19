import type { Readable } from "../data/documents";
import type { PowerData } from "../data/powers";
import { DAMAGE_TYPES } from "../rules/damage";
import type { HostPower } from "./host";

// Most systems keep a breath only as English sentences.

export const isBreath = (name: string): boolean =>
  /\bbreath(e|es)?\b/i.test(name) && !/\b(hold|holds|water|air|underwater)\b/i.test(name);

/** "60’", "60-foot", or a size that is rolled, such as "3d6 x 10’". */
const LENGTH = String.raw`(?:(\d+)d(\d+) ?[x×] ?)?(\d+)[ -]?(?:['’′]|ft\b\.?|foot|feet)`;

/** The first length that fits one of some patterns, in which # stands for it. A rolled size is taken at its average. */
function lengthIn(prose: string, ...patterns: string[]): number | undefined {
  const found = patterns.map((pattern) => new RegExp(pattern.replace("#", LENGTH)).exec(prose)).find(Boolean);
  const [, count, sides, feet] = found ?? [];
  return feet ? Number(feet) * (count ? (Number(count) * (Number(sides) + 1)) / 2 : 1) : undefined;
}

const USUAL_LINE_WIDTH = 5;

function reachIn(prose: string): Pick<HostPower, "area" | "range"> {
  const shape = /\b(cone|line|cloud|cube|sphere)\b/.exec(prose)?.[1];
  const radius = lengthIn(prose, "# radius", "radius:? (?:of )?#");
  if (radius && shape !== "cone" && shape !== "line") {
    return { area: { shape: "sphere", length: 1, width: radius * 2 }, range: lengthIn(prose, "up to #", "range:? #") };
  }
  const length = lengthIn(
    prose,
    "#[ -]long",
    "length:? (?:of )?#",
    `#(?: \\S+)? ${shape}`,
    `${shape}(?: of)?[ ,:(]+#(?![ -]wide)`,
  );
  const width = lengthIn(prose, "#[ -]wide at (?:the )?far", "#[ -]wide", "width:? (?:of )?#");
  if (!shape || !length) return { area: null };
  if (shape === "cone") return { area: { shape, length, width: width ?? length } };
  return { area: { shape: "line", length, width: width ?? (shape === "line" ? USUAL_LINE_WIDTH : length) } };
}

const TYPE_WORDS: Record<string, string> = {
  flame: "fire",
  fiery: "fire",
  frost: "cold",
  ice: "cold",
  electric: "lightning",
  chlorine: "poison",
};
const COUNTS = ["once", "twice", "three times", "four times"];

function saveIn(prose: string, usualDc: number): PowerData["save"] {
  const word =
    /\b(ref(?:lex)?|dex|fort(?:itude)?|con|will|wis)\b(?=:? ?(?:save|dc|\d|or\b|check|for\b|[,)]))/.exec(prose)?.[1] ??
    "";
  const kind = /^(fort|con)/.test(word) ? "fortitude" : /^wi/.test(word) ? "will" : "reflex";
  const dc = /\bdc:? ?(\d+)|\b(?:ref|fort|will) (\d+)\b/.exec(prose);
  const isAllOrNothing = /\bdc \d+ \w+ (?:save )?or\b|negates/.test(prose) && !prose.includes("half");
  return { kind, dc: Number(dc?.[1] ?? dc?.[2] ?? usualDc), halves: !isAllOrNothing };
}

function usesIn(prose: string): number | undefined {
  const figure = /(\d+) ?(?:x|times)? ?(?:\/|per |a )day/.exec(prose)?.[1];
  return Number(figure ?? COUNTS.findIndex((count) => new RegExp(`${count} (per|a) day`).test(prose)) + 1) || undefined;
}

/** A wait that is rolled is taken at its average. The round in which it is used again comes after that. */
function rechargeIn(prose: string): PowerData["recharge"] {
  const [, count, sides] = /\bagain for (\d+)(?:d(\d+))? rounds?/.exec(prose) ?? [];
  return count ? { rounds: Math.floor(Number(count) * (sides ? (Number(sides) + 1) / 2 : 1)) + 1 } : null;
}

const USUAL_DC = 15;

/** What some sentences say of a breath. With no area, it is refused until the GM gives it one. */
export function breathIn(sentences: string, usualDc = USUAL_DC): Omit<HostPower, "id" | "name"> {
  const prose = sentences.toLowerCase();
  const dice = /\b\d+d\d+(?: ?\+ ?\d+)?\b(?! ?(?:[x×]|rounds?|turns?|hours?|minutes?|days?))/.exec(prose)?.[0];
  const isByHp = /\b(?:equal to|as|equals)\b[^.;]{0,30}\b(?:hit points|hp)\b/.test(prose);
  const damage = isByHp ? "hp" : dice;
  const word = new RegExp(`\\b(${[...DAMAGE_TYPES, ...Object.keys(TYPE_WORDS)].join("|")})`).exec(prose)?.[1];
  const disables = /\ba?sleep\b/.test(prose) ? "sleep" : /\bparaly[sz]/.test(prose) ? "paralysis" : null;
  return {
    kind: "breath",
    ...reachIn(prose),
    damage,
    damageType: damage && word && (TYPE_WORDS[word] ?? word),
    save: saveIn(prose, usualDc),
    disables: damage ? null : disables,
    uses: usesIn(prose),
    recharge: rechargeIn(prose),
  };
}

/** The breaths among some abilities that can be played as they are described. `describe` gives the sentences of one. */
export const breathsOf = (abilities: Readable[], describe: (ability: Readable) => string): HostPower[] =>
  abilities
    .filter(({ name }) => isBreath(name))
    .map((ability) => ({
      id: ability.id ?? "",
      name: ability.name,
      ...breathIn(`${describe(ability)} ${ability.name}`),
    }))
    .filter(({ area, damage, disables }) => area && (damage ?? disables));
