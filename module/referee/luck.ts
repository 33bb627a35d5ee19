import { findActor } from "../foundry/tokens";
import { readCreature } from "../hosts/creature";
import { luckBurned } from "../rules/dice/d20";
import { Refusal } from "../rules/refusal";
import type { Answers } from "../rules/steps/replay";
import { latestStep, type Match } from "./match";
import { gameOf } from "./registry";

export function luckOnSheet(who: string): number {
  const actor = findActor(who);
  return (actor && readCreature(actor).luck) ?? 0;
}

/** The Luck that someone has for the latest step: what the sheet says now, and whatever that step has taken from it. */
function luckForStep(match: Match, who: string): number {
  const taken = match.question ? 0 : luckBurned(latestStep(match)?.script?.answers ?? {}, who);
  return luckOnSheet(who) + taken;
}

/** The Luck that someone can still burn in a step that is waiting. `offered` is what they had when they were asked. */
export function luckLeft(match: Match, who: string, offered: number): number {
  const left = Math.max(0, luckOnSheet(who) - luckBurned(latestStep(match)?.script?.answers ?? {}, who));
  return gameOf(match).keepsOwnLuck?.(match.state) ? Math.min(left, offered) : left;
}

/** Refuses a fresh answer that burns more Luck than the sheet has now. The rule knows only what it had at the start. */
export function checkLuck(match: Match, answers: Answers, fresh: string): void {
  const [who = ""] = fresh.split("|");
  const points = luckBurned({ [fresh]: answers[fresh] ?? {} }, who);
  if (points === 0) return;
  const luck = Math.max(0, luckForStep(match, who) - luckBurned(answers, who) + points);
  if (points > luck) throw new Refusal("badLuck", { luck });
}
