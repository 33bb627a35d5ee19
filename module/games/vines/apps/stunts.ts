// V8, V29: a player describes a stunt or asks for more than their sheet gives, and the GM answers with one click.
import { readTyped, whole } from "../../../data/fields";
import { t } from "../../../foundry/i18n";
import { notify } from "../../../foundry/notifications";
import { canSee } from "../../../foundry/tokens";
import { isLive } from "../../../referee/match";
import { playerAt } from "../../../rules/vines/players";
import { BOOST_LIMITS, NO_BOOST } from "../../../rules/vines/pools";
import type { Player } from "../../../rules/vines/state";
import { ask } from "../../../ui/dialogs";
import { latestOf } from "../../../ui/displayedMatches";
import type { Block, Button, Inputs } from "../../../ui/draw";
import { costsOf } from "../chat/pool";
import { requestBy } from "../referee/spending";
import { isUnanswered, LONGEST_STUNT, type StoredVinesMatch, type StuntRequest } from "../referee/state";
import { sendVines } from "../send";

const stuntText = (key: string): string => t(`SWV.vines.stunt.${key}`);

const requestOf = ({ state }: StoredVinesMatch, { slot }: Player): StuntRequest | undefined => requestBy(state, slot);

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

function answerButtons(stored: StoredVinesMatch, player: Player, request: StuntRequest): Button[] {
  const { text, dice, successes, awarded } = request;
  const award = (count: number): Button => ({
    label: t("SWV.vines.stunt.award", { count }),
    run: () => sendVines(stored, "stunt", { player: player.slot, stunt: count }),
  });
  const stunt = Math.min(BOOST_LIMITS.stunt, player.stunt ?? 0);
  const allow: Button = {
    label: stuntText(text ? "allowOnly" : "allow"),
    run: () => sendVines(stored, "stunt", { player: player.slot, stunt, dice, successes }),
  };
  return [
    ...(text && !awarded ? [1, 2, 3].map(award) : []),
    ...(dice + successes > 0 ? [allow] : []),
    { label: stuntText("decline"), run: () => sendVines(stored, "decline", { player: player.slot }) },
  ];
}

/** For the GM, the requests that are still to be answered. For everyone, the stunts that are awarded and not yet rolled. */
export function requestRows(stored: StoredVinesMatch): object[] {
  const { match, requests = [] } = stored.state;
  return requests.flatMap((request) => {
    const player = playerAt(match, request.player);
    const row = { name: player.name, team: player.team, text: request.text };
    if (!game.user.isGM || !isUnanswered(request))
      return request.awarded && player.stunt && canSee(player.id) ? row : [];
    const beyond = costsOf({ boost: { ...NO_BOOST, charm: request.dice, automatic: request.successes } }).join(", ");
    return {
      ...row,
      beyond: beyond && t("SWV.vines.stunt.beyond", { list: beyond }),
      actions: answerButtons(stored, player, request),
    };
  });
}

/** The latest card has the requests too, since the match window may be closed. */
export function requestBlocks(stored: StoredVinesMatch): Block[] {
  const requests = isLive(stored) ? requestRows(stored) : [];
  return requests.length > 0 ? [{ template: "vines/requests", data: { requests } }] : [];
}

/** What has become of a player's request, for that player. */
export function requestNote(stored: StoredVinesMatch, player: Player): string | undefined {
  const request = game.user.isGM ? undefined : requestOf(stored, player);
  if (request?.declined) return t(`SWV.vines.boost.${request.awarded ? "extrasDeclined" : "declined"}`);
  return request && isUnanswered(request) ? t("SWV.vines.boost.asked") : undefined;
}

/** A GM may have neither the chat nor the match window in sight. */
export function announceRequests(stored: StoredVinesMatch, previous: StoredVinesMatch | undefined): void {
  if (!game.user.isGM) return;
  for (const request of stored.state.requests?.filter(isUnanswered) ?? []) {
    const earlier = previous && requestBy(previous.state, request.player);
    const { name } = playerAt(stored.state.match, request.player);
    if (!earlier || !isUnanswered(earlier)) notify("info", t("SWV.vines.stunt.asks", { name }));
  }
}
