import { afterEach, beforeEach, expect, it, vi } from "vitest";
import { playShow, queuedShows, skipShows, type QueuedShow } from "../../module/show/player";
import { holdOutcome } from "../../module/ui/displayedMatches";

// No time passes here, so nothing needs to be drawn.
vi.mock("../../module/show/playback", () => ({
  Playback: class {
    draw = vi.fn();
    destroy = vi.fn();
  },
}));
vi.mock("../../module/foundry/errors", () => ({ attempt: (task: () => unknown) => task() }));
vi.mock("../../module/foundry/windows", () => ({ eachWindow: vi.fn() }));
vi.mock("../../module/ui/layer", () => ({ marksLayer: () => ({}) }));
vi.mock("../../module/ui/displayedMatches", () => ({ holdOutcome: vi.fn() }));

beforeEach(() => void vi.stubGlobal("canvas", {}).stubGlobal("document", new EventTarget()));
afterEach(() => {
  skipShows();
  vi.unstubAllGlobals();
});

/** Queues a step of a match. One whose id starts with "goal" has a banner. */
function queue(stepId: string, matchId = "match") {
  const cues = stepId.startsWith("goal") ? [{ cue: { cue: "banner" }, start: 0, end: 900 }] : [];
  const timeline = { beats: [], cues, reveal: 500, end: 1000 };
  playShow({ matchId, stepId, timeline, follows: true, held: { before: stepId } } as unknown as QueuedShow);
}

const queued = () => queuedShows().map(({ stepId }) => stepId);
const heldFor = (matchId: string) => vi.mocked(holdOutcome).mock.calls.findLast(([id]) => id === matchId)![1];

it("makes room in a full queue by dropping the first waiting step without a headline", () => {
  for (const step of ["playing", "goal", "pass", "leap", "check", "new"]) queue(step);
  expect(queued()).toEqual(["playing", "goal", "leap", "check", "new"]);
  expect(heldFor("match"), "the outcome of what is playing is still held").toEqual({ before: "playing" });
  skipShows();
  expect(heldFor("match")).toBeUndefined();
});

it("drops the oldest waiting step when every one has a headline", () => {
  for (const step of ["playing", "goal 1", "goal 2", "goal 3", "goal 4", "new"]) queue(step);
  expect(queued()).toEqual(["playing", "goal 2", "goal 3", "goal 4", "new"]);
});

it("shows the outcome of a dropped step that was its match's only one", () => {
  queue("playing");
  queue("charge", "other");
  expect(heldFor("other")).toEqual({ before: "charge" });
  for (const step of ["pass", "leap", "check", "new"]) queue(step);
  expect(queued()).not.toContain("charge");
  expect(heldFor("other")).toBeUndefined();
});
