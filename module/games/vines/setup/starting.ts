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

/** Makes the arena unless it is given one, and brings everyone to it. A match that is refused leaves no scene behind. */
export async function openFullMatch(
  teams: Pair<Side>,
  where: Scene | ArenaKind | Partial<Arena> | undefined,
  wanted: Partial<Options>,
): Promise<string> {
  matchUp(teams);
  const options = checkInput(OptionsSchema, wanted, "vinesBadOption");
  const scene = where instanceof Scene ? where : await createArenaScene(where);
  const id = await openMatch(vinesGame, scene.id, { teams, options }).catch(async (error: unknown) => {
    // With no answer, the match may have begun after all.
    if (scene !== where && error instanceof Refusal && error.reason !== "noAnswer") await scene.delete();
    throw error;
  });
  await attempt(handOutContraband);
  await (scene.active ? scene.isView || scene.view() : scene.activate());
  return id;
}
