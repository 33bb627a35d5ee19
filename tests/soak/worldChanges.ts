/** What a GM does while the other five clients go on sending commands. */
export const DURING_PLAY = [
  "duplicateEntry",
  "importEntryAsNew",
  "changeEntryOwners",
  "duplicateActor",
  "changeActorOwners",
  "toggleStatus",
  "duplicateScene",
  "resizeGrid",
  "pauseGame",
  "clearChat",
];

/**
 * What a GM does once every write has landed, though a match may be waiting for an answer. Foundry cannot make a write
 * depend on what is stored, so in a race with one of these no tally could say which should win.
 */
export const BETWEEN_COMMANDS = [
  "importOverEntry",
  "deleteEntry",
  "importOverActor",
  "restoreActor",
  "deleteActor",
  "editSheet",
  "deleteScene",
];

/** Runs in a GM's page. What Export Data would save of each match and each actor. */
export const exportWorld = () => ({
  entries: practiceTable.storedMatches().map(({ id }) => game.journal.get(id).toObject()),
  actors: game.actors.map((actor) => actor.toObject()),
});

/**
 * Runs in a GM's page that has `soak`, and so imports nothing. Makes one change, and returns nothing if there was
 * nothing to make it to. A change to a sheet is returned for the witness, as the sheet's data `before` and `after`.
 * It is made to a character chosen at random, unless `actorId` names one.
 */
