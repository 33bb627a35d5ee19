import { DAMAGE_TYPES, PHYSICAL_TYPES, type Affliction, type Defence } from "../../../rules/damage";
import type { Reading } from "../../host";
import { splitOutsideBrackets } from "./statLine";

const SYNONYMS: Record<string, string> = { heat: "fire", electricity: "lightning", electrical: "lightning" };

/** DCC's weapons do not say whether they cut or crush, so a defence against one of those cannot be applied. */
const TYPES: readonly string[] = DAMAGE_TYPES.filter((type) => !PHYSICAL_TYPES.some((other) => other === type));

export function damageTypeIn(prose: string): string | null {
  const words = prose.toLowerCase().split(/[^a-z]+/);
  return words.map((word) => SYNONYMS[word] ?? word).find((word) => TYPES.includes(word)) ?? null;
}

const KINDS: [RegExp, Defence["kind"]][] = [
  [/^(?:immune to|immunity to|(?:takes )?no damage from) /, "immune"],
  [/^(?:takes )?(?:only )?half damage from /, "resistant"],
  [/^(?:takes )?(?:double|2x|x2) damage from /, "vulnerable"],
];
const AFFLICTED: [RegExp, Affliction][] = [
  [/^(?:poisons?|venom)$/, "poison"],
  [/^sleep(?: spells)?$/, "sleep"],
  [/^paraly(?:sis|zation)(?: spells)?$/, "paralysis"],
];
const MUNDANE = /^(?:non-?magic(?:al)?|normal|mundane) weapons$/;
const UNDEAD = /^un-?dead(?: traits)?$/;
/** The games have none of these. */
const IRRELEVANT = /^(?:charm|disease|fear|mind-\w+)(?: spells| effects)?$/;
const DEFENSIVE =
  /immun|resist|vulnerab|(?:half|double|no|2x|x2) damage (?!on|if)|\bonly\b.*\b(?:magic|silver)|(?:demon|elemental) traits/;

/** Reads such special properties as "immune to fire and poison, half damage from non-magical weapons". */
export function specialDefences(special: string): Required<Pick<Reading, "defences" | "immunities" | "unread">> {
  const defences: Defence[] = [];
  const immunities: Affliction[] = [];
  const unread = new Set<string>();

  function take(kind: Defence["kind"], what: string): boolean {
    const type = /^\w+(?: damage| attacks)?$/.test(what) ? damageTypeIn(what) : null;
    const affliction = kind === "immune" ? AFFLICTED.find(([name]) => name.test(what))?.[1] : undefined;
    if (type) defences.push({ kind, to: type });
    if (affliction) immunities.push(affliction);
    if (MUNDANE.test(what)) defences.push({ kind, to: "all", unless: ["magical", ...TYPES] });
    return Boolean(type ?? affliction) || MUNDANE.test(what) || IRRELEVANT.test(what);
  }

  // A list runs on over commas: "immune to fire, cold and sleep".
  let running: Defence["kind"] | undefined;
  for (const clause of splitOutsideBrackets(special, /[,;.]/g)) {
    const plain = clause
      .toLowerCase()
      .replace(/^and /, "")
      .replace(/^(\w+) immunity$/, "immune to $1");
    const [opening, kind] = KINDS.find(([words]) => words.test(plain)) ?? [];
    const listed = splitOutsideBrackets(plain.replace(opening ?? "", ""), / and | or /g);
    const inForce = kind ?? running;
    // On its own, "poison" is more often the monster's venom than the end of such a list.
    const isRead = inForce && (kind || plain !== "poison") && listed.map((what) => take(inForce, what)).every(Boolean);
    running = isRead ? inForce : undefined;
    if (UNDEAD.test(plain)) for (const what of ["sleep", "paralysis", "cold", "poison"]) take("immune", what);
    else if (!isRead && DEFENSIVE.test(plain)) unread.add(clause);
  }
  return { defences, immunities, unread: [...unread].map((found) => ({ about: "defences", found })) };
}
