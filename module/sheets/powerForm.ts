import { feet as distance, formula, isBlank, readTyped } from "../data/fields";
import { POWER_LIMITS, type PowerData } from "../data/powers";
import { t } from "../foundry/i18n";
import { hostSaves, saveName } from "../hosts/saves";
import { SHAPES } from "../rules/aerial/combat/areas";
import { SPELL_AFFLICTIONS } from "../rules/aerial/combat/spells";
import { SPELL_SAVES } from "../rules/creature";
import { DAMAGE_TYPES } from "../rules/damage";
import { orRefusal } from "../rules/orRefusal";
import { Refusal } from "../rules/refusal";
import type { Inputs } from "../ui/draw";
import { wholeNumber, type FormField } from "../ui/fields";
import { damageName } from "../ui/lines";

// The fields that describe a spell or a breath. The attack window uses some of them, and the list of powers all.

export const BLANK_POWER: Inputs = {
  name: "",
  breath: "",
  shape: "cone",
  length: "60",
  width: "30",
  radius: "20",
  range: "",
  damage: "",
  damageType: "",
  save: "reflex",
  dc: "15",
  halves: "on",
  disables: "",
  uses: "",
  recharge: "",
  rounds: "3",
};

const LOWEST_RECHARGE_ROLLS = [6, 5, 4, 3, 2];

export const powerLabel = (name: string): string => t(`SWV.combat.window.${name}`);

/** Each group of fields, as a row. A row that does not apply to what has been chosen is empty. */
export function powerRows(
  inputs: Inputs,
): Record<
  "name" | "breath" | "shape" | "size" | "range" | "damage" | "save" | "effects" | "uses" | "recharge",
  FormField[]
> {
  const field = (name: string, more: Partial<FormField> = {}): FormField => ({
    name,
    label: powerLabel(name),
    value: inputs[name] ?? "",
    ...more,
  });
  const tick = (name: string): FormField => field(name, { value: inputs[name] === "on" });
  const list = <T extends string>(
    name: string,
    values: readonly (T | "")[],
    labelOf: (value: T) => string,
  ): FormField => {
    const options = values.map((value) => ({ value, label: value ? labelOf(value) : powerLabel("noSave") }));
    return field(name, { options });
  };
  const { shape, save, recharge, damageType = "" } = inputs;
  const sizes = shape === "targets" ? [] : shape === "sphere" ? ["radius"] : ["length", "width"];
  const isAtRange = shape === "targets" || shape === "sphere";
  // A host may have types of its own.
  const types = [...new Set(["", ...DAMAGE_TYPES, damageType])];
  const recharges = ["", ...LOWEST_RECHARGE_ROLLS.map(String), "rounds"];
  return {
    name: [field("name", { placeholder: t("SWV.combat.kind.spell") })],
    breath: [tick("breath")],
    shape: [list("shape", ["targets", ...SHAPES], (value) => powerLabel(`shapes.${value}`))],
    size: sizes.map((name) => field(name, { short: true })),
    range: isAtRange ? [field("range", { short: true, placeholder: powerLabel("any") })] : [],
    damage: [field("damage", { placeholder: "3d6" }), list("damageType", types, damageName)],
    save: [list("save", ["", ...hostSaves()], saveName), ...(save ? [field("dc", { short: true })] : [])],
    effects: [
      ...(save ? [tick("halves")] : []),
      list("disables", ["", ...SPELL_AFFLICTIONS], (value) => t(`SWV.choice.${value}`)),
    ],
    uses: [field("uses", { placeholder: recharge ? "1" : t("SWV.powers.atWill") })],
    recharge: [
      list("recharge", recharges, (roll) =>
        roll === "rounds" ? powerLabel("byRounds") : t("SWV.combat.window.onRoll", { roll }),
      ),
      ...(recharge === "rounds" ? [field("rounds", { short: true })] : []),
    ],
  };
}

