import { t } from "../foundry/i18n";
import { currentHost } from "../hosts/registry";
import { ROLL_MODES, type RollMode } from "../rules/steps/ask";
import type { Inputs } from "./draw";
import type { FormField } from "./fields";

/** The field for advantage or disadvantage on a d20. A game system without that rule gets no field. */
export function advantageFields(value = "normal"): FormField[] {
  const options = ROLL_MODES.map((mode) => ({ value: mode, label: t(`SWV.rollMode.${mode}`) }));
  return currentHost().advantage ? [{ name: "mode", label: t("SWV.rollMode.label"), value, options }] : [];
}

export const modeIn = (inputs: Inputs): RollMode | undefined => ROLL_MODES.find((mode) => mode === inputs.mode);
