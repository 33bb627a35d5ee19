import { expect, it, vi } from "vitest";
import { skyStory } from "../../module/games/aerial/chat/story";
import en from "../../lang/en.json";

vi.mock("../../module/foundry/i18n", () => ({
  t: (key, words) =>
    key
      .split(".")
      .reduce((strings, part) => strings[part], en)
      .replace(/\{(\w+)\}/g, (_, name) => words[name]),
}));
vi.mock("../../module/games/aerial/chat/flightCard", () => ({ flightLines: () => [] }));
vi.mock("../../module/games/aerial/chat/combatLines", async (original) => ({
  ...(await original<object>()),
  actionReports: () => [],
  visibleName: (_, who) => who,
}));
vi.mock("../../module/foundry/tokens", async (original) => ({
  ...(await original<object>()),
  mayActFor: (_, who) => who === "Kestrel",
}));
vi.stubGlobal("game", {});

const rowsOf = (...events) =>
  skyStory({ events: [], combat: { events } }).consequences.map(({ name, text }) => `${name} ${text}`);

it("tells damage, which may be more than the HP lost, and temporary HP to owners alone", () => {
  const blow = (who, amount, hp, absorbed?) => ({ type: "damage", who, amount, hp, absorbed });
  expect(rowsOf(blow("Kestrel", 8, 0), blow("Kestrel", 3, 0))).toEqual(["Kestrel 11 damage, and out"]);
  expect(rowsOf(blow("Kestrel", 1, 60, 1), blow("Harpy", 1, 60, 1))).toEqual([
    "Kestrel 1 damage (1 to temporary HP)",
    "Harpy 1 damage",
  ]);
});

it("lists a penalty once, since it does not add up, and counts what does", () => {
  const injury = { who: "Kestrel", location: "head", effects: [{ kind: "attackPenalty", value: 2 }] };
  expect(
    rowsOf({ ...injury, type: "crit" }, { ...injury, type: "consequence" }, { ...injury, type: "crit", who: "Harpy" }),
  ).toEqual(["Kestrel Head: −2 to attacks", "Harpy Head: −2 to attacks"]);
  const drop = { type: "bombDropped", who: "Kestrel", bomb: "Stone" };
  expect(rowsOf(drop, drop)).toEqual(["Kestrel has dropped Stone ×2"]);
});
