import { expect, it } from "vitest";
import { MODULE, SYSTEMS } from "../support/actors";
import { hostActors } from "../support/hostActors";
import { openTable, type Tab } from "../support/table";

/** Puts a system's exported actors on the scene, where they are at hand, and names them with two of its stand-in's. */
async function cast(gm: Tab, system: string): Promise<string[]> {
  const exported = hostActors().flatMap((actor) => (actor.system === system ? [actor.data] : []));
  await gm.evaluate(async (actors) => {
    for (const { name, type, system, items = [] } of actors) {
      // Their pictures belong to the real system.
      const gear = items.map(({ name, type, system }) => ({ name, type, system }));
      const actor = await Actor.create({ name, type, system, items: gear });
      const token = await actor.getTokenDocument({ x: 0, y: 0, actorLink: true });
      await game.scenes.active.createEmbeddedDocuments("Token", [token.toObject()]);
    }
  }, exported);
  return [...exported.map(({ name }) => name), "Brannoc", "Azrur"];
}

/** Each in turn flies up beside a target and strikes it. Gives the hit points that the target lost to each. */
async function dogfight({ module, names }) {
  const { api } = game.modules.get(module);
  const { tokens } = game.scenes.active;
  const target = tokens.getName("Kella");
  await target.actor.update({ [`flags.${module}.profile.overrides`]: { hp: "900", maxHp: "900", flySpeed: "60" } });
  await target.update({ elevation: 40 });
  const losses = [];
  for (const name of names) {
    const attacker = tokens.getName(name);
    if (api.creature(attacker).weapons.length === 0) {
      await attacker.actor.createEmbeddedDocuments("Item", [{ name: "Lance", type: `${module}.aerialWeapon` }]);
    }
    await attacker.update({ x: target._source.x, y: target._source.y, elevation: 45 });
    const before = api.creature(target).hp;
    const attack = await api.attack({ attacker, target, single: true });
    if (attack.question) await api.send(attack, "finish");
    losses.push(before - api.creature(target).hp);
    await attacker.update({ elevation: 0 });
  }
  return losses;
}

/** Plays two innings against a scorpion that strikes first and seldom misses. Gives each one's stings, and the hit points that its sheet lost. */
async function circle({ module, names }) {
  const { api } = game.modules.get(module);
  const scene = game.scenes.active;
  const hp = (name) => api.creature(scene.tokens.getName(name)).hp;
  const before = names.map(hp);
  const teams = [0, 1].map((team) => ({ players: names.filter((_, index) => index % 2 === team) }));
  const profile = { type: "scorpion", data: { hitDice: "8", attack: 30, initiative: 30 } };
  const { type } = scene.tokens.getName("Kella").actor;
  const scorpion = await Actor.create({ name: "Sure sting", type, flags: { [module]: { profile } } });
  const match = await api.startScorpion({ teams, scene, scorpion, innings: 2 });
  let { status, state } = await api.send(match, "match");
  if (status === "playing") ({ status, state } = await api.send(match, "draw"));
  const stings = names.map((name) => state.circle.seats.find((seat) => seat.name === name).stings);
  return { status, stings, lost: names.map((name, index) => before[index] - hp(name)) };
}

async function vines({ module, names }) {
  const { api } = game.modules.get(module);
  const players = names.map((name) => game.scenes.active.tokens.getName(name));
  const match = await api.startVines({ teams: [{ players }, null], halfRounds: 2 });
  const { status, state } = await api.send(match, "playOn", { until: "end" });
  return { status, players: state.match.players.map(({ name }) => name) };
}

it.for([...SYSTEMS, "plain"])("actors under %s play all three games", async (system) => {
  const table = await openTable({ system, version: SYSTEMS.indexOf(system) % 2 ? 13 : 14, canvas: false });
  const gm = await table.join();
  const players = { module: MODULE, names: await cast(gm, system) };

  await gm.scriptDice({ d20: Array(50).fill(18) });
  expect(Math.min(...(await gm.evaluate(dogfight, players)))).toBeGreaterThan(0);
  await gm.scriptDice({});

  const { status, stings, lost } = await gm.evaluate(circle, players);
  expect([status, lost]).toEqual(["over", stings]);
  expect(Math.max(...stings)).toBeGreaterThan(0);

  expect(await gm.evaluate(vines, players)).toEqual({ status: "over", players: expect.arrayContaining(players.names) });
  await table.idle();
  expect(await gm.notifications()).toEqual([]);
});
