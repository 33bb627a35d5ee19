/**
 * Runs inside a page that is never reloaded, and so imports nothing. It gives the page `witness`, which hears every
 * request, reply and write, and keeps a tally of HP and coins that owes nothing to the referee's effects or receipts.
 */
export function becomeWitness({ bettors }) {
  const [MODULE, CHANNEL] = ["sting-wing-vine", "module.sting-wing-vine"];
  const matches = practiceTable.storedMatches;
  // `api.creature` does not tell a player an NPC's HP. Under DCC our own types show theirs at this path too.
  const hpOf = (actor) => actor.system.attributes.hp.value;
  const purseOf = ({ system: { currency } }) =>
    Object.entries({ pp: 10_000, ep: 1000, gp: 100, sp: 10, cp: 1 }).reduce(
      (total, [coin, worth]) => total + (currency[coin] < 0 ? NaN : currency[coin] * worth),
      0,
    );
  const add = (tally, key, amount) => tally.set(key, (tally.get(key) ?? 0) + amount);

  const requests = new Map();
  const hear = ({ type, id, request, reply, referee }) => {
    if (type === "request" && !requests.has(request.id)) requests.set(request.id, { ...request, replies: [] });
    if (type === "request") requests.get(request.id).lastSentTo = referee;
    if (type === "reply") requests.get(id)?.replies.push({ ...reply, referee });
  };
  const { emit } = game.socket;
  game.socket.on(CHANNEL, hear);
  game.socket.emit = (name, message) => {
    hear(message);
    emit(name, message);
  };

  /** By match, the ids of the steps and the requests that stand; by step, the damage on its card. */
  const [steps, carriedOut, damage] = [new Map(), new Map(), new Map()];
  function follow(entry) {
    for (const match of matches(entry.id)) {
      const earlier = (steps.get(match.id) ?? []).slice(0, match.stepCount - match.steps.length);
      steps.set(match.id, [...earlier, ...match.steps.map(({ id }) => id)]);
      const events = match.question ? [] : match.report?.combat?.events;
      if (match.report) damage.set(match.steps.at(-1).id, events?.filter(({ type }) => type === "damage") ?? []);

      const known = carriedOut.get(match.id) ?? [];
      const start = known.indexOf(match.requests[0]);
      carriedOut.set(match.id, [...known.slice(0, start < 0 ? known.length : start), ...match.requests]);
    }
  }
  Hooks.on("createJournalEntry", follow);
  Hooks.on("updateJournalEntry", follow);

  /** By token, whose sheet it has; by sheet, its HP when it was first seen. */
  const [sheets, startingHp] = [new Map(), new Map()];
  /** What a step does to a token that has gone is dropped, so such a sheet leaves the tally. */
  const lost = new Set();
  function enrol({ uuid, actor }) {
    if (!actor) return;
    sheets.set(uuid, actor.uuid);
    if (!startingHp.has(actor.uuid)) startingHp.set(actor.uuid, hpOf(actor));
  }
  for (const scene of game.scenes) scene.tokens.forEach(enrol);
  let [deleted, handOvers] = [0, 0];
  Hooks.on("updateSetting", ({ key }) => key.endsWith(".referee") && handOvers++);
  Hooks.on("createToken", enrol);
  Hooks.on("deleteToken", ({ uuid }, options) => {
    lost.add(sheets.get(uuid));
    if (!(MODULE in options)) deleted++;
  });
  const startingCoins = new Map(bettors.map((uuid) => [uuid, purseOf(fromUuidSync(uuid))]));

  function hpLost() {
    const tally = new Map();
    for (const { id, game: gameId, state, abandoned } of matches()) {
      const harms = {
        scorpion: () => state.circle.seats.map(({ id, stings }) => [id, stings]),
        vines: () =>
          state.match.result || abandoned ? state.match.players.map((p) => [p.id, p.bashing + p.lethal]) : [],
        aerial: () => (steps.get(id) ?? []).flatMap((step) => damage.get(step) ?? []).map((e) => [e.who, e.amount]),
      };
      for (const [who, amount] of harms[gameId]?.() ?? []) add(tally, sheets.get(who), amount);
    }
    return tally;
  }

  function coinsGained() {
    const tally = new Map();
    for (const { backer, layer, stake, odds, status } of matches().flatMap((m) => m.sidelines.wagers?.bets ?? [])) {
      const winnings = Math.floor((stake * odds[0]) / odds[1]);
      const gains = { open: [-stake, -winnings], won: [winnings, -winnings], lost: [-stake, stake] }[status] ?? [0, 0];
      add(tally, backer, gains[0]);
      add(tally, layer, gains[1]);
    }
    return tally;
  }

  globalThis.witness = {
    matches,
    count: () => requests.size,

    /** Each thing that is not as it should be, in words. Ask when no step is waiting. */
    audit() {
      const [harms, gains, found] = [hpLost(), coinsGained(), []];
      for (const [uuid, start] of startingHp) {
        if (lost.has(uuid)) continue;
        const actor = fromUuidSync(uuid);
        const [hp, due] = [hpOf(actor), start - (harms.get(uuid) ?? 0)].map((value) => Math.max(0, value));
        if (hp !== due) found.push(`${actor.name} has ${hp} HP, and should have ${due}`);
      }
      for (const [uuid, start] of startingCoins) {
        const [coins, due] = [purseOf(fromUuidSync(uuid)), start + (gains.get(uuid) ?? 0)];
        if (coins !== due) found.push(`${fromUuidSync(uuid).name} has ${coins} cp, and should have ${due}`);
      }
      const times = new Map();
      for (const id of [...carriedOut.values()].flat()) add(times, id, 1);
      for (const [id, { game: gameId, command, payload, replies, lastSentTo }] of requests) {
        const [name, done] = [`${gameId} ${command} ${JSON.stringify(payload)}`, times.get(id) ?? 0];
        const isWrong = ({ reason, data }) =>
          done !== (reason ? 0 : 1) || (reason === "fault" && !data.message.includes("on purpose"));
        // A sender who has turned to a new referee takes no notice of the last one's refusal.
        const wrong = replies.filter(({ reason, referee }) => !reason || referee === lastSentTo).find(isWrong);
        if (wrong || done > 1) found.push(`${name} was done ${done} times, and answered ${JSON.stringify(wrong)}`);
      }
      return found;
    },

    figures() {
      const [done, refused] = [new Map(), new Map()];
      for (const {
        game: gameId,
        command,
        replies: [reply],
      } of requests.values()) {
        if (reply?.match) add(done, command.startsWith("wagers") ? "wagers" : gameId, 1);
        if (reply?.match && ["undo", "edit"].includes(command)) add(done, command, 1);
        if (!reply?.match) add(refused, reply?.reason ?? "unanswered", 1);
      }
      const total = (tally, keep) => [...tally].reduce((sum, [key, n]) => sum + (keep(key) ? Math.abs(n) : 0), 0);
      return {
        commands: requests.size,
        matches: matches().length,
        deleted,
        handOvers,
        hp: total(hpLost(), (uuid) => uuid && !lost.has(uuid)),
        bets: matches().flatMap((m) => m.sidelines.wagers?.bets ?? []).length,
        coins: total(coinsGained(), (uuid) => uuid),
        done: Object.fromEntries(done),
        refused: Object.fromEntries(refused),
      };
    },
  };
}

/** All of the world that a match can touch, as a tab has it. */
export const worldOf = () =>
  Object.fromEntries(
    [game.journal, game.actors, game.scenes, game.messages].flatMap(({ contents }) =>
      contents.map((document) => [document.uuid, JSON.stringify(document.toObject())]),
    ),
  );
