import { vinesGame } from "../../games/vines/referee/game";
import type { QuickState } from "../../games/vines/referee/quick";
import { entrantOf, rosterOf, SideSchema, type Member, type Side } from "../../games/vines/referee/sides";
import { sendVines } from "../../games/vines/send";
import { COLOURS } from "../../games/vines/setup/colours";
import { generated, sideProblems, USUAL_STRENGTH, withPlayers, withSubstitutes } from "../../games/vines/setup/lineUp";
import { asSaved, savedTeam } from "../../games/vines/setup/savedTeams";
import { freeArena, openFullMatch, openQuickPlay } from "../../games/vines/setup/starting";
import { matchStore } from "../../referee";
import { readPayload } from "../../referee/command";
import { isLive, isOf } from "../../referee/match";
import { seededRoller } from "../../rules/dice/seeded";
import { at, sum } from "../../rules/lists";
import { clamp } from "../../rules/numbers";
import { Refusal } from "../../rules/refusal";
import { giftsOf } from "../../rules/seasons/gifts";
import type { Season, SeasonPlayer, Squad } from "../../rules/seasons/season";
import { playVines, rivalTraits, vinesPlayed } from "../../rules/seasons/vines";
import { quickOutcome } from "../../rules/vines/outcome";
import { MODES } from "../../rules/vines/state";
import { generatePlayers, LINE_UP, type Roster } from "../../rules/vines/teams";
import { isGone, randomSeed, type Lineup, type Sport, type TeamEntry } from "./sport";

/** A place decides a player's role, so a match has its players in the same order as the season. */
function sideOf({ name, color, players, bench }: Lineup | Squad): Side {
  const memberOf = ({ sheet, ...player }: SeasonPlayer, place: number): object => ({
    ...(typeof sheet === "string" ? { uuid: sheet } : { ...sheet, ...player }),
    role: LINE_UP[place],
  });
  return readPayload(SideSchema, { name, color, players: players.map(memberOf), bench: bench?.map(memberOf) });
}

function squadOf(side: Side): Squad {
  const [problem] = sideProblems(side);
  if (problem) throw new Refusal("seasonBadTeam", { problem });
  const place = ({ role }: Side["players"][number]): number => LINE_UP.findIndex((one) => one === role);
  const playerOf = (member: Member): SeasonPlayer => {
    const { name } = entrantOf(member, "");
    return { name, sheet: "uuid" in member ? member.uuid : { traits: member.traits, gifts: member.gifts } };
  };
  const saved = asSaved(side);
  const players = saved.players.toSorted((a, b) => place(a) - place(b)).map(playerOf);
  return { name: side.name, color: side.color, players, bench: saved.bench?.map(playerOf) };
}

/** The team as it was given, or null for a rival that is still to be made. */
function givenSide({ name, color, players, bench = [], strength }: TeamEntry): Side | null {
  const saved = !players && strength === undefined && savedTeam(name);
  if (saved) return withSubstitutes(saved, bench, USUAL_STRENGTH);
  if (!players?.length && bench.length === 0 && strength === undefined) return null;
  const [starters, extras] = [players?.slice(0, LINE_UP.length) ?? [], players?.slice(LINE_UP.length) ?? []];
  const side = generated(withPlayers({ name, color, players: [] }, starters), strength ?? USUAL_STRENGTH);
  return withSubstitutes(side, [...extras, ...bench], strength ?? USUAL_STRENGTH);
}

/** Gives names that no team has used, for as long as there are any. */
function namer(taken: string[]): (teammates: string[]) => string {
  return (teammates) => {
    const names = Array.from({ length: 50 }, () => at(generatePlayers(1, randomSeed(), "", ["goalie"], teammates), 0));
    const { name } = names.find((one) => !taken.includes(one.name)) ?? at(names, 0);
    taken.push(name);
    return name;
  };
}

