import { expect, it } from "vitest";
import { changeActor, sheetValue } from "../support/dogfight";
import { call } from "../support/scripts";
import { openTable, type Tab } from "../support/table";
import { matchesHere, removeDemos, startDemo } from "../support/welcome";

const entryOf = (gm: Tab, id: string) =>
  gm.evaluate((wanted) => {
    const { name, pages } = game.journal.get(wanted);
    return { name, pages: pages.map((page) => `${page.name}: ${page.text.content}`) };
  }, id);

it("gives each match's entry and each arena a name of its own, and a page that says how the match stands", async () => {
  const gm = await (await openTable({ canvas: false, chat: false })).join();
  const teams = [{ name: "Herons" }, { name: "Lynxes" }];
  const [first, second] = [await call(gm, "startVines", { teams }), await call(gm, "startVines", { teams })];
  const quick = await call(gm, "startQuickVines", { teams });
  const entries = [await entryOf(gm, first.id), await entryOf(gm, second.id), await entryOf(gm, quick.id)];
  expect(entries.map(({ name }) => name)).toEqual([
    "Herons against Lynxes",
    "Herons against Lynxes (2)",
    expect.stringMatching(/^Herons against Lynxes: \w+ won/),
  ]);
  const scenes = await gm.evaluate(() => game.scenes.map(({ name }) => name));
  expect(scenes).toEqual([...new Set(scenes)]);

  const inPlay = [expect.stringMatching(/^In play: .*Vines.*Deleting the entry ends the match/)];
  expect(entries[0].pages).toEqual(inPlay);
  expect(entries[2].pages).toEqual([expect.stringMatching(/^Result: .*is over/)]);
  await call(gm, "send", first.id, "playOn", { until: "end" });
  expect((await entryOf(gm, first.id)).pages).toEqual([expect.stringMatching(/^Result: [^]*<table/)]);
  await call(gm, "send", first.id, "undo");
  expect((await entryOf(gm, first.id)).pages).toEqual(inPlay);
  await call(gm, "send", first.id, "abandon");
  expect((await entryOf(gm, first.id)).pages).toEqual([expect.stringMatching(/^Abandoned/)]);
});

it("starts a demonstration again without its dead and wounded, and removes its cards of harm in the air", async () => {
  const gm = await (await openTable({ welcome: true })).join();
  const HP = "system.swv.hp.value";
  await startDemo(gm, "aerial");
  const [{ id }] = await matchesHere(gm);
  expect((await entryOf(gm, id)).pages).toEqual([expect.stringContaining("Deleting the entry ends it")]);
  const [dragon, hp] = [await gm.token("Young dragon"), await sheetValue(gm, "Young dragon", HP)];
  await gm.click("Fly");
  await changeActor(gm, "Young dragon", { [HP]: 0 });
  const offers = () => gm.cards.filter({ hasText: "Harm in the air" }).count();
  expect(await offers()).toBe(1);

  await startDemo(gm, "aerial");
  await gm.click("Cancel", gm.page.locator(".swv-confirm"));
  expect([await sheetValue(gm, "Young dragon", HP), await matchesHere(gm)]).toMatchObject([0, [{ id }]]);
  await startDemo(gm, "aerial");
  await gm.click("Start afresh");
  expect([await sheetValue(gm, "Young dragon", HP), (await gm.token("Young dragon")).x, await offers()]).toEqual([
    hp,
    dragon.x,
    0,
  ]);
  expect(await matchesHere(gm)).toMatchObject([{ state: { phase: "declare", round: 1 } }]);
  await changeActor(gm, "Young dragon", { [HP]: 0 });

  await startDemo(gm, "vines");
  const [vines] = await matchesHere(gm);
  const wounds = ({ state }) => state.match.players.map(({ name, wounds, barred }) => [name, wounds, barred]);
  const { name } = vines.state.match.players[0];
  await changeActor(gm, name, { "ownership.default": 3, img: "own.webp", "system.swv.wits": 5 });
  await call(gm, "send", vines.id, "playOn", { until: "end" });
  await changeActor(gm, name, { "system.swv.wounds": 3 });
  await startDemo(gm, "vines");
  expect(wounds((await matchesHere(gm))[0])).toEqual(wounds(vines));
  const edited = ["ownership.default", "img", "system.swv.wits"].map((path) => sheetValue(gm, name, path));
  expect(await Promise.all(edited)).toEqual([3, "own.webp", 5]);

  expect(await offers()).toBe(1);
  await removeDemos(gm);
  expect([await offers(), await gm.notifications()]).toEqual([0, []]);
});
