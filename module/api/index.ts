import * as v from "valibot";
import { attempt, explain } from "../foundry/errors";
import { MODULE_ID } from "../foundry/id";
import { notify } from "../foundry/notifications";
import { readCreature } from "../hosts/creature";
import { registerHost } from "../hosts/registry";
import { matchStore } from "../referee";
import { loadGame } from "../referee/registry";
import { visibleRefusal } from "../referee/visibleRefusal";
import { Refusal } from "../rules/refusal";
import { openRule } from "../ui/rules";
import { read, readableActorFrom } from "./arguments";
import { match, matches, sendAnswer, sendCommand } from "./matches";
import { season } from "./season";
import type { ApiError, StingWingVineApi } from "./types";

/** A refusal leaves the module as an Error whose message is a sentence. Scripts can test its `reason`. */
function rethrow(thrown: unknown): never {
  const error = visibleRefusal(thrown, game.user);
  if (!(error instanceof Refusal)) throw error;
  throw Object.assign(new Error(explain(error)), { reason: error.reason, data: error.data }) satisfies ApiError;
}

function syncCall<Args extends unknown[], T>(call: (...args: Args) => T): (...args: Args) => T {
  return (...args) => {
    try {
      return call(...args);
    } catch (error) {
      return rethrow(error);
    }
  };
}

/** A script may call as soon as Foundry is ready, while the games of the stored matches are still being fetched. */
const storedGamesLoaded = (): Promise<unknown> => Promise.all(matchStore.all().map(loadGame));

function asyncCall<Args extends unknown[], T>(call: (...args: Args) => Promise<T>): (...args: Args) => Promise<T> {
  return (...args) =>
    storedGamesLoaded()
      .then(() => call(...args))
      .catch(rethrow);
}

// The imports are dynamic so that a call fetches the code of its own game only.
const api: StingWingVineApi = {
  creature: syncCall((actor) => readCreature(readableActorFrom(actor))),
  registerHost: syncCall(registerHost),
  startScorpion: asyncCall(async (options) => (await import("./scorpion")).startScorpion(options)),
  startAerial: asyncCall(async (options) => (await import("./aerial")).startAerial(options)),
  attack: asyncCall(async (options) => (await import("./aerial")).startAttack(options)),
  grantFlight: asyncCall(async (token, options) => (await import("./aerial")).grantFlight(token, options)),
  startVines: asyncCall(async (options) => (await import("./vines")).startVines(options)),
  startQuickVines: asyncCall(async (options) => (await import("./vines")).startQuickVines(options)),
  startSeason: asyncCall(async (options) => (await import("./seasons")).startSeason(options)),
  playSeasonRound: asyncCall(async (given) => (await import("./seasons")).playSeasonRound(given)),
  season: syncCall(season),
  match: syncCall(match),
  matches: syncCall(matches),
  send: asyncCall(sendCommand),
  answer: asyncCall(sendAnswer),
  gallery: {
    open: asyncCall(async (name) => (await import("./content")).galleryCalls.open(name)),
    list: asyncCall(async () => (await import("./content")).galleryCalls.list()),
    import: asyncCall(async (ids) => (await import("./content")).galleryCalls.import(ids)),
    place: asyncCall(async (id, options) => (await import("./content")).galleryCalls.place(id, options)),
    give: asyncCall(async (id, actors) => (await import("./content")).galleryCalls.give(id, actors)),
  },
  startDemo: asyncCall(async (name) => (await import("./content")).demoCalls.startDemo(name)),
  removeDemos: asyncCall(async () => (await import("./content")).demoCalls.removeDemos()),
  openRule: asyncCall((rule) => openRule(read(v.string(), rule, "rule"))),
  report: (error) => notify("warn", error instanceof Error ? error.message : String(error)),
};

/** V14's chat box sends HTML, and V13's and a chat macro plain text. */
function wordsOf(message: string): string[] {
  const text = message.startsWith("<")
    ? new DOMParser().parseFromString(message, "text/html").body.textContent
    : message;
  return (text ?? "").trim().split(/\s+/);
}

export function registerApi(): void {
  Object.assign(game.modules.get(MODULE_ID) ?? {}, { api });
  Hooks.on("chatMessage", (_log, message) => {
    const [command, name = "", ...rest] = wordsOf(message);
    if (command?.toLowerCase() !== "/swv") return true;
    void attempt(async () => {
      const [{ runChatCommand }] = await Promise.all([import("./chat"), storedGamesLoaded()]);
      await runChatCommand(name, rest.join(" "));
    });
    return false;
  });
}
