import { t } from "../foundry/i18n";
import { canSee, mayActFor } from "../foundry/tokens";
import { mayAnswer } from "../referee/commonCommands";
import { luckLeft } from "../referee/luck";
import { isLive, latestStep, type Match } from "../referee/match";
import type { LuckOffer } from "../rules/dice/d20";
import { startsWithD20 } from "../rules/steps/ask";
import type { Question } from "../rules/steps/replay";
import { advantageFields, modeIn } from "./advantage";
import type { Button } from "./draw";
import { wholeNumber } from "./fields";
import { gameViewOf } from "./gameDefinition";
import type { Prompt } from "./gameView";
import { askedElsewhere, lookAt, type Place } from "./questionPlace";
import { answer, send } from "./send";

interface ShownPrompt extends Prompt {
  yours: boolean;
  /** Tells one question from the next, so that what was typed for one is not left in the boxes of the other. */
  asked?: string;
  note?: string;
  /** Brings the question here from the place that has it. */
  bring?: Button;
}

function waitingPrompt(names: string[]): ShownPrompt {
  return { text: t("SWV.prompt.waiting", { name: names.join(", ") }), actions: [], yours: false };
}

/** Whom a match waits for while no question is open. Unless the game knows better, a player with no button waits for the GM. */
export function awaitedPrompt(match: Match, actions: Button[]): ShownPrompt | null {
  if (match.question || !isLive(match)) return null;
  const names =
    gameViewOf(match).awaited?.(match) ?? (actions.length > 0 || game.user.isGM ? [] : [t("SWV.prompt.theGM")]);
  return names.length > 0 ? waitingPrompt(names) : null;
}

/** The open question, as this user should see it. */
export function promptFor(match: Match): ShownPrompt | null {
  const { question } = match;
  if (!question) return null;
  const gameView = gameViewOf(match);
  const name = canSee(question.who) ? gameView.nameOf(match, question.who) : t("SWV.unseen");
  if (!mayAnswer(match, game.user)) return waitingPrompt([name]);

  const prompt = gameView.prompt?.(match, question) ?? defaultPrompt(match, question, name);
  const finish: Button = { label: t("SWV.prompt.finish"), icon: "forward", run: () => send(match, "finish") };
  const step = latestStep(match);
  return {
    ...prompt,
    actions: [...usualFirst(prompt.actions), ...(game.user.isGM ? [finish] : [])],
    yours: true,
    asked: `${step?.id} ${question.key}`,
    note: game.user.isGM && step?.deferred ? t("SWV.prompt.deferred") : undefined,
  };
}

/** A button that takes Enter stays beside its text box. */
const usualFirst = (actions: Button[]): Button[] =>
  actions.toSorted((a, b) => Number(Boolean(b.primary || b.takesEnter)) - Number(Boolean(a.primary || a.takesEnter)));

/** What a place says in place of a question that another has, or undefined if it is to ask the question itself. */
export function pointerFrom(here: Place, match: Match): ShownPrompt | undefined {
  const place = askedElsewhere(match, here);
  const bring: Button = { label: t("SWV.prompt.answerHere"), run: () => lookAt(here) };
  return place && { text: t(`SWV.prompt.askedIn.${place}`), actions: [], yours: false, bring };
}

/** The open question, as one of the places that could ask it should draw it. */
export function promptIn(here: Place, match: Match): ShownPrompt | null {
  const prompt = promptFor(match);
  const pointer = prompt?.yours && pointerFrom(here, match);
  if (!pointer || !match.question) return prompt;
  // A GM may answer any question, but it is not their move while its own player is there.
  const isPlayers = game.user.isGM && game.users.some((user) => user.active && !user.isGM && mayAnswer(match, user));
  return isPlayers ? { ...pointer, ...waitingPrompt([gameViewOf(match).nameOf(match, match.question.who)]) } : pointer;
}

function defaultPrompt(match: Match, { who, purpose, formula, options = [], detail }: Question, name: string): Prompt {
  if (purpose === "luck") return luckPrompt(match, name, { ...detail, score: luckLeft(match, who, detail.score) });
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
