import { t } from "../../../foundry/i18n";
import { referee } from "../../../referee";
import { Refusal } from "../../../rules/refusal";
import type { Player } from "../../../rules/vines/state";
import { ask } from "../../../ui/dialogs";
import type { Inputs } from "../../../ui/draw";
import { wholeNumber } from "../../../ui/fields";
import { readSecrets, writeSecrets } from "../referee/secrets";
import type { StoredVinesMatch } from "../referee/state";

const MOST_CONTRABAND = 100;

function piecesOf({ slot, name }: Player, inputs: Inputs): number {
  const value = wholeNumber(inputs[`pieces${slot}`], name, 0);
  if (value < 0 || value > MOST_CONTRABAND)
    throw new Refusal("numberOutOfRange", { value, min: 0, max: MOST_CONTRABAND });
  return value;
}

/** V27, V28 */
export function editSecrets({ state }: StoredVinesMatch): Promise<boolean> {
  const { players } = state.match;
  const { throwing, contraband } = readSecrets(state);
  const rows = players.map(({ id, slot, name, team, standing }) => ({
    ...contraband.find(({ player }) => player === id),
    throwing: throwing.includes(id),
    isCoached: standing.control === "coach",
    slot,
    name,
    team,
  }));
  const run = (inputs: Inputs): Promise<unknown> =>
    writeSecrets(state, {
      throwing: players.filter(({ slot }) => inputs[`throwing${slot}`]).map(({ id }) => id),
      contraband: players
        .map((player) => ({
          player: player.id,
          pieces: piecesOf(player, inputs),
          bribed: Boolean(inputs[`bribed${player.slot}`]),
        }))
        .filter(({ pieces, bribed }) => pieces > 0 || bribed),
    });
  return ask(t("SWV.vines.secrets.title"), {
    text: t(referee.isActive ? "SWV.vines.secrets.hint" : "SWV.vines.secrets.notReferee"),
    blocks: [{ template: "vines/secrets", data: { rows } }],
    actions: [{ label: t("SWV.vines.secrets.keep"), icon: "user-secret", primary: true, run }],
  });
}