function feetIn(inputs: Inputs, name: string, limit: number = POWER_LIMITS.feet): number {
  const label = powerLabel(name);
  if (isBlank(inputs[name])) throw new Refusal("areaHasNoSize", { label });
  const converted = orRefusal(() => distance(0).read(inputs[name]));
  const value =
    converted instanceof Refusal ? wholeNumber(inputs[name], label, undefined, "feet") : Math.round(converted);
  if (value < 1 || value > limit) throw new Refusal("badExtent", { label, limit });
  return value;
}

export function areaIn(inputs: Inputs): PowerData["area"] {
  const shape = SHAPES.find((name) => name === inputs.shape);
  if (shape === "sphere") return { shape, length: 1, width: feetIn(inputs, "radius", POWER_LIMITS.feet / 2) * 2 };
  return shape ? { shape, length: feetIn(inputs, "length"), width: feetIn(inputs, "width") } : null;
}

export function saveIn(inputs: Inputs): PowerData["save"] {
  const kind = SPELL_SAVES.find((save) => save === inputs.save);
  if (!kind) return null;
  return { kind, dc: wholeNumber(inputs.dc, powerLabel("dc"), undefined, "dc"), halves: inputs.halves === "on" };
}

export const afflictionIn = (inputs: Inputs): PowerData["disables"] =>
  SPELL_AFFLICTIONS.find((affliction) => affliction === inputs.disables) ?? null;

function countIn(inputs: Inputs, name: "uses" | "rounds" | "dc"): number {
  const count = wholeNumber(inputs[name], powerLabel(name), undefined, name === "dc" ? name : undefined);
  if (count < 1 || count > POWER_LIMITS[name]) {
    throw new Refusal("badCount", { label: powerLabel(name), limit: POWER_LIMITS[name] });
  }
  return count;
}

function damageIn({ damage = "" }: Inputs): string | null {
  if (/^\s*hp\s*$/i.test(damage)) return "hp";
  return isBlank(damage) ? null : readTyped(formula("", 1), damage);
}

/** The power that has been typed, or a Refusal that says what is wrong with it. */
export function powerIn(id: string, inputs: Inputs): PowerData {
  const name = (inputs.name ?? "").trim();
  if (!name || name.length > POWER_LIMITS.nameLength) {
    throw new Refusal("powerHasNoName", { limit: POWER_LIMITS.nameLength });
  }
  const kind = inputs.breath === "on" ? "breath" : "spell";
  const [area, save, damage, disables] = [areaIn(inputs), saveIn(inputs), damageIn(inputs), afflictionIn(inputs)];
  if (kind === "breath" && !area) throw new Refusal("powerHasNoArea", { power: name });
  if (!damage && !disables) throw new Refusal("spellDoesNothing");
  const { recharge } = inputs;
  return {
    id,
    name,
    kind,
    area,
    range: (!area || area.shape === "sphere") && !isBlank(inputs.range) ? feetIn(inputs, "range") : null,
    damage,
    damageType: inputs.damageType || null,
    save: save && { ...save, dc: countIn(inputs, "dc") },
    disables,
    uses: isBlank(inputs.uses) ? null : countIn(inputs, "uses"),
    recharge:
      recharge === "rounds" ? { rounds: countIn(inputs, "rounds") } : recharge ? { roll: Number(recharge) } : null,
  };
}

/** A power as its form shows it. */
export function inputsOf(power: PowerData): Inputs {
  const { name, kind, area, save, recharge } = power;
  const size =
    area?.shape === "sphere" ? { radius: area.width / 2 } : area && { length: area.length, width: area.width };
  const values = {
    ...BLANK_POWER,
    ...size,
    ...(save && { dc: save.dc, halves: save.halves ? "on" : "" }),
    ...(recharge && ("roll" in recharge ? { recharge: recharge.roll } : { recharge: "rounds", ...recharge })),
    name,
    breath: kind === "breath" ? "on" : "",
    shape: area?.shape ?? (kind === "breath" ? "cone" : "targets"),
    save: save?.kind,
    range: power.range,
    damage: power.damage,
    damageType: power.damageType,
    disables: power.disables,
    uses: power.uses,
  };
  return Object.fromEntries(Object.entries(values).map(([key, value]) => [key, String(value ?? "")]));
}
