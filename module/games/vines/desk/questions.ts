import { t } from "../../../foundry/words";
import type { VinesPool } from "../../../rules/creature";
import type { Question } from "../../../rules/steps/replay";
import {
  CALLS,
  REACTIONS,
  type Offence,
  type ReactionDetail,
  type ReactionOption,
  type Slot,
} from "../../../rules/vines/choices";
import { boosted } from "../../../rules/vines/pools";
import type { Action } from "../../../ui/draw";
import type { Prompt } from "../../../ui/face";
import { answer, send } from "../../../ui/send";
import { liveMatches } from "../../../ui/shown";
import { boostBar, boostOf, spendBoost } from "../boosts";
import { nameIn } from "../cards/lines";
import { vinesGame } from "../referee/game";
import type { VinesMatch } from "../referee/table";
import { percent } from "../words";
import { redraw } from "./intent";
import type { Offer } from "./turn";

function reactionPrompt(table: VinesMatch, { key, who, purpose, detail }: Question): Prompt {
  // Named for the question, so that a tick does not carry over to the next one.
  const always = `always ${key}`;
  const { player, against, options } = detail as ReactionDetail;
  const { match } = table.state;
  const pending = boostOf(who);
  const offer = ({ choice, dice, chance }: ReactionOption): Offer => ({
    label: t(`SWV.vines.option.${choice}`),
    // The question's chance is without a boost, which can only raise it.
    chance: chance === null ? undefined : `${pending ? "≥" : ""}${percent(chance)}`,
    detail: dice === null ? undefined : t("SWV.vines.turn.dice", { count: boosted(dice, pending).dice }),
    risk: ["strap", "claw", "strapTackle", "rush"].includes(choice) ? t("SWV.vines.ask.risksFoul") : undefined,
    run: async (inputs) => {
      if (dice === null) await answer(table, { value: choice });
      else await spendBoost(who, (boost) => answer(table, { value: { choice, boost } }));
      const goesOn = liveMatches(vinesGame).some(({ id }) => id === table.id);
      if (inputs[always] && goesOn)
        await send(table, "standing", { player, standing: { answers: { [purpose]: choice } } });
    },
  });
  const rolls = options.some(({ dice }) => dice !== null);
  return {
    text: t(`SWV.vines.ask.${purpose}`, {
      name: nameIn(match, player),
      other: against === null ? "" : nameIn(match, against),
    }),
    blocks: [
      { template: "vines/offers", data: { offers: options.map(offer) } },
      ...(rolls ? [boostBar(who, () => redraw(table))] : []),
    ],
    fields: [{ name: always, label: t("SWV.vines.ask.always"), value: false }],
    actions: [],
  };
}

function boostPrompt(table: VinesMatch, { who, detail }: Question): Prompt {
  const { player, pool, dice } = detail as { player: Slot; pool: VinesPool; dice: number };
  const roll: Action = {
    label: t("SWV.vines.ask.rollDice", { count: boosted(dice, boostOf(who)).dice }),
    icon: "dice",
    primary: true,
    run: () => spendBoost(who, (boost) => answer(table, { value: boost ?? null })),
  };
  const words = { name: nameIn(table.state.match, player), pool: t(`SWV.vines.pool.${pool}`) };
  return { text: t("SWV.vines.ask.boost", words), blocks: [boostBar(who, () => redraw(table))], actions: [roll] };
}

function callPrompt(table: VinesMatch, { purpose, detail }: Question): Prompt {
  const { offence, player } = detail as { offence: Offence; player: Slot };
  const words = { name: nameIn(table.state.match, player), offence: t(`SWV.vines.offence.${offence}`) };
  const actions = CALLS.map((value) => ({
    label: t(`SWV.vines.option.${value}`),
    primary: (value === "call") === (purpose === "call"),
    run: () => answer(table, { value }),
  }));
  return { text: t(`SWV.vines.ask.${purpose}`, words), actions };
}

export function promptOf(table: VinesMatch, question: Question): Prompt {
  if (Object.hasOwn(REACTIONS, question.purpose)) return reactionPrompt(table, question);
  return question.purpose === "boost" ? boostPrompt(table, question) : callPrompt(table, question);
}
