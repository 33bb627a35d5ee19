import { t } from "../../../foundry/i18n";
import type { Question } from "../../../rules/steps/replay";
import { CALLS, type Reaction, type ReactionOption } from "../../../rules/vines/choices";
import { playerAt } from "../../../rules/vines/players";
import { chanceAgainst } from "../../../rules/vines/pools";
import { liveMatches } from "../../../ui/displayedMatches";
import type { Button } from "../../../ui/draw";
import type { Prompt } from "../../../ui/gameView";
import { refreshViews } from "../../../ui/refresh";
import { answer } from "../../../ui/send";
import { boostBar, poolWithBoost, spendBoost } from "../apps/boosts";
import { poolOfChoice } from "../apps/poolsAhead";
import type { MoveOffer } from "../apps/turnControls";
import { formatChance } from "../labels";
import { vinesGame } from "../referee/game";
import type { StoredVinesMatch } from "../referee/state";
import { sendVines } from "../send";
import { playerName } from "./lines";

type Asking<Purpose> = Question<"vines"> & { purpose: Purpose };

const distance = (yards: number | undefined): string | undefined =>
  yards === undefined ? undefined : t("SWV.vines.ask.yardsToGo", { yards });

function reactionPrompt(stored: StoredVinesMatch, { key, who, purpose, detail }: Asking<Reaction>): Prompt {
  // The tick box is named after the question, so that a tick does not carry over to the next one.
  const always = `always ${key}`;
  const { player, against, options } = detail;
  const { match } = stored.state;
  const figures = ({ choice, dice, chance, opposition, yards }: ReactionOption): Partial<MoveOffer> => {
    if (dice === null || chance === null) return { detail: distance(yards) };
    const pool = poolWithBoost(who, poolOfChoice(playerAt(match, player), choice), dice);
    return {
      chance: formatChance(opposition ? chanceAgainst(pool, opposition) : chance),
      detail: t("SWV.vines.turn.dice", { count: pool.dice }),
    };
  };
  const offer = (option: ReactionOption): MoveOffer => {
    const { choice, dice } = option;
    return {
      label: t(`SWV.vines.option.${choice}`),
      ...figures(option),
      risk: ["strap", "claw", "strapTackle", "rush"].includes(choice) ? t("SWV.vines.ask.risksFoul") : undefined,
      run: async (inputs) => {
        if (dice === null) await answer(stored, { value: choice });
        else await spendBoost(who, (boost) => answer(stored, { value: { choice, boost } }));
        const goesOn = liveMatches(vinesGame).some(({ id }) => id === stored.id);
        if (inputs[always] && goesOn)
          await sendVines(stored, "standing", { player, standing: { answers: { [purpose]: choice } } });
      },
    };
  };
  const rolls = options.some(({ dice }) => dice !== null);
  return {
    text: t(`SWV.vines.ask.${purpose}`, {
      name: playerName(match, player),
      other: against === null ? "" : playerName(match, against),
    }),
    blocks: [
      { template: "vines/offers", data: { offers: options.map(offer) } },
      ...(rolls ? [boostBar(who, refreshViews)] : []),
    ],
    fields: [{ name: always, label: t("SWV.vines.ask.always"), value: false }],
    actions: [],
  };
}

function boostPrompt(stored: StoredVinesMatch, { who, detail }: Asking<"boost">): Prompt {
  const { player, pool, dice } = detail;
  const roll: Button = {
    label: t("SWV.vines.ask.rollDice", { count: poolWithBoost(who, pool, dice).dice }),
    icon: "dice",
    primary: true,
    run: () => spendBoost(who, (boost) => answer(stored, { value: boost ?? null })),
  };
  const values = { name: playerName(stored.state.match, player), pool: t(`SWV.vines.pool.${pool}`) };
  return { text: t("SWV.vines.ask.boost", values), blocks: [boostBar(who, refreshViews)], actions: [roll] };
}

function callPrompt(stored: StoredVinesMatch, { purpose, detail }: Asking<"call" | "callUnseen">): Prompt {
  const { offence, player } = detail;
  const values = { name: playerName(stored.state.match, player), offence: t(`SWV.vines.offence.${offence}`) };
  const actions = CALLS.map((value) => ({
    label: t(`SWV.vines.option.${value}`),
    primary: (value === "call") === (purpose === "call"),
    run: () => answer(stored, { value }),
  }));
  return { text: t(`SWV.vines.ask.${purpose}`, values), actions };
}

export function promptOf(stored: StoredVinesMatch, question: Question<"vines">): Prompt {
  switch (question.purpose) {
    case "boost":
      return boostPrompt(stored, question);
    case "call":
    case "callUnseen":
      return callPrompt(stored, question);
    default:
      return reactionPrompt(stored, question);
  }
}
