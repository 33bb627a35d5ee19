import { t } from "../../foundry/i18n";
import { sceneInView } from "../../foundry/scenes";
import { usualLineUp } from "../../games/scorpion/apps/setUpWindow";
import { scorpionGame } from "../../games/scorpion/referee/game";
import type { LineUp } from "../../games/scorpion/referee/seating";
import { readStats } from "../../games/scorpion/referee/sheets";
import type { ScorpionState } from "../../games/scorpion/referee/state";
import { readCreature } from "../../hosts/creature";
import { readPayload } from "../../referee/command";
import { seededRoller } from "../../rules/dice/seeded";
import { at, sum } from "../../rules/lists";
import { clamp } from "../../rules/numbers";
import { Refusal, required } from "../../rules/refusal";
import {
  BLUE_POISON_DC,
  BLUE_SCORPION,
  checkTeamSizes,
  CircleStatsSchema,
  formCircle,
  MAX_A_SIDE,
  type CircleEntrant,
  type CircleStats,
} from "../../rules/scorpion/circle";
import { nomad, NOMAD_STRENGTHS } from "../../rules/scorpion/entrants";
import { circlePlayed, playCircle } from "../../rules/seasons/scorpion";
import type { SeasonPlayer, Squad } from "../../rules/seasons/season";
import { openMatch } from "../../ui/send";
import { actorAt, isGone, playerFrom, randomSeed, type Lineup, type Sport, type TeamEntry } from "./sport";

const statsOf = ({ sheet }: SeasonPlayer): CircleStats =>
  typeof sheet === "string" ? readStats(actorAt(sheet), BLUE_POISON_DC) : readPayload(CircleStatsSchema, sheet);

/** The strength of the nomads who hit about as often as these players. A first-level nomad averages +1. */
function strengthOf(players: SeasonPlayer[]): number {
  const present = players.filter((player) => !isGone(player));
  const bonuses = present.map(statsOf).map(({ attack }) => attack.bonus + sum(attack.dice.slice(1)) / 2);
  return clamp(Math.round(sum(bonuses) / Math.max(1, bonuses.length)), 1, NOMAD_STRENGTHS.length);
}

function newNomad(strength: number, seed: number, taken: string[]): SeasonPlayer {
  const roller = seededRoller(seed);
  const firsts = t("SWV.scorpion.nomadNames").split(", ");
  const all = firsts.flatMap((first) =>
    t("SWV.season.epithets")
      .split(", ")
      .map((epithet) => `${first} ${epithet}`),
  );
  const names = all.filter((name) => !taken.includes(name));
  return { name: at(names, roller(names.length) - 1), sheet: nomad(roller, BLUE_POISON_DC, strength) };
}

function squads(teams: TeamEntry[]): Squad[] {
  const given = teams.map(({ players = [] }) => players.map(playerFrom));
  const size = Math.max(...given.map(({ length }) => length)) || MAX_A_SIDE;
  checkTeamSizes(size, size);
  const [usual, taken] = [strengthOf(given.flat()), given.flat().map(({ name }) => name)];
  return teams.map(({ name, color, strength = usual }, index) => {
    if (!NOMAD_STRENGTHS.includes(strength)) throw new Refusal("seasonBadStrength", { limit: NOMAD_STRENGTHS.length });
    const players = at(given, index);
    while (players.length < size) {
      const made = newNomad(strength, randomSeed(), taken);
      taken.push(made.name);
      players.push(made);
    }
    return { name, color, players };
  });
}

/** Finds each player's token on the scene. An NPC who has none sits down as a nomad does, with the numbers of their sheet. */
function seatFinder(scene: Scene): (player: SeasonPlayer) => LineUp["teams"][0]["players"][number] {
  const free = new Set(scene.tokens.contents);
  return (player) => {
    const { name, sheet } = player;
    const isTheirs = ({ uuid, actorId }: TokenDocument): boolean => uuid === sheet || `Actor.${actorId}` === sheet;
    const token = [...free].find(isTheirs);
    if (token && free.delete(token)) return token.uuid;
    if (typeof sheet === "string" && actorAt(sheet).hasPlayerOwner) throw new Refusal("seasonNeedsToken", { name });
    return { name, stats: statsOf(player) };
  };
}

export const circleSport: Sport = {
  modes: ["circle", "taunts"],
  squads,
  reserve: (teammates, _place, seed) =>
    newNomad(
      Math.max(1, strengthOf(teammates) - 1),
      seed,
      teammates.map(({ name }) => name),
    ),
  canStart: (actor) => readCreature(actor).hp > 0,
  simulate([first, second], { kind }, roller) {
    const side = ({ name, players }: Lineup, team: number): { name: string; players: CircleEntrant[] } => ({
      name,
      players: players.map((one, seat) => ({
        ...statsOf(one),
        id: `${team}.${seat}`,
        name: one.name,
        isPerson: false,
      })),
    });
    const circle = formCircle({
      ...usualLineUp([]),
      teams: [side(first, 0), side(second, 1)],
      scorpion: BLUE_SCORPION,
    });
    return playCircle(circle, kind === "knockout", roller);
  },
  open([first, second], _season, mode) {
    const scene = required(sceneInView(), "noScene");
    const seat = seatFinder(scene);
    const side = ({ name, players }: Lineup): LineUp["teams"][0] => ({ name, players: players.map(seat) });
    const terms = { ...usualLineUp([]), ownRolls: true, taunts: mode === "taunts" };
    return openMatch(scorpionGame, scene.id, { ...terms, teams: [side(first), side(second)] });
  },
  played: ({ state }) => circlePlayed((state as ScorpionState).circle),
};
