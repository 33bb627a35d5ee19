import * as v from "valibot";
import { centreOf } from "../foundry/geometry";
import { t } from "../foundry/i18n";
import { art } from "../foundry/id";
import { createScene } from "../foundry/scenes";
import { skyOf } from "../games/aerial/client/displayedSky";
import { sendSky } from "../games/aerial/send";
import { usualLineUp } from "../games/scorpion/apps/setUpWindow";
import { scorpionGame } from "../games/scorpion/referee/game";
import type { LineUp } from "../games/scorpion/referee/seating";
import { createArenaScene } from "../games/vines/setup/arenaScene";
import { vinesGame } from "../games/vines/referee/game";
import { matchStore } from "../referee";
import { requireGM } from "../referee/command";
import { isLive } from "../referee/match";
import { at } from "../rules/lists";
import { Refusal } from "../rules/refusal";
import { TEAMS } from "../rules/team";
import { bringIntoView } from "../show/camera";
import { confirm } from "../ui/dialogs";
import { showMatch } from "../ui/matchWindow";
import { openMatch, send } from "../ui/send";
import { fixedId, idsOf, type GalleryEntry } from "./catalogue";
import { isHurt } from "./demoHealing";
import { clearCast } from "./demoRemoval";
import { entryIn, fetchPack, loadCatalogue } from "./files";
import { actorsOf, createMissing } from "./importing";
import type { GameName } from "./names";
import { formation, placeTokens } from "./placing";

const Data = v.record(v.string(), v.unknown());

const DemoScene = v.object({
  /** In place of the game's name in the scene's id, so that a world does not reuse an earlier version's scene. */
  id: v.optional(v.string()),
  /** A picture under art/maps/. */
  map: v.string(),
  color: v.string(),
  scene: Data,
  /** Gallery entries, and where their centres go. */
  cast: v.array(
    v.object({
      entry: v.string(),
      rider: v.optional(v.string()),
      x: v.number(),
      y: v.number(),
      token: v.optional(Data),
    }),
  ),
});
type DemoScene = v.InferOutput<typeof DemoScene>;

const Demos = v.object({
  scorpion: DemoScene,
  aerial: DemoScene,
  vines: v.object({ teams: v.tuple([v.string(), v.string()]), halfRounds: v.number() }),
});
type Demos = v.InferOutput<typeof Demos>;

/** The top of a demonstration's scene, in feet. */
const CEILING = 1000;

async function importActors(ids: string[]): Promise<GalleryEntry[]> {
  const catalogue = await loadCatalogue();
  const entries = ids.map((id) => entryIn(catalogue, id));
  await createMissing(entries, "demo");
  return entries;
}

/** Returns the tokens of a gallery entry on a scene, and first places any that are missing. */
async function ensureTokens(
  scene: Scene,
  id: string,
  { x, y, token }: DemoScene["cast"][number],
): Promise<TokenDocument[]> {
  const actors = actorsOf(entryIn(await loadCatalogue(), id), "demo");
  const tokenFor = (actor: Actor): TokenDocument | undefined =>
    scene.tokens.find(({ actorId }) => actorId === actor.id);
  const missing = formation(actors, { x, y }, scene).filter(({ actor }) => !tokenFor(actor));
  if (missing.length > 0)
    await placeTokens(
      scene,
      missing.map((place) => ({ ...place, token })),
    );
  return actors.flatMap((actor) => tokenFor(actor) ?? []);
}

async function playScorpion(scene: Scene, { scorpion }: Demos): Promise<string> {
  const entries = await importActors(scorpion.cast.map(({ entry }) => entry));
  const sides = await Promise.all(scorpion.cast.map((part) => ensureTokens(scene, part.entry, part)));
  const teams = TEAMS.map((team) => ({
    name: at(entries, team).name,
    players: at(sides, team).map(({ uuid }) => uuid),
  }));
  // Friendly, so that the same twelve can play again.
  return openMatch(scorpionGame, scene.id, {
    ...usualLineUp([]),
    teams: teams as LineUp["teams"],
    friendly: true,
    ownRolls: true,
    taunts: true,
  });
}

const castOf = ({ cast }: DemoScene): string[] => cast.flatMap(({ entry, rider }) => (rider ? [entry, rider] : entry));

