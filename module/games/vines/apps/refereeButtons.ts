import { t } from "../../../foundry/i18n";
import { latestReport } from "../../../referee/cards";
import { latestStep } from "../../../referee/match";
import { Refusal } from "../../../rules/refusal";
import { TEAMS } from "../../../rules/team";
import { poolsIn } from "../../../rules/vines/events";
import { OFFENCES } from "../../../rules/vines/offences";
import { playerAt } from "../../../rules/vines/players";
import { NO_BOOST } from "../../../rules/vines/pools";
import type { Player } from "../../../rules/vines/state";
import { ask } from "../../../ui/dialogs";
import { latestOf } from "../../../ui/displayedMatches";
import type { Button, Inputs } from "../../../ui/draw";
import type { FormField } from "../../../ui/fields";
import { send } from "../../../ui/send";
import type { StoredVinesMatch, VinesReport } from "../referee/state";
import { sendVines } from "../send";
import { editButtons } from "./generatedPlayer";
import { editSecrets } from "./secretsDialog";
import { listField, ordersButton } from "./standingOrders";
import { replaceButtons } from "./substitutes";

const refereeText = (key: string): string => t(`SWV.vines.referee.${key}`);

/** The latest step's report, if that step can still be edited. */
const editableReport = (stored: StoredVinesMatch): VinesReport | null =>
  latestStep(stored)?.script ? latestReport(stored) : null;

/** V24: reverses the last call, while its step is the latest. */
export function overruleButtons(stored: StoredVinesMatch): Button[] {
  const foul = editableReport(stored)?.events.findLast((event) => event.type === "foul");
  if (!foul?.key) return [];
  const { key } = foul;
  const value = foul.penalty ? "waveOff" : "call";
  return [{ label: t(`SWV.vines.option.${value}`), icon: "flag", run: () => send(stored, "edit", { key, value }) }];
}

function askWith(title: string, fields: FormField[], actions: Button[]): Promise<boolean> {
  return ask(refereeText(title), {
    text: refereeText(`${title}Hint`),
    blocks: [{ template: "vines/form", data: { fields } }],
    actions,
  });
}

/** V8: adds stunt dice to a roll that has been made, and leaves its other dice as they fell. */
function stuntButton(stored: StoredVinesMatch): Button {
  const report = editableReport(stored);
  // A summary shows no dice.
  const rolls = (!report || report.summary ? [] : report.events)
    .flatMap(poolsIn)
    .filter(([, { boostKey }]) => boostKey);
  const stuntText = (count: number): string => t("SWV.vines.cost.stunt", { count });
  const options = rolls.map(([slot, { pool, boost }], value) => {
    const awarded = boost?.stunt ? ` (${stuntText(boost.stunt)})` : "";
    return { value, label: `${playerAt(stored.state.match, slot).name}: ${t(`SWV.vines.pool.${pool}`)}${awarded}` };
  });
  const award = (stunt: number): Button => ({
    label: stuntText(stunt),
    primary: stunt === 1,
    run: (inputs) => {
      const roll = rolls[Number(inputs.roll)]?.[1];
      if (roll?.boost?.stunt === stunt) throw new Refusal("vinesSameStunt", { count: stunt });
      return send(stored, "edit", { key: roll?.boostKey ?? "", value: { ...(roll?.boost ?? NO_BOOST), stunt } });
    },
  });
  return {
    label: refereeText("stunt"),
    icon: "star",
    disabled: rolls.length > 0 ? undefined : refereeText("noRoll"),
    run: () =>
      askWith("stunt", [{ name: "roll", label: refereeText("roll"), value: 0, options }], [1, 2, 3].map(award)),
  };
}

function foulButton(stored: StoredVinesMatch, offender?: Player): Button {
  const { players, cordon, phase } = stored.state.match;
  // While play is stopped, or waits for an answer, no foul can be called, but a player can still be ejected.
  const inPlay = phase === "play" && !stored.question;
  const options = players.filter(({ barred }) => !barred).map(({ slot, name }) => ({ value: slot, label: name }));
  const fields = [
    { name: "player", label: t("SWV.vines.board.player"), value: offender?.slot ?? cordon.holder ?? 0, options },
    ...(inPlay ? [listField("offence", refereeText("offence"), OFFENCES[0], "offence", OFFENCES)] : []),
  ];
  const sendCommand = (command: "call" | "remove") => (inputs: Inputs) => {
    const offence = OFFENCES.find((one) => one === inputs.offence) ?? OFFENCES[0];
    return sendVines(latestOf(stored), command, { player: Number(inputs.player), offence });
  };
  const call = { label: t("SWV.vines.option.call"), icon: "flag", primary: true, run: sendCommand("call") };
  const eject = { label: refereeText("eject"), icon: "user-slash", run: sendCommand("remove") };
  const title = inPlay ? "foul" : "eject";
  return {
    label: refereeText(title),
    icon: "flag",
    disabled: offender?.barred ? t("SWV.refusal.vinesOutOfMatch", { name: offender.name }) : undefined,
    run: () => askWith(title, fields, inPlay ? [call, eject] : [eject]),
  };
}

export function refereeButtons(stored: StoredVinesMatch): Button[] {
  const { teams, options } = stored.state.match;
  const stalls = TEAMS.map((team): Button => {
    const pressed = teams[team].tactic === "stall";
    const label = t("SWV.vines.referee.stall", { team: teams[team].name });
    return { label, pressed, run: () => sendVines(stored, "tactic", { team, tactic: pressed ? "playOn" : "stall" }) };
  });
  return [
    foulButton(stored),
    stuntButton(stored),
    { label: t("SWV.vines.secrets.title"), icon: "user-secret", run: () => editSecrets(stored) },
    {
      label: t("SWV.vines.setUp.askReferee"),
      wide: true,
      pressed: options.askReferee,
      run: () => sendVines(stored, "askReferee", { ask: !options.askReferee }),
    },
    ...stalls,
  ];
}

/** The buttons on one player's token HUD. */
export const playerButtons = (stored: StoredVinesMatch, player: Player): Button[] => [
  { ...ordersButton(stored, player), label: t("SWV.vines.orders.title") },
  ...(game.user.isGM ? [foulButton(stored, player)] : []),
  ...editButtons(stored, player),
  ...replaceButtons(stored, player),
];
