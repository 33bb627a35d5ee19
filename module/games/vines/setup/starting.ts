import { checkInput } from "../../../data/stored";
import { attempt } from "../../../foundry/errors";
import { readFlag } from "../../../foundry/id";
import { Refusal } from "../../../rules/refusal";
import type { Pair } from "../../../rules/team";
import type { Arena, ArenaKind } from "../../../rules/vines/arena";
import { OptionsSchema, type Options } from "../../../rules/vines/state";
import { liveMatches } from "../../../ui/displayedMatches";
import { openMatch } from "../../../ui/send";
import { createArenaScene } from "./arenaScene";
import { handOutContraband } from "./contraband";
import { matchUp } from "./lineUp";
import { markAsSpare, spareArenas } from "./spareArena";
import { vinesGame } from "../referee/game";
import { quickGame } from "../referee/quick";
import type { Side } from "../referee/sides";

const PACES = { atOnce: { play: "match" }, byRoll: { play: "match", byRoll: true }, betsFirst: {} } as const;
export type QuickPace = keyof typeof PACES;

export const openQuickPlay = (teams: Pair<Side>, pace: QuickPace): Promise<string> =>
  openMatch(quickGame, null, { teams, ...PACES[pace] });

/** The scene in view, if it is an arena where nobody is playing. */
export function freeArena(): Scene | null {
  const { scene } = canvas;
  return scene && readFlag(scene, "arena") && liveMatches(vinesGame, scene.id).length === 0 ? scene : null;
}

/** The arenas in which this tab is opening a match, so that two that begin together do not take the same one. */
const opening = new Set<Scene>();

/** Makes an arena unless one is given or spare, and brings everyone to it. A refused match leaves no scene behind. */
export async function openFullMatch(
  teams: Pair<Side>,
  where: Scene | ArenaKind | Partial<Arena> | undefined,
  wanted: Partial<Options>,
): Promise<string> {
  matchUp(teams);
  const options = checkInput(OptionsSchema, wanted, "vinesBadOption");
  const found = where instanceof Scene ? where : spareArenas(where).find((spare) => !opening.has(spare));
  const scene = found ?? (await createArenaScene(where as Exclude<typeof where, Scene>));
  opening.add(scene);
  const id = await openMatch(vinesGame, scene.id, { teams, options })
    .catch(async (error: unknown) => {
      // With no answer, the match may have begun after all.
      if (!found && error instanceof Refusal && error.reason !== "noAnswer") await scene.delete();
      throw error;
    })
    .finally(() => opening.delete(scene));
  if (!found) await attempt(() => markAsSpare(scene));
  await attempt(handOutContraband);
  await (scene.active ? scene.isView || scene.view() : scene.activate());
  return id;
}
