// Edits, Undo and deletions in a world that has moved on since the step was played.
import { describe, expect, it } from "vitest";
import { DCC_HP } from "../support/attacking";
import { firstCharge, places, seatedTable, sheetOf, storedMatch } from "../support/circle";
import { changeActor, mountHp } from "../support/dogfight";
import { dogfight } from "../support/flying";
import { call, deleteToken, lineUpVines } from "../support/scripts";
import { eventually, openTable, type Tab } from "../support/table";

const send = async (tab: Tab, command: string, payload?: object) =>
  call(tab, "send", (await storedMatch(tab)).id, command, payload);

/** Changes the latest step's first answer whose key has this text in it. */
async function edit(gm: Tab, part: string, given: object) {
  const { answers } = (await storedMatch(gm)).steps.at(-1).script;
  const key = Object.keys(answers).find((key) => key.includes(part));
  expect((await send(gm, "edit", { key, ...given })).reason, `${part} in ${Object.keys(answers)}`).toBeUndefined();
}

describe("an edit after healing", () => {
  it("changes a flier's HP by the difference between the two wounds, however often", async () => {
    const { gm } = await dogfight({ chat: false });
    const [attacker, target] = [(await gm.token("Corvin")).uuid, (await gm.token("Wyvern")).uuid];
    const full = await mountHp(gm, "Wyvern");
    const lost = async () => full - (await mountHp(gm, "Wyvern"));
    await gm.scriptDice({ d6: [3] });
    await send(gm, "act", {
      type: "spell",
      attacker,
      targets: [target],
      name: "Dart",
      damage: { dice: [6], bonus: 0 },
      area: null,
      save: null,
      disables: false,
    });
    if ((await storedMatch(gm)).question) await send(gm, "finish");
    expect(await lost()).toBe(3);

    await changeActor(gm, "Wyvern", { "system.swv.hp.value": full - 1 });
    const losses = [];
    for (const face of [5, 1, 3]) {
      await edit(gm, "|1d6", { faces: [face] });
      losses.push(await lost());
    }
    expect(losses).toEqual([3, 0, 1]);
    await send(gm, "undo");
    expect(await lost()).toBe(0);
  });

  it("does not sting again in the circle when it opens a question, even across a reload", async () => {
    const { gm } = await seatedTable({ chat: false });
    const before = await sheetOf(gm, "Brannoc");
    await gm.scriptDice(firstCharge(1, [1, 20, 19, 19, 19]));
    await send(gm, "charge");
    await send(gm, "finish");
    expect((await sheetOf(gm, "Brannoc")).hp).toBe(before.hp - 1);
    await changeActor(gm, "Brannoc", { [DCC_HP]: before.hp });

    await edit(gm, "|save|", { faces: [7] });
    await gm.reload();
    await call(gm, "answer", (await storedMatch(gm)).id, { value: 9 });
    expect((await storedMatch(gm)).question).toBeNull();
    expect(await sheetOf(gm, "Brannoc")).toEqual({ ...before, luck: before.luck - 9 });
  });
});

it("Undo of a waiting step still makes the ejections that waited for it", async () => {
  const gm = await (await openTable({ scene: "vines", canvas: false, chat: false })).join();
  const scene = await gm.evaluate(() => game.scenes.active.id);
  await call(gm, "startVines", { scene, teams: [{ players: ["Ilsabet"] }, null] });
  await send(gm, "standing", { player: 0, standing: { boostEveryRoll: true } });
  expect((await send(gm, "playOn")).question).not.toBeNull();
  for (const player of [8, 9]) await send(gm, "remove", { player });
  const { state, question } = await send(gm, "undo");
  expect([question, ...[8, 9].map((slot) => state.match.players[slot].barred)]).toEqual([null, "ejected", "ejected"]);
});

it("Undo brings back the deleted fliers of its step, though nobody rode them, or says that it cannot", async () => {
  const { gm } = await dogfight({ chat: false });
  await send(gm, "round");
  const before = await places(gm);
  await send(gm, "fly");
  const { uuid } = await gm.token("Wyvern");
  await deleteToken(gm, uuid);
  await send(gm, "undo");
  expect(await places(gm)).toEqual(before);

  // A later step has nothing to do with it.
  await send(gm, "fly");
  await deleteToken(gm, uuid);
  await send(gm, "round");
  await send(gm, "undo");
  const without = await places(gm);
  expect(without).toHaveLength(before.length - 1);

  await gm.evaluate(() => game.actors.getName("Wyvern").delete().then(Boolean));
  expect((await send(gm, "undo")).reason).toBe("cannotRestoreToken");
  expect(await places(gm)).toEqual(without);
});

it.for([
  { overwritten: true, reloads: false, isTidied: true },
  { overwritten: false, reloads: true, isTidied: true },
  { overwritten: true, reloads: true, isTidied: false },
])(
  "deleting a match that players own tidies it away, or says why not: %o",
  async ({ overwritten, reloads, isTidied }) => {
    const table = await openTable({ scene: "vines", canvas: false, chat: false });
    table.allowErrors(/ownership|damaged/);
    const gm = await table.join();
    const count = async () => (await places(gm)).length;
    const before = await count();
    const { id } = await lineUpVines(gm);
    const during = await count();
    expect(during).toBeGreaterThan(before);
    await gm.evaluate((id) => game.journal.get(id).update({ "ownership.default": 3 }).then(Boolean), id);
    if (overwritten)
      await gm.evaluate((id) => game.journal.get(id).setFlag("sting-wing-vine", "match", "{}").then(Boolean), id);
    if (reloads) await gm.reload();
    await table.idle();
    await gm.notifications();

    await gm.evaluate((id) => game.journal.get(id).delete().then(Boolean), id);
    await table.idle();
    await eventually(count).toBe(isTidied ? before : during);
    expect(await gm.notifications()).toEqual(isTidied ? [] : [expect.stringContaining("left as they are")]);
  },
);
