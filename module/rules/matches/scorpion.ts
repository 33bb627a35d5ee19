import { dice } from "../dice/formula";
import { LIMITS } from "../limits";
import {
  BLUE_SCORPION,
  formCircle,
  MAX_A_SIDE,
  type Circle,
  type Scorpion,
  type CircleStats,
} from "../scorpion/circle";
import type { FileField } from "./fields";
import { readTeams } from "./teams";

const MOST_HP = 10_000;

const modifier = (field: FileField, usual?: number): number => field.whole(-LIMITS.modifier, LIMITS.modifier, usual);

/** An armour class or a saving throw. */
const target = (field: FileField, usual?: number): number => field.whole(0, LIMITS.modifier, usual);

function readPlayer(player: FileField): CircleStats & { isPerson: boolean } {
  return {
    hp: player.get("hp").whole(1, MOST_HP),
    ac: target(player.get("ac")),
    attack: dice(1, 20, modifier(player.get("attack"))),
    damage: player.get("damage").formula(),
    initiative: modifier(player.get("initiative")),
    save: { bonus: 0, target: target(player.get("save")) },
    luck: null,
    isPerson: false,
  };
}

function readScorpion(scorpion: FileField): Scorpion {
  if (scorpion.isBlank) return BLUE_SCORPION;
  const { hitDice, ac, attack, initiative, sting, poisonRounds } = BLUE_SCORPION;
  return {
    hitDice: scorpion.get("hitDice").formula(hitDice),
    ac: target(scorpion.get("ac"), ac),
    attack: modifier(scorpion.get("attack"), attack),
    initiative: modifier(scorpion.get("initiative"), initiative),
    sting: scorpion.get("sting").formula(sting),
    poisonRounds: scorpion.get("poisonRounds").formula(poisonRounds),
  };
}

export function readCircle(file: FileField): Circle {
  const teams = readTeams(file, [1, MAX_A_SIDE], readPlayer);
  const [first, second] = teams.map(({ players }) => players.length);
  if (first !== second)
    throw teams[1].field.fault(`needs as many players as the first team (${first}), and has ${second}.`);
  return formCircle({
    teams,
    innings: file.get("innings").whole(1, LIMITS.innings, 3),
    triples: file.get("triples").switch(true),
    taunts: file.get("taunts").switch(false),
    initiativeDie: file.get("initiativeDie").die(6),
    scorpion: readScorpion(file.get("scorpion")),
  });
}
