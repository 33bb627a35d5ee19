/**
 * Runs inside a page, and so imports nothing. It gives the page `soak`, which plays as that user might: mostly what
 * makes sense in the match as this tab has it, sometimes what does not, through the API or by pressing a real button.
 */
export function becomeClient({ seed, fixtures }) {
  const [MODULE, CHANNEL] = ["sting-wing-vine", "module.sting-wing-vine"];
  const { isGM } = game.user;
  let state = seed;
  /** The seeded random number generator mulberry32. */
  const random = () => {
    let mixed = (state = (state + 0x6d2b79f5) | 0);
    mixed = Math.imul(mixed ^ (mixed >>> 15), mixed | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  };
  const upTo = (most) => 1 + Math.floor(random() * most);
  const any = (list) => list[upTo(list.length) - 1];
  const chance = (share) => random() < share;
  const oneOf = (...options) => any(options.flatMap(([weight, make]) => Array(Number(weight)).fill(make)))();
  const gm = (weight) => (isGM ? weight : 0);
  const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

  let [sent, lastSent] = [0, ""];
  const waiting = new Map();
  const hear = ({ type, id, reply }) => type === "reply" && waiting.get(id)?.(reply);
  const replyTo = (id) => new Promise((resolve) => waiting.set(id, resolve));
  const { emit } = game.socket;
  game.socket.on(CHANNEL, hear);
  game.socket.emit = (name, message) => {
    if (message.type === "request" && message.unanswered === 0) [sent, lastSent] = [sent + 1, message.request.id];
    emit(name, message);
    hear(message);
  };

  const newest = (gameId) =>
    practiceTable
      .storedMatches()
      .filter((match) => match.game === gameId)
      .sort((a, b) => game.journal.get(b.id)._stats.createdTime - game.journal.get(a.id)._stats.createdTime)
      .slice(0, chance(0.1) ? 2 : 1)
      .at(-1);
  const isOver = ({ abandoned, report, state: { circle, match } }) =>
    abandoned || (circle ?? match)?.phase === "over" || (match && !match.phase && report?.winner != null);

  const { api } = game.modules.get(MODULE);
  // Starting a match on another scene activates it, which is the GM's own write and can be made to fail.
  const refusal = (error) => (error.reason || error.message.includes("on purpose") ? error : Promise.reject(error));

  async function send(match, command, payload?) {
    const mode = chance(0.9) ? "public" : any(["gm", "blind", "self"]);
    const isV13 = game.release.generation === 13;
    await game.settings.set("core", isV13 ? "rollMode" : "messageMode", isV13 ? `${mode}roll` : mode);
    return api.send(match.id, command, payload).then(() => ({}), refusal);
  }

  async function press(buttons) {
    const before = sent;
    any(buttons)?.click();
    await pause(0);
    if (sent > before) await Promise.race([replyTo(lastSent), pause(1500)]);
    closeDialogs();
  }
  function closeDialogs() {
    for (const dialog of document.querySelectorAll(
      ":is(.swv-confirm, .swv-window:not(.swv-match)) [data-action=close]",
    ))
      dialog.click();
  }
  // A GM's command waits to be told whether to go on without a write that failed. The answer here is no.
  setInterval(closeDialogs, 500);
  const buttonsIn = (scope, pattern) =>
    [...document.querySelectorAll(`${scope} button[data-swv-action]`)].filter((b) => pattern.test(b.textContent));
  // The board would begin a long simulation.
  const pressAny = () =>
    press(buttonsIn(".swv-card :is(.swv-controls, .swv-tools)", /^(?![^]*(bet|ledger|Match window))/i));

  const tokensOn = (match) => game.scenes.get(match.scene).tokens.filter(({ actor }) => actor);
  const mostlyOwn = (all, uuidOf = ({ uuid }) => uuid) =>
    (chance(0.95) && any(all.filter((one) => fromUuidSync(uuidOf(one))?.actor?.isOwner))) || any(all);

  function scorpion(match) {
    if (match.state.circle.phase === "level") return [any(["oneMore", "draw"])];
    return oneOf([20, () => ["charge"]], [gm(3), () => ["inning"]], [gm(1), () => ["match"]]);
  }

  const quick = () => [any(["roll", "roll", "roll", "half", "match"]), { byRoll: chance(0.3) }];

  function vines({ state: { match } }) {
    const own = mostlyOwn(match.players, ({ id }) => id);
    const mover = match.players[match.order[0]] ?? own;
    const near = ({ at }) => ({ x: at.x + upTo(13) - 7, y: at.y + upTo(13) - 7, z: at.z + upTo(3) - 2 });
    const boost = chance(0.2) ? { charm: upTo(3), stunt: upTo(3) - 1 } : undefined;
    const moves = [
      { type: "leap", to: near(mover) },
      { type: "pass", target: mover.team * 6 + upTo(6) - 1, boost },
      { type: "shoot", boost },
      { type: "check", blow: any(["shoulder", "strap", "claw"]) },
      { type: "endTurn" },
    ];
    const standing = { control: any(["coach", "cordon", "always"]), boostEveryRoll: chance(0.2) };
    return oneOf(
      [
        isGM || fromUuidSync(mover.id)?.actor?.isOwner ? 20 : 1,
        () => ["move", { player: mover.slot, move: any(moves) }],
      ],
      [10, () => ["playOn"]],
      [2, () => ["standing", { player: own.slot, standing }]],
      [gm(3), () => ["playOn", { until: any(["turn", "turn", "half", "end"]) }]],
      [gm(1), () => ["call", { player: own.slot, offence: any(["scooping", "clawAttack", "stalling"]) }]],
      [gm(1), () => ["place", { player: own.slot, to: near(own) }]],
      [gm(1), () => (chance(0.5) ? ["remove", { player: own.slot }] : ["askReferee", { ask: chance(0.5) }])],
    );
  }

  function aerial(match) {
    const tokens = tokensOn(match);
    const [own, other] = [mostlyOwn(tokens), any(tokens)];
    const [who, target] = [own.uuid, other.uuid];
    const { weapons = [], bombs = [] } = own.actor.isOwner ? api.creature(own.actor) : {};
    const legs = [{ turn: any([0, 60, -60]), forward: 5 * upTo(8), climb: any([0, 0, 10, -10]) }];
    const plan = { legs, bombingRun: chance(0.3) };
    const beside = { x: other.getCenterPoint().x / 12 + 5, y: other.getCenterPoint().y / 12 };
    const save = chance(0.6) ? { kind: "reflex", dc: 12, halves: true } : null;
    const damage = { dice: [6, 6], bonus: 0 };
    const spell = { type: "spell", attacker: who, name: "Hail", targets: [target], area: null, damage, save };
    const weather = chance(0.6) ? [{ floor: 0, direction: any([0, 90, 180, 270]), speed: 10, gust: 40 }] : [];
    return oneOf(
      [8, () => ["act", { type: "attack", attacker: who, target, weapon: any(weapons)?.id ?? "" }]],
      [6, () => ["act", { ...spell, disables: chance(0.1) }]],
      [1, () => ["act", { type: "bomb", attacker: who, target, bomb: any(bombs)?.id ?? "", part: "torso" }]],
      [4, () => ["plan", { round: null, plans: [{ who, plan }] }]],
      [2, () => ["move", { who, plan, allowed: isGM }]],
      [isGM ? 6 : 2, () => ["shift", { who, rise: other.elevation - own.elevation + 5, to: beside }]],
      [
        2,
        () =>
          any([
            ["mount", { who, mount: target }],
            ["dismount", { who }],
            ["withdraw", who],
          ]),
      ],
      [gm(6), () => (match.state.phase === "act" ? ["round"] : ["fly"])],
      [gm(2), () => ["climate", { weather, movement: any(["hidden", "open", "inTurn"]) }]],
      [gm(1), () => any([["stop"], ["land"], ["act", { type: any(["slip", "disable"]), target }]])],
    );
  }

  async function wager(match) {
    const { bets = [], propositions = [] } = match.sidelines.wagers ?? {};
    const bettors = game.actors.filter(({ name }) => fixtures.bettors.includes(name));
    const bettor = any(bettors.filter(({ isOwner }) => isOwner)) ?? any(bettors);
    const slip = { bettor: bettor.uuid, stake: `${upTo(400)} cp` };
    const proposition = any(propositions);
    const free = `free:${proposition?.id}`;
    const on = proposition?.odds ? { market: free, pick: "true" } : { market: "winner", pick: any(["0", "1"]) };
    const offered = any(bets.filter(({ status, layer }) => status === "offered" && fromUuidSync(layer)?.isOwner));
    const [command, payload] = oneOf(
      [8, () => ["bet", { ...slip, on, odds: [1, 1] }]],
      [4, () => ["offer", { ...slip, on: "It rains", odds: `${upTo(5)} to ${upTo(3)}`, against: any(bettors).uuid }]],
      [offered ? 20 : 1, () => [chance(0.85) ? "accept" : "decline", { id: offered?.id ?? 0 }]],
      [gm(5), () => ["write", { text: "It snows", odds: `${upTo(5)} to ${upTo(3)}` }]],
      [gm(4), () => ["call", { market: free, verdict: any(["true", "false", "void", null]) }]],
      [gm(1), () => ["refund", { id: any(bets)?.id ?? 0 }]],
    );
    const { reason, data } = await send(match, `wagers.${command}`, payload);
    if (reason === "wagerPriceChanged") await send(match, "wagers.bet", { ...payload, odds: [data.win, data.per] });
    if (reason === "wagerNoPrices" && match.game === "scorpion" && chance(0.03)) await send(match, "wagers.price");
  }

  function answerTo({ key, formula, options, detail, purpose }) {
    if (formula) return { key, modifier: chance(0.2) ? upTo(5) - 3 : undefined };
    const listed = options ?? detail?.options?.map((option) => option.choice ?? option);
    return { key, value: listed ? any(listed) : purpose === "boost" ? null : upTo(2) - 1 };
  }

  /** One of the dice or choices on the latest card, rolled again or made all ones. */
  function edit({ report }) {
    const shown = [];
    JSON.stringify(report, (_, value) => (value?.key && shown.push(value), value));
    const { key = "", faces, value } = any(shown) ?? {};
    return faces ? { key, faces: chance(0.5) ? faces.map(() => 1) : undefined } : { key, value };
  }

  /** With five others clicking, the first try is often stale. */
  async function change(match) {
    const { reason } = await send(match, "edit", edit(match));
    if (reason === "stale" && chance(0.8)) await change(newest(match.game));
  }

  /** The API cannot open one that takes bets first, so it is asked for as the set-up window does, once. */
  async function openQuickPlay() {
    const unseen = { match: null, scene: null, revision: 0, step: null, rollMode: "public" };
    const request = {
      id: foundry.utils.randomID(),
      game: "vines-quick",
      command: "open",
      payload: fixtures.quick,
      ...unseen,
    };
    // A tab does not receive its own socket messages.
    if (game.settings.get(MODULE, "referee").startsWith(game.user.id)) return pause(1);
    game.socket.emit(CHANNEL, { type: "request", request, unanswered: 0 });
    await Promise.race([replyTo(request.id), pause(1500)]);
  }

  function opening(gameId) {
    if (gameId === "vines-quick") return openQuickPlay();
    const scene = any(game.scenes.filter(({ name }) => name === fixtures.scenes[gameId])).uuid;
    if (gameId === "aerial") return api.startAerial({ scene }).catch(refusal);
    if (gameId === "vines") {
      const players = fixtures.vinesPlayers.map((name) => game.actors.getName(name).uuid);
      return api.startVines({ scene, teams: [{ players }, null], halfRounds: 4 }).catch(refusal);
    }
    const there = fromUuidSync(scene).tokens.filter(({ actor }) => actor);
    there.sort((a, b) => Number(b.actorLink) - Number(a.actorLink));
    const seats = (places) => ({ players: places.map((place) => there[place].uuid) });
    return api.startScorpion({ scene, teams: [seats([0, 2, 4, 6]), seats([1, 3, 5])], innings: 3 }).catch(refusal);
  }

  /** A nomad, a harpy or a generated player goes, and the GM puts down another. Now and then it is a player's own. */
  async function deleteToken(match) {
    const scene = game.scenes.get(match.scene);
    const token = any(scene?.tokens.filter(({ actorLink }) => !actorLink || chance(0.15)) ?? []);
    if (!token) return;
    const data = { ...token.toObject(), delta: {}, flags: {} };
    if (token.actor) await scene.createEmbeddedDocuments("Token", [data]);
    await token.delete();
  }

  async function takeSeat() {
    await press(buttonsIn(".swv-card .swv-tools", /Match window/));
    await pause(20);
    await press(buttonsIn(".swv-match", /Referee here/));
  }

  function changeFaults() {
    Object.assign(practiceTable.faults, {
      socketRepeat: chance(0.3),
      socketDelay: any([0, 0, 0, 30, 150]),
      latency: any([0, 0, 0, 0, 20]),
      failRate: chance(0.1) ? 0.25 : 0,
      failNext: chance(0.6) ? { after: upTo(6) - 1 } : null,
    });
  }

  async function turn() {
    const gameId = any(["scorpion", "scorpion", "aerial", "aerial", "vines", "vines", "vines-quick"]);
    const match = newest(gameId);
    if (chance(0.15)) changeFaults();
    // Only an injected failure is expected of the GM's own writes; the token may also have just gone.
    if (isGM && match && chance(0.03)) return deleteToken(match).catch(() => undefined);
    if (isGM && chance(0.015)) return takeSeat();
    if (chance(0.08)) return pressAny();
    if (!match || (isOver(match) && chance(isGM ? 0.6 : 0.9))) return isGM ? opening(gameId) : pause(1);

    if (match.scene && !game.scenes.has(match.scene)) return send(match, "undo");

    const { question } = match;
    const play = { scorpion, aerial, vines, "vines-quick": quick }[gameId];
    const isAsked =
      question && (isGM || fromUuidSync(question.who.replace(/^(?!Scene).*/, "Actor.none"))?.actor?.isOwner);
    if (question && !isAsked && chance(0.7)) return pause(1);
    return oneOf(
      [isAsked ? 60 : question ? 2 : 0, () => send(match, "answer", answerTo(question))],
      [gameId === "vines-quick" && !isGM ? 1 : 30, () => send(match, ...play(match))],
      [gameId === "aerial" ? 0 : match.stepCount <= 1 ? 150 : 8, () => wager(match)],
      [isGM && match.stepCount > 1 ? 6 : chance(0.2), () => send(match, "undo")],
      [gm(10), () => change(match)],
      [gm(question ? 15 : 0), () => send(match, "finish")],
      [gm(gameId !== "aerial" && chance(0.3)), () => send(match, "abandon")],
      [chance(0.3), () => send(match, any(["answer", "act", "move", "wagers.bet"]), any([null, 7, "x", {}]))],
    );
  }

  // Everything is still drawn and can be pressed, but laying it out in six tabs would take most of the time.
  document.body.style.display = "none";
  let playing = Promise.resolve();
  let stopped = true;
  globalThis.soak = {
    ...{ send, any, chance, upTo, newest, pause },
    start() {
      stopped = false;
      playing = (async () => {
        while (!stopped) await turn().then(() => pause(0));
      })();
    },
    async stop() {
      stopped = true;
      await playing;
      Object.assign(practiceTable.faults, {
        socketRepeat: false,
        socketDelay: 0,
        latency: 0,
        failRate: 0,
        failNext: null,
      });
    },
  };
}
