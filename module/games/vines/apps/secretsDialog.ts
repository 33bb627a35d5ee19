import { t } from "../../../foundry/i18n";
import { ROLLED_POOLS } from "../../../rules/creature";
import { Refusal } from "../../../rules/refusal";
import { MOST_CONTRABAND, type Secrets } from "../../../rules/vines/choices";
import { everyone, numberOf } from "../../../rules/vines/players";
import type { Player } from "../../../rules/vines/state";
import { ask } from "../../../ui/dialogs";
import { latestOf } from "../../../ui/displayedMatches";
import type { Inputs } from "../../../ui/draw";
import { wholeNumber } from "../../../ui/fields";
import type { Prompt } from "../../../ui/gameView";
import type { StoredVinesMatch } from "../referee/state";
import { sendVines } from "../send";

/** One player's row. Left blank, the number of pieces is the number of things that they do. */
function contrabandIn(inputs: Inputs, { id, name }: Player, row: number): Secrets["contraband"][number] {
  const [oil, pool] = [Boolean(inputs[`oil${row}`]), ROLLED_POOLS.find((pool) => pool === inputs[`pool${row}`])];
  const value = wholeNumber(inputs[`pieces${row}`], name, Number(oil) + Number(pool !== undefined));
  if (value < 0 || value > MOST_CONTRABAND)
    throw new Refusal("numberOutOfRange", { value, min: 0, max: MOST_CONTRABAND });
  const aids = value > 0 && { ...(oil && { oil }), ...(pool && { pool }) };
  return { player: id, pieces: value, bribed: Boolean(inputs[`bribed${row}`]), ...aids };
}

function secretsPrompt(stored: StoredVinesMatch): Prompt {
  // This order outlasts a substitution, which may be made while the form is open.
  const players = everyone(stored.state.match).toSorted((a, b) => a.team - b.team || numberOf(a) - numberOf(b));
  const { throwing, contraband } = stored.state.secrets;
  const rows = players.map(({ id, name, team, standing }) => {
    const carried = contraband.find(({ player }) => player === id);
    return {
      ...carried,
      pieces: carried?.pieces || "",
      pools: ROLLED_POOLS.map((value) => ({
        value,
        label: t(`SWV.vines.pool.${value}`),
        selected: value === carried?.pool,
      })),
      throwing: throwing.includes(id),
      isCoached: standing.control === "coach",
      name,
      team,
    };
  });
  const run = (inputs: Inputs): Promise<unknown> =>
    sendVines(stored, "secrets", {
      throwing: players.filter((_player, row) => inputs[`throwing${row}`]).map(({ id }) => id),
      contraband: players
        .map((player, row) => contrabandIn(inputs, player, row))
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
  ask(t("SWV.vines.secrets.title"), () => secretsPrompt(latestOf(stored)), 600);
