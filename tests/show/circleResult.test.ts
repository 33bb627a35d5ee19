import { expect, it, vi } from "vitest";
import { circleStory } from "../../module/games/scorpion/chat/story";

vi.mock("../../module/foundry/i18n", () => ({ t: (key) => key }));

it.each([
  [[2, 3], "won"],
  [[3, 5], "clearWin"],
  [[0, 2], "clearWin"],
  [[1, 4], "rout"],
])("calls a circle close only if one point decides it: %j", (score, key) => {
  const event = { type: "ended", winner: 1, byDefault: false, score };
  const report = { teams: ["Us", "Them"], score, move: "charge", events: [event], players: {} };
  const { moments } = circleStory(report, [{ event, name: "", line: { text: "" } }]);
  expect(moments).toMatchObject([{ says: { key: `SWV.scorpion.story.${key}` } }]);
});
