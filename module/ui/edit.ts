import { t } from "../foundry/i18n";
import { latestStep, type Match } from "../referee/match";
import { startsWithD20, type Rolled } from "../rules/steps/ask";
import type { Answer } from "../rules/steps/replay";
import { advantageFields, modeIn } from "./advantage";
import { ask } from "./dialogs";
import { displayedMatches } from "./displayedMatches";
import type { Button, Inputs } from "./draw";
import { wholeNumber, type FormField } from "./fields";
import type { ChoiceField } from "./lines";
import { send } from "./send";

/**
 * Prices and bets can change the match while the dialog is open. The edit still goes through if the step is unchanged.
 */
function sendEdit(seen: Match, payload: Answer & { key: string }): Promise<string> {
  const now = displayedMatches().get(seen.id);
  const isSameStep = now && JSON.stringify(latestStep(now)) === JSON.stringify(latestStep(seen));
  return send(isSameStep ? now : seen, "edit", payload);
}

/** Lets the GM type other faces for a roll of the latest step, or have it rolled again. */
export function editRoll(match: Match, { key, faces, formula, modifier, twice }: Rolled): Button {
  const dice = (twice ? faces.with(0, twice.faces[0]) : faces).map((value, die): FormField => ({
    name: `die${die}`,
    label: `d${Math.abs(formula.dice[die] ?? 0)}`,
    value,
    short: true,
  }));
  const extra: FormField = { name: "modifier", label: t("SWV.prompt.modifier"), value: modifier, short: true };
  const second: FormField[] = twice
    ? [{ name: "second", label: t("SWV.rollMode.second"), value: twice.faces[1], short: true }]
    : [];
  const modes = startsWithD20(formula) ? advantageFields(twice?.mode) : [];
  const edit = (inputs: Inputs, typed?: object): Promise<string> =>
    sendEdit(match, {
      key,
      ...typed,
      modifier: wholeNumber(inputs.modifier, extra.label, 0),
      mode: modeIn(inputs) ?? twice?.mode,
    });
  const typedFaces = (inputs: Inputs): object => {
    const faceIn = ({ name, label }: FormField): number => wholeNumber(inputs[name], label);
    return { faces: dice.map(faceIn), second: second.map(faceIn)[0] };
  };
  const label = t("SWV.edit.roll");
  const actions: Button[] = [
    { label: t("SWV.edit.apply"), icon: "check", primary: true, run: (inputs) => edit(inputs, typedFaces(inputs)) },
    { label: t("SWV.edit.reroll"), icon: "dice", run: (inputs) => edit(inputs) },
  ];
  return {
    label,
    run: () => ask(label, { text: t("SWV.edit.hint"), fields: [...dice, ...second, extra, ...modes], actions }),
  };
}

export function editChoice(match: Match, field: ChoiceField): Button {
  const read = (typed = ""): unknown => {
    const option = field.options?.find(({ value }) => String(value) === typed);
    if (field.options) return option?.answer ?? option?.value;
    if (typeof field.value === "number") return wholeNumber(typed, field.label);
    return typeof field.value === "boolean" ? typed === "on" : typed;
  };
  const run = (inputs: Inputs): Promise<string> =>
    sendEdit(match, { key: field.name, value: read(inputs[field.name]) });
  const label = t("SWV.edit.choice", { label: field.label });
  const actions = [{ label: t("SWV.edit.apply"), icon: "check", primary: true, run }];
  return { label, run: () => ask(label, { text: t("SWV.edit.hint"), fields: [field], actions }) };
}