async function playAerial(scene: Scene, { aerial }: Demos): Promise<string> {
  await importActors(castOf(aerial));
  for (const part of aerial.cast) {
    const mount = at(await ensureTokens(scene, part.entry, part), 0);
    if (!part.rider) continue;
    const token = { ...part.token, disposition: mount.disposition };
    const { uuid: who } = at(await ensureTokens(scene, part.rider, { ...part, token }), 0);
    if (!skyOf(scene).tracks[who]?.mount) await sendSky(scene, "mount", { who, mount: mount.uuid });
  }
  return sendSky(scene, "begin");
}

async function playVines(scene: Scene, { vines: { teams, halfRounds } }: Demos): Promise<string> {
  const sides = (await importActors(teams)).map((entry) => ({
    name: entry.name,
    color: entry.color,
    players: actorsOf(entry, "demo").map(({ uuid }) => ({ uuid })),
  }));
  return openMatch(vinesGame, scene.id, { teams: [at(sides, 0), at(sides, 1)], options: { halfRounds } });
}

const PLAYS = { scorpion: playScorpion, aerial: playAerial, vines: playVines };

function sceneFor(name: GameName, demos: Demos): Scene | Promise<Scene> {
  const id = name === "vines" ? name : (demos[name].id ?? name);
  const own = { _id: fixedId("demo", id), name: t("SWV.demo.scene", { game: t(`SWV.game.${name}`) }) };
  const made = game.scenes.get(own._id);
  if (made) return made;
  if (name === "vines") return createArenaScene("box", own);
  const { map, color, scene } = demos[name];
  return createScene(
    { ...{ padding: 0, tokenVision: false }, ...scene, ...own },
    { color, src: art(`maps/${map}`), top: CEILING },
  );
}

/** A sky has no end, so once its cast has suffered, the GM is asked. A script starts afresh only in free flight. */
async function wantsFreshSky(scene: Scene, { aerial }: Demos, asks: boolean): Promise<boolean> {
  const isFit = (id: string): boolean => {
    const actor = scene.tokens.find(({ actorId }) => actorId === id)?.actor;
    return actor ? !isHurt(actor) : false;
  };
  const catalogue = await loadCatalogue();
  if (castOf(aerial).every((entry) => idsOf(entryIn(catalogue, entry), "demo").every(isFit))) return false;
  return asks ? confirm(t("SWV.demo.afresh"), t("SWV.demo.afreshHint")) : skyOf(scene).phase === "free";
}

async function playAfresh(name: GameName, scene: Scene, demos: Demos): Promise<string> {
  await clearCast(scene);
  return PLAYS[name](scene, demos);
}

/** The screen pixels round a token's centre that hold its picture and its marks. */
const TOKEN_ROOM = 50;

/** How much of the map the sky window covers depends on the screen, so the scene's opening view cannot allow for it. */
function showCast(scene: Scene): void {
  const [westmost, ...others] = scene.tokens.map((token) => centreOf(token)).sort((one, other) => one.x - other.x);
  if (westmost && canvas.scene === scene) bringIntoView(westmost, others, TOKEN_ROOM);
}

let isBusy = false;

/**
 * Sets a game up on a scene of its own and resolves to its match, or goes back to the one being played there. The scene is
 * viewed and not activated, so the players stay where they are.
 */
export async function startDemo(name: GameName, { asks = true } = {}): Promise<string> {
  requireGM(game.user);
  if (isBusy) throw new Refusal("demoBusy");
  isBusy = true;
  try {
    const demos = await fetchPack("demos", Demos);
    const scene = await sceneFor(name, demos);
    // A match's window opens for those who are on its scene.
    if (!scene.isView) await scene.view();
    const playing = matchStore.all().find((match) => match.scene === scene.id && match.game === name && isLive(match));
    const goesOn = playing && !(name === "aerial" && (await wantsFreshSky(scene, demos, asks)));
    if (playing && !goesOn) await send(playing, "abandon");
    const id = goesOn ? playing.id : await playAfresh(name, scene, demos);
    await showMatch(id);
    if (name === "aerial") showCast(scene);
    return id;
  } finally {
    isBusy = false;
  }
}
