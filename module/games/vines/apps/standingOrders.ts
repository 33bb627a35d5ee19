import { t } from "../../../foundry/i18n";
import { readPayload } from "../../../referee/command";
import { CONTROLS, ORDERS, REACTIONS, type Reaction, type Slot } from "../../../rules/vines/choices";
import { playerAt } from "../../../rules/vines/players";
import type { Player } from "../../../rules/vines/state";
import { fromKeys } from "../../../rules/vines/teams";
import { ask } from "../../../ui/dialogs";
import { latestOf } from "../../../ui/displayedMatches";
import type { Button, Inputs } from "../../../ui/draw";
import type { FormField } from "../../../ui/fields";
import type { Prompt } from "../../../ui/gameView";
import { OrdersChangeSchema } from "../referee/commands";
import type { StoredVinesMatch } from "../referee/state";
import { sendVines } from "../send";

/** A drop-down list whose options' labels are under `SWV.vines.<group>`. */
export const listField = (
  name: string,
  label: string,
  value: string,
  group: string,
  values: readonly string[],
): FormField => ({
  name,
  label,
  value,
  options: values.map((value) => ({ value, label: t(`SWV.vines.${group}.${value}`) })),
});

function ordersPrompt(stored: StoredVinesMatch, slot: Slot): Prompt {
  const { name, role, standing } = playerAt(stored.state.match, slot);
  const isGoalie = role === "goalie";
  const reactions: Reaction[] = isGoalie
    ? ["save", "intercept"]
    : ["defend", "intercept", "check", "meet", "grab", "jump"];
  if (role === "captain") reactions.push("contest");
  const controls = stored.state.match.options.mode === "highlights" ? "controlInHighlights" : "control";
  const list = (key: string, value: string, group: string, values: readonly string[]): FormField =>
    listField(key, t(`SWV.vines.orders.${key}`), value, group, values);
  const fields = [
    list("control", standing.control, controls, CONTROLS),
    ...(isGoalie ? [] : [list("order", standing.order, "order", ORDERS)]),
    ...reactions.map((key) => list(key, standing.answers[key], "option", ["ask", "coach", ...REACTIONS[key]])),
    { name: "boostEveryRoll", label: t("SWV.vines.orders.boostEveryRoll"), value: standing.boostEveryRoll },
  ];
  const run = (inputs: Inputs): Promise<string> => {
    const answers = fromKeys(reactions, (key) => inputs[key]);
    return sendVines(stored, "standing", {
      player: slot,
      standing: readPayload(OrdersChangeSchema, { ...inputs, answers, boostEveryRoll: Boolean(inputs.boostEveryRoll) }),
    });
  };
  return {
    text: t("SWV.vines.orders.hint", { name }),
    blocks: [{ template: "vines/form", data: { fields } }],
    actions: [{ label: t("SWV.edit.apply"), icon: "check", primary: true, run }],
  };
}

export const ordersButton = (stored: StoredVinesMatch, player: Player): Button => ({
  label: t("SWV.vines.orders.for", { name: player.name }),
  icon: "clipboard",
  run: () => ask(t("SWV.vines.orders.title"), () => ordersPrompt(latestOf(stored), player.slot)),
});
