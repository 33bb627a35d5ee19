// What Vines and the circle write, say and offer, when people bring their own characters and make slips.
import { describe, expect, it } from "vitest";
import { storedMatch } from "../support/circle";
import { call, changeToken, lineUpVines } from "../support/scripts";
import { openTable, type Tab } from "../support/table";

const send = async (tab: Tab, command: string, payload?: unknown) =>
  call(tab, "send", (await storedMatch(tab)).id, command, payload);
const cardText = (tab: Tab) => tab.cards.last().innerText();
const actorId = (tab: Tab, name: string) => tab.evaluate((name) => game.actors.getName(name).id, name);
const creature = async (tab: Tab, name: string) => call(tab, "creature", `Actor.${await actorId(tab, name)}`);

async function updateActor(tab: Tab, name: string, changes: object) {
  await tab.evaluate(([name, changes]) => game.actors.getName(name).update(changes).then(Boolean), [name, changes]);
  await tab.table.idle();
}

/** Gives players of the newest match wounds, by name, as if they had been dealt in play. */
async function wound(gm: Tab, wounds: Record<string, { bashing?: number; lethal?: number }>) {
  await gm.evaluate(
    ([id, wounds]) => {
      const match = practiceTable.storedMatches().find((match) => match.id === id);
      for (const player of match.state.match.players) Object.assign(player, wounds[player.name]);
      return game.journal.get(id).setFlag("sting-wing-vine", "match", JSON.stringify(match)).then(Boolean);
    },
    [(await storedMatch(gm)).id, wounds],
  );
}

/** Ends the match without a roll, by ejecting the second team's outfield. */
async function forfeit(gm: Tab) {
  for (let player = 6; player < 11; player++) await send(gm, "remove", { player });
}

describe("Vines wounds", () => {
  it("cost a DCC character a seventh of their HP for each lethal level, and the last card says so", async () => {
    const gm = await (await openTable({ scene: "vines", canvas: false })).join();
    const hp = (value: number) => ({ "system.attributes.hp": { value, max: 20 } });
    await updateActor(gm, "Brannoc", hp(18));
    await updateActor(gm, "Sable", hp(20));
    const players = await gm.evaluate(() => ["Brannoc", "Sable", "Ilsabet"].map((n) => game.actors.getName(n).uuid));
    const scene = await gm.evaluate(() => game.scenes.active.uuid);
    await call(gm, "startVines", { scene, teams: [{ players }, null] });
    await wound(gm, { Brannoc: { lethal: 3, bashing: 2 }, Sable: { bashing: 4 }, Ilsabet: { lethal: 1, bashing: 2 } });
    await forfeit(gm);

    expect(await creature(gm, "Brannoc")).toMatchObject({ hp: 10, vines: { wounds: 3 } });
    expect(await creature(gm, "Sable")).toMatchObject({ hp: 20, vines: { wounds: 0 } });
    expect(await creature(gm, "Ilsabet")).toMatchObject({ vines: { wounds: 3 } });
    const card = await cardText(gm);
    expect(card).toContain("On the sheet of Brannoc: 8 HP lost.");
    expect(card).toContain("Sable's wounds end with the match.");
    expect(card).toContain("On the sheet of Ilsabet: 1 lethal, 2 bashing.");
    await send(gm, "undo");
    expect(await creature(gm, "Brannoc")).toMatchObject({ hp: 18, vines: { wounds: 0 } });
  });

  it("go on one sheet when a token is relinked: the one that played when they were dealt", async () => {
    const gm = await (await openTable({ scene: "vines", canvas: false, chat: false })).join();
    await lineUpVines(gm);
    const relink = async (token: string, actor: string) =>
      changeToken(gm, (await gm.token(token)).uuid, { actorId: await actorId(gm, actor) });
    await wound(gm, { Ilsabet: { lethal: 2 } });
    await relink("Ilsabet", "Oru");
    await relink("Tamsin", "Pell");
    await send(gm, "remove", { player: 5 });
    await wound(gm, { Tamsin: { lethal: 1 } });
    await send(gm, "abandon");

    const marked = [];
    for (const name of ["Ilsabet", "Oru", "Tamsin", "Pell"]) marked.push((await creature(gm, name)).vines.wounds);
    expect(marked).toEqual([2, 0, 0, 1]);
  });

  it("are healed by pressing a health level under Exalted Third, wherever they were counted", async () => {
    const gm = await (await openTable({ scene: "vines", system: "exaltedthird", chat: false })).join();
    // This is where 0.1.0 put a match's wounds.
    await updateActor(gm, "Ilsabet", { "flags.sting-wing-vine.profile.tallies.wounds": 2 });
    await lineUpVines(gm);
    await wound(gm, { Ilsabet: { lethal: 1 } });
    await send(gm, "abandon");
    const levels = (await gm.openSheet("Ilsabet")).locator(".swv-track button");
    for (const level of [2, 1, 0]) {
      await gm.click(levels.nth(level));
      expect((await creature(gm, "Ilsabet")).vines.wounds).toBe(level);
    }
    expect(await gm.evaluate(() => game.actors.getName("Ilsabet").system.health.lethal)).toBe(0);
  });
});