function squads(teams: TeamEntry[]): Squad[] {
  const given = teams.map(givenSide).map((side) => side && squadOf(side));
  const rosters = given.flatMap((squad) => (squad ? [rosterOf(sideOf(squad)).players] : []));
  const model =
    rosters.find((players) => players.some(({ person }) => person)) ??
    rosters[0] ??
    generatePlayers(USUAL_STRENGTH, randomSeed(), "");
  const [roller, newName] = [seededRoller(randomSeed()), namer(rosters.flat().map(({ name }) => name))];
  const colours = Object.values(COLOURS);
  return teams.map(({ name, color }, index) => {
    const players: SeasonPlayer[] = [];
    for (const { athlete } of given[index] ? [] : model)
      players.push({
        name: newName(players.map((one) => one.name)),
        sheet: { traits: rivalTraits(athlete, roller), gifts: giftsOf(athlete) },
      });
    const squad = given[index] ?? { name, color, players };
    return { ...squad, color: squad.color ?? colours[index % colours.length] };
  });
}

function reserve(teammates: SeasonPlayer[], place: number, seed: number): SeasonPlayer {
  const present = teammates.filter((player) => !isGone(player));
  const dots = rosterOf(sideOf({ name: "", players: present })).players.map(({ athlete }) => athlete.traits.dexterity);
  const strength = clamp(Math.round(dots.length > 0 ? sum(dots) / dots.length : USUAL_STRENGTH) - 1, 1, 10);
  const taken = teammates.map(({ name }) => name);
  const { name, athlete } = at(generatePlayers(strength, seed, "", [at(LINE_UP, place)], taken), 0);
  return { name, sheet: { traits: athlete.traits } };
}

/** The coach plays for everyone, and sends on no substitute. */
function coachedRoster(lineup: Lineup, prefix: string): Roster {
  const roster = rosterOf(sideOf({ ...lineup, bench: undefined }), prefix);
  return { ...roster, players: roster.players.map((entrant) => ({ ...entrant, person: false })) };
}

/** A season plays in one arena, or its fixtures would leave a scene each. */
function arenaFor({ links }: Season): Scene | undefined {
  const matches = matchStore.all().filter((match) => isOf(vinesGame, match));
  const used = matches.filter(({ id }) => Object.values(links).some(({ match }) => match === id));
  const free = used.filter(({ scene }) => !matches.some((other) => other.scene === scene && isLive(other)));
  return freeArena() ?? free.flatMap(({ scene }) => game.scenes.get(scene ?? "") ?? [])[0];
}

export const vinesSport: Sport = {
  modes: ["highlights", "full", "quick"],
  squads,
  reserve,
  canStart: () => true,
  simulate([first, second], _season, roller) {
    const rosters = [coachedRoster(first, "first"), coachedRoster(second, "second")] as const;
    const starters = [...first.players, ...second.players];
    const throwing = rosters.flatMap(({ players }) => players).filter((_, slot) => starters[slot]?.isBought);
    return playVines(
      [...rosters],
      throwing.map(({ id }) => id),
      roller,
    );
  },
  async open([first, second], season, mode) {
    const starters = [...first.players, ...second.players];
    const isThrown = starters.some(({ isBought }) => isBought);
    if (mode === "quick" && isThrown) throw new Refusal("seasonQuickThrown");
    if (mode === "quick") return openQuickPlay([sideOf(first), sideOf(second)], "betsFirst");
    const options = { mode: MODES.find((one) => one === mode), refills: true };
    const match = matchStore.get(await openFullMatch([sideOf(first), sideOf(second)], arenaFor(season), options));
    if (isThrown && isOf(vinesGame, match)) {
      const throwing = match.state.match.players.filter(({ slot }) => starters[slot]?.isBought).map(({ id }) => id);
      await sendVines(match, "secrets", { ...match.state.secrets, throwing });
    }
    return match.id;
  },
  played(match) {
    if (isOf(vinesGame, match)) return vinesPlayed(match.state.match, match.state.secrets);
    // Quick play names no scorer, and hurts nobody.
    const { score, winner } = quickOutcome((match.state as QuickState).match);
    return { score, winner, appearances: [...LINE_UP, ...LINE_UP].map(() => ({ points: 0 })) };
  },
};
