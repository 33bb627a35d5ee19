import type { ReadableActor } from "../../../data/documents";
import { LIMITS } from "../../../rules/limits";
import { stored, systemOf, text } from "../../reading";
import { classOf } from "./common";

const SELECTED = "attributes.actionDice.value";

/** "1d20+4" is one die with a bonus, and "1d20+1d14" two dice. */
const termsOf = (list: string): string[] => list.split(/[,;]|\+(?=\s*\d*d\d)/i);

function sidesIn(term: string): number[] {
  const [, count, sides] = /(\d*)d(\d+)/i.exec(term) ?? [];
  return sides ? new Array<number>(Math.min(Number(count || 1), LIMITS.diceInFormula)).fill(Number(sides)) : [];
}

export const firstDieIn = (raw: unknown): number | undefined => sidesIn(text(raw))[0];

/** The sides of the dice that can make a weapon attack, and the list itself if it says more than that. */
export function attackDice(actor: ReadableActor): { dice: number[]; unread?: string } {
  const get = systemOf(actor);
  const [selected, configured] = [text(get(SELECTED)), text(get("config.actionDice"))];
  const list = ["", "1d20"].includes(configured.trim()) ? selected : configured;
  const terms = termsOf(list).filter((term) => !/spell/i.test(term) || /attack/i.test(term));
  const listed = terms.flatMap(sidesIn);
  // The sheet's menu picks one of the list for the next roll. Any other die there is an effect's, or typed by the GM.
  const first = firstDieIn(selected);
  const isPicked =
    selected === stored(actor, `system.${SELECTED}`) &&
    termsOf(list)
      .flatMap(sidesIn)
      .includes(first ?? 0);
  const dice = first && !(isPicked && listed.length > 0) ? [first, ...listed.slice(1)] : listed;
  const isPlain = terms.every((term) => /^[\s\dd+*()-]*$/i.test(term.replace(/attacks?|any/gi, "")));
  return {
    // A wizard's later dice are for spells alone.
    dice: classOf(actor) === "wizard" ? dice.slice(0, 1) : dice,
    ...(!isPlain && { unread: list }),
  };
}
