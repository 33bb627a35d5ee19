import { check, encode } from "../../data/stored";
import { MODULE_ID } from "../../foundry/id";
import { isV14 } from "../../foundry/version";
import { t } from "../../foundry/words";
import { requireGM } from "../../referee/controls";
import { Refusal, required } from "../../rules/refusal";
import { ArenaSchema, standardArena, type Arena, type ArenaKind } from "../../rules/vines/arena";
import { REACH } from "../../rules/vines/options";

/** Yards of scenery on each side of the arena. */
export const SURROUND = 24;
const CELL_PIXELS = 100;
/** A token is as wide as a player's reach. */
export const TOKEN_YARDS = 2 * REACH;
const MOST_SEED = 1_000_000;

/** The scenery is translucent, so this is most of what is seen. */
export const NIGHT: Record<ArenaKind, string> = { box: "#131d1c", spheroid: "#141b24", forest: "#0c1710" };

/** Scene data in the shape of V13, which has no levels. */
export function arenaSceneData(arena: Arena): {
  width: number;
  height: number;
  backgroundColor: string;
  flags: object;
} {
  const pixels = (yards: number): number => Math.round(((yards + 2 * SURROUND) * CELL_PIXELS) / TOKEN_YARDS);
  const open = { padding: 0, tokenVision: false };
  const grid = { type: 0, size: CELL_PIXELS, distance: TOKEN_YARDS, units: "yd" };
  return {
    ...{ ...open, grid },
    width: pixels(arena.length),
    height: pixels(arena.width),
    backgroundColor: NIGHT[arena.kind],
    flags: { [MODULE_ID]: { arena: encode("arena", arena) } },
  };
}

/** What is left out is the usual for its kind, with trees of its own. */
export function planArena(wanted: ArenaKind | Partial<Arena> = "box"): Arena {
  const given = typeof wanted === "string" ? { kind: wanted } : wanted;
  const usual = standardArena(given.kind, Math.ceil(Math.random() * MOST_SEED));
  return check(ArenaSchema, { ...usual, ...given }, (field) => new Refusal("vinesBadOption", { field }));
}

export async function createArenaScene(wanted?: ArenaKind | Partial<Arena>): Promise<Scene> {
  requireGM(game.user);
  const arena = planArena(wanted);
  const { backgroundColor, ...common } = arenaSceneData(arena);
  const name = t(`SWV.vines.arena.${arena.kind}`);
  // One level holds every height at which a player can be.
  const level = {
    _id: "defaultLevel0000",
    name,
    elevation: { bottom: 0, top: arena.height + SURROUND },
    background: { color: backgroundColor },
  };
  const data = { name, navigation: true, ...common, ...(isV14() ? { levels: [level] } : { backgroundColor }) };
  return required(await Scene.create(data as Scene.CreateData), "notStored");
}
