import { describe, expect, it } from "vitest";
import { ARENA_KINDS, isInside, standardArena, treeAt, treesOf } from "../../../module/rules/vines/arena";
import { newFullMatch } from "../../../module/rules/vines/open";
import { leapProblem, passOption } from "../../../module/rules/vines/options";
import { generatePlayers, lineUpProblems, openPlaces } from "../../../module/rules/vines/teams";
import { ATTACKER, CAPTAIN, DEFENDER, GOALIE, inPlay, ready, roster, spot } from "./pitch";

describe("teams", () => {
  it("V1: names everything that is wrong with a line-up", () => {
    const team = roster("Herons");
    expect(lineUpProblems(team)).toEqual([]);
    team.players.pop();
    team.players[0].athlete.role = null;
    team.players[1].athlete.traits.wits = -1;
    expect(lineUpProblems(team).map(({ reason }) => reason)).toEqual([
      "vinesTeamSize",
      "vinesRoleCount.captain",
      "vinesRoleCount.goalie",
      "vinesNoRole",
      "vinesBadTrait",
    ]);
  });

  it("V1: keeps attackers to the vines, defenders too by option, and the goalie in the tree", () => {
    const [tree] = treesOf(standardArena());
    const problem = (slot: number, defendersOnVines = false) => {
      const match = inPlay({ holder: slot, at: { [slot]: spot(tree.x - 5, tree.y) }, defendersOnVines });
      return leapProblem(match, match.players[slot], spot(tree.x, tree.y));
    };
    expect([problem(CAPTAIN), problem(DEFENDER)]).toEqual([null, null]);
    expect([problem(ATTACKER), problem(DEFENDER, true)]).toEqual(["vinesOnlyVines", "vinesOnlyVines"]);
    expect(problem(GOALIE)).toBe("vinesGoalieStays");
  });

  it("V2: gives the goalie no claw, whatever the sheet says", () => {
    const { players } = newFullMatch([roster("Herons", { claw: true }), roster("Lynxes")]);
    expect(players.slice(0, 6).map(({ claw }) => claw)).toEqual([true, true, true, true, true, false]);
  });

  it("refuses a player on both teams, and options out of range", () => {
    expect(() => newFullMatch([roster("Herons"), roster("Herons")])).toThrow("vinesPlaysTwice");
    expect(() => ready({ halfRounds: 0 })).toThrow(/vinesBadOption.*halfRounds/);
    expect(() => ready({ arena: { ...standardArena(), length: 1e9 } })).toThrow(/vinesBadOption.*length/);
  });

  it("generates the same legal team from the same seed, with six different names", () => {
    const players = generatePlayers(4, 7, "a");
    expect(players).toEqual(generatePlayers(4, 7, "a"));
    expect(lineUpProblems({ name: "Herons", players })).toEqual([]);
    expect(new Set(players.map(({ name }) => name)).size).toBe(6);
    expect(openPlaces(["attacker", "goalie", "goalie", null])).toEqual(["captain", "attacker", "defender", "defender"]);
  });

  it("gives a generated team no first name that its rivals have", () => {
    const namesOf = (taken) => generatePlayers(4, 7, "a", undefined, taken).map(({ name }) => name);
    const both = [...namesOf([]), ...namesOf(namesOf([]))];
    expect(new Set(both.map((name) => name.split(" ")[0])).size).toBe(12);
  });
});

describe("arenas", () => {
  it("V3: has the Imperial sizes, and start positions in proportion", () => {
    const { arena, players } = ready();
    expect(arena).toMatchObject({ length: 300, width: 100, height: 50, floor: 20 });
    expect(players.map(({ at }) => at.x)).toEqual([145, 135, 135, 60, 60, 0, 155, 165, 165, 240, 240, 300]);
    expect(ready({ arena: { ...arena, length: 150 } }).players[DEFENDER].at).toMatchObject({ x: 30, z: 25 });
  });

  it("V3: cuts the corners off a spheroid", () => {
    const inside = (kind: "box" | "spheroid") => isInside(standardArena(kind), spot(20, 10));
    expect([inside("box"), inside("spheroid")]).toEqual([true, false]);
  });

  it.each(ARENA_KINDS)("V3: plants a %s thickest at the centre, with everyone starting on a vine", (kind) => {
    const arena = standardArena(kind, 5);
    const trees = treesOf(arena);
    const central = trees.filter(({ x }) => Math.abs(x / arena.length - 0.5) < 1 / 6);
    expect(central.length / trees.length).toBeGreaterThan(0.4);
    expect(trees.every(({ x, y, radius }) => treeAt(arena, spot(x + radius * 0.99, y)))).toBe(true);
    expect(ready({ arena }).players.filter(({ at }) => treeAt(arena, at) || !isInside(arena, at))).toEqual([]);
    expect(treesOf(standardArena(kind, 6))).not.toEqual(trees);
    expect(treesOf(arena)).toEqual(trees);
  });

  it("V3: makes long throws harder in a forest, or without goggles", () => {
    const difficulty = (yards: number, kind: "box" | "forest", goggles: boolean) => {
      const at = { [CAPTAIN]: spot(10), [ATTACKER]: spot(10 + yards) };
      const match = inPlay({ holder: CAPTAIN, at, arena: standardArena(kind) });
      return passOption(match, { ...match.players[CAPTAIN], goggles }, match.players[ATTACKER]).difficulty;
    };
    expect([difficulty(55, "box", true), difficulty(55, "box", false), difficulty(55, "forest", false)]).toEqual([
      1, 2, 2,
    ]);
    expect(difficulty(50, "forest", false)).toBe(0);
  });
});
