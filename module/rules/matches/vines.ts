import { VINES_ROLES, VINES_TRAITS, type VinesRole, type VinesTrait } from "../creature";
import { LIMITS } from "../limits";
import { Refusal } from "../refusal";
import type { Pair } from "../team";
import { ARENA_KINDS, ARENA_LIMITS, standardArena, type Arena, type ArenaKind } from "../vines/arena";
import { newFullMatch } from "../vines/open";
import { openQuickMatch, type QuickMatch } from "../vines/quick";
import type { FullMatch } from "../vines/state";
import { fromKeys, LINE_UP, mortalAthlete, MOST_DOTS, openPlaces, type Roster } from "../vines/teams";
import type { FileField } from "./fields";
import { readTeams } from "./teams";

const ROLES: Record<string, VinesRole> = {
  ...fromKeys(VINES_ROLES, (role) => role),
  goalkeeper: "goalie",
  keeper: "goalie",
};

const ARENAS: Record<string, ArenaKind> = {
  ...fromKeys(ARENA_KINDS, (kind) => kind),
  imperial: "box",
  "imperial box": "box",
  "imperial spheroid": "spheroid",
  eastern: "forest",
  "eastern forest": "forest",
};

/** The only traits that quick play reads (V4). */
const QUICK_TRAITS: readonly VinesTrait[] = ["dexterity", "athletics", "melee", "thrown"];
const EXTENDED_TRAITS = VINES_TRAITS.filter((trait) => trait !== "martialArts");

function readRosters(file: FileField, needed: readonly VinesTrait[]): Pair<Roster> {
  const teams = readTeams(file, [LINE_UP.length, LINE_UP.length], (player) => {
    const dots = (trait: VinesTrait): number =>
      player.get(trait).whole(0, MOST_DOTS, needed.includes(trait) ? undefined : 0);
    return { athlete: mortalAthlete(player.get("role").word(ROLES), fromKeys(VINES_TRAITS, dots)) };
  });
  for (const { players, field } of teams) {
    const [lacking] = openPlaces(players.map(({ athlete }) => athlete.role));
    if (lacking) {
      throw field.fault(
        `is one ${lacking} short; the roles must be a captain, two attackers, two defenders and a goalie.`,
      );
    }
  }
  return teams;
}

function readArena(arena: FileField): Arena {
  if (!arena.isObject) return standardArena(arena.word(ARENAS, "box"));
  const standard = standardArena(arena.get("kind").word(ARENAS, "box"));
  const size = (name: keyof typeof ARENA_LIMITS): number => {
    const [least, most] = ARENA_LIMITS[name];
    return arena.get(name).whole(least, most, standard[name]);
  };
  return {
    ...standard,
    ...fromKeys(["length", "width", "height", "floor"], size),
    seed: arena.get("seed").whole(0, 2 ** 32 - 1, standard.seed),
  };
}

/** Reports teams that can never score as a fault in the file. Only opening the match can find that out. */
function unlessDeadlocked<T>(file: FileField, open: () => T): T {
  try {
    return open();
  } catch (error) {
    if (!(error instanceof Refusal && error.reason === "vinesDeadlock")) throw error;
    throw file.get("teams").fault("neither team's Offense can beat the other's Defense, so the match could not end.");
  }
}

export const readQuickMatch = (file: FileField): QuickMatch =>
  unlessDeadlocked(file, () => openQuickMatch(readRosters(file, QUICK_TRAITS)));

export function readVinesMatch(file: FileField): FullMatch {
  const rosters = readRosters(file, EXTENDED_TRAITS);
  const halfRounds = file.get("halfRounds");
  const setup = {
    arena: readArena(file.get("arena")),
    halfRounds: halfRounds.isBlank ? undefined : halfRounds.whole(1, LIMITS.halfRounds),
    defendersOnVines: file.get("defendersOnVines").switch(false),
  };
  return unlessDeadlocked(file, () => newFullMatch(rosters, setup));
}
