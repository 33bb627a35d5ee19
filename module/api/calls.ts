import * as v from "valibot";
import { startDemo as playDemo } from "../content/demos";
import { loadCatalogue } from "../content/files";
import { openGallery as showGallery } from "../content/gallery";
import { giveGear, importEntries } from "../content/importing";
import { GAMES } from "../content/names";
import { placeEntry } from "../content/placing";
import { required } from "../rules/refusal";
import { ROLL_MODES } from "../rules/steps/ask";
import { openRule as showRule } from "../ui/rules";
import { answer as answerQuestion, sendUnchecked } from "../ui/send";
import { actorFrom, read, readOptions, sceneFrom } from "./arguments";
import { match, matchFrom, type MatchView } from "./matches";

// The API's asynchronous calls, which are fetched when a script first makes one.

export { removeDemos } from "../content/demoRemoval";
export { runCommand } from "./chat";
export { attack, startAerial, startQuickVines, startScorpion, startVines } from "./starts";

const Game = v.picklist(GAMES);
const Coordinate = v.pipe(v.number(), v.finite());

export async function send(given: unknown, command: unknown, payload?: unknown): Promise<MatchView> {
  return match(await sendUnchecked(matchFrom(given), read(v.string(), command, "command"), payload));
}

export async function answer(given: unknown, options?: unknown): Promise<MatchView> {
  const reply = readOptions(
    { value: v.unknown(), modifier: v.number(), mode: v.picklist(ROLL_MODES), faces: v.array(v.number()) },
    options,
  );
  const asking = matchFrom(given);
  required(asking.question, "nothingAsked");
  return match(await answerQuestion(asking, reply));
}

export const startDemo = async (name: unknown): Promise<MatchView> => match(await playDemo(read(Game, name, "game")));

export const openRule = (rule: unknown): Promise<void> => showRule(read(v.string(), rule, "rule"));

export const openGallery = (name?: unknown): Promise<void> => showGallery(read(v.optional(Game), name, "game"));

export async function listGallery(): Promise<object[]> {
  const { entries } = await loadCatalogue();
  return [...entries.values()].map(({ id, type, name, description }) => ({ id, type, name, description }));
}

export const importGallery = (ids: unknown): Promise<(Actor | Item)[]> =>
  importEntries(read(v.array(v.string()), [ids].flat(), "ids"));

export function place(id: unknown, options?: unknown): Promise<TokenDocument[]> {
  const { scene, at } = readOptions({ scene: v.unknown(), at: v.object({ x: Coordinate, y: Coordinate }) }, options);
  return placeEntry(read(v.string(), id, "id"), sceneFrom(scene), at);
}

export const give = (id: unknown, actors: unknown): Promise<void> =>
  giveGear(read(v.string(), id, "id"), [actors].flat().map(actorFrom));
