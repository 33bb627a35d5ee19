// Several Referees in one process, with a store, a socket and a clock of the test's own and a game of three lines.
import * as v from "valibot";
import { vi } from "vitest";
import { command, openCommand } from "../../module/referee/command";
import { Referee } from "../../module/referee/referee";
import { RefereeLock } from "../../module/referee/refereeLock";
import { addGame, listGame } from "../../module/referee/registry";
import { requestFor } from "../../module/referee/request";
import { dice } from "../../module/rules/dice/formula";
import { Refusal } from "../../module/rules/refusal";
import { roll } from "../../module/rules/steps/ask";

/** Each throw adds a d6 to the total, which always shows 4 here. A total of 1 is not worth a card. */
addGame({
  id: "toy",
  schema: v.object({ total: v.number() }),
  open: openCommand(v.unknown(), () => ({ name: "Toy", state: { total: 0 } })),
  commands: { throw: command(v.unknown(), { inTurn: true }, () => ({ step: { input: null } })) },
  *play(state) {
    state.total += (yield roll("referee", "throw", dice(1, 6))).total;
  },
  effects: () => [],
  report: ({ state }) => (state.total === 1 ? null : state),
});
listGame("toy", { isOver: () => false, load: async () => undefined });

const idle = () => new Promise(setImmediate);

class TestClock {
  #time = 0;
  #timers = new Set<{ at: number; work: () => void }>();

  now = () => this.#time;

  after = (ms, work) => {
    const timer = { at: this.#time + ms, work };
    this.#timers.add(timer);
    return () => this.#timers.delete(timer);
  };

  async advance(ms) {
    const end = this.#time + ms;
    for (;;) {
      await idle();
      const [next] = [...this.#timers].filter(({ at }) => at <= end).sort((one, other) => one.at - other.at);
      this.#time = next?.at ?? end;
      if (!next) return;
      this.#timers.delete(next);
      next.work();
    }
  }
}

/** As much of Foundry as the referee itself calls: users, dice, chat and notifications. */
function stubFoundry(users, chat, notified) {
  let ids = 0;
  const byId = { get: (id) => users.find((user) => user.id === id), filter: (test) => users.filter(test) };
  const globals = {
    game: {
      users: { ...byId, activeGM: users[0] },
      scenes: new Map(),
      journal: { has: () => true, get: () => undefined },
      messages: chat.messages,
      settings: { get: () => "public" },
      release: { generation: 14 },
      i18n: { has: () => false, localize: String, format: String },
    },
    foundry: {
      utils: { randomID: () => String(++ids).padStart(16, "0"), escapeHTML: String, getProperty: () => undefined },
    },
    canvas: {},
    CONFIG: { Dice: { randomUniform: () => 0 }, sounds: {} },
    ui: { notifications: { warn: (text) => notified.push(text), error: (text) => notified.push(text) } },
    Roll: class {
      dice = [{ results: [{ result: 4 }] }];
      evaluate = async () => this;
    },
    ChatMessage: {
      async create({ _id }) {
        if (chat.failures-- > 0) throw new Refusal("notStored");
        chat.messages.set(_id, { update: async () => undefined, delete: async () => chat.messages.delete(_id) });
      },
    },
  };
  for (const [name, value] of Object.entries(globals)) vi.stubGlobal(name, value);
}

export function openWorld() {
  const gm = { id: "gm", isGM: true, isActiveGM: true, active: true };
  const player = { id: "player", isGM: false, active: true };
  const [clock, chat, notified] = [new TestClock(), { messages: new Map(), failures: 0 }, []];
  stubFoundry([gm, player], chat, notified);

  const tabs = new Set();
  const matches = new Map();
  const network = {
    copies: 1,
    /** Resolves when a message is to arrive. */
    arrival: async (message) => void message,
  };
  const store = {
    /** Called before each write, which waits for it. */
    beforeSave: async () => undefined,
    has: (id) => matches.has(id),
    get: (id) => matches.get(id),
    all: () => [...matches.values()],
    ownedByPlayers: () => [],
    pendingWrites: ({ outbox }) => outbox,
    async save(match, writer) {
      await store.beforeSave(writer);
      matches.set(match.id, structuredClone(match));
      for (const { referee } of tabs) referee.handleMatchWritten(match.id, matches.get(match.id), writer);
      return match;
    },
  };
  let holder = "";

  async function openTab(user) {
    const tab = { onMessage: [], onLock: [], close: () => tabs.delete(tab) };
    const setting = {
      get: () => holder,
      onChange: (listener) => tab.onLock.push(listener),
      async set(value) {
        holder = value;
        for (const { onLock } of tabs) for (const listener of onLock) listener();
      },
    };
    const socket = {
      on: (listener) => tab.onMessage.push(listener),
      emit(message) {
        const listeners = [...tabs].flatMap((other) => (other === tab ? [] : other.onMessage));
        for (let copy = 0; copy < network.copies; copy++) {
          for (const listener of listeners)
            void network.arrival(message).then(() => listener(structuredClone(message), user));
        }
      },
    };
    tab.referee = new Referee({ store, socket, clock, lock: new RefereeLock(setting, () => user) });
    tab.send = (match, name, payload?) => tab.referee.submit(requestFor(match, name, payload));
    tabs.add(tab);
    tab.referee.start();
    await clock.advance(500);
    return tab;
  }

  return { gm, player, clock, chat, notified, network, store, openTab };
}
