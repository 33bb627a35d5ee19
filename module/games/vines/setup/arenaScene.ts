import { checkInput, encode } from "../../../data/stored";
import { t } from "../../../foundry/i18n";
import { MODULE_ID } from "../../../foundry/id";
import { unusedName } from "../../../foundry/names";
import { createScene } from "../../../foundry/scenes";
import { requireGM } from "../../../referee/command";
import { ArenaSchema, standardArena, type Arena, type ArenaKind } from "../../../rules/vines/arena";
import { REACH } from "../../../rules/vines/options";
import { SURROUND } from "../referee/pitch";

const CELL_PIXELS = 100;
/** A token is as wide as a player's reach. */
export const TOKEN_YARDS = 2 * REACH;
const MOST_SEED = 1_000_000;

/** The scene's background colour. The scenery is translucent, so this is most of what is seen. */
export const BACKGROUNDS: Record<ArenaKind, string> = { box: "#131d1c", spheroid: "#141b24", forest: "#0c1710" };

/** Fills in what was left out from the standard arena of that kind, with a random seed for the trees. */
export function planArena(
  wanted: ArenaKind | Partial<Arena> = "box",
  seed = Math.ceil(Math.random() * MOST_SEED),
): Arena {
  const given = typeof wanted === "string" ? { kind: wanted } : wanted;
  const usual = standardArena(given.kind, seed);
  return checkInput(ArenaSchema, { ...usual, ...given }, "vinesBadOption");
}

export async function createArenaScene(
  wanted?: ArenaKind | Partial<Arena>,
  named: { _id?: string; name?: string } = {},
): Promise<Scene> {
  requireGM(game.user);
  const arena = planArena(wanted);
  const pixels = (yards: number): number => Math.round(((yards + 2 * SURROUND) * CELL_PIXELS) / TOKEN_YARDS);
  const data = {
    name: unusedName(t(`SWV.vines.arena.${arena.kind}`), game.scenes.contents),
    ...named,
    width: pixels(arena.length),
    height: pixels(arena.width),
    // Foundry zooms out no further than the padded scene, and the whole pitch has to fit beside the match window.
    padding: 0.5,
    tokenVision: false,
    grid: { type: CONST.GRID_TYPES.GRIDLESS, size: CELL_PIXELS, distance: TOKEN_YARDS, units: "yd" },
    flags: { [MODULE_ID]: { arena: encode("arena", arena) } },
  };
  return createScene(data, { color: BACKGROUNDS[arena.kind], top: arena.height + SURROUND });
}
