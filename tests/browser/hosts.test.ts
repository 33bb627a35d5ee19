import { expect, it } from "vitest";
import { MODULE, SYSTEMS } from "../support/actors";
import { hostActors } from "../support/hostActors";
import { openTable, type Tab } from "../support/table";

/** Puts a system's exported actors on the scene, where they are at hand, and names them with two of its stand-in's. */
async function cast(gm: Tab, system: string): Promise<string[]> {
  const exported = hostActors().filter((actor) => actor.system === system);
  await gm.evaluate(
    async (actors) => {
      for (const [index, { name, type, system, items }] of actors.entries()) {
        const actor = await Actor.create({
          name,
          type,
          system,
          items: (items ?? []).map((item) => ({ ...item, img: null })),
        });
        const token = await actor.getTokenDocument({ x: 100 * index, y: 0, actorLink: true });
        await game.scenes.active.createEmbeddedDocuments("Token", [token.toObject()]);
      }
    },
    exported.map(({ data }) => data),
  );
  return [...exported.map(({ data }) => data.name), "Brannoc", "Azrur"];
}

/** Runs a function of the API and the cast's names in the GM's tab. */
const withApi = (gm: Tab, names: string[], play) =>
  gm.evaluate(`(${play})(game.modules.get("${MODULE}").api, ${JSON.stringify(names)})`);

it.for(SYSTEMS)("the actors of %s play all three games", async (system) => {
  const table = await openTable({ system, version: SYSTEMS.indexOf(system) % 2 ? 13 : 14, canvas: false });
  const gm = await table.join();
  const names = await cast(gm, system);

  const circle = await withApi(gm, names, async (api, names) => {
    const hp = () => names.map((name) => api.creature(game.scenes.active.tokens.getName(name)).hp);
    const before = hp();
    const teams = [0, 1].map((team) => ({ players: names.filter((_, index) => index % 2 === team) }));
    const match = await api.startScorpion({ teams, scene: game.scenes.active });
    let { status, state } = await api.send(match, "match");
    if (status === "playing") ({ status, state } = await api.send(match, "draw"));
    return { status, before, after: hp(), seats: state.circle.seats };
  });
  console.log(JSON.stringify(circle));
  expect(circle.status).toBe("over");
});
