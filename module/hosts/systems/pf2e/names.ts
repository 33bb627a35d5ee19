import { text } from "../../reading";

/** The module's names for the types that Pathfinder calls something else, so that its bombs and spells meet defences. */
const TYPES: Record<string, string> = {
  electricity: "lightning",
  sonic: "thunder",
  mental: "psychic",
  void: "necrotic",
};

export const typeOf = (type: unknown): string | null =>
  type === "untyped" ? null : (TYPES[text(type)] ?? text(type)) || null;

/** Traits, materials and runes of an attack that a defence can name. */
export const PF2E_QUALITIES = [
  ...["magical", "silver", "adamantine", "cold-iron", "orichalcum", "duskwood", "peachwood", "ghost-touch"],
  ...["holy", "unholy", "arcane", "divine", "occult", "primal", "air", "earth", "metal", "water", "wood"],
  ...["alchemical", "unarmed-attacks"],
];

/** What else some of an attack's marks count as. */
const ALSO: Record<string, string> = {
  ...{ arcane: "magical", divine: "magical", occult: "magical", primal: "magical", unarmed: "unarmed-attacks" },
  ...{ ghostTouch: "ghost-touch", astral: "ghost-touch", greaterAstral: "ghost-touch" },
  ...{ dawnsilver: "silver", "sovereign-steel": "cold-iron" },
};

export function strikeQualities(marks: unknown[]): string[] {
  const all = marks.flatMap((mark) => [text(mark), ALSO[text(mark)]]);
  return PF2E_QUALITIES.filter((quality) => all.includes(quality));
}
