import { t } from "../../../foundry/i18n";
import { readCard } from "../../../referee/cards";
import { latestStep } from "../../../referee/match";
import { TEAMS } from "../../../rules/team";
import { OFFENCES, type Slot } from "../../../rules/vines/choices";
import type { PoolRoll, VinesEvent } from "../../../rules/vines/events";
import { playerAt } from "../../../rules/vines/players";
import { NO_BOOST } from "../../../rules/vines/pools";
import type { Player } from "../../../rules/vines/state";
import { ask } from "../../../ui/dialogs";
import { latestOf } from "../../../ui/displayedMatches";
import type { Button, Inputs } from "../../../ui/draw";
import type { Field } from "../../../ui/fields";
import { send } from "../../../ui/send";
import type { VinesMatch, VinesReport } from "../referee/state";
import { sendVines } from "../send";
import { editSecrets } from "./secretsDialog";
import { listField, ordersAction } from "./standingOrders";

const words = (key: string): string => t(`SWV.vines.referee.${key}`);

/** Of the latest step, if it can be changed. After an undo only its card still has it. */
function editableReport(table: VinesMatch): VinesReport | null {
  const step = latestStep(table);
  if (!step?.script) return null;
  const message = table.report ? undefined : game.messages.get(step.id);
  return message ? ((readCard(message)?.report as VinesReport | undefined) ?? null) : table.report;
}

/** V24: reverses the last call, while its step is the latest. */
export function overruleAction(table: VinesMatch): Button[] {
  const foul = editableReport(table)?.events.findLast((event) => event.type === "foul");
  if (!foul?.key) return [];
  const { key } = foul;
  const value = foul.penalty ? "waveOff" : "call";
  return [{ label: t(`SWV.vines.option.${value}`), icon: "flag", run: () => send(table, "edit", { key, value }) }];
}

function poolsIn(event: VinesEvent): [Slot, PoolRoll][] {
  if (event.type === "check")
    return [
      [event.player, event.roll],
      [event.mover, event.moverRoll],
    ];
  if (event.type === "throwAt")
    return [
      [event.player, event.roll],
      [event.target, event.dodge],
    ];
  if (event.type === "scramble") return event.tries.map(({ player, roll }) => [player, roll]);
  if (event.type === "tipOff")
    return TEAMS.flatMap((team) => (event.rolls ? [[event.captains[team], event.rolls[team]]] : []));
  return "difficulty" in event ? [[event.player, event.roll]] : [];
}

function askWith(title: string, fields: Field[], actions: Button[]): Promise<boolean> {
  return ask(words(title), {
    text: words(`${title}Hint`),
    blocks: [{ template: "vines/form", data: { fields } }],
    actions,
  });
}

/** V8: adds stunt dice to a roll that has been made, and leaves its other dice as they fell. */
function stuntAction(table: VinesMatch): Button {
  const report = editableReport(table);
  // A summary shows no dice.
  const rolls = (!report || report.summary ? [] : report.events)
    .flatMap(poolsIn)
    .filter(([, { boostKey }]) => boostKey);
  const options = rolls.map(([slot, { pool }], value) => ({
    value,
    label: `${playerAt(table.state.match, slot).name}: ${t(`SWV.vines.pool.${pool}`)}`,
  }));
  const award = (stunt: number): Button => ({
    label: t("SWV.vines.cost.stunt", { count: stunt }),
    run: (inputs) => {
      const roll = rolls[Number(inputs.roll)]?.[1];
      return send(table, "edit", { key: roll?.boostKey ?? "", value: { ...(roll?.boost ?? NO_BOOST), stunt } });
    },
  });
  return {
    label: words("stunt"),
    icon: "star",
    disabled: rolls.length > 0 ? undefined : words("noRoll"),
    run: () => askWith("stunt", [{ name: "roll", label: words("roll"), value: 0, options }], [1, 2, 3].map(award)),
  };
}

function foulAction(table: VinesMatch, offender?: Player): Button {
  const { players, cordon } = table.state.match;
  const options = players.filter(({ barred }) => !barred).map(({ slot, name }) => ({ value: slot, label: name }));
  const fields = [
    { name: "player", label: t("SWV.vines.board.player"), value: offender?.slot ?? cordon.holder ?? 0, options },
    listField("offence", words("offence"), OFFENCES[0], "offence", OFFENCES),
  ];
  const order = (command: "call" | "remove") => (inputs: Inputs) => {
    const offence = OFFENCES.find((one) => one === inputs.offence) ?? OFFENCES[0];
    return sendVines(latestOf(table), command, { player: Number(inputs.player), offence });
  };
  const actions = [
    { label: t("SWV.vines.option.call"), icon: "flag", primary: true, run: order("call") },
    { label: words("eject"), icon: "user-slash", run: order("remove") },
  ];
  return { label: words("foul"), icon: "flag", run: () => askWith("foul", fields, actions) };
}

export function refereeActions(table: VinesMatch): Button[] {
  const { teams, options } = table.state.match;
  const stalls = TEAMS.map((team): Button => {
    const pressed = teams[team].tactic === "stall";
    const label = t("SWV.vines.referee.stall", { team: teams[team].name });
    return { label, pressed, run: () => sendVines(table, "tactic", { team, tactic: pressed ? "playOn" : "stall" }) };
  });
  return [
    foulAction(table),
    stuntAction(table),
    { label: t("SWV.vines.secrets.title"), icon: "user-secret", run: () => editSecrets(table) },
    {
      label: t("SWV.vines.setUp.askReferee"),
      wide: true,
      pressed: options.askReferee,
      run: () => sendVines(table, "askReferee", { ask: !options.askReferee }),
    },
    ...stalls,
  ];
}

/** For one player's HUD. */
export const dealingsWith = (table: VinesMatch, player: Player): Button[] => [
  { ...ordersAction(table, player), label: t("SWV.vines.orders.title") },
  ...(game.user.isGM ? [foulAction(table, player)] : []),
];
