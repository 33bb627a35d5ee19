import { expect, it } from "vitest";
import { planner, row, title } from "../support/flying";
import { beside, skyWindow } from "../support/moving";
import { AS_SHIPPED, openTable, type Tab } from "../support/table";

const MOST_CLICKS = { gm: 4, character: 5 };
const INITIATIVE = ["Archer 1", "Hadric", "Cinder", "Ysolde", "Archer 2", "Archer 3"];
/** Saves, Luck, and the choice of a part to aim at, which is targeting. Any other question's click counts. */
const UNCOUNTED = ["spellSave", "stayMounted", "luck", "aim"];

/** Counts every press of the mouse that the page gets, and returns a function that takes the count so far. */
async function countClicks(tab: Tab) {
  await tab.evaluate(() => {
    globalThis.clicks = 0;
    addEventListener("pointerdown", () => void globalThis.clicks++, true);
  });
  return () => tab.evaluate(() => [globalThis.clicks, (globalThis.clicks = 0)][0]);
}

const skyOf = (gm: Tab) =>
  gm.evaluate(() => {
    const { api } = game.modules.get("sting-wing-vine");
    const { question, waitingFor } = api.matches({ game: "aerial" }).find(({ scene }) => scene === canvas.scene.id);
    return { purpose: question?.purpose, asked: waitingFor && fromUuidSync(waitingFor).name };
  });

it.each(["dcc", "dnd5e"])("plays three rounds at the watchtower in few clicks, under %s", async (system) => {
  const table = await openTable({ ...AS_SHIPPED, scene: "tower", system, version: system === "dcc" ? 13 : 14 });
  const gm = await table.join();
  const people = [
    { tab: await table.join("player1"), name: "Ysolde", flier: "Ysolde", feet: [30, 15, 10] },
    { tab: await table.join("player2"), name: "Hadric", flier: "Stormfeather", feet: [55, 15, 10] },
  ];
  await gm.evaluate(async (names) => {
    const combatants = names.map((name, place) => {
      const { id, actorId } = canvas.scene.tokens.getName(name);
      return { tokenId: id, sceneId: canvas.scene.id, actorId, initiative: 20 - 3 * place };
    });
    await (await Combat.create({ scene: canvas.scene.id, active: true, combatants })).startCombat();
  }, INITIATIVE);
  // Light blows keep everyone in the fight for all three rounds.
  const always = (face: number) => new Array<number>(150).fill(face);
  await gm.scriptDice({ d20: always(13), d12: always(2), d8: always(1), d6: always(1) });
  await gm.tool("swv-aerial");
  const [gmClicks, ...counters] = await Promise.all([gm, ...people.map(({ tab }) => tab)].map(countClicks));
  await gm.click("Begin rounds", skyWindow(gm));

  for (const round of [0, 1, 2]) {
    const uncounted = people.map(() => 0);
    for (const { tab, flier, feet } of people) {
      await tab.click(`Plan flight: ${flier}`, row(tab, flier));
      await tab.clickAt(await beside(tab, flier, feet[round]));
      await tab.click("Ready", planner(tab));
    }
    await gm.click("Fly", skyWindow(gm));
    await gm.click("NPCs act", skyWindow(gm));

    for (let sky = await skyOf(gm); sky.asked; sky = await skyOf(gm)) {
      const person = people.findIndex(({ name }) => name === sky.asked);
      const { tab, flier, name } = people[person];
      // The last is the wizard's spell, or the mount's attack and then its rider's.
      const attack = row(tab, flier).locator(".swv-actions button").filter({ hasNotText: "Has acted" }).last();
      if (UNCOUNTED.includes(sky.purpose)) uncounted[person]++;
      if (sky.purpose) await tab.click(skyWindow(tab).locator(".swv-controls button").last());
      else await tab.click((await attack.count()) > 0 ? attack : `End turn: ${name}`, skyWindow(tab));
    }
    expect(await skyWindow(gm).innerText()).not.toContain("Acts now");
    await gm.click("Next round", skyWindow(gm));

    expect(await gmClicks(), `the GM in round ${round + 1}`).toBeLessThanOrEqual(MOST_CLICKS.gm);
    for (const [person, { name }] of people.entries()) {
      const clicks = (await counters[person]()) - uncounted[person];
      expect(clicks, `${name} in round ${round + 1}`).toBeLessThanOrEqual(MOST_CLICKS.character);
      expect(clicks, "a plan and an attack are counted").toBeGreaterThanOrEqual(4);
    }
  }

  expect(await title(gm)).toMatch(/^Round 4/);
  await gm.evaluate(() => game.settings.set("sting-wing-vine", "openCards", true));
  await table.idle();
  const log = (await gm.cards.allInnerTexts()).join(" ").replace(/\s+/g, " ");
  for (const deed of ["Cinder, Fire breath", "Archer 3: Attacks", "Lance hits", "Talons hit ", "Ysolde Spark dart"])
    expect(log).toContain(deed);
});

it("opens the demonstration with nobody under the sky window or the sidebar", async () => {
  const table = await openTable({ system: "dnd5e", viewport: { width: 1400, height: 900 } });
  const gm = await table.join();
  await gm.say("/swv demo aerial");
  await skyWindow(gm).waitFor();
  const covered = () =>
    gm.evaluate(() =>
      canvas.tokens.placeables.flatMap(({ name, center }) => {
        const { x, y } = canvas.clientCoordinatesFromCanvas(center);
        return document.elementFromPoint(x, y) === canvas.app.view ? [] : name;
      }),
    );
  await expect.poll(covered).toEqual([]);
});
