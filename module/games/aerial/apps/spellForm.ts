import { t } from "../../../foundry/i18n";
import { readFlag } from "../../../foundry/id";
import { findActor } from "../../../foundry/tokens";
import { scaleOf } from "../../../foundry/units";
import { caughtBySpell, type SpellAction } from "../../../rules/aerial/combat/spells";
import { bodyCentre } from "../../../rules/aerial/sky/space";
import { dice, parseFormula } from "../../../rules/dice/formula";
import { orRefusal } from "../../../rules/orRefusal";
import { Refusal } from "../../../rules/refusal";
import { afflictionIn, areaIn, BLANK_POWER, powerLabel, powerRows, saveIn } from "../../../sheets/powerForm";
import { openPowers } from "../../../sheets/powersWindow";
import type { Button, Inputs } from "../../../ui/draw";
import { wholeNumber, type FormField } from "../../../ui/fields";
import { namesOf, refusedChoice, type AttackForm, type AttackContext } from "./attackForms";

const RECENT_MESSAGES = 8;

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

function effectIn(inputs: Inputs): Pick<SpellAction, "name" | "damage" | "damageType" | "save" | "disables"> {
  const { name = "", damage = "", source = "" } = inputs;
  const rolled = recentRolls().get(source);
  return {
    name: name.trim(),
    damage: rolled ? dice(0, 0, Math.floor(rolled.total)) : damage.trim() ? parseFormula(damage) : null,
    damageType: inputs.damageType || undefined,
    save: saveIn(inputs),
    disables: afflictionIn(inputs) ?? false,
  };
}

/** The controls that aim an area at a spot on the map, and the point that they give. */
export function spotAiming({ scene, targets, spot, pickSpot, inputs }: AttackContext): {
  tool: Button;
  fields: FormField[];
  point(): Pick<SpellAction, "point">;
} {
  const { feetPerUnit } = scaleOf(scene);
  const label = powerLabel("elevation");
  const value = inputs.elevation ?? String(Math.round(bodyCentre(targets[0]).z / feetPerUnit));
  return {
    tool: { label: powerLabel("aimOnMap"), icon: "crosshairs", pressed: spot !== null, repeats: true, run: pickSpot },
    fields: spot ? [{ name: "elevation", label, value, short: true }] : [],
    point: () => (spot ? { point: { ...spot, z: wholeNumber(value, label) * feetPerUnit } } : {}),
  };
}

export function spellForm(context: AttackContext): AttackForm {
  const { fight, attacker, targets, send } = context;
  const isBeast = (attacker.bodyPlan ?? "winged") === "winged" && attacker.mount === null;
  const inputs: Inputs = { ...BLANK_POWER, breath: isBeast ? "on" : "", ...context.inputs };
  const isArea = inputs.shape !== "targets";
  const isJet = inputs.shape === "cone" || inputs.shape === "line";
  const breath = isJet && inputs.breath === "on";
  const aiming = spotAiming(context);
  const rolls = recentRolls();
  const options = [
    { value: "", label: powerLabel("formula") },
    ...[...rolls].map(([value, roll]) => ({ value, label: roll.label })),
  ];
  const rows = powerRows(inputs);
  const fieldRows = [
    rows.name,
    rows.shape,
    [...rows.size, ...(isArea ? aiming.fields : [])],
    isJet ? rows.breath : [],
    rolls.size > 0 ? [{ name: "source", label: powerLabel("source"), value: inputs.source ?? "", options }] : [],
    rows.damage.filter(({ name }) => name !== "damage" || !rolls.has(inputs.source ?? "")),
    rows.save,
    rows.effects,
  ];

  const aimed = (): Pick<SpellAction, "attacker" | "targets" | "area" | "point" | "breath"> => ({
    attacker: attacker.id,
    targets: targets.map(({ id }) => id),
    area: areaIn(inputs),
    breath,
    ...(isArea && aiming.point()),
  });
  const action: Button = {
    label: powerLabel("cast"),
    icon: "wand-sparkles",
    primary: true,
    run: () => send({ type: "spell", ...aimed(), ...effectIn(inputs) }),
  };
  const actor = game.user.isGM && findActor(attacker.id);
  const keep = actor && {
    label: powerLabel("keep"),
    icon: "bookmark",
    run: () => openPowers(actor, { ...inputs, breath: breath ? "on" : "" }),
  };
  const tools: Button[] = [...(isArea ? [aiming.tool] : []), ...(keep ? [keep] : [])];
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
