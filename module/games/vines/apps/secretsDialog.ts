import { t } from "../../../foundry/i18n";
import { Refusal } from "../../../rules/refusal";
import { MOST_CONTRABAND } from "../../../rules/vines/choices";
import type { Player } from "../../../rules/vines/state";
import { ask } from "../../../ui/dialogs";
import { latestOf } from "../../../ui/displayedMatches";
import type { Inputs } from "../../../ui/draw";
import { wholeNumber } from "../../../ui/fields";
import type { Prompt } from "../../../ui/gameView";
import type { StoredVinesMatch } from "../referee/state";
import { sendVines } from "../send";

function piecesOf({ slot, name }: Player, inputs: Inputs): number {
  const value = wholeNumber(inputs[`pieces${slot}`], name, 0);
  if (value < 0 || value > MOST_CONTRABAND)
    throw new Refusal("numberOutOfRange", { value, min: 0, max: MOST_CONTRABAND });
  return value;
}

function secretsPrompt(stored: StoredVinesMatch): Prompt {
  const { players } = stored.state.match;
  const { throwing, contraband } = stored.state.secrets;
  const rows = players.map(({ id, slot, name, team, standing }) => ({
    ...contraband.find(({ player }) => player === id),
    throwing: throwing.includes(id),
    isCoached: standing.control === "coach",
    slot,
    name,
    team,
  }));
  const run = (inputs: Inputs): Promise<unknown> =>
    sendVines(stored, "secrets", {
      throwing: players.filter(({ slot }) => inputs[`throwing${slot}`]).map(({ id }) => id),
      contraband: players
        .map((player) => ({
          player: player.id,
          pieces: piecesOf(player, inputs),
          bribed: Boolean(inputs[`bribed${player.slot}`]),
        }))
        .filter(({ pieces, bribed }) => pieces > 0 || bribed),
    });
  return {
    text: t("SWV.vines.secrets.hint"),
    blocks: [{ template: "vines/secrets", data: { rows } }],
    actions: [{ label: t("SWV.vines.secrets.keep"), icon: "user-secret", primary: true, run }],
  };
}

/** V27, V28 */
export const editSecrets = (stored: StoredVinesMatch): Promise<boolean> =>
  ask(t("SWV.vines.secrets.title"), () => secretsPrompt(latestOf(stored)));
