import { t } from "../foundry/i18n";
import { canSee, mayActFor } from "../foundry/tokens";
import { mayAnswer } from "../referee/commonCommands";
import { luckLeft } from "../referee/luck";
import type { Match } from "../referee/match";
import type { LuckOffer } from "../rules/dice/d20";
import { startsWithD20 } from "../rules/steps/ask";
import type { Question } from "../rules/steps/replay";
import { advantageFields, modeIn } from "./advantage";
import type { Button } from "./draw";
import { wholeNumber } from "./fields";
import { gameViewOf } from "./gameDefinition";
import type { Prompt } from "./gameView";
import { answer, send } from "./send";

/** What a match is waiting for, as this user should see it. Null if no question is open. */
export function promptFor(match: Match): (Prompt & { yours: boolean }) | null {
  const { question } = match;
  if (!question) return null;
  const gameView = gameViewOf(match);
  const name = canSee(question.who) ? gameView.nameOf(match, question.who) : t("SWV.unseen");
  if (!mayAnswer(match, game.user)) return { text: t("SWV.prompt.waiting", { name }), actions: [], yours: false };

  const prompt = gameView.prompt?.(match, question) ?? defaultPrompt(match, question, name);
  const finish: Button = { label: t("SWV.prompt.finish"), icon: "forward", run: () => send(match, "finish") };
  return { ...prompt, actions: [...prompt.actions, ...(game.user.isGM ? [finish] : [])], yours: true };
}

function defaultPrompt(match: Match, { who, purpose, formula, options = [], detail }: Question, name: string): Prompt {
  if (purpose === "luck")
    return luckPrompt(match, name, { ...detail, score: Math.min(detail.score, luckLeft(match, who)) });
  const text = t(`SWV.${match.game}.ask.${purpose}`, { name, target: typeof detail === "number" ? detail : "" });
  if (formula) return rollPrompt(match, text, t(`SWV.${match.game}.roll.${purpose}`));
  const choose = (value: unknown): Button => ({
    label: t(`SWV.${match.game}.option.${String(value)}`),
    run: () => answer(match, { value }),
  });
  return { text, actions: options.map(choose) };
}

export function rollPrompt(match: Match, text: string, button: string): Prompt {
  const label = t("SWV.prompt.modifier");
  const run: Button["run"] = (inputs) =>
    answer(match, { modifier: wholeNumber(inputs.modifier, label, 0), mode: modeIn(inputs) });
  const formula = match.question?.formula;
  return {
    text,
    fields: [
      { name: "modifier", label, value: "", placeholder: "0", short: true },
      ...(formula && startsWithD20(formula) ? advantageFields() : []),
    ],
    actions: [{ label: button, icon: "dice-d20", primary: true, run }],
  };
}

function luckPrompt(match: Match, name: string, { score, die, factor, shortfall }: LuckOffer): Prompt {
  const burn = (value: number): Promise<string> => answer(match, { value });
  // Keeping Luck is the primary button, so that a player who always presses that one does not burn any.
  const keep: Button = { label: t("SWV.luck.keep"), primary: true, run: () => burn(0) };
  const isBlind = shortfall === null;
  const text = t(isBlind ? "SWV.luck.askBlind" : die ? "SWV.luck.askDice" : "SWV.luck.ask", {
    name,
    shortfall: shortfall ?? 0,
    score,
    die: die ?? 0,
  });
  if (!isBlind && score * (die ?? factor) < shortfall) return { text, actions: [keep] };
  const points = isBlind ? 1 : Math.min(score, Math.ceil(shortfall / (die ? (die + 1) / 2 : factor)));
  const action = { icon: "clover", takesEnter: true };
  if (!die && !isBlind)
    return {
      text,
      actions: [{ ...action, label: t("SWV.luck.burnPoints", { points }), run: () => burn(points) }, keep],
    };

  const label = t("SWV.luck.points");
  return {
    text,
    fields: [{ name: "points", label, value: points, short: true }],
    actions: [{ ...action, label: t("SWV.luck.burn"), run: (inputs) => burn(wholeNumber(inputs.points, label)) }, keep],
  };
}

/** Whether the open question is one for this token. */
export const isAskedOf = (match: Match, uuid: string): boolean =>
  match.question?.who === uuid && mayActFor(game.user, uuid);
