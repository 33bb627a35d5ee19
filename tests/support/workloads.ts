// Play whose bytes are counted, by the tests and by the benchmark. It needs no canvas.
import { seededRoller } from "../../module/rules/dice/seeded";
import { bytesWritten } from "./bytes";
import type { Tab } from "./table";
import { call } from "./world";

const FORD = "Over the ford";
/** The practice table's dogfight already has six fliers. */
const SEATED = 6;

const bytesOf = async (gm: Tab, action: () => Promise<unknown>) => (await bytesWritten([gm], action)).total;

/** Sends a command, and has the coach answer whatever it asks. */
export async function play(gm: Tab, id: string, command: string, payload?: unknown) {
  let match = await call(gm, "send", id, command, payload);
  while (match.question) match = await call(gm, "send", id, "finish");
  return match;
}

/** Copies the dogfight to a new scene, with harpies and wyverns of both sides anywhere over the map. */
export async function newSky(gm: Tab, fliers = SEATED, seed = 1): Promise<string> {
  const roll = seededRoller(seed);
  const places = Array.from({ length: fliers - SEATED }, (_, index) => ({
    like: roll(4) === 1 ? "Wyvern" : "Harpy 1",
    ...{ name: `Flier ${index + 1}`, x: roll(2400), y: roll(1700), rotation: 60 * roll(6) - 60 },
    ...{ elevation: 10 * roll(30), disposition: roll(2) * 2 - 3, actorLink: false },
  }));
  const scene = await gm.evaluate(
    async ([name, all]) => {
      const data = game.scenes.getName(name).toObject();
      const copy = await Scene.create({ ...data, name: "Another sky", active: false });
      const tokens = all.map(({ like, ...place }) => ({ ...copy.tokens.getName(like).toObject(), ...place }));
      if (tokens.length > 0) await copy.createEmbeddedDocuments("Token", tokens);
      return copy.id;
    },
    [FORD, places],
  );
  return (await call(gm, "startAerial", { scene, weather: "calm" })).id;
}

/** Everyone flies, and then the wyvern bites and stings a harpy. Gives the bytes of each attack. */
export async function attacks(gm: Tab, sky: string, rounds: number): Promise<number[]> {
  const sizes: number[] = [];
  while (sizes.length < rounds) {
    const { scene } = await play(gm, sky, "fly");
    const pair = await gm.evaluate(async (id) => {
      const [wyvern, harpy] = ["Wyvern", "Harpy 2"].map((name) => game.scenes.get(id).tokens.getName(name));
      await harpy.actor.update({ "system.swv.hp": { value: 500, max: 500 } });
      for (const token of [wyvern, harpy])
        await token.update({ x: 1200, y: 800, elevation: 400 }, { "sting-wing-vine": true });
      return { attacker: wyvern.uuid, target: harpy.uuid };
    }, scene);
    const attack = async () => (await call(gm, "attack", pair)).question && play(gm, sky, "finish");
    sizes.push(await bytesOf(gm, attack));
    await play(gm, sky, "round");
  }
  return sizes;
}

export async function startCamp(gm: Tab, innings: number): Promise<string> {
  const scene = "Desert camp";
  const tokens = await gm.evaluate((name) => game.scenes.getName(name).tokens.map(({ uuid }) => uuid), scene);
  return (await call(gm, "startScorpion", { scene, tokens: tokens.slice(0, 12), innings, friendly: true })).id;
}

/** The bytes of each click in a circle: a charge with the swing of an NPC, or a person's swing or save. */
export async function swings(gm: Tab, clicks: number): Promise<number[]> {
  let match = await call(gm, "match", await startCamp(gm, 50));
  const click = async () => (match = await call(gm, "send", match.id, match.question ? "coach" : "charge"));
  const sizes: number[] = [];
  while (sizes.length < clicks && match.status === "playing") sizes.push(await bytesOf(gm, click));
  return sizes;
}

/** The bytes of each turn of Vines after the tip-off. */
export async function turns(gm: Tab, count: number): Promise<number[]> {
  const { id } = await call(gm, "startVines", { teams: [null, null] });
  const turn = () => call(gm, "send", id, "playOn", { until: "turn" });
  await turn();
  const sizes: number[] = [];
  while (sizes.length < count) sizes.push(await bytesOf(gm, turn));
  return sizes;
}

/** The bytes of a world collection's documents, or of one of them. */
export const storedBytes = (gm: Tab, collection: string, only?: string): Promise<number> =>
  gm.evaluate(
    ([name, id]) => {
      const documents = game[name].filter((document) => (id ?? document.id) === document.id);
      return new TextEncoder().encode(JSON.stringify(documents.map((document) => document.toObject()))).length;
    },
    [collection, only],
  );

/** Deletes a sky's scene, and gives the bytes of the journal entry that is left. */
export async function leftByDeletedScene(gm: Tab, sky: string): Promise<number> {
  const { scene } = await call(gm, "match", sky);
  await gm.evaluate(async (id) => void (await game.scenes.get(id).delete()), scene);
  await gm.table.idle();
  return storedBytes(gm, "journal", sky);
}

export const median = (values: number[]) => values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];
