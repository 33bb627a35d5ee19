import type { Data, HostDocument } from "../standInHost";
import { reach } from "./common";

interface Effect {
  name: string;
  uuid: string;
  /** The id of the item that the effect is on. */
  origin: unknown;
  isSituational: boolean;
  changes: { key: string; mode: number; value: string }[];
}

interface Weapon extends HostDocument {
  id: string;
  name: string;
}

interface Config extends Data {
  attack: { type: string };
  selected: string[];
  situational: string[];
}

const [MULTIPLY, OVERRIDE] = [1, 5];

/** The effects on items, but for those that are stashed or not equipped. */
function effectsOf(actor: HostDocument): Effect[] {
  return [...(actor.items ?? [])].flatMap((item) => {
    const { id } = item as Weapon;
    const { effects = [] } = (item._source ?? item) as { effects?: (Effect & { flags?: { shadowdark?: Data } })[] };
    if (item.system.stashed || item.system.equipped === false) return [];
    return effects.map(({ name, changes, flags }, index) => ({
      ...{ name, changes, origin: id, uuid: `${id}.${index}` },
      isSituational: Boolean(flags?.shadowdark?.situational),
    }));
  });
}

/** Talents and magic weapons change no number on the sheet: they are added up by the methods that make a roll. */
export function addRollMethods(actor: HostDocument): void {
  function total(key: string, base: number | string, weapon?: Weapon, config?: Config): number | string {
    const keys = [key, key.replace(/melee|ranged/, "attack")].map((one) => `system.${one}`);
    let value = base;
    for (const { changes, origin, uuid, isSituational } of effectsOf(actor)) {
      const selectors = weapon ? [".all", `.${weapon.name.toLowerCase()}`, origin === weapon.id ? ".this" : ""] : [];
      for (const change of changes) {
        if (!keys.some((one) => ["", ...selectors].some((selector) => change.key === one + selector))) continue;
        if (isSituational && !config?.situational.includes(uuid)) config?.situational.push(uuid);
        if (isSituational && !config?.selected.includes(uuid)) continue;
        if (change.mode === OVERRIDE) value = Number(change.value);
        else if (change.mode === MULTIPLY) value = `(${value})*${change.value}`;
        else value = typeof value === "number" ? value + Number(change.value) : `${value} + ${change.value}`;
      }
    }
    return value;
  }

  const methods = {
    _getActiveEffectKeys: (key: string, base: number) => ({ value: total(key, base) }),

    _calcAttackMainConfig(weapon: Weapon, config: Config) {
      config.situational = [];
      const { type } = config.attack;
      const [str = 0, dex = 0] = ["str", "dex"].map((id) => Number(reach(actor.system, `abilities.${id}`).mod));
      const modifier = type === "ranged" ? dex : Math.max(str, weapon.system.isFinesse ? dex : str);
      const bonus = Number(total(`roll.${type}.bonus`, modifier, weapon, config));
      config.mainRoll = {
        bonus: bonus === 0 ? "" : ` ${bonus < 0 ? "-" : "+"} ${Math.abs(bonus)}`,
        advantage: total(`roll.${type}.advantage`, 0, weapon, config),
        criticalSuccessAt: total(`roll.${type}.critical-success`, 20, weapon, config),
      };
    },

    _calcDamageConfig(weapon: Weapon, config: Config, type: string, die: string) {
      const extra = total(`roll.${type}.extra-damage-die`, 0, weapon, config);
      const dice = extra ? `${die} + ${extra}${die}` : die;
      config.damageRoll = { formula: total(`roll.${type}.damage`, dice, weapon, config) };
    },
  };
  // As on a data model, none of these is enumerable.
  for (const [name, value] of Object.entries(methods)) {
    Object.defineProperty(actor.system, name, { value, configurable: true });
  }
  Object.defineProperty(actor, "appliedEffects", { get: () => effectsOf(actor), configurable: true });
}
