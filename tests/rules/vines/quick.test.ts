import { describe, expect, it } from "vitest";
import { seededRoller } from "../../../module/rules/dice/seeded";
import { simulate } from "../../../module/rules/steps/simulate";
import { quickOutcome } from "../../../module/rules/vines/outcome";
import {
  openQuickMatch,
  playQuickMatch,
  playQuickRoll,
  quickBettingOpen,
  quickOdds,
  rateTeam,
  type QuickEvent,
} from "../../../module/rules/vines/quick";
import { scripted } from "../../support/script";
import { roster } from "./pitch";

/** Each player as the digits of their Dexterity, Athletics, Melee and Thrown. */
function team(name: string, players: string[]) {
  const made = roster(name);
  made.players.forEach(({ athlete }, index) => {
    const [dexterity, athletics, melee, thrown] = [...players[index]].map(Number);
    Object.assign(athlete.traits, { dexterity, athletics, melee, thrown });
  });
  return made;
}

const HERONS = team("Herons", ["4434", "4324", "3324", "3342", "3242", "4412"]);
const LYNXES = team("Lynxes", ["3423", "3323", "3214", "2332", "3331", "3413"]);
const STRONG = team("Strong", ["5555", "5555", "5555", "5555", "5555", "5555"]);
const WEAK = team("Weak", ["2211", "2211", "2211", "2211", "2211", "2211"]);

const even = () => openQuickMatch([roster("Herons"), roster("Lynxes")]);

describe("quick play", () => {
  it("V4: works out Offense and Defense in exact twelfths", () => {
    const side = rateTeam(team("Odd", ["4321", "3321", "3321", "3321", "3321", "3322"]));
    expect(side.offense / 12).toBeCloseTo((3 + 2) / 2 + 19 / 6, 12);
    expect(side.defense / 12).toBeCloseTo((3 + 7 / 6) / 2 + 19 / 6, 12);
  });

  it("V5: gives the cordon to the higher die, and rolls a tie again", () => {
    const match = even();
    scripted(playQuickRoll(match, []), { quickToss: [4, 4] });
    expect(match.possession).toBeNull();
    scripted(playQuickRoll(match, []), { quickToss: [4, 5] });
    expect(match.possession).toBe(1);
  });

  it("V6: swaps roles on a tie, and ends the half with a goal", () => {
    const match = { ...even(), possession: 0 as const };
    scripted(playQuickRoll(match, []), { quickAttack: [6, 6] });
    expect(match).toMatchObject({ possession: 1, goals: [] });
    expect(quickBettingOpen(match)).toBe(false);
    scripted(playQuickRoll(match, []), { quickAttack: [6, 7] });
    expect(match).toMatchObject({ possession: null, goals: [1] });
    expect(quickBettingOpen(match)).toBe(true);
  });

  it("V7: plays overtime only at 1–1", () => {
    const swept = even();
    scripted(playQuickMatch(swept, []), { quickToss: [9, 1, 9, 1], quickAttack: [9, 1, 9, 1] });
    expect(quickOutcome(swept)).toMatchObject({ score: [2, 0], winner: 0, overtime: false });

    const close = even();
    const events: QuickEvent[] = [];
    scripted(playQuickMatch(close, events), { quickToss: [9, 1, 1, 9, 1, 9], quickAttack: [9, 1, 1, 9, 1, 9] });
    expect(quickOutcome(close)).toMatchObject({ overtime: true, firstGoal: 0 });
    expect(events.at(-1)).toEqual({ type: "quickEnd", score: [1, 2], winner: 1 });
  });

  it.each([
    ["mixed", HERONS, LYNXES, 0.69539, 0.464394],
    ["lopsided", STRONG, WEAK, 0.996669, 0.06513],
  ])("has the known odds for %s teams", (_, first, second, win, overtime) => {
    const odds = quickOdds(openQuickMatch([first, second]));
    expect(odds.win[0]).toBeCloseTo(win, 5);
    expect(odds.win[1]).toBeCloseTo(1 - win, 5);
    expect(odds.overtime).toBeCloseTo(overtime, 5);
  });

  it("has odds from the middle of a half that playing it out bears out", () => {
    const start = { ...openQuickMatch([HERONS, LYNXES]), goals: [1 as const], possession: 1 as const };
    const roller = seededRoller(1);
    let wins = 0;
    for (let run = 0; run < 20_000; run++) {
      const match = { ...start, goals: [...start.goals] };
      simulate(playQuickMatch(match, []), roller);
      wins += Number(quickOutcome(match).winner === 0);
    }
    expect(Math.abs(wins / 20_000 - quickOdds(start).win[0])).toBeLessThan(0.012);
  });

  it("refuses teams of which neither could ever score", () => {
    const wall = (name: string) => roster(name, { pools: { thrown: 30, melee: 1 } });
    expect(() => openQuickMatch([wall("Herons"), wall("Lynxes")])).toThrow("vinesDeadlock");
  });
});
