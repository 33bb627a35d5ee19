import { expect, it } from "vitest";
import { MODULE } from "../support/actors";
import { openTable, type Tab } from "../support/table";

const MOUNT = { hp: { value: 30, max: 30 }, ac: 17, initiative: 5, poisonSave: 4, reflexSave: 3, willSave: -1 };

/** Where each system's own code looks, what it must find there, and how its damage is called. */
const HOSTS = {
  dcc: {
    found: { "attributes.ac.value": 17, "saves.frt.value": 4, "saves.ref.value": 3, "saves.wil.value": -1 },
    initiative: "1d20+5",
    args: (amount) => [Math.abs(amount), Math.sign(amount)],
  },
  dnd5e: {
    found: { "attributes.ac.value": 17, "abilities.con.bonuses.save": "4", "abilities.wis.save.value": -1 },
    initiative: "1d20+5",
  },
  ose: {
    found: {
      "aac.value": 17,
      "ac.value": 2,
      "saves.death.value": 8,
      "saves.breath.value": 12,
      "saves.spell.value": 17,
    },
    initiative: "1d6+5",
  },
  shadowdark: { found: { "attributes.ac.value": 17, "abilities.dex.mod": 3 }, initiative: "1d20+5" },
  pf2e: {
    found: { "attributes.ac.value": 17, "saves.fortitude.value": 4, "traits.size.value": "lg" },
    initiative: "1d20+5",
    args: (damage) => [{ damage }],
  },
  exaltedthird: { found: { "evasion.value": 7, "health.levels.zero.value": 29 }, initiative: "14d10cs>=7+3" },
  exaltedessence: { found: { "defense.value": 7, "health.max": 30 }, initiative: "14d10cs>=7" },
};

/** Makes one of our actors in the form that the host takes, and puts an unlinked token of it on the scene. */
const place = (gm: Tab, type: string, swv: object, token = {}) =>
  gm.evaluate(
    async ({ module, type, swv, token }) => {
      const name = `Test ${type}`;
      const data = { version: 1, ...swv };
      const made = await Actor.create(
        /pf2e|exalted/.test(game.system.id)
          ? { name, type: "npc", flags: { [module]: { profile: { version: 1, type, data } } } }
          : { name, type: `${module}.${type}`, system: { swv: data } },
      );
      const placed = await made.getTokenDocument({ x: 0, y: 0, ...token });
      await game.scenes.active.createEmbeddedDocuments("Token", [placed.toObject()]);
    },
    { module: MODULE, type, swv, token },
  );

/** Calls the host's own damage on a token's actor, and gives our hit points after each blow. */
const strike = (gm: Tab, name: string, blows: unknown[][]) =>
  gm.evaluate(
    async ({ module, name, blows }) => {
      const [token, left] = [game.scenes.active.tokens.getName(name), []];
      for (const args of blows) {
        await token.actor.applyDamage(...args);
        left.push(game.modules.get(module).api.creature(token).hp);
      }
      return left;
    },
    { module: MODULE, name, blows },
  );

const read = (gm: Tab, paths: string[]) =>
  gm.evaluate((paths) => {
    const { system } = game.scenes.active.tokens.getName("Test mount").actor;
    return Object.fromEntries(paths.map((path) => [path, foundry.utils.getProperty(system, path)]));
  }, paths);

it.for(Object.keys(HOSTS))("%s sees our actors' numbers, and its damage is ours", async (system) => {
  const { found, initiative, args = (amount) => [amount] } = HOSTS[system];
  const version = ["ose", "exaltedessence"].includes(system) ? 13 : 14;
  const table = await openTable({ system, version, scene: "aerial", canvas: false });
  const gm = await table.join();
  await place(gm, "mount", MOUNT, { elevation: 60 });
  await place(gm, "scorpion", {});
  await place(gm, "vinesPlayer", {});

  expect(await read(gm, Object.keys(found))).toEqual(found);
  const rolled = await gm.evaluate(() => {
    const { id: tokenId, parent } = game.scenes.active.tokens.getName("Test mount");
    return new Combatant({ tokenId, sceneId: parent.id }).getInitiativeRoll().formula.replaceAll(" ", "");
  });
  expect(rolled).toBe(initiative);

  expect(await strike(gm, "Test mount", [7, -4, -50, 7].map(args))).toEqual([23, 27, 30, 23]);
  expect(await strike(gm, "Test scorpion", [5, -2].map(args))).toEqual([8, 10]);
  expect(await strike(gm, "Test vinesPlayer", [3, -1].map(args))).toEqual([4, 5]);

  // The mount is in the air, so aerial combat offers its table as for any outside harm.
  const offers = async () => {
    await table.idle();
    return gm.evaluate((module) => game.messages.filter(({ flags }) => flags[module]?.offer).length, MODULE);
  };
  const before = await offers();
  expect(await strike(gm, "Test mount", [args(40)])).toEqual([0]);
  expect(await offers()).toBe(before + 1);

  // The host follows what is changed on our side, the GM's profile included.
  await gm.evaluate(async (module) => {
    const { actor } = game.scenes.active.tokens.getName("Test mount");
    await actor.update({ [`flags.${module}.profile`]: { version: 1, overrides: { hp: "12" } } });
  }, MODULE);
  expect(await strike(gm, "Test mount", [args(2)])).toEqual([10]);
  const [bar, base] = await gm.evaluate((module) => {
    const { actor, baseActor, bar1 } = game.scenes.active.tokens.getName("Test mount");
    const { value, max } = foundry.utils.getProperty(actor.system, bar1.attribute);
    return [[value, max], game.modules.get(module).api.creature(baseActor).hp];
  }, MODULE);
  expect([bar, base]).toEqual([[10, 30], 30]);
  expect(await gm.notifications()).toEqual([]);

  await MORE[system]?.(gm, table);
});

