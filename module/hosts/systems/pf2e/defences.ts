import { getPath, members, resultOf, type ReadableActor } from "../../../data/documents";
import { toNumber } from "../../../data/fields";
import { t } from "../../../foundry/i18n";
import { DAMAGE_TYPES, PHYSICAL_TYPES, type Affliction, type Defence } from "../../../rules/damage";
import { systemOf, text } from "../../reading";
import { PF2E_QUALITIES, typeOf } from "./names";

const LISTS = { immunities: "immune", resistances: "resistant", weaknesses: "vulnerable" } as const;

const GROUPS: Record<string, readonly string[]> = {
  "all-damage": ["all"],
  physical: PHYSICAL_TYPES,
  energy: ["acid", "cold", "lightning", "fire", "thunder", "force", "vitality", "necrotic"],
  "object-immunities": ["psychic", "poison", "spirit"],
};

const KNOWN: readonly string[] = [...DAMAGE_TYPES, ...PF2E_QUALITIES, "vitality", "spirit", "precision"];

const AFFLICTIONS: Record<string, Affliction[]> = {
  sleep: ["unconsciousness"],
  unconscious: ["unconsciousness"],
  paralyzed: ["paralysis"],
  "object-immunities": ["unconsciousness", "paralysis"],
};

/** Most immunities are to conditions that the games never cause. These bear on a fight, and cannot be counted. */
const UNREAD_IMMUNITIES = ["critical-hits", "custom", "magic", "spells", "area-damage", "non-magical", "swarm-attacks"];

/** The games deal no damage that goes on after the hit. */
const IDLE = ["bleed", "persistent-damage"];

/** The damage types or qualities that an entry names. None, if the games cannot tell when it applies. */
const subjectsOf = (type: unknown): readonly string[] =>
  GROUPS[text(type)] ?? KNOWN.filter((known) => known === typeOf(type));

/** One entry as defences, or null if it cannot be counted. */
function defencesOf(entry: unknown, kind: Defence["kind"]): Defence[] | null {
  const subjects = subjectsOf(getPath(entry, "type"));
  const exceptions = members(getPath(entry, "exceptions")).map(subjectsOf);
  const doubled = members(getPath(entry, "doubleVs"));
  const amount = kind === "immune" ? undefined : toNumber(getPath(entry, "value"));
  if ([subjects, ...exceptions].some(({ length }) => length === 0) || Number.isNaN(amount)) return null;
  if (doubled.some((against) => against !== "non-magical")) return null;

  const unless = exceptions.flat();
  return subjects.flatMap((to): Defence[] => {
    if (amount === undefined) return [{ kind, to, unless }];
    // Only the strongest that holds is counted, so the doubled one can stand beside the plain.
    const twice = doubled.length > 0 ? [{ kind, to, amount: amount * 2, unless: [...unless, "magical"] }] : [];
    return amount > 0 ? [{ kind, to, amount, unless }, ...twice] : [];
  });
}

export function pf2eDefences(actor: ReadableActor): {
  defences: Defence[];
  immunities: Affliction[];
  unread: string[];
} {
  const get = systemOf(actor);
  const defences: Defence[] = [];
  const unread: string[] = [];
  for (const [list, kind] of Object.entries(LISTS)) {
    for (const entry of members(get(`attributes.${list}`))) {
      const type = text(getPath(entry, "type"));
      const read = defencesOf(entry, kind);
      const matters = kind !== "immune" || UNREAD_IMMUNITIES.includes(type) || subjectsOf(type).length > 0;
      if (read) defences.push(...read);
      else if (matters && !IDLE.includes(type)) unread.push(text(getPath(entry, "label")) || type);
    }
  }
  // Vitality harms only the undead and their like, and void only the living. No list on the sheet says so.
  for (const type of ["vitality", "void"]) {
    const to = typeOf(type) ?? type;
    const listed = defences.some((defence) => defence.kind === "immune" && defence.to === to);
    if (!listed && resultOf(actor, "isAffectedBy", type) === false) defences.push({ kind: "immune", to });
  }
  const hardness = get("attributes.hardness.value");
  if (hardness) unread.push(t("SWV.pf2e.hardness", { amount: text(hardness) }));

  const immunities = members(get("attributes.immunities")).flatMap(
    (one) => AFFLICTIONS[text(getPath(one, "type"))] ?? [],
  );
  return { defences, immunities: [...new Set(immunities)], unread };
}
