import { expect, it } from "vitest";
import { imported } from "../../sandbox/hosts/dccImport";
import { cardText, changeActor, put, sheetValue } from "../support/dogfight";
import { openTable, type Tab } from "../support/table";
import { call } from "../support/world";
import { DCC_HP, rollFromDccSheet } from "../support/attacking";

/** The dogfight, with all of DCC's automation on and an imported monster beside Aldith. */
async function openFight(hp: number) {
  const gm = await (await openTable({ scene: "aerial", system: "dcc" })).join();
  await gm.evaluate(
    async (data) => {
      for (const key of ["enableDeathClock", "autoApplyDeadStatus", "enableAbilityScoreLog", "enableFleetingLuck"]) {
        await game.settings.set("dcc", key, true);
      }
      const token = await (await Actor.create(data)).getTokenDocument({ disposition: -1 }, { parent: canvas.scene });
      const [{ id }] = await canvas.scene.createEmbeddedDocuments("Token", [token.toObject()]);
      await Combat.create({ combatants: [{ tokenId: id, sceneId: canvas.scene.id }] });
    },
    imported({ name: "Drake", hp, MV: "30’ or fly 70’" }),
  );
  await put(gm, "Drake", "Goldwing", [10, 0, 60]);
  return gm;
}

async function attack(gm: Tab, attacker: string, target: string, more = {}, answer = 0) {
  let match = await call(gm, "attack", { attacker, target, ...more });
  if (match.question?.purpose === "luck") match = await call(gm, "answer", match.id, { value: answer });
  if (match.question) await call(gm, "send", match.id, "finish");
  return () => call(gm, "send", match.id, "undo");
}

const SPEAR = { weapon: "Spear", location: "body" };

const stateOf = (gm: Tab, name: string) =>
  gm.evaluate((name) => {
    const { system, statuses } = canvas.scene.tokens.getName(name).actor;
    return {
      hp: system.attributes.hp.value,
      stamina: system.abilities.sta.max,
      log: (system.abilityLog ?? []).map(({ type, change }) => `${type} ${change}`),
      statuses: [...statuses],
      defeated: game.combats.contents[0].combatants.contents[0].defeated,
    };
  }, name);

it("undoes a death, a dying hero and burned Luck without a trace", async () => {
  const gm = await openFight(4);
  await changeActor(gm, "Aldith", { [DCC_HP]: 3 });
  const both = async () => [await stateOf(gm, "Aldith"), await stateOf(gm, "Drake")];
  const before = await both();

  await gm.scriptDice({ d20: [9], d5: [1], d8: [8] });
  let undo = await attack(gm, "Aldith", "Drake", SPEAR, 2);
  expect(await both()).toMatchObject([{ log: ["luckSpend -2"] }, { statuses: ["dead"], defeated: true }]);
  await undo();
  expect(await both()).toEqual(before);

  await gm.scriptDice({ d20: [15, 19, 19], d10: [1], d6: [6] });
  undo = await attack(gm, "Drake", "Aldith");
  expect(await stateOf(gm, "Aldith")).toMatchObject({ hp: -3, statuses: ["dying"] });
  await undo();
  expect(await both()).toEqual(before);
});

it("deals a sheet's damage once under dcc-qol, rolls a fumble on its table, and feeds Fleeting Luck", async () => {
  const gm = await openFight(60);
  await gm.evaluate(() => {
    game.modules.set("dcc-qol", { id: "dcc-qol", active: true });
    const getResultsForRoll = (total) => [{ description: `<p>Row ${total}: slip for [[/r 1d3]] rounds.</p>` }];
    game.tables = [{ name: "Table 4-2: Fumbles", getResultsForRoll }];
  });
  await gm.target("Drake");
  await gm.scriptDice({ d20: [15], d5: [2], d8: [3] });
  await rollFromDccSheet(gm, "Spear");
  await gm.click(gm.cards.last().getByRole("button", { name: "Head" }).locator("path"));
  expect(await sheetValue(gm, "Drake", DCC_HP)).toBe(55);

  const points = () => gm.evaluate(() => game.users.players.map((user) => user.flags.dcc?.fleetingLuckValue ?? 0));
  await gm.evaluate(() => game.users.players[1].setFlag("dcc", "fleetingLuckValue", 2).then(Boolean));
  await gm.scriptDice({ d20: [20], d5: [1], d8: [1], d10: [1], d6: [1] });
  await attack(gm, "Aldith", "Drake", SPEAR);
  expect(await points()).toEqual([1, 2, 0, 0]);

  await changeActor(gm, "Aldith", { "system.abilities.lck.value": 5 });
  await gm.scriptDice({ d20: [1], d4: [3] });
  const undo = await attack(gm, "Aldith", "Drake", SPEAR);
  expect(await cardText(gm)).toMatch(/Spear fumbles\..*Table 4-2: Fumbles: Row 5: slip for 1d3 rounds\./);
  expect(await points()).toEqual([0, 0, 0, 0]);
  await undo();
  expect(await points()).toEqual([1, 2, 0, 0]);

  // A monster's d10 is two sizes smaller against Luck 5.
  await gm.evaluate(() => game.settings.set("dcc", "monsterFumbles", true));
  await gm.scriptDice({ d20: [15, 1], d10: [1], d7: [7] });
  await attack(gm, "Drake", "Aldith");
  expect(await cardText(gm)).toMatch(/Look up 7 on Fumble Table M\. 7 ?d7/);
  expect(await points()).toEqual([1, 2, 0, 0]);
});
