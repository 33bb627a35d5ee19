import { t } from "../foundry/i18n";
import { currentHost } from "../hosts/registry";
import { D20_MODES, type D20Mode } from "../rules/steps/ask";
import type { Inputs } from "./draw";
import type { FormField } from "./fields";

/** The field for advantage or disadvantage on a d20. A game system without that rule gets no field. */
export function advantageFields(value = "normal"): FormField[] {
  const options = D20_MODES.map((mode) => ({ value: mode, label: t(`SWV.rollMode.${mode}`) }));
  return currentHost().advantage ? [{ name: "mode", label: t("SWV.rollMode.label"), value, options }] : [];
}

export const modeIn = (inputs: Inputs): D20Mode | undefined => D20_MODES.find((mode) => mode === inputs.mode);