export async function changeWorld({ kind, exported, actorId }) {
  const { any, chance, upTo, newest } = soak;
  const OWNER = 3;
  const matches = practiceTable.storedMatches();
  const latest = ["scorpion", "aerial", "vines", "vines-quick"].flatMap((gameId) => newest(gameId) ?? []);
  const withStakes = matches.filter(({ sidelines }) => sidelines.wagers?.bets.some(({ status }) => status === "open"));
  const match = any([...latest, ...withStakes, ...matches.slice(0, 1)]);
  const entry = game.journal.get(match?.id);
  const scene = game.scenes.get(match?.scene) ?? any(game.scenes.contents);
  const tokens = scene.tokens.filter(({ actor }) => actor);
  // An unlinked token shows its base actor's HP until it has lost some, so only these sheets are rewritten.
  const characters = game.actors.filter(({ system }) => system.attributes?.hp?.max >= 400);
  const character =
    game.actors.get(actorId) ??
    any(characters.filter(({ system }) => system.currency?.gp > 1000 || chance(0.2)).concat(characters[0]));

  const duplicate = (document) => document.constructor.create({ ...document.toObject(), active: false });
  const importOver = (document, data) => {
    const imported = { ...data };
    for (const kept of ["_id", "ownership", "folder", "sort"]) Reflect.deleteProperty(imported, kept);
    return document.update(imported, { diff: false, recursive: false });
  };
  async function reimport(write) {
    const data = exported.actors.find(({ _id }) => _id === character.id);
    if (!data || !characters.includes(character)) return undefined;
    const before = character.toObject().system;
    await write(data);
    return { uuid: character.uuid, before, after: data.system, isImport: true };
  }

  const changes = {
    duplicateEntry: () => entry && duplicate(entry),

    /** Under its old id if that is free, as from a compendium. */
    importEntryAsNew() {
      const data = any(exported.entries.filter(({ _id }) => !game.journal.has(_id))) ?? any(exported.entries);
      return data && JournalEntry.create(data, { keepId: !game.journal.has(data._id) });
    },

    importOverEntry() {
      const kept = exported.entries.filter(({ _id }) => matches.some(({ id }) => id === _id));
      const flagsOf = ({ flags }) => JSON.stringify(flags);
      const data = any(kept.filter((old) => flagsOf(old) !== flagsOf(game.journal.get(old._id)))) ?? any(kept);
      return data && importOver(game.journal.get(data._id), data);
    },

    /** A match's entry, and one copy of a match if there is any. */
    async deleteEntry() {
      await any(game.journal.filter(({ id }) => !matches.some((one) => one.id === id)))?.delete();
      return entry?.delete();
    },

    changeEntryOwners: () => entry?.update({ "ownership.default": entry.hasPlayerOwner ? 0 : OWNER }),

    duplicateActor: () => duplicate(character),

    importOverActor: () => reimport((data) => importOver(character, data)),

    restoreActor: () =>
      reimport(async (data) => {
        await character.delete();
        await soak.pause(1000);
        await Actor.create(data, { keepId: true });
      }),

    /** Its tokens stay behind. A copy of it is put down beside each, so that there are always enough to play. */
    async deleteActor() {
      const actor = game.actors.get(any(tokens)?.actorId) ?? character;
      const { id: actorId } = await duplicate(actor);
      for (const map of game.scenes) {
        const own = map.tokens.filter((token) => token.actorId === actor.id);
        const data = own.map((token) => ({ ...token.toObject(), actorId, delta: {}, flags: {} }));
        await map.createEmbeddedDocuments("Token", data);
      }
      return actor.delete();
    },

    changeActorOwners() {
      const player = any(game.users.filter(({ isGM }) => !isGM));
      const actor = game.actors.get(any(tokens)?.actorId) ?? character;
      return actor.update({ [`ownership.${player.id}`]: actor.ownership[player.id] === OWNER ? 0 : OWNER });
    },

    async toggleStatus() {
      const { actor } = any(tokens.filter(({ actor }) => actor.statuses.size > 0 && chance(0.3))) ?? any(tokens);
      await actor.toggleStatusEffect(any([...actor.statuses]) ?? any(["unconscious", "dead", "prone"]));
      return actor;
    },

    async editSheet() {
      const before = character.toObject().system;
      const after = structuredClone(before);
      const hp = after.swv?.hp ?? after.attributes.hp;
      hp.value += upTo(21) - 11;
      if (after.currency) after.currency.gp += upTo(21) - 11;
      if (after.abilities?.lck) after.abilities.lck.value = upTo(18);
      await character.update({ system: after });
      return { uuid: character.uuid, before, after };
    },

    duplicateScene: () => duplicate(scene),

    /** A copy takes its place. Now and then the referee cannot see to the match until later. */
    async deleteScene() {
      await duplicate(scene);
      if (chance(0.3)) await changes.changeEntryOwners();
      return scene.delete();
    },

    resizeGrid() {
      const scale = scene.grid.size > 100 ? 0.5 : 2;
      const map = chance(0.5)
        ? { width: Math.round(scene.width * scale), height: Math.round(scene.height * scale) }
        : {};
      const changed = { ...map, "grid.size": Math.round(scene.grid.size * scale), padding: any([0, 0.1, 0.25]) };
      return scene.update(changed, { autoReposition: chance(0.5) });
    },

    async pauseGame() {
      for (const paused of [true, false]) {
        game.togglePause(paused);
        while (game.paused !== paused) await soak.pause(5);
        if (paused) await soak.pause(100);
      }
      return game;
    },

    // It fails if Undo has just deleted one of the cards.
    clearChat: () => game.messages.size > 0 && ChatMessage.deleteDocuments([], { deleteAll: true }).catch(() => null),
  };
  const result = await changes[kind]();
  return result ? { sheet: "after" in result ? result : null } : undefined;
}

/** Runs in a GM's page. A match cannot be played while players own its entry, so the GM takes that back. */
export async function takeBackEntries() {
  for (const entry of game.journal.filter(({ hasPlayerOwner }) => hasPlayerOwner)) {
    await entry.update({ "ownership.default": 0 });
  }
}

/** Runs in any page. All tabs share one storage, in which the table keeps each user's client settings apart. */
export function emptyClientStorage(user) {
  const own = Object.keys(localStorage).filter((key) => key.includes(`/${user}/`));
  for (const key of own) localStorage.removeItem(key);
  return own.length;
}
