// V8, V29: a player describes a stunt or asks for more than their sheet gives, and the GM answers with one click.
import { readTyped, whole } from "../../../data/fields";
import { t } from "../../../foundry/i18n";
import { playerAt } from "../../../rules/vines/players";
import { BOOST_LIMITS, NO_BOOST } from "../../../rules/vines/pools";
import type { Player } from "../../../rules/vines/state";
import { ask } from "../../../ui/dialogs";
import { latestOf } from "../../../ui/displayedMatches";
import type { Button, Inputs } from "../../../ui/draw";
import { costsOf } from "../chat/pool";
import { LONGEST_STUNT, type StoredVinesMatch, type StuntRequest } from "../referee/state";
import { sendVines } from "../send";

const stuntText = (key: string): string => t(`SWV.vines.stunt.${key}`);

export const requestOf = ({ state }: StoredVinesMatch, { slot }: Player): StuntRequest | undefined =>
  state.requests?.find(({ player }) => player === slot);

/** The GM's three sizes of stunt. Pressing the one that is lit takes it back. */
export function stuntButtons(stored: StoredVinesMatch, player: Player): Button[] {
  if (!game.user.isGM) return [];
  return [1, 2, 3].map((count) => {
    const pressed = player.stunt === count;
    return {
      label: t("SWV.vines.cost.stunt", { count }),
      pressed,
      run: () => sendVines(stored, "stunt", { player: player.slot, stunt: pressed ? 0 : count }),
    };
  });
}

/** Asks the GM. The GM's own form has no one to ask, and adds its dice and successes at once. */
export function describeButton(stored: StoredVinesMatch, player: Player): Button {
  const { isGM } = game.user;
  const earlier = isGM ? player.allowed : requestOf(stored, player);
  const numberField = (name: "dice" | "successes"): object => ({
    name,
    label: stuntText(name),
    value: earlier?.[name] || "",
    placeholder: "0",
    short: true,
  });
  const text = {
    template: "vines/stunt",
    data: { text: requestOf(stored, player)?.text ?? "", longest: LONGEST_STUNT },
  };
  const fields = [numberField("dice"), numberField("successes")];
  const run = (inputs: Inputs): Promise<unknown> => {
    const typed = (name: string): number => readTyped(whole(0, 0, BOOST_LIMITS.charm), inputs[name]?.trim() || 0);
    const asked = { player: player.slot, dice: typed("dice"), successes: typed("successes") };
    const latest = latestOf(stored);
    if (!isGM) return sendVines(latest, "describe", { ...asked, text: inputs.text });
    const { stunt = 0 } = playerAt(latest.state.match, player.slot);
    return sendVines(latest, "stunt", { ...asked, stunt: Math.min(BOOST_LIMITS.stunt, stunt) });
  };
  const key = isGM ? "add" : "describe";
  return {
    label: stuntText(key),
    run: () =>
      ask(stuntText(key), {
        text: t(`SWV.vines.stunt.${key}Hint`, { name: player.name }),
        blocks: [...(isGM ? [] : [text]), { template: "vines/form", data: { fields } }],
        actions: [{ label: stuntText(`${key}Send`), icon: "star", primary: true, run }],
      }),
  };
}

/** The requests that the GM has not answered, each with its buttons. */
export function requestRows(stored: StoredVinesMatch): object[] {
  const { match, requests = [] } = stored.state;
  return (game.user.isGM ? requests : []).map(({ player: slot, text, dice, successes }) => {
    const player = playerAt(match, slot);
    const beyond = costsOf({ boost: { ...NO_BOOST, charm: dice, automatic: successes } }).join(", ");
    const stunt = Math.min(BOOST_LIMITS.stunt, player.stunt ?? 0);
    const award = (label: string, stunt: number): Button => ({
      label,
      run: () => sendVines(stored, "stunt", { player: slot, stunt, dice, successes }),
    });
    const stunts = text ? [1, 2, 3].map((count) => award(t("SWV.vines.stunt.award", { count }), count)) : [];
    const allow = award(stuntText(text ? "allowOnly" : "allow"), stunt);
    const decline: Button = { label: stuntText("decline"), run: () => sendVines(stored, "describe", { player: slot }) };
    return {
      name: player.name,
      team: player.team,
      text,
      beyond: beyond && t("SWV.vines.stunt.beyond", { list: beyond }),
      actions: [...stunts, ...(beyond ? [allow] : []), decline],
    };
  });
}
