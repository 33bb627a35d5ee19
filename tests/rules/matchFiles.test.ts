import { describe, expect, it } from "vitest";
import { checkFlight, MatchFileError, playMatch, priceMatch, readMatch } from "../../module/rules";
import { example, exampleFile } from "./wagers/contests";

/** An example file with values set at dotted paths. */
function changed(game: string, changes: object) {
  const file = exampleFile(game);
  for (const [path, value] of Object.entries(changes)) {
    const keys = path.replace("first", "teams.0.players.0").split(".");
    const last = keys.pop();
    keys.reduce((part, key) => part[key], file)[last] = value;
  }
  return JSON.stringify(file);
}

describe("a match file", () => {
  it.each([
    ["scorpion", { game: " Scorpion ", innings: "3", triples: "Yes", initiativeDie: "d6", scorpion: null }],
    ["scorpion", { "first.attack": "+3", "first.hp": " 12 ", "first.ac": "15.0", "first.damage": "D4 + 2" }],
    ["scorpion", { innings: undefined, triples: undefined, "first.hp": undefined, "first.HP": 12 }],
    ["vines", { "first.role": "Captain", "teams.1.players.5.role": "goalkeeper", "first.martial_arts": 0 }],
    ["vines", { arena: "Imperial", halfRounds: "45" }],
    ["vines", { arena: { kind: "box", length: 300 } }],
    ["vines-quick", { game: "Vines Quick" }],
  ])("of %s reads the same with %j", (game, changes) => {
    expect(readMatch(changed(game, changes))).toEqual(example(game));
  });

  it("takes its options", () => {
    const circle = readMatch(
      changed("scorpion", { innings: 7, triples: false, initiativeDie: 20, scorpion: { ac: 9 } }),
    );
    expect(circle.state).toMatchObject({
      agreedInnings: 7,
      triples: false,
      initiativeDie: 20,
      scorpion: { ac: 9, attack: 2 },
    });
    const vines = readMatch(changed("vines", { halfRounds: 9, arena: { kind: "eastern", width: 50 } }));
    expect(vines.state).toMatchObject({
      options: { halfRounds: 9 },
      arena: { kind: "forest", width: 50, length: 240 },
    });
  });

  it("lists the fields that it does not know", () => {
    expect(readMatch(changed("scorpion", { inings: 5, "first.note": "tall" })).ignored).toEqual([
      "teams[0].players[0].note",
      "inings",
    ]);
  });

  it.each([
    ["scorpion", { game: "chess" }, 'game: must be "scorpion" or "vines-quick" or "vines", not "chess".'],
    ["scorpion", { "first.hp": undefined }, "teams[0].players[0].hp: is missing; it must be a whole number from 1"],
    ["scorpion", { "first.hp": 0 }, "teams[0].players[0].hp: must be a whole number from 1"],
    ["scorpion", { "first.hp": "1.000" }, "teams[0].players[0].hp: must be"],
    ["scorpion", { "first.ac": 12.5 }, "teams[0].players[0].ac: must be"],
    ["scorpion", { "first.save": true }, "teams[0].players[0].save: must be"],
    ["scorpion", { "first.HP": 3 }, 'teams[0].players[0].hp: is given twice, as "hp" and "HP".'],
    ["scorpion", { "first.damage": "club\nswing" }, 'teams[0].players[0].damage: must be dice such as "1d4+1", not'],
    ["scorpion", { "first.damage": "2-5" }, "teams[0].players[0].damage: must be dice"],
    ["scorpion", { "first.damage": "9999999d4" }, "at most 100 dice"],
    ["scorpion", { "first.name": "x".repeat(201) }, "teams[0].players[0].name: is longer than 200"],
    [
      "scorpion",
      { "teams.1.players.length": 1 },
      "teams[1].players: needs as many players as the first team (2), and has 1.",
    ],
    ["scorpion", { "teams.1.players": [] }, "teams[1].players: needs 1 to 6 players, and has 0."],
    ["scorpion", { "teams.length": 1 }, "teams: needs 2 teams, and has 1."],
    ["scorpion", { first: "Brannoc" }, "teams[0].players[0]: must be an object"],
    ["scorpion", { innings: 1e9 }, "innings: must be a whole number from 1 to 100"],
    ["scorpion", { initiativeDie: 1 }, "initiativeDie: must be a whole number from 2"],
    ["scorpion", { triples: "maybe" }, "triples: must be true or false"],
    ["vines", { "first.role": "attacker" }, "teams[0].players: is one captain short"],
    ["vines", { "first.role": "winger" }, "teams[0].players[0].role: must be"],
    ["vines", { "first.stamina": null }, "teams[0].players[0].stamina: is missing"],
    ["vines", { halfRounds: 0 }, "halfRounds: must be"],
    ["vines", { arena: { length: 5 } }, "arena.length: must be a whole number from 60 to 1000"],
  ])("of %s with a fault gets one line that names the field (%#)", (game, changes, message) => {
    const read = () => readMatch(changed(game, changes));
    expect(read).toThrow(MatchFileError);
    expect(read).toThrow(message);
    expect(read).toThrow(/^.{1,200}$/);
  });

  it("is refused if neither team could ever score", () => {
    const file = exampleFile("vines-quick");
    for (const { players } of file.teams) for (const player of players) player.thrown = 30;
    expect(() => readMatch(file)).toThrow(/^teams: neither team/);
  });

  it.each([
    [" ", "is empty"],
    ["[]", "must be an object"],
    ['{\n"game": "vines",\n}', /not valid JSON: .* on line 3\.$/],
    [" ".repeat(1_000_001), "is larger than"],
  ])("is refused if it is no match at all (%#)", (text, message) => {
    expect(() => readMatch(text)).toThrow(message);
  });
});

