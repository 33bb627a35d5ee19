import { centreOf, cornerFor, sizeOf, type Point } from "../foundry/geometry";
import { t } from "../foundry/i18n";
import { viewedLevel } from "../foundry/levels";
import { notify } from "../foundry/notifications";
import { middleOf } from "../foundry/scenes";
import { actorOf } from "../foundry/tokens";
import { levelOf } from "../foundry/version";
import { Refusal, required } from "../rules/refusal";
import { isGear } from "./documents";
import { entryIn, loadCatalogue } from "./files";
import { actorsOf, giveGear, importEntries } from "./importing";

export interface Placement {
  actor: Actor;
  /** The token's centre, in pixels. */
  at: Point;
  /** Token data, such as `elevation`. */
  token?: object;
}

const TEAM_COLUMNS = 3;

/** A block of places round a point, a grid space apart. */
export function formation(actors: Actor[], { x, y }: Point, scene: Scene): Placement[] {
  const { sizeX, sizeY } = scene.grid;
  const left = x - Math.floor(Math.min(actors.length, TEAM_COLUMNS) / 2) * sizeX;
  return actors.map((actor, index) => ({
    actor,
    at: { x: left + (index % TEAM_COLUMNS) * sizeX, y: y + Math.floor(index / TEAM_COLUMNS) * sizeY },
  }));
}

export async function placeTokens(scene: Scene, placements: Placement[]): Promise<TokenDocument[]> {
  const { grid } = scene;
  const sources = placements.map(async ({ actor, at, token }) => {
    const { width, height } = actor.prototypeToken;
    const corner = cornerFor(at, { width: width * grid.sizeX, height: height * grid.sizeY });
    const firstSpace = { x: corner.x + grid.sizeX / 2, y: corner.y + grid.sizeY / 2 };
    const { x, y } = grid.isGridless ? corner : grid.getTopLeftPoint(firstSpace);
    const data = { x: Math.round(x), y: Math.round(y), ...viewedLevel(scene), ...token };
    return (await actor.getTokenDocument(data)).toObject();
  });
  return (await scene.createEmbeddedDocuments("Token", await Promise.all(sources))) ?? [];
}

/** The token under a point, on the level in view. A rider is smaller than the mount, and on top of it. */
function tokenAt(scene: Scene, { x, y }: Point): TokenDocument | undefined {
  const { level } = viewedLevel(scene);
  const covers = (token: TokenDocument): boolean => {
    if (levelOf(token).level !== level && !token.object?.visible) return false;
    const [centre, { width, height }] = [centreOf(token), sizeOf(token)];
    return Math.abs(x - centre.x) <= width / 2 && Math.abs(y - centre.y) <= height / 2;
  };
  return scene.tokens.filter(covers).sort((a, b) => a.width - b.width || b.elevation - a.elevation)[0];
}

const STEPS_TRIED = [0, 1, -1, 2, -2];

/** Places near the middle of the view that no token is on, so that a second click does not hide the first. */
function freePlaces(scene: Scene, actors: Actor[]): Placement[] {
  const { x, y } = middleOf(scene);
  const step = scene.grid.size * Math.max(2, ...actors.map(({ prototypeToken }) => prototypeToken.width));
  const tries = STEPS_TRIED.flatMap((down) =>
    STEPS_TRIED.map((across) => formation(actors, { x: x + across * step, y: y + down * step }, scene)),
  );
  return tries.find((places) => places.every(({ at }) => !tokenAt(scene, at))) ?? formation(actors, { x, y }, scene);
}

/** Imports a creature or a team and puts it on a scene. A team's members who are already there are left alone. */
export async function placeEntry(id: string, scene: Scene, at?: Point): Promise<TokenDocument[]> {
  const entry = entryIn(await loadCatalogue(), id);
  const { name, members } = entry;
  if (isGear(entry)) throw new Refusal("gearNeedsToken", { name });
  await importEntries([id]);
  const absent = actorsOf(entry).filter(
    (actor) => !members || !scene.tokens.some(({ actorId }) => actorId === actor.id),
  );
  if (absent.length === 0) throw new Refusal("alreadyOnScene", { name });
  return placeTokens(scene, at ? formation(absent, at, scene) : freePlaces(scene, absent));
}

export async function dropOnMap(id: string, at: Point): Promise<void> {
  const scene = required(canvas.scene, "noScene");
  const entry = entryIn(await loadCatalogue(), id);
  if (!isGear(entry)) return void (await placeEntry(id, scene, at));
  const token = required(tokenAt(scene, at), "gearNeedsToken", { name: entry.name });
  const name = await giveGear(id, [actorOf(token)]);
  notify("info", t("SWV.gallery.given", { name, actors: token.name }));
}
