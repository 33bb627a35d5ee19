import { t } from "../../../foundry/i18n";
import { findActor } from "../../../foundry/tokens";
import { formatLength, scaleOf } from "../../../foundry/units";
import type { CombatEvent } from "../../../rules/aerial/combat/events";
import { aimPower, needsFigures, type PowerAction } from "../../../rules/aerial/combat/powers";
import type { Power } from "../../../rules/creature";
import { orRefusal } from "../../../rules/orRefusal";
import { Refusal } from "../../../rules/refusal";
import { inputsOf } from "../../../sheets/powerForm";
import { openPowers } from "../../../sheets/powersWindow";
import { powerSummary, usesText } from "../../../sheets/powerText";
import type { Button } from "../../../ui/draw";
import { namesOf, refusedChoice, type AttackChoice, type AttackContext, type AttackForm } from "./attackForms";
import { spotAiming } from "./spellForm";

/** More areas than this, drawn at once, could not be told apart. */
const MOST_PREVIEWS = 3;

export const powerIcon = ({ kind }: Power): string => (kind === "breath" ? "fire" : "wand-sparkles");

/** "Fireball (2 left)" */
export const powerName = ({ name, uses }: Power): string =>
  uses && uses.max > 1 ? t("SWV.powers.nameAndUses", { name, left: uses.left }) : name;

/** Each of the attacker's powers as one button, with whom it would catch. */
export function powersForm(context: AttackContext): AttackForm {
  const { scene, fight, attacker, targets, send, castByHand } = context;
  const powers = attacker.powers ?? [];
  const aiming = spotAiming(context);
  const scale = scaleOf(scene);
  const preview: CombatEvent[] = [];

  const choiceOf = (power: Power): AttackChoice => {
    const summary = powerSummary(power, (feet) => formatLength(feet, scale));
    const icon = powerIcon(power);
    if (needsFigures(power)) {
      const run = (): void => castByHand(inputsOf({ ...power, damage: null, uses: null, recharge: null }));
      return { action: { label: `${power.name}…`, icon, run }, note: summary };
    }
    const use = (): PowerAction => ({
      type: "power",
      attacker: attacker.id,
      power: power.id,
      targets: targets.map(({ id }) => id),
      ...(power.area && aiming.point()),
    });
    const action: Button = {
      label: powerName(power),
      fullLabel: `${powerName(power)}: ${usesText(power)}`,
      icon,
      run: () => send(use()),
    };
    const aimed = orRefusal(() => aimPower(fight, use()));
    if (aimed instanceof Refusal) return refusedChoice(aimed, action);
    const { area, caught } = aimed;
    if (area) preview.push({ type: "spell", who: attacker.id, name: "", area, damage: null, caught: [] });
    return { action, note: `${summary}. ${t("SWV.combat.window.catches", { names: namesOf(caught) })}` };
  };

  const choices = powers.map(choiceOf).sort((one, other) => Number(!!one.refused) - Number(!!other.refused));
  const hasArea = powers.some(({ area }) => area);
  const actor = game.user.isGM && findActor(attacker.id);
  const edit = actor && { label: t("SWV.powers.editAll"), icon: "pen", run: () => openPowers(actor) };
  return {
    fieldRows: [hasArea ? aiming.fields : []],
    tools: [...(hasArea ? [aiming.tool] : []), ...(edit ? [edit] : [])],
    choices: choices.length > 0 ? choices : [{ note: t("SWV.powers.none") }],
    preview: preview.slice(0, MOST_PREVIEWS),
  };
}
