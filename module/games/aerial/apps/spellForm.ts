import { feet as distance } from "../../../data/fields";
import { t } from "../../../foundry/i18n";
import { readFlag } from "../../../foundry/id";
import { scaleOf } from "../../../foundry/units";
import { SHAPES } from "../../../rules/aerial/combat/areas";
import {
  caughtBySpell,
  SPELL_AFFLICTIONS,
  SPELL_LIMITS,
  SPELL_SAVES,
  type SpellAction,
} from "../../../rules/aerial/combat/spells";
import { bodyCentre } from "../../../rules/aerial/sky/space";
import { DAMAGE_TYPES } from "../../../rules/damage";
import { dice, parseFormula } from "../../../rules/dice/formula";
import { orRefusal } from "../../../rules/orRefusal";
import { Refusal } from "../../../rules/refusal";
import type { Button, Inputs } from "../../../ui/draw";
import { wholeNumber, type FormField } from "../../../ui/fields";
import { namesOf, refusedChoice, type AttackForm, type AttackContext } from "./attackForms";

const DEFAULTS: Inputs = {
  name: "",
  shape: "cone",
  length: "60",
  width: "30",
  radius: "20",
  source: "",
  damage: "",
  damageType: "",
  save: "reflex",
  dc: "15",
  halves: "on",
  disables: "",
};

const RECENT_MESSAGES = 8;

const label = (name: string): string => t(`SWV.combat.window.${name}`);

/** The host's latest rolls that this user may read, newest first, by a name that stays as more arrive. */
function recentRolls(): Map<string, { total: number; label: string }> {
  const messages = game.messages.contents
    .slice(-RECENT_MESSAGES)
    .filter((message) => message.isContentVisible && !readFlag(message, "card"));
  const rolls = messages.flatMap(({ id, rolls }) =>
    rolls.map(
      ({ total = 0, formula }, index) => [`${id}.${index}`, { total, label: `${formula} = ${total}` }] as const,
    ),
  );
  return new Map(rolls.reverse());
}

function areaIn(inputs: Inputs): SpellAction["area"] {
  const shape = SHAPES.find((name) => name === inputs.shape);
  const feet = (name: string, limit: number = SPELL_LIMITS.feet): number => {
    const converted = orRefusal(() => distance(0).read(inputs[name]));
    const value =
      converted instanceof Refusal ? wholeNumber(inputs[name], label(name), undefined, "feet") : Math.round(converted);
    if (value < 1 || value > limit) throw new Refusal("badExtent", { label: label(name), limit });
    return value;
  };
  if (shape === "sphere") return { shape, length: 1, width: feet("radius", SPELL_LIMITS.feet / 2) * 2 };
  return shape ? { shape, length: feet("length"), width: feet("width") } : null;
}

function effectIn(inputs: Inputs): Pick<SpellAction, "name" | "damage" | "damageType" | "save" | "disables"> {
  const { name = "", damage = "", source = "" } = inputs;
  const rolled = recentRolls().get(source);
  const kind = SPELL_SAVES.find((save) => save === inputs.save);
  return {
    name: name.trim(),
    damage: rolled ? dice(0, 0, Math.floor(rolled.total)) : damage.trim() ? parseFormula(damage) : null,
    damageType: inputs.damageType || undefined,
    save: kind
      ? { kind, dc: wholeNumber(inputs.dc, label("dc"), undefined, "dc"), halves: inputs.halves === "on" }
      : null,
    disables: SPELL_AFFLICTIONS.find((affliction) => affliction === inputs.disables) ?? false,
  };
}

export function spellForm({
  scene,
  fight,
  attacker,
  targets,
  spot,
  pickSpot,
  send,
  ...situation
}: AttackContext): AttackForm {
  const { feetPerUnit } = scaleOf(scene);
  const elevation = String(Math.round(bodyCentre(targets[0]).z / feetPerUnit));
  const inputs: Inputs = { ...DEFAULTS, elevation, ...situation.inputs };
  const isArea = inputs.shape !== "targets";
  const field = (name: string, more: Partial<FormField> = {}): FormField => ({
    name,
    label: label(name),
    value: inputs[name] ?? "",
    ...more,
  });
  const tick = (name: string): FormField => field(name, { value: inputs[name] === "on" });
  const rolls = recentRolls();
  const shapes = ["targets", ...SHAPES].map((value) => ({ value, label: t(`SWV.combat.window.shapes.${value}`) }));
  const sources = [
    { value: "", label: label("formula") },
    ...[...rolls].map(([value, roll]) => ({ value, label: roll.label })),
  ];
  const saves = [
    { value: "", label: label("noSave") },
    ...SPELL_SAVES.map((value) => ({ value, label: t(`SWV.combat.save.${value}`) })),
  ];
  const orNone = (values: readonly string[]): FormField["options"] => [
    { value: "", label: label("noSave") },
    ...values.map((value) => ({ value, label: t(`SWV.choice.${value}`) })),
  ];
  const extents = !isArea ? [] : inputs.shape === "sphere" ? ["radius"] : ["length", "width"];
  const fieldRows = [
    [field("name", { placeholder: t("SWV.combat.kind.spell") })],
    [field("shape", { options: shapes })],
    [...extents, ...(isArea && spot ? ["elevation"] : [])].map((name) => field(name, { short: true })),
    rolls.size > 0 ? [field("source", { options: sources })] : [],
    [
      ...(rolls.has(inputs.source ?? "") ? [] : [field("damage", { placeholder: "3d6" })]),
      field("damageType", { options: orNone(DAMAGE_TYPES) }),
    ],
    [field("save", { options: saves }), ...(inputs.save ? [field("dc", { short: true })] : [])],
    [...(inputs.save ? [tick("halves")] : []), field("disables", { options: orNone(SPELL_AFFLICTIONS) })],
  ];

  const aimed = (): Pick<SpellAction, "attacker" | "targets" | "area" | "point"> => ({
    attacker: attacker.id,
    targets: targets.map(({ id }) => id),
    area: areaIn(inputs),
    ...(isArea && spot && { point: { ...spot, z: wholeNumber(inputs.elevation, label("elevation")) * feetPerUnit } }),
  });
  const action: Button = {
    label: label("cast"),
    icon: "wand-sparkles",
    primary: true,
    run: () => send({ type: "spell", ...aimed(), ...effectIn(inputs) }),
  };
  const tools: Button[] = isArea
    ? [{ label: label("aimOnMap"), icon: "crosshairs", pressed: spot !== null, repeats: true, run: pickSpot }]
    : [];
  const reach = orRefusal(() => caughtBySpell(fight, aimed()));
  if (reach instanceof Refusal) return { fieldRows, tools, choices: [refusedChoice(reach, action)] };
  const { area, caught } = reach;
  const note = t("SWV.combat.window.catches", { names: namesOf(caught) });
  return {
    fieldRows,
    tools,
    choices: [caught.length > 0 ? { action, note } : refusedChoice(new Refusal("nobodyInArea"), action)],
    preview: [{ type: "spell", who: attacker.id, name: "", area, damage: null, caught: [] }],
  };
}
