import { Refusal } from "../rules/refusal";
import { contextFor, type Command, type CommandContext, type CommandResult } from "./command";
import { planWrites } from "./effects";
import { isLive, jsonCopy, latestStep, stateBefore, type Audience, type Deferred, type Match } from "./match";
import { gameOf, isOver } from "./registry";
import { amend, beginStep, playStep, type Draft } from "./steps";

/** Runs one of a game's own commands. */
export async function runCommand(
  match: Match,
  command: Command<unknown, unknown>,
  payload: unknown,
  context: CommandContext,
  audience: Audience,
): Promise<Draft> {
  const state = match.question ? stateBefore(match) : jsonCopy(match.state);
  if (isOver({ ...match, state })) throw new Refusal("matchOver");

  const result = command.run(payload, state, context, match.state);
  if (result?.step) return withEffects(await beginStep(amend(match, state), result.step, audience), result);
  const draft = match.question ? await playStep(match, { before: state }) : { match: amend(match, state) };
  return withEffects(draft, result);
}

export function withEffects(draft: Draft, result: CommandResult<unknown> | undefined): Draft {
  return { ...draft, writes: [...(draft.writes ?? []), ...planWrites(result?.effects ?? [])] };
}

/** Has these commands carried out, once each, when a draft's step has ended. */
export function defer(draft: Draft, added: Deferred[]): Draft {
  if (added.length === 0) return draft;
  const { match, followUp } = draft;
  const step = latestStep(match);
  const all = [...(followUp?.type === "deferred" ? followUp.commands : (step?.deferred ?? [])), ...added];
  const commands = [...new Map(all.map((one) => [JSON.stringify([one.command, one.payload]), one])).values()];
  if (!step || !match.question) return { ...draft, followUp: { type: "deferred", commands } };
  return { ...draft, match: { ...match, steps: match.steps.with(-1, { ...step, deferred: commands }) } };
}

/** Runs the first of the commands that have waited for a step, and leaves the others to follow it. */
export async function runDeferred(match: Match, [first, ...rest]: Deferred[]): Promise<Draft> {
  const command = first && gameOf(match).commands[first.command];
  if (!command || !isLive(match)) return { match };
  const context = contextFor(game.user, game.scenes.get(match.scene ?? ""));
  return defer(await runCommand(match, command, first.payload, context, first.audience), rest);
}