describe("the package's rules", () => {
  it.each(["scorpion", "vines-quick", "vines"])("play %s the same for a seed, and leave the match unplayed", (game) => {
    const match = example(game);
    const played = playMatch(match, 4);
    expect(played.events.at(-1)).toMatchObject({ score: played.score, winner: played.winner });
    expect(playMatch(match, 4)).toEqual(played);
    expect(playMatch(match, 5).events).not.toEqual(played.events);
    expect(match).toEqual(example(game));
  });

  it("refuse runs, seeds and margins out of range", () => {
    for (const options of [{ runs: 0 }, { runs: 1e9 }, { seed: 0.5 }, { margin: 51 }]) {
      expect(() => priceMatch(example("scorpion"), options)).toThrow(RangeError);
    }
  });

  it("check a flight", () => {
    const flier = { speed: 80, turns: 3, turnSpacing: 25, maxTurn: 60, sinceLastTurn: 25, bombingRun: false };
    expect(checkFlight(flier, [{ turn: 0, forward: 80, climb: -40 }])).toMatchObject({ legal: true, problems: [] });
    expect(checkFlight(flier, [{ turn: 0, forward: 80, climb: -45 }]).legal).toBe(false);
  });
});

// The figures come from an independent program: ten million matches of each circle, and a closed form for quick play.
describe("the odds agree with the reference", () => {
  const side = (size, [hp, ac, attack, damage, initiative, save]) => ({
    players: Array(size).fill({ hp, ac, attack, damage, initiative, save }),
  });
  const commoners = side(6, [6, 12, 1, "1d4", 0, 12]);

  it.each([
    [
      "for a duel",
      { teams: [side(1, [8, 14, 3, "1d4+1", 1, 12]), side(1, [2, 11, 0, "1d4-1", 0, 14])] },
      [0.6108, 0.3067, 0.0825, 0.7863, 0.1066, 0.147, 0.5553, 4.1727],
    ],
    ["for six a side", { teams: [commoners, commoners] }, [0.2926, 0.2928, 0.4145, 0, 0, 0.3282, 0.9942, 8.632]],
    [
      "for veterans and peasants",
      { innings: 5, triples: false, teams: [side(3, [20, 16, 7, "1d4+2", 1, 10]), side(3, [1, 10, 0, "1d4", -1, 14])] },
      [0.9284, 0.0238, 0.0478, 0.4585, 0.973, 0, 0.9296, 14.2827],
    ],
  ])("%s", (_, file, reference) => {
    const runs = 20_000;
    const odds = priceMatch(readMatch({ game: "scorpion", ...file }), { runs });
    [...odds.win, odds.draw, odds.byDefault, odds.anyDeath, odds.anyTriple, odds.anyEscape].forEach((chance, index) => {
      const error = Math.sqrt((reference[index] * (1 - reference[index])) / runs);
      expect(Math.abs(chance - reference[index]), String(index)).toBeLessThan(4 * error + 0.0001);
    });
    expect(Math.abs(odds.meanRounds / reference.at(-1) - 1)).toBeLessThan(0.015);
  });

  /** Each player is written as Dexterity, Athletics, Thrown and Melee. */
  const team = (players: string) => ({
    players: players.split(" ").map(([dexterity, athletics, thrown, melee], index) => {
      const role = ["captain", "attacker", "attacker", "defender", "defender", "goalie"][index];
      return { role, dexterity, athletics, thrown, melee };
    }),
  });

  it.each([
    ["4443 4342 3342 3324 3224 4421", "3432 3332 3241 2323 3313 3431", 0.69539, 0.464394],
    ["5555 5555 5555 5555 5555 5555", "2211 2211 2211 2211 2211 2211", 0.996669, 0.06513],
  ])("for quick play, exactly (%#)", (first, second, win, overtime) => {
    const odds = priceMatch(readMatch({ game: "vines-quick", teams: [team(first), team(second)] }));
    expect(odds).toMatchObject({ draw: 0, runs: null, error: 0 });
    expect(odds.win).toEqual([expect.closeTo(win, 5), expect.closeTo(1 - win, 5)]);
    expect(odds.overtime).toBeCloseTo(overtime, 5);
  });
});
