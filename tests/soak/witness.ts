/**
 * Runs inside a page that is never reloaded, and so imports nothing. It gives the page `witness`, which hears every
 * request, reply and write, and keeps a tally of HP and coins that owes nothing to the referee's effects or receipts.
 */
export function becomeWitness() {
  const [MODULE, CHANNEL] = ["sting-wing-vine", "module.sting-wing-vine"];
  const matches = practiceTable.storedMatches;
  // `api.creature` does not tell a player an NPC's HP. Under DCC our own types show theirs at this path too,
  // but store them at another.
  const hpOf = (system) => system.attributes.hp.value ?? system.swv.hp.value;
  const purseOf = ({ currency }) =>
    Object.entries({ pp: 10_000, ep: 1000, gp: 100, sp: 10, cp: 1 }).reduce(
      (total, [coin, worth]) => total + (currency?.[coin] < 0 ? NaN : (currency?.[coin] ?? 0) * worth),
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
  /** By match, deleted or not: its latest revision, its state when no step was last waiting, and its bets. */
  const records = new Map();
  /** By bettor and then by match, the stake that has left the sheet as it now is. An import brings back earlier ones. */
  const stakesOnSheet = new Map();
  let stakesExported = new Map();

  function follow(entry) {
    for (const match of matches(entry.id)) {
      const old = records.get(match.id);
      // An earlier export has been imported over it, which must count for nothing.
      if (old?.revision > match.revision) continue;
      const { game: gameId, revision, abandoned } = match;
      const [state, bets] = [match.question ? old?.state : match.state, match.sidelines.wagers?.bets ?? []];
      records.set(match.id, { gameId, revision, abandoned, state, bets });
      const [was, is] = [balances(old?.bets ?? []), balances(bets)];
      for (const who of new Set([...was.gained.keys(), ...is.gained.keys()])) {
        if (["gained", "staked"].every((sum) => (was[sum].get(who) ?? 0) === (is[sum].get(who) ?? 0))) continue;
        stakesOnSheet.set(who, { ...stakesOnSheet.get(who), [match.id]: is.staked.get(who) ?? 0 });
      }

      const earlier = (steps.get(match.id) ?? []).slice(0, match.stepCount - match.steps.length);
      steps.set(match.id, [...earlier, ...match.steps.map(({ id }) => id)]);
      const events = match.question ? [] : match.report?.combat?.events;
      const [step, blows] = [match.steps.at(-1)?.id, events?.filter(({ type }) => type === "damage") ?? []];
      // Deleting a mount finishes the step that was waiting, which can then hurt an actor that is not there.
      const hurt = damage.get(step)?.length ? [] : blows.map(({ who }) => sheets.get(who));
      for (const sheet of hurt) if (sheet && !fromUuidSync(sheet)) lost.add(sheet);
      if (match.report) damage.set(step, blows);

      const known = carriedOut.get(match.id) ?? [];
      const start = known.indexOf(match.requests[0]);
      carriedOut.set(match.id, [...known.slice(0, start < 0 ? known.length : start), ...match.requests]);
    }
  }
  Hooks.on("createJournalEntry", follow);
  Hooks.on("updateJournalEntry", follow);

  /** By token, whose sheet it has; by sheet, its HP and coins when it was first seen, with the GM's changes since. */
  const [sheets, startingHp, startingCoins] = [new Map(), new Map(), new Map()];
  /** What a step does to a token that has gone is dropped, so such a sheet leaves the tally. */
  const lost = new Set();
  function enrol(actor) {
    if (!actor?.system.attributes?.hp || startingHp.has(actor.uuid)) return;
    startingHp.set(actor.uuid, hpOf(actor.system));
    startingCoins.set(actor.uuid, purseOf(actor.system));
  }
  function enrolToken({ uuid, actor }) {
    if (actor) sheets.set(uuid, actor.uuid);
    enrol(actor);
  }
  game.actors.forEach(enrol);
  game.journal.forEach(follow);
  for (const scene of game.scenes) scene.tokens.forEach(enrolToken);
  let [deleted, handOvers] = [0, 0];
  Hooks.on("updateSetting", ({ key }) => key.endsWith(".referee") && handOvers++);
  Hooks.on("createActor", enrol);
  Hooks.on("createToken", enrolToken);
  Hooks.on("createScene", (scene) => scene.tokens.forEach(enrolToken));
  Hooks.on("deleteToken", ({ uuid }, options) => {
    lost.add(sheets.get(uuid));
    if (!(MODULE in options)) deleted++;
  });
  // Deleting a match abandons it. Its open stakes go back, as far as they were taken from the sheet that is there now.
  Hooks.on("deleteJournalEntry", ({ id }) => {
    const record = records.get(id);
    if (!record || record.isDeleted) return;
    Object.assign(record, { abandoned: true, isDeleted: true });
    for (const [who, staked] of balances(record.bets).staked) {
      add(startingCoins, who, Math.min(staked, stakesOnSheet.get(who)?.[id] ?? 0));
    }
  });

  function hpLost() {
    const tally = new Map();
    for (const [id, { gameId, state, abandoned }] of records) {
      const harms = {
        scorpion: () => state?.circle.seats.map(({ id, stings }) => [id, stings]),
        vines: () =>
          state?.match.result || abandoned ? state?.match.players.map((p) => [p.id, p.bashing + p.lethal]) : [],
        aerial: () => (steps.get(id) ?? []).flatMap((step) => damage.get(step) ?? []).map((e) => [e.who, e.amount]),
      };
      for (const [who, amount] of harms[gameId]?.() ?? []) add(tally, sheets.get(who), amount);
    }
    return tally;
  }

  /** By bettor, what these bets have put into the purse, and how much of what they took out is still at stake. */
  function balances(bets) {
    const [gained, staked] = [new Map(), new Map()];
    for (const { backer, layer, stake, odds, status } of bets) {
      const winnings = Math.floor((stake * odds[0]) / odds[1]);
      const gains = { open: [-stake, -winnings], won: [winnings, -winnings], lost: [-stake, stake] }[status] ?? [0, 0];
      for (const [side, who] of (layer ? [backer, layer] : [backer]).entries()) {
        add(gained, who, gains[side]);
        if (status === "open") add(staked, who, -gains[side]);
      }
    }
    return { gained, staked };
  }
  const allBets = () => [...records.values()].flatMap(({ bets }) => bets);

  globalThis.witness = {
    matches,
    count: () => requests.size,

    noteExport: () => void (stakesExported = new Map(stakesOnSheet)),

    /** The GM has rewritten a sheet. Only the difference is taken, so an earlier error stays in sight. */
    noteSheet({ uuid, before, after, isImport }) {
      add(startingHp, uuid, hpOf(after) - hpOf(before));
      add(startingCoins, uuid, purseOf(after) - purseOf(before));
      if (isImport) stakesOnSheet.set(uuid, stakesExported.get(uuid));
    },

    /** Each thing that is not as it should be, in words. Ask when nobody is sending commands. */
    audit() {
      const [harms, gains, found] = [hpLost(), balances(allBets()).gained, []];
      for (const [uuid, start] of startingHp) {
        const actor = fromUuidSync(uuid);
        if (!actor) continue;
        const [hp, hpDue] = [hpOf(actor.system), start - (harms.get(uuid) ?? 0)].map((value) => Math.max(0, value));
        if (hp !== hpDue && !lost.has(uuid))
          found.push(`${actor.name} (${uuid}) has ${hp} HP, and should have ${hpDue}`);
        const [coins, due] = [purseOf(actor.system), startingCoins.get(uuid) + (gains.get(uuid) ?? 0)];
        if (coins !== due) found.push(`${actor.name} (${uuid}) has ${coins} cp, and should have ${due}`);
      }
      for (const { id, game: gameId, scene, revision, outbox, sequel } of matches()) {
        const isPlaying = game.modules.get(MODULE).api.match(id).status === "playing";
        if (isPlaying && scene && !game.scenes.has(scene)) found.push(`${gameId} ${id} goes on without its scene`);
        const isDelivered = outbox.length === 0 || game.journal.get(id).flags[MODULE].delivered === revision;
        if (!isDelivered || sequel) found.push(`${gameId} ${id} has not finished revision ${revision}`);
        if (revision < records.get(id).revision) found.push(`${gameId} ${id} has gone back to revision ${revision}`);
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
        matches: records.size,
        deleted,
        handOvers,
        hp: total(hpLost(), (uuid) => uuid && !lost.has(uuid)),
        bets: allBets().length,
        coins: total(balances(allBets()).gained, (uuid) => uuid),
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
