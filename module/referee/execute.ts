import { Refusal, required } from "../rules/refusal";
import { audienceFor } from "./cards";
import { commit, REMEMBERED_REQUESTS } from "./commit";
import { CONTROLS, requireGM } from "./controls";
import { markDelivered } from "./deliver";
import { planWrites } from "./effects";
import { sidelines, type Command, type Context, type Ruling, type Sideline } from "./game";
import {
  gameOf,
  isLive,
  latestStep,
  newMatch,
  plain,
  standingOf,
  stateBefore,
  type Audience,
  type Match,
} from "./match";
import type { Request } from "./request";
import { checkSeat } from "./seat";
import { carryOn, settle, settleNeighbours } from "./settle";
import { amend, beginStep, playStep, type Draft } from "./steps";
import { allMatches, loadMatch, restoreOverwritten } from "./store";

/** Carries out one request on the referee's tab, and returns the id of its match. */
export async function execute(request: Request, sender: User): Promise<string> {
  checkSeat();
  await restoreOverwritten();
  if (game.journal.has(request.id)) return request.id;
  const found = findMatch(request);
  const context = contextFor(sender, found ? found.scene : request.scene);
  const audience = audienceFor(request.rollMode, sender);
  if (found?.requests.includes(request.id)) return found.id;

  await settleNeighbours(found?.id, game.scenes.get((found ?? request).scene ?? ""));
  const [draft, name] = found ? [await act(found, request, context, audience)] : await open(request, context, audience);
  const match = await commit(draft, request.id, name);
  await carryOn(match, draft.rolls);
  return match.id;
}

function findMatch(request: Request): Match | undefined {
  if (request.match) return loadMatch(request.match);
  if (!gameOf(request).standing) return undefined;
  return allMatches().find((match) => match.game === request.game && match.scene === request.scene && isLive(match));
}

function contextFor(sender: User, sceneId: string | null): Context {
  return {
    sender,
    get scene() {
      return required(game.scenes.get(sceneId ?? ""), "noScene");
    },
  };
}

async function open(request: Request, context: Context, audience: Audience): Promise<[Draft, string]> {
  const definition = gameOf(request);
  const blank = (state: unknown): Match => newMatch(request.id, definition.id, request.scene, state);
  if (definition.standing) {
    const { name, state } = definition.standing(context.scene);
    return [await playCommand(blank(state), request, context, audience), name];
  }
  if (!definition.open || request.command !== "open") throw new Refusal("matchGone");
  requireGM(context.sender);
  const { name, state, step, effects = [] } = definition.open(request.payload, context);
  const draft = step ? await beginStep(blank(state), step, audience) : { match: blank(state) };
  return [withEffects(draft, { effects }), name];
}

async function act(found: Match, request: Request, context: Context, audience: Audience): Promise<Draft> {
  // It may have been carried out already, longer ago than the match remembers.
  if (found.revision - request.revision > REMEMBERED_REQUESTS) throw new Refusal("stale");
  if (request.command === "skipWrites") {
    requireGM(context.sender);
    markDelivered(found);
    return { match: found, sequel: found.sequel };
  }
  const match = await settle(found);
  if (match.abandoned) throw new Refusal("matchOver");

  const control = CONTROLS.get(request.command);
  if (control) return control(match, request, context.sender);
  const [prefix = "", name = ""] = request.command.split(".");
  const sideline = sidelines.get(prefix);
  if (sideline?.games.includes(match.game)) return playSideline(match, sideline, name, request, context);
  return playCommand(match, request, context, audience);
}

function permitted<State, Input>(
  commands: Record<string, Command<State, Input>>,
  name: string,
  sender: User,
): Command<State, Input> {
  const command = required(Object.hasOwn(commands, name) ? commands[name] : null, "unknownCommand", { command: name });
  if (command.gmOnly) requireGM(sender);
  return command;
}

/** A copy, to be changed and put back by `withData`. */
const dataOf = (match: Match, sideline: Sideline): unknown => plain(match.sidelines[sideline.id] ?? sideline.initial());

const withData = (match: Match, { id }: Sideline, own: unknown): Match => ({
  ...match,
  sidelines: { ...match.sidelines, [id]: own },
});

async function catchUp(match: Match, sideline: Sideline): Promise<Match> {
  const step = isLive(match) && !match.question && gameOf(match).catchUp?.(plain(match.state));
  if (!step) return match;
  const draft = await beginStep(match, step, { whisper: [], blind: false });
  if (draft.match.report !== null) return settle(await commit(draft));
  // As a step it would stand in the way of Undo, and any open board would play it again as soon as it was undone.
  const own = dataOf(match, sideline);
  sideline.onNews?.(own);
  const amended = withData(amend(match, draft.match.state), sideline, own);
  return settle(await commit({ match: amended }));
}

async function playSideline(
  found: Match,
  sideline: Sideline,
  name: string,
  request: Request,
  context: Context,
): Promise<Draft> {
  const command = permitted(sideline.commands, name, context.sender);
  const match = command.readsSheets ? await catchUp(found, sideline) : found;
  const own = dataOf(match, sideline);
  const ruling = command.run(request.payload, { own, match: standingOf(match) }, context);
  return withEffects({ match: withData(match, sideline, own) }, ruling);
}

async function playCommand(found: Match, request: Request, context: Context, audience: Audience): Promise<Draft> {
  const definition = gameOf(found);
  const command = permitted(definition.commands, request.command, context.sender);
  if (command.inTurn && request.step !== (latestStep(found)?.id ?? null)) throw new Refusal("stale");

  let match = found;
  if (command.interrupts && match.question) {
    match = await settle(await commit({ ...(await playStep(match, { finish: true })), sequel: undefined }));
    if (!isLive(match)) return { match };
  }
  const state = match.question ? stateBefore(match) : plain(match.state);
  if (definition.isOver(state)) throw new Refusal("matchOver");

  const ruling = command.run(request.payload, state, context);
  if (ruling?.step) return withEffects(await beginStep(amend(match, state), ruling.step, audience), ruling);
  return withEffects(
    match.question ? await playStep(match, { before: state }) : { match: amend(match, state) },
    ruling,
  );
}

function withEffects(draft: Draft, ruling: Ruling<unknown> | undefined): Draft {
  return { ...draft, writes: [...(draft.writes ?? []), ...planWrites(ruling?.effects ?? [])] };
}
