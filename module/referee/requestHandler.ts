import { Refusal, required } from "../rules/refusal";
import { stepAudience } from "./cards";
import { contextFor, readPayload, requireGM, type Command, type CommandContext, type Commands } from "./command";
import { COMMON_COMMANDS, isCommonCommand } from "./commonCommands";
import type { MatchExtension } from "./game";
import { defer, runCommand, withEffects } from "./gameCommands";
import { isLive, jsonCopy, latestStep, newMatch, snapshotOf, type Audience, type Match } from "./match";
import { REMEMBERED_REQUESTS, type MatchWriter } from "./matchWriter";
import { extensionsOf, gameOf, loadGame } from "./registry";
import type { Request } from "./request";
import type { RefereeServices } from "./services";
import type { StepRunner } from "./stepRunner";
import { amend, beginStep, playStep, type Draft } from "./steps";
import { visibleRefusal } from "./visibleRefusal";

/** A request, with what its command and its card need to know of who sent it. */
interface Call {
  request: Request;
  context: CommandContext;
  audience: Audience;
}

/** Carries out requests on the referee's tab: finds the match, runs the command, and stores the result. */
export class RequestHandler {
  constructor(
    private readonly services: RefereeServices,
    private readonly writer: MatchWriter,
    private readonly runner: StepRunner,
  ) {}

  /** Resolves to the id of the request's match. A request that has been carried out before changes nothing. */
  handle(request: Request, sender: User): Promise<string> {
    return this.#handle(request, sender).catch((error: unknown) => {
      throw visibleRefusal(error, sender, game.scenes.get(request.scene ?? ""));
    });
  }

  async #handle(request: Request, sender: User): Promise<string> {
    const { lock, store } = this.services;
    lock.assertHeld();
    await this.writer.restoreOverwritten();
    const done = store.ownedByPlayers().find(({ requests }) => requests.includes(request.id));
    if (done) return done.id;
    await loadGame(request.match ? store.get(request.match) : request);
    if (store.has(request.id)) return request.id;
    const found = this.#findMatch(request);
    if (found?.requests.includes(request.id)) return found.id;

    const scene = game.scenes.get((found ?? request).scene ?? "");
    await this.runner.applyOtherOutboxes(found?.id, scene);
    const call = { request, context: contextFor(sender, scene), audience: stepAudience(request.rollMode, sender) };
    const draft = await (found ? this.#runOnMatch(found, call) : this.#openMatch(call));
    const match = await this.writer.commit(draft, request.id);
    await this.runner.completeOrRetry(match, draft.rolls);
    return match.id;
  }

  #findMatch(request: Request): Match | undefined {
    const { store } = this.services;
    if (request.match) return store.get(request.match);
    if (!gameOf(request).perScene) return undefined;
    // One that players own is refused, where passing over it would open a second match on the scene.
    const found = [...store.all(), ...store.ownedByPlayers()].find(
      (match) => match.game === request.game && match.scene === request.scene && isLive(match),
    );
    return found && store.get(found.id);
  }

  async #openMatch(call: Call): Promise<Draft> {
    const { request, context, audience } = call;
    const definition = gameOf(request);
    const matchWith = (state: unknown): Match => newMatch(request.id, definition.id, request.scene, state);
    if (definition.perScene) {
      const { name, state } = definition.perScene(context.scene);
      return { ...(await this.#runGameCommand(matchWith(state), call)), name };
    }
    if (!definition.open || request.command !== "open") throw new Refusal("matchGone");
    requireGM(context.sender);
    const { name, state, step, effects, terms = request.payload } = definition.open.run(request.payload, context);
    const match = { ...matchWith(state), extensions: { terms } };
    const draft = step ? await beginStep(match, step, audience) : { match };
    return { ...withEffects(draft, { effects }), name };
  }

  async #runOnMatch(found: Match, call: Call): Promise<Draft> {
    const { request, context } = call;
    // So old a request may have been carried out already, and the match no longer remembers its id.
    if (found.revision - request.revision > REMEMBERED_REQUESTS) throw new Refusal("stale");
    if (request.command === "skipWrites") {
      requireGM(context.sender);
      this.runner.skipOutbox(found);
      return { match: found, followUp: found.followUp };
    }
    const match = await this.runner.complete(found);
    const [prefix, name = ""] = request.command.split(".");
    const extension = extensionsOf(match).find(({ id }) => id === prefix);
    // An extension's business, such as an unpaid debt, can outlast its match.
    if (extension) return this.#runExtensionCommand(match, extension, name, call);
    if (match.abandoned) throw new Refusal("matchOver");

    if (isCommonCommand(request.command, match))
      return COMMON_COMMANDS[request.command].run(match, request, context.sender);
    return this.#runGameCommand(match, call);
  }

  async #runGameCommand(match: Match, { request, context, audience }: Call): Promise<Draft> {
    const command = findCommand(gameOf(match).commands, request.command, context.sender);
    if (command.inTurn && request.step !== (latestStep(match)?.id ?? null)) throw new Refusal("stale");

    if (!command.defers || !match.question) return runCommand(match, command, request.payload, context, audience);
    readPayload(command.schema, request.payload);
    // The replay lets the coach answer for a token that has been deleted, which may end the step.
    return defer(await playStep(match, {}), [{ command: request.command, payload: request.payload, audience }]);
  }

  async #runExtensionCommand(found: Match, extension: MatchExtension, name: string, call: Call): Promise<Draft> {
    const command = findCommand(extension.commands, name, call.context.sender);
    const match = command.readsSheets ? await this.#syncSheets(found, extension) : found;
    const own = copyData(match, extension);
    const result = command.run(call.request.payload, { own, match: snapshotOf(match) }, call.context);
    return withEffects({ match: withData(match, extension, own) }, result);
  }

  async #syncSheets(match: Match, extension: MatchExtension): Promise<Match> {
    const step = isLive(match) && !match.question && gameOf(match).syncSheets?.(jsonCopy(match.state));
    if (!step) return match;
    const draft = await beginStep(match, step, { whisper: [], blind: false });
    if (draft.match.report !== null) return this.#commitAndComplete(draft);
    // A step with no card would block Undo: an open betting window would play it again as soon as it was undone.
    const own = copyData(match, extension);
    extension.onSheetsSynced?.(own);
    return this.#commitAndComplete({ match: withData(amend(match, draft.match.state), extension, own) });
  }

  async #commitAndComplete(draft: Draft): Promise<Match> {
    return this.runner.complete(await this.writer.commit(draft));
  }
}

function findCommand<State, Input>(
  commands: Commands<State, Input>,
  name: string,
  sender: User,
): Command<State, Input> {
  const command = required(Object.hasOwn(commands, name) ? commands[name] : null, "unknownCommand", { command: name });
  if (command.gmOnly) requireGM(sender);
  return command;
}

const copyData = (match: Match, extension: MatchExtension): unknown =>
  jsonCopy(match.extensions[extension.id] ?? extension.initial());

const withData = (match: Match, { id }: MatchExtension, data: unknown): Match => ({
  ...match,
  extensions: { ...match.extensions, [id]: data },
});
