import { getPath, members, resultOf, type ReadableActor } from "../../../data/documents";
import { t } from "../../../foundry/i18n";
import { PHYSICAL_TYPES, type Affliction, type Defence } from "../../../rules/damage";
import { itemsOf, systemOf, text } from "../../reading";
import { flatPart, resolve } from "./formulas";
import { itemText, identifierOf, qualitiesIn } from "./items";

const TRAITS = { di: "immune", dr: "resistant", dv: "vulnerable" } as const;

const CONDITIONS: Record<string, Affliction> = {
  poisoned: "poison",
  unconscious: "unconsciousness",
  paralyzed: "paralysis",
};

const SLEEPLESS = /magic can.t put .{1,60} to sleep|^(magical )?sleep$/i;

/** A trait's bypasses, such as a magical weapon, get past it only with physical damage. */
function withBypasses(defence: Defence, trait: unknown): Defence[] {
  const unless = qualitiesIn(getPath(trait, "bypasses"));
  const physical = PHYSICAL_TYPES.filter((type) => [type, "all"].includes(defence.to));
  if (unless.length === 0 || physical.length === 0) return [defence];
  const others = defence.to === "all" ? [{ ...defence, unless: [...PHYSICAL_TYPES] }] : [];
  return [...others, ...physical.map((to) => ({ ...defence, to, unless }))];
}

/** What the GM typed beside the list, with semicolons between. */
const customOf = (trait: unknown): string[] =>
  text(getPath(trait, "custom"))
    .split(";")
    .map((entry) => entry.trim())
    .filter(Boolean);

export function traitDefences(actor: ReadableActor): {
  defences: Defence[];
  immunities: Affliction[];
  unread: string[];
} {
  const get = systemOf(actor);
  const defences: Defence[] = [];
  const unread: string[] = [];

  for (const [key, kind] of Object.entries(TRAITS)) {
    const trait = get(`traits.${key}`);
    const types = members(getPath(trait, "value")).map((type) => text(type).toLowerCase());
    defences.push(...types.flatMap((to) => withBypasses({ kind, to }, trait)));
    unread.push(...customOf(trait));
  }
  for (const [type, formula] of Object.entries(get("traits.dm.amount") ?? {})) {
    const resolved = resolve([formula], resultOf(actor, "getRollData"));
    const change = Math.trunc(flatPart(resolved.terms));
    const kind = change < 0 ? "resistant" : "vulnerable";
    if (change)
      defences.push(...withBypasses({ kind, to: type.toLowerCase(), amount: Math.abs(change) }, get("traits.dm")));
    unread.push(...resolved.unread);
  }
  const threshold = get("attributes.hp.dt");
  if (threshold) unread.push(t("SWV.dnd5e.threshold", { amount: text(threshold) }));

  const immunities = members(get("traits.ci.value")).flatMap((condition) => CONDITIONS[text(condition)] ?? []);
  const typed = customOf(get("traits.ci"));
  const traits = [...itemsOf(actor, "feat"), ...itemsOf(actor, "race")];
  const isElf = traits.some((item) => identifierOf(item) === "trance");
  if (isElf || [...typed, ...traits.map(itemText)].some((entry) => SLEEPLESS.test(entry))) immunities.push("sleep");
  unread.push(...typed.filter((entry) => /sleep|poison|paraly/i.test(entry) && !SLEEPLESS.test(entry)));

  return { defences, immunities: [...new Set(immunities)], unread };
}
