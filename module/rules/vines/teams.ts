import {
  USUAL_WILLPOWER,
  VINES_POOLS,
  VINES_ROLES,
  VINES_TRAITS,
  type Athlete,
  type VinesPool,
  type VinesRole,
  type VinesTrait,
} from "../creature";
import { seededRoller } from "../dice/seeded";
import { LIMITS } from "../limits";
import { at } from "../lists";
import { clamp } from "../numbers";
import { Refusal, type RefusalData } from "../refusal";
import type { Pair } from "../team";

export interface Entrant {
  /** A token's UUID, or any other id that is unique in the match. */
  id: string;
  name: string;
  athlete: Athlete;
  /** Whether a user plays this player. Otherwise the coach does. */
  person?: boolean;
  /** Unconscious, helpless or dead by a status on the sheet. */
  down?: boolean;
}

export interface Roster {
  name: string;
  /** A CSS hex colour. The rules only carry it. */
  color?: string;
  players: Entrant[];
  /** Substitutes, for extended play. */
  bench?: Entrant[];
}

/** V1 */
export const LINE_UP: readonly VinesRole[] = ["captain", "attacker", "attacker", "defender", "defender", "goalie"];

export const MOST_SUBSTITUTES = 6;

const MORTAL_HEALTH: readonly number[] = [0, 1, 1, 2, 2, 4];

/** No trait or finished pool may be higher. */
export const MOST_DOTS = 30;

export const fromKeys = <Key extends string, Value>(
  keys: readonly Key[],
  value: (key: Key) => Value,
): Record<Key, Value> => Object.fromEntries(keys.map((key) => [key, value(key)])) as Record<Key, Value>;

/** An athlete's pools before penalties. A pool that the sheet gives whole is used in place of its two traits. */
export function poolsOf({ traits, pools }: Pick<Athlete, "traits" | "pools">): Record<VinesPool, number> {
  const { dexterity } = traits;
  const added: Record<VinesPool, number> = {
    athletics: dexterity + traits.athletics,
    thrown: dexterity + traits.thrown,
    melee: dexterity + traits.melee,
    brawl: dexterity + Math.max(traits.brawl, traits.martialArts),
    dodge: dexterity + traits.dodge,
    grab: traits.strength + traits.athletics,
    resistance: traits.stamina + traits.resistance,
    order: dexterity + traits.wits,
  };
  return fromKeys(VINES_POOLS, (pool) => pools[pool] ?? added[pool]);
}

/** An unhurt mortal in oil and goggles. The goalie has a second strap in place of the claw (V2). */
export const mortalAthlete = (role: VinesRole, traits: Record<VinesTrait, number>): Athlete => ({
  role,
  traits,
  pools: {},
  healthLevels: [...MORTAL_HEALTH],
  wounds: 0,
  soak: { bashing: null, lethal: null },
  euphoria: 0,
  immune: false,
  charmRank: 0,
  charms: [],
  motes: 0,
  willpower: USUAL_WILLPOWER,
  oiled: true,
  goggles: true,
  claw: role !== "goalie",
});

/** The text for a problem is under `SWV.refusal.<reason>`. */
interface LineUpProblem {
  reason: string;
  data: RefusalData;
}

/** Everything that is wrong with a line-up; empty for a legal one. */
export function lineUpProblems({ name: team, players, bench = [] }: Roster): LineUpProblem[] {
  const problems: LineUpProblem[] = [];
  const add = (reason: string, data: RefusalData): number => problems.push({ reason, data: { team, ...data } });
  if (players.length !== LINE_UP.length) add("vinesTeamSize", { count: players.length });
  for (const role of VINES_ROLES) {
    const count = players.filter(({ athlete }) => athlete.role === role).length;
    const needed = LINE_UP.filter((place) => place === role).length;
    if (count !== needed) add(`vinesRoleCount.${role}`, { count });
  }
  if (bench.length > MOST_SUBSTITUTES) add("vinesBenchSize", { count: bench.length, limit: MOST_SUBSTITUTES });
  for (const { name, athlete } of players) if (!athlete.role) add("vinesNoRole", { name });
  for (const { name, athlete } of [...players, ...bench]) {
    const dots = [...Object.values(athlete.traits), ...Object.values(athlete.pools)];
    if (!dots.every((dot) => Number.isInteger(dot) && dot >= 0 && dot <= MOST_DOTS)) {
      add("vinesBadTrait", { name, limit: MOST_DOTS });
    }
  }
  if ([team, ...[...players, ...bench].map(({ name }) => name)].some((name) => name.length > LIMITS.nameLength)) {
    problems.push({ reason: "vinesLongName", data: { limit: LIMITS.nameLength } });
  }
  return problems;
}

