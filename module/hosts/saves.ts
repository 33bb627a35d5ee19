import { toNumber } from "../data/fields";
import { t } from "../foundry/i18n";
import type { SaveKind } from "../rules/aerial/combat/events";
import { ABILITY_SAVES, isAbilitySave, SPELL_SAVES, type Creature, type SpellSave } from "../rules/creature";
import { currentHost } from "./registry";
import type { StatSources } from "./statSources";

const ABILITIES: Partial<Record<SaveKind, string>> = { reflex: "dexterity", fortitude: "constitution", will: "wisdom" };

/** The host's own word for a save. */
export const saveName = (kind: SaveKind): string =>
  t(`SWV.combat.save.${(currentHost().savesByAbility && ABILITIES[kind]) || kind}`);

/** The saves that a spell can call for under this host. */
export const hostSaves = (): SpellSave[] =>
  SPELL_SAVES.filter((kind) => currentHost().savesByAbility ?? !isAbilitySave(kind));

/** A save that the GM has overridden also stands for those beside it, since the sheet may never have been filled in. */
export function abilitySavesOf({ abilitySaves, origins }: StatSources): Pick<Creature, "abilitySaves"> {
  const known = Object.entries(abilitySaves ?? {}).flatMap(([kind, raw]) => {
    const beside = isAbilitySave(kind) && ABILITY_SAVES[kind] === "will" ? "willSave" : "poisonSave";
    const bonus = toNumber(raw);
    return Number.isInteger(bonus) && origins[beside] !== "override" ? [[kind, bonus] as const] : [];
  });
  return known.length > 0 ? { abilitySaves: Object.fromEntries(known) } : {};
}
