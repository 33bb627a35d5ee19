import { expect, it, vi } from "vitest";
import { report } from "../../module/games/vines/referee/report";
import { spread } from "../../module/games/vines/canvas/spread";
import { vinesScript } from "../../module/games/vines/show/beats";
import { bestOf } from "../../module/games/vines/show/results";
import { seededRoller } from "../../module/rules/dice/seeded";
import { simulate } from "../../module/rules/steps/simulate";
import type { Move } from "../../module/rules/vines/choices";
import type { VinesEvent } from "../../module/rules/vines/events";
import { playOn, type Until } from "../../module/rules/vines/play";
import type { FullMatch } from "../../module/rules/vines/state";
import { distance, finalPose } from "../../module/show/poses";
import { schedule, visibleBeats } from "../../module/show/timeline";
import { ATTACKER, botch, CAPTAIN, hits, inPlay, move, ready, spot, THEIR_DEFENDER } from "../rules/vines/pitch";

// The last report also says what is written to sheets, and there are none here.
vi.mock("../../module/games/vines/referee/wounds", () => ({ lastingHarm: () => [] }));

const t = (key: string, words = {}) => [key.split(".").at(-1), ...Object.values(words)].join(" ");
const PIXELS_A_YARD = 25;
const toPixels = ({ x, y }) => ({ x: x * PIXELS_A_YARD, y: y * PIXELS_A_YARD });

/** Plays a step on `match`, and returns its script as someone who cannot see `hidden` gets it. */
function scriptOf(match: FullMatch, deed: object, play: () => VinesEvent[], hidden?: string) {
  const [before, after] = [{ match: structuredClone(match) }, { match, homes: {} }];
  const events = play();
  const told = report({ before, state: after, input: { deed, finished: true }, events } as never);
  const canSee = (id: string) => id !== hidden;
  const step = { report: told, before, after, waiting: false, t } as never;
  const { places, beats } = told ? vinesScript(step, { toPixels, unit: 100, canSee }) : { places: {}, beats: [] };
  return { places, beats: visibleBeats(beats, canSee) };
}

function attack(chosen: Move, dice: Record<string, unknown[]>, hidden?: string) {
  const at = { [CAPTAIN]: spot(260), [ATTACKER]: spot(260, 80), [THEIR_DEFENDER]: spot(260, 65) };
  const match = inPlay({ holder: CAPTAIN, at });
  return scriptOf(match, { type: "move" }, () => move(match, chosen, dice), hidden).beats;
}

function stretch(match: FullMatch, until: Until, roller: (sides: number) => number, hidden?: string) {
  const play = () => {
    const events: VinesEvent[] = [];
    simulate(playOn(match, until, events), roller);
    return events;
  };
  return scriptOf(match, { type: "playOn", until }, play, hidden);
}

const [SHOOT, PASS] = [{ type: "shoot" }, { type: "pass", target: ATTACKER }] as const;
const GOAL = { shot: [hits(4)], saveShot: [hits(1, 8)] };

it.for([
  [SHOOT, GOAL, "shot flight goal"],
  [SHOOT, { shot: [hits(2)], saveShot: [hits(5, 8)] }, "shot flight saved"],
  [SHOOT, { shot: [botch()] }, "shot flight wide catch"],
  [PASS, { pass: [hits(3)], interception: [hits(1)] }, "pass flight catch"],
  [PASS, { pass: [hits(1)], interception: [hits(4)] }, "pass flight intercepted"],
] as const)("shows a throw and what came of it: %#", ([chosen, dice, types]) => {
  expect(attack(chosen, dice as never).map(({ type }) => type)).toEqual(types.split(" "));
});

it("holds the score for the goal, and names its scorer only to those who can see them", () => {
  const banner = (hidden?: string) => {
    const beats = attack(SHOOT, GOAL, hidden);
    expect(beats.filter(({ reveals }) => reveals).map(({ type }) => type)).toEqual(["goal"]);
    return beats.flatMap(({ cues }) => cues).find((cue) => cue.cue === "banner");
  };
  expect(banner()).toMatchObject({ title: "goal 1–0", subtitle: "scores Herons 0 40" });
  expect(banner("Herons.0")).toMatchObject({ title: "goal 1–0", subtitle: "scoresFor Herons" });
});

it.for([1, 2, 3])("shows each stretch of match %i in six seconds, and leaves everyone where they are", (seed) => {
  const [match, roller] = [ready(), seededRoller(seed)];
  while (!match.result) {
    const goals = match.score[0] + match.score[1];
    const { places, beats } = stretch(match, "person", roller);
    const timeline = schedule(beats, { shown: 0, isStretch: true, brief: false, still: false });
    expect(timeline.end).toBeLessThanOrEqual(6000);
    expect(timeline.beats.filter(({ beat }) => beat.type === "goal")).toHaveLength(
      match.score[0] + match.score[1] - goals,
    );
    // A goal is seen at full speed, however long the play before it, and nobody lines up while it is.
    const goal = timeline.beats.findIndex(({ beat }) => beat.type === "goal");
    if (goal >= 0 && !match.result) {
      expect(timeline.end - timeline.beats[goal].start).toBeGreaterThan(1500);
      expect(timeline.beats.slice(goal).map(({ beat }) => beat.type)).not.toContain("regroup");
    }
    if (match.phase !== "play") continue;
    for (const { id, at } of match.players)
      expect(distance(finalPose(places[id], beats, id), toPixels(at))).toBeLessThan(2);
  }
});

it("ends a whole match with its last goals and its best player", () => {
  const match = ready();
  const { beats } = stretch(match, "end", seededRoller(1));
  const goals = Math.min(3, match.score[0] + match.score[1]);
  const types = beats.map(({ type }) => type).filter((type) => type !== "regroup");
  expect(types).toEqual([...Array(goals).fill(["shot", "flight", "goal"]).flat(), "result"]);
  const { best } = beats.at(-1).cues.find((cue) => cue.cue === "finale");
  expect(match.players.map(({ id }) => id)).toContain(best.who);
});

it("takes for the best player whoever did most, and a winner if it is close", () => {
  const match = ready();
  const best = () => bestOf({ after: { match }, t } as never, 0);
  expect(best()).toBeUndefined();
  Object.assign(match.players[ATTACKER].tally, { goals: 2, completed: 3 });
  match.players[THEIR_DEFENDER].tally.interceptions = 7;
  expect(best()).toEqual({ who: "Herons.1", name: "Herons 1", feat: "goals 2, completed 3" });
  match.players[THEIR_DEFENDER].tally.goals = 1;
  expect(best().who).toBe("Lynxes.3");
});

it("never names a hidden player, nor draws the eye to where they stand", () => {
  const [match, roller] = [ready(), seededRoller(4)];
  while (match.half === 1)
    expect(JSON.stringify(stretch(match, "person", roller, "Herons.0").beats)).not.toMatch(/Herons[. ]0(?!–)/);
  const dropped = attack(PASS, { pass: [botch()], scramble: [hits(1)] }, "Herons.1");
  expect(dropped.map(({ at }) => at)).not.toContainEqual(toPixels(spot(260, 80)));
});

it("spreads a crowd out round the first of them, and leaves the others alone", () => {
  const points = [...Array(8).fill({ x: 0, y: 0 }), { x: 500, y: 0 }];
  const placed = spread(points, 40);
  expect([placed[0], placed[8]]).toEqual([points[0], points[8]]);
  placed.forEach((point, index) => {
    for (const other of placed.slice(index + 1)) expect(distance(point, other)).toBeGreaterThan(39);
  });
});