/** Refuses with the first fault in either team. */
export function checkRosters(rosters: Pair<Roster>): void {
  const [problem] = rosters.flatMap(lineUpProblems);
  if (problem) throw new Refusal(problem.reason, problem.data);
  const players = rosters.flatMap((roster) => [...roster.players, ...(roster.bench ?? [])]);
  const twice = players.find(({ id }, index) => players.findIndex((other) => other.id === id) < index);
  if (twice) throw new Refusal("vinesPlaysTwice", { name: twice.name });
}

/** The places of the line-up that these roles leave open. */
export function openPlaces(taken: readonly (VinesRole | null)[]): VinesRole[] {
  const open = [...LINE_UP];
  for (const role of taken) if (role && open.includes(role)) open.splice(open.indexOf(role), 1);
  return open;
}

/** A team's strength is the dots of its usual trait. */
export const STRENGTHS = { village: 2, provincial: 3, imperial: 4, legendary: 5 } as const;

/** For each role, the traits that are a dot higher and those that are a dot lower. */
const LEANINGS: Record<VinesRole, Pair<VinesTrait[]>> = {
  captain: [["athletics", "thrown", "wits"], ["brawl"]],
  attacker: [
    ["thrown", "dodge"],
    ["melee", "brawl"],
  ],
  defender: [
    ["strength", "brawl", "melee"],
    ["thrown", "dodge"],
  ],
  goalie: [
    ["athletics", "resistance"],
    ["melee", "brawl", "dodge"],
  ],
};

const FIRST_NAMES = "Ash Briar Cedar Dew Fern Hazel Iris Jade Lark Moss Nettle Pike Reed Sorrel Teal Wren".split(" ");
const LAST_NAMES = "Highbough Longreach Quickhand Rainfall Redleaf Stillwater Swiftwind Thornback".split(" ");

/**
 * Players for the given places, the same for the same seed. Their ids are `<prefix>.0` and so on. The map shows first
 * names alone, so none begins like a name that is `taken`.
 */
export function generatePlayers(
  strength: number,
  seed: number,
  prefix: string,
  roles = LINE_UP,
  taken: string[] = [],
): Entrant[] {
  if (!Number.isInteger(strength) || strength < 1 || strength > 10) throw new Refusal("vinesBadStrength");
  const roller = seededRoller(seed);
  const anyOf = <T>(list: readonly T[]): T => at(list, roller(list.length) - 1);
  const start = roller(FIRST_NAMES.length);
  const isTaken = (first: string): number => Number(taken.some((name) => name.split(" ")[0] === first));
  const firstNames = FIRST_NAMES.map((_, index) => at(FIRST_NAMES, (start + index * 5) % FIRST_NAMES.length)).sort(
    (a, b) => isTaken(a) - isTaken(b),
  );
  const varied = VINES_TRAITS.filter((trait) => trait !== "martialArts");
  return roles.map((role, index) => {
    const [higher, lower] = LEANINGS[role].map((traits) => [...traits, anyOf(varied)]);
    const traits = fromKeys(VINES_TRAITS, (trait) => {
      if (trait === "martialArts") return 0;
      const dots = strength + Number(higher?.includes(trait)) - Number(lower?.includes(trait));
      return clamp(dots, 1, Math.max(5, strength));
    });
    const name = `${at(firstNames, index % firstNames.length)} ${anyOf(LAST_NAMES)}`;
    return { id: `${prefix}.${index}`, name, athlete: mortalAthlete(role, traits) };
  });
}
