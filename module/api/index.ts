import { attempt, explain } from "../foundry/errors";
import { MODULE_ID } from "../foundry/id";
import { notify } from "../foundry/notifications";
import { readCreature } from "../hosts/creature";
import { registerHost } from "../hosts/registry";
import { matchStore } from "../referee";
import { loadGame } from "../referee/registry";
import { Refusal } from "../rules/refusal";
import { actorFrom } from "./arguments";
import type * as Calls from "./calls";
import { match, matches } from "./matches";

/** A script may call as soon as Foundry is ready, while the games that the world uses are still being fetched. */
async function calls(): Promise<typeof Calls> {
  const [loaded] = await Promise.all([import("./calls"), ...matchStore.all().map(loadGame)]);
  return loaded;
}

/** A refusal leaves the module as an Error whose message is a sentence. Scripts can test its `reason`. */
function rethrow(error: unknown): never {
  if (!(error instanceof Refusal)) throw error;
  throw Object.assign(new Error(explain(error)), { reason: error.reason, data: error.data });
}

function now<Given extends unknown[], T>(call: (...given: Given) => T): (...given: Given) => T {
  return (...given) => {
    try {
      return call(...given);
    } catch (error) {
      return rethrow(error);
    }
  };
}

const later =
  (name: keyof typeof Calls) =>
  (...given: unknown[]): Promise<unknown> =>
    calls()
      .then((loaded) => Reflect.apply(loaded[name], undefined, given))
      .catch(rethrow);

/** docs/api.md describes each of these. Scripts depend on the names. */
const api = {
  creature: now((actor: unknown) => readCreature(actorFrom(actor))),
  registerHost: now(registerHost),
  startScorpion: later("startScorpion"),
  startAerial: later("startAerial"),
  attack: later("attack"),
  startVines: later("startVines"),
  startQuickVines: later("startQuickVines"),
  match: now(match),
  matches: now(matches),
  send: later("send"),
  answer: later("answer"),
  gallery: {
    open: later("openGallery"),
    list: later("listGallery"),
    import: later("importGallery"),
    place: later("place"),
    give: later("give"),
  },
  startDemo: later("startDemo"),
  removeDemos: later("removeDemos"),
  openRule: later("openRule"),
  report: (error: unknown) => notify("warn", error instanceof Error ? error.message : String(error)),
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
    void attempt(async () => (await calls()).runCommand(name, rest.join(" ")));
    return false;
  });
}
