// An arena that was made for a match is used again for a later one, as long as nobody has made it their own.
import { flagPath, readFlag } from "../../../foundry/id";
import { matchStore } from "../../../referee";
import { isLive } from "../../../referee/match";
import { keyOf } from "../../../referee/textParts";
import type { Arena, ArenaKind } from "../../../rules/vines/arena";
import { isMadeToken } from "../referee/tokens";
import { planArena } from "./arenaScene";
import { arenaOf } from "../referee/pitch";

/** What changes in a scene through play, through Foundry's own housekeeping, or by where the GM files it. */
const NOT_EDITS = ["tokens", "active", "navigation", "navOrder", "folder", "sort", "thumb", "flags", "_stats"];

/** It covers the scene's id, so a duplicate or an import is never taken for the original. */
function fingerprintOf(scene: Scene): string {
  const kept = Object.entries(scene.toObject()).filter(([key]) => !NOT_EDITS.includes(key));
  return keyOf(JSON.stringify([kept, readFlag(scene, "arena")]));
}

export async function markAsSpare(scene: Scene): Promise<void> {
  await scene.update({ [flagPath("asMade")]: fingerprintOf(scene) }, { render: false });
}

function isSpare(scene: Scene): boolean {
  const asMade = readFlag(scene, "asMade");
  return (
    asMade !== undefined &&
    asMade === fingerprintOf(scene) &&
    scene.tokens.contents.every(isMadeToken) &&
    !game.combats.some((combat) => combat.scene === scene) &&
    !matchStore.all().some((match) => match.scene === scene.id && isLive(match))
  );
}

/** The unchanged arenas of this shape where nobody is playing. Any trees will do, unless a seed is asked for. */
export function spareArenas(wanted: ArenaKind | Partial<Arena> | undefined): Scene[] {
  // A match that cannot be read may be in any of them.
  if (matchStore.faults().length > 0) return [];
  const fits = (arena: Arena | null): boolean =>
    arena !== null && JSON.stringify(arena) === JSON.stringify(planArena(wanted, arena.seed));
  return game.scenes.filter((scene) => isSpare(scene) && fits(arenaOf(scene)));
}