/** What only one system needs. It shares that system's table, which is slow to open. */
const MORE = {
  async dcc(gm: Tab) {
    const names = await gm.evaluate(async (module) => {
      const scene = game.scenes.active;
      const had = new Set(scene.tokens.keys());
      await game.modules.get(module).api.startScorpion({ teams: [{ players: ["Aldith"] }, {}], scene });
      const pieces = scene.tokens.filter(({ id }) => !had.has(id));
      const combat = await Combat.create({ scene: scene.id, active: true });
      const joining = [...pieces, scene.tokens.getName("Aldith")].map(({ id }) => ({
        tokenId: id,
        sceneId: scene.id,
      }));
      await combat.createEmbeddedDocuments("Combatant", joining);
      await combat.rollAll();
      return [pieces.length, ...combat.combatants.map(({ name }) => name)];
    }, MODULE);
    expect(names).toEqual([2, "Aldith"]);
    expect(await gm.notifications()).toEqual([expect.stringContaining("stay out of the combat tracker")]);
  },

  async dnd5e(gm: Tab) {
    await gm.evaluate(() =>
      game.scenes.active.tokens.getName("Test mount").actor.update({ "system.attributes.hp.temp": 5 }),
    );
    expect(await strike(gm, "Test mount", [[3], [4]])).toEqual([10, 8]);
    expect(await read(gm, ["attributes.hp.temp"])).toEqual({ "attributes.hp.temp": 0 });

    // The table has no effect changes, so one is made where Foundry would make it: between the two steps.
    const underEffect = await gm.evaluate((module) => {
      const token = game.scenes.active.tokens.getName("Test mount");
      const { system } = token.actor;
      const both = () => [system.attributes.ac.value, game.modules.get(module).api.creature(token).ac];
      system.prepareBaseData();
      system.attributes.ac.bonus = "+2";
      system.prepareDerivedData();
      const during = both();
      token.actor.prepareData();
      return [during, both()].flat();
    }, MODULE);
    expect(underEffect).toEqual([19, 19, 17, 17]);

    const shown = await gm.evaluate(async (module) => {
      const swv = { description: "<b>Heavy</b>\n[[1d6]]" };
      const { system } = await Item.create({ name: "Stone", type: `${module}.bomb`, system: { swv } });
      const { subtitle, description } = await system.getCardData();
      return [subtitle, description.chat, system.description.value, (await system.getFavoriteData()).title];
    }, MODULE);
    const html = "&lt;b&gt;Heavy&lt;/b&gt;<br><span>[</span><span>[</span>1d6]]";
    expect(shown).toEqual(["Bomb", html, html, "Stone"]);
  },

  async shadowdark(gm: Tab) {
    const links = await gm.evaluate(async (module) => {
      const flags = { [module]: { profile: { version: 1 } } };
      const linked = { name: "Linked", prototypeToken: { actorLink: true } };
      const made = await Actor.createDocuments(
        [
          { ...linked, type: `${module}.vinesPlayer` },
          { ...linked, type: "NPC", flags, _id: "swv1nomads000000" },
          { ...linked, type: "NPC", flags },
        ],
        { keepId: true },
      );
      return made.map(({ prototypeToken }) => prototypeToken.actorLink);
    }, MODULE);
    expect(links).toEqual([true, true, false]);
  },

  async pf2e(gm: Tab, table) {
    const token = () =>
      gm.evaluate(() => {
        const { actor, flags } = game.scenes.active.tokens.getName("Test mount");
        return [flags.pf2e.linkToActorSize, actor.system.details.alliance];
      });
    expect(await token()).toEqual([false, "opposition"]);
    await gm.evaluate(() => game.scenes.active.tokens.getName("Test mount").update({ disposition: 1 }));
    await table.idle();
    expect(await token()).toEqual([false, "party"]);

    // The table's own mounts are stored as 0.1.0 left them, with a blank NPC's numbers.
    const [before, after, ours] = await gm.evaluate(async (module) => {
      const wyvern = game.scenes.active.tokens.getName("Wyvern");
      const numbers = ({ hp, ac } = wyvern.actor.system.attributes) => [hp.value, ac.value];
      const [before, { hp, ac }] = [numbers(), game.modules.get(module).api.creature(wyvern)];
      const mended = new Promise((resolve) => Hooks.once("updateActor", resolve));
      const combat = await Combat.create({ active: true });
      await combat.createEmbeddedDocuments("Combatant", [{ tokenId: wyvern.id, sceneId: wyvern.parent.id }]);
      await mended;
      return [before, numbers(), [hp, ac]];
    }, MODULE);
    expect(before).not.toEqual(ours);
    expect(after).toEqual(ours);
  },
};
