import { afterEach, expect, it, vi } from "vitest";
import { Refusal } from "../../module/rules/refusal";
import { openWorld } from "./harness";

afterEach(() => vi.unstubAllGlobals());

async function openMatch() {
  const world = openWorld();
  const [gmTab, playerTab] = [await world.openTab(world.gm), await world.openTab(world.player)];
  const id = await gmTab.send({ game: "toy", scene: null }, "open");
  return { ...world, gmTab, playerTab, match: () => world.store.get(id) };
}

it("plays a player's command once, however often its message arrives", async () => {
  const { playerTab, network, match, chat } = await openMatch();
  network.copies = 3;
  await playerTab.send(match(), "throw");
  expect([match().state.total, match().revision, chat.messages.size]).toEqual([4, 2, 1]);
});

it("refuses the second half of a double click", async () => {
  const { playerTab, match } = await openMatch();
  const [first, second] = await Promise.allSettled([match(), match()].map((seen) => playerTab.send(seen, "throw")));
  expect([first.status, second.reason.reason, match().state.total]).toEqual(["fulfilled", "stale", 4]);
});

it("lets only a GM undo, and takes the step's card away", async () => {
  const { gmTab, playerTab, match, chat } = await openMatch();
  await playerTab.send(match(), "throw");
  await expect(playerTab.send(match(), "undo")).rejects.toMatchObject({ reason: "gmOnly" });
  await gmTab.send(match(), "undo");
  expect([match().state.total, chat.messages.size]).toEqual([0, 0]);
});

it("takes away the card of a step that an edit leaves with nothing to report", async () => {
  const { gmTab, match, chat } = await openMatch();
  await gmTab.send(match(), "throw");
  const [key] = Object.keys(match().steps[0].script.answers);
  await gmTab.send(match(), "edit", { key, faces: [1] });
  expect([match().state.total, chat.messages.size]).toEqual([1, 0]);
});

it("changes nothing when the match cannot be stored", async () => {
  const { playerTab, match, store, chat } = await openMatch();
  store.beforeSave = () => Promise.reject(new Refusal("notStored"));
  await expect(playerTab.send(match(), "throw")).rejects.toMatchObject({ reason: "notStored" });
  expect([match().state.total, chat.messages.size]).toEqual([0, 0]);
});

it("tries a card again after it has failed, and says so once", async () => {
  const { playerTab, match, chat, clock, notified } = await openMatch();
  chat.failures = 2;
  await playerTab.send(match(), "throw");
  await clock.advance(11_000);
  expect(chat.messages.size).toBe(0);
  await clock.advance(1000);
  expect([chat.messages.size, notified.length, match().state.total]).toEqual([1, 1, 4]);
});

it("hands over to the GM's newest tab, and back to the other when that one closes", async () => {
  const { gm, gmTab, playerTab, openTab, match, clock } = await openMatch();
  const newest = await openTab(gm);
  expect([gmTab.referee.isActive, newest.referee.isActive]).toEqual([false, true]);
  newest.close();
  const sent = playerTab.send(match(), "throw");
  await clock.advance(2900);
  expect(gmTab.referee.isActive).toBe(false);
  await clock.advance(1000);
  await sent;
  expect([gmTab.referee.isActive, match().state.total]).toEqual([true, 4]);
});

it("takes no notice of the last referee's refusal once the request has gone to the new one", async () => {
  const { gm, playerTab, openTab, match, store, network, clock } = await openMatch();
  const [refusal, success] = [Promise.withResolvers(), Promise.withResolvers()];
  network.arrival = async ({ reply }) => reply && (reply.reason ? refusal : success).promise;
  store.beforeSave = () => Promise.reject(new Refusal("notStored"));
  const sent = playerTab.send(match(), "throw").catch(({ reason }) => reason);
  await clock.advance(100);
  store.beforeSave = async () => undefined;
  await openTab(gm);
  await clock.advance(1000);
  refusal.resolve();
  await clock.advance(100);
  success.resolve();
  expect([await sent, match().state.total]).toEqual([match().id, 4]);
});

it("gives up on a request that no tab answers", async () => {
  const { gmTab, playerTab, match, clock } = await openMatch();
  gmTab.close();
  const refused = expect(playerTab.send(match(), "throw")).rejects.toMatchObject({ reason: "noAnswer" });
  await clock.advance(12_000);
  await refused;
});

it("puts its own revision back over the previous referee's late write", async () => {
  const { gm, gmTab, playerTab, openTab, match, store, clock } = await openMatch();
  let arrive;
  store.beforeSave = (writer) => writer === gmTab.referee.lock.tab && new Promise((resolve) => (arrive = resolve));
  const sent = playerTab.send(match(), "throw");
  await clock.advance(0);
  await openTab(gm);
  await sent;
  await playerTab.send(match(), "throw");
  arrive();
  await clock.advance(0);
  expect([match().state.total, match().stepCount]).toEqual([8, 2]);
});
