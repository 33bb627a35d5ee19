import { describe, expect, it } from "vitest";
import { circleScript } from "../../module/games/scorpion/canvas/beats";
import { seededRoller } from "../../module/rules/dice/seeded";
import { BLUE_SCORPION, formCircle } from "../../module/rules/scorpion/circle";
import { nomad } from "../../module/rules/scorpion/entrants";
import { play } from "../../module/rules/scorpion/play";
import { simulate } from "../../module/rules/steps/simulate";
import type { Beat } from "../../module/show/beats";
import { finalPose, poseAt } from "../../module/show/poses";
import { commonBeats, schedule, visibleBeats } from "../../module/show/timeline";

const FULL = { shown: 0, isStretch: false, brief: false, still: false };
const CENTRE = { x: 1000, y: 1000 };

/** The script of every step of a match. */
function scriptsOf(seed: number, move: "charge" | "inning" | "match") {
  const roller = seededRoller(seed);
  const team = (name: string) => ({
    name,
    players: [1, 2, 3].map((n) => ({ ...nomad(roller, 12), id: name + n, name: name + n, isPerson: false })),
  });
  const terms = { innings: 3, triples: true, initiativeDie: 6, scorpion: BLUE_SCORPION };
  const circle = formCircle({ teams: [team("A"), team("B")], ...terms });
  const state = { circle, centre: CENTRE, radius: 300, scorpionToken: "it" };
  const players = Object.fromEntries(circle.seats.map((player) => [player.id, player]));
  const steps = [];
  while (circle.phase === "playing") {
    const [before, events] = [structuredClone(state), []];
    simulate(play(circle, move, events), roller);
    const [after, report] = [structuredClone(state), { move, events, players, teams: circle.teams }];
    steps.push({ events, after, ...circleScript({ report, before, after, waiting: false, t: (key) => key }, 100) });
  }
  return steps;
}

const seeds = Array.from({ length: 40 }, (_, seed) => seed + 1);
const charges = seeds.flatMap((seed) => scriptsOf(seed, "charge"));
const typesOf = (beats: Beat[]) => beats.map(({ type }) => type);
const hasResult = (beats: Beat[]) => typesOf(beats).includes("result");

describe("the circle's beats", () => {
  it("show every hit, sting, sleeper, escape and result, in order", () => {
    const BEATS = { stung: "stung", fellAsleep: "asleep", escaped: "escaped", ended: "result" };
    const wanted = [...Object.values(BEATS), "single", "double", "triple"];
    expect(typesOf(charges.flatMap(({ beats }) => beats))).toEqual(expect.arrayContaining(wanted));
    for (const { events, beats } of charges) {
      const played = typesOf(schedule(beats, FULL).beats.map(({ beat }) => beat));
      expect(played.filter((type) => wanted.includes(type))).toEqual(
        events.flatMap((event) => event.hit ?? BEATS[event.type] ?? []),
      );
    }
  });

  it("leave a living scorpion burning in the middle, and any other out of sight", () => {
    for (const { places, beats, after } of charges.filter(({ beats }) => !hasResult(beats))) {
      const pose = finalPose(places.it, beats, "it");
      expect(pose).toMatchObject(after.circle.burning ? { ...CENTRE, alpha: 1, fire: 1 } : { alpha: 0, fire: 0 });
    }
  });

  it("leave every player in their seat", () => {
    for (const { places, beats } of charges)
      for (const who of ["A1", "B2"])
        expect(finalPose(places[who], beats, who)).toMatchObject({ x: places[who].x, y: places[who].y });
  });

  it("name as best the player who gained most", () => {
    const worth = ({ singles, doubles, triples, stings }) => singles + 2 * doubles + 3 * triples - stings;
    for (const { beats, after } of charges.filter(({ beats }) => hasResult(beats))) {
      const { best } = beats.at(-1).cues.find(({ cue }) => cue === "finale");
      const hitters = after.circle.seats.filter(({ singles, doubles, triples }) => singles + doubles + triples > 0);
      const named = hitters.filter(({ id }) => id === best?.who);
      expect(Math.max(...named.map(worth))).toBe(Math.max(...hitters.map(worth)));
    }
  });

  it("give nothing away of an unseen player, or of an unseen scorpion", () => {
    for (const { beats } of charges) {
      const seen = visibleBeats(beats, (who) => who !== "A1").filter(({ type }) => type !== "result");
      expect(JSON.stringify(seen)).not.toContain("A1");
      const places = visibleBeats(beats, (who) => who !== "it").flatMap(({ cues }) => cues);
      expect(JSON.stringify(places)).not.toContain('"it"');
    }
  });
});

describe("a timeline", () => {
  it("lasts 2.5 seconds at most, or six for a stretch or a result, and half that when brief", () => {
    for (const { beats } of charges) {
      const { end, reveal } = schedule(beats, FULL);
      expect(end).toBeLessThanOrEqual(hasResult(beats) ? 6000 : 2500);
      expect(reveal).toBeLessThanOrEqual(end);
      expect(schedule(beats, { ...FULL, brief: true })?.end ?? 0).toBeLessThanOrEqual(hasResult(beats) ? 3000 : 1300);
    }
    for (const { beats } of seeds.flatMap((seed) => scriptsOf(seed, "match"))) {
      const { end, cues } = schedule(beats, { ...FULL, isStretch: true });
      const last = cues.findLast(({ cue }) => cue.cue === "finale" || cue.cue === "banner");
      expect(end).toBeLessThanOrEqual(6000);
      expect(last.end - last.start).toBeGreaterThan(last.cue.cue === "finale" ? 2500 : 850);
    }
  });

  it("keeps only words and sounds under reduced motion", () => {
    const cues = charges.flatMap(({ beats }) => schedule(beats, { ...FULL, still: true }).cues);
    expect(new Set(cues.map(({ cue }) => cue.cue))).toEqual(new Set(["sound", "float", "banner", "finale"]));
  });

  it("goes on from where a question stopped it", () => {
    const run = (x: number): Beat => ({
      type: "run",
      ms: 400,
      cues: [{ cue: "move", who: "it", path: [{ x, y: 0 }] }],
    });
    const beats = [run(100), run(300)];
    const { cues, end } = schedule(beats, { ...FULL, shown: commonBeats([run(100), run(200)], beats) });
    expect([0, 200, 400].map((time) => poseAt({ x: 0, y: 0 }, cues, time).x)).toEqual([100, 200, 300]);
    expect(end).toBe(400);
    expect(schedule(beats, { ...FULL, shown: commonBeats(beats, beats) })).toBeNull();
  });
});
