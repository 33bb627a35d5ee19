import { expect, it } from "vitest";
import { firstCharge } from "../support/circle";
import { marks, openDogfight, put } from "../support/dogfight";
import { call, changeToken, lineUpVines } from "../support/scripts";
import { openTable } from "../support/table";

// No random id can hold the start of the name, since ids are ASCII.
const [START, END] = ["Žq", "🦂 שלום"];
const AWKWARD = `${START}<u id=x>"'&amp; {{a}} {name} $& [[1d6]] @UUID[Actor.a] ${END}`;

/** Wherever the name is in these parts, in text or in an attribute, it is whole and as typed, or cut with "…". */
async function expectAsTyped(tab, ...selectors) {
  for (const selector of selectors) {
    const { texts, madeUp } = await tab.evaluate((selector) => {
      const parts = [...document.querySelectorAll(selector)];
      const within = parts.flatMap((part) => [part, ...part.querySelectorAll("*")]);
      const attributes = within.flatMap((element) => [...element.attributes].map(({ value }) => value));
      const madeUp = document.querySelectorAll("#x, .inline-roll, .content-link.broken").length;
      return { texts: [...parts.map(({ textContent }) => textContent), ...attributes], madeUp };
    }, selector);
    expect(madeUp, selector).toBe(0);
    expectWhole(texts, selector);
  }
}

function expectWhole(texts, where) {
  const found = texts.flatMap((text) =>
    text
      .split(START)
      .slice(1)
      .map((rest) => START + rest),
  );
  const isCut = (text) => text.includes("…") && AWKWARD.startsWith(text.split("…")[0]);
  expect(found.length, `${where} shows the name`).toBeGreaterThan(0);
  expect(
    found.filter((text) => !text.startsWith(AWKWARD) && !isCut(text)),
    where,
  ).toEqual([]);
}

async function expectRecord(gm, id) {
  await gm.evaluate((id) => game.journal.get(id).sheet.render({ force: true }).then(Boolean), id);
  await gm.table.idle();
  await expectAsTyped(gm, ".journal-page-content", "#journal");
  // A right-to-left name must not take the score that follows it to its other side.
  expect(await gm.page.locator(".journal-page-content").textContent()).toContain(`\u2068${AWKWARD}\u2069: `);
}

async function rename(gm, name) {
  const token = await gm.token(name);
  await gm.evaluate(([uuid, name]) => fromUuidSync(uuid).actor.update({ name }).then(Boolean), [token.uuid, AWKWARD]);
  await changeToken(gm, token.uuid, { name: AWKWARD });
  return token;
}

it("shows names and a bet as typed all through a scorpion match", async () => {
  const gm = await (await openTable({ version: 13, reducedMotion: "reduce" })).join();
  const [own, other] = [await rename(gm, "Brannoc"), await gm.token("Azrur")];
  await gm.tool("swv-scorpion");
  await expectAsTyped(gm, ".swv-window");
  await gm.click(gm.page.locator(".swv-window [data-action=close]"));

  const teams = [own, other].map(({ uuid }, team) => ({ name: team ? "Nomads" : AWKWARD, players: [uuid] }));
  const { id } = await call(gm, "startScorpion", { teams });
  await call(gm, "send", id, "wagers.write", { text: AWKWARD, odds: "2/1" });
  const slip = { bettor: own.uuid, on: { market: "free:1", pick: "true" }, odds: [2, 1] };
  await call(gm, "send", id, "wagers.bet", { ...slip, stake: "1 gp" });
  await gm.click("Place a bet", gm.cards.last());
  await gm.click(/^.?Žq/, gm.page.locator(".swv-board"));
  await gm.page.getByLabel("Stake").fill("9999 gp");
  await gm.click("Place the bet");
  await expectAsTyped(gm, ".swv-board", "#notifications");
  await gm.click(gm.page.locator(".swv-board [data-action=close]"));

  await gm.scriptDice(firstCharge(1, [20, 1], { d2: [1, 1] }));
  await call(gm, "send", id, "charge");
  await gm.openHud(own.id);
  await expectAsTyped(gm, "#chat", ".swv-match", ".swv-hud");
  await call(gm, "send", id, "finish");
  await call(gm, "send", id, "match");
  await call(gm, "send", id, "draw");
  await expectAsTyped(gm, "#chat", ".swv-match");
  await expectRecord(gm, id);
});

it("shows a flier's, a weapon's and a scene's name as typed in aerial combat", async () => {
  const { gm, player } = await openDogfight({ version: 14 });
  await put(gm, "Wyvern", "Goldwing", [15, 0, 60]);
  const [griffon, wyvern] = [await rename(gm, "Goldwing"), await gm.token("Wyvern")];
  await gm.evaluate(
    async ([uuid, name]) => {
      await fromUuidSync(uuid).actor.items.getName("Bite").update({ name });
      await canvas.scene.update({ name });
      await game.journal.getName("The sky over the ford").delete();
    },
    [griffon.uuid, AWKWARD],
  );
  await call(gm, "startAerial");
  await player.click(/^Plan flight: .?Žq/);
  await expectAsTyped(player, ".swv-match", ".swv-planner");
  await player.press("Escape");

  await gm.scriptDice({ d20: [19, 19, 19] });
  await call(gm, "attack", { attacker: griffon.uuid, target: wyvern.uuid, weapon: AWKWARD });
  await gm.target("Wyvern");
  await gm.click("Attack…", await gm.openHud(griffon.id));
  await gm.target(griffon.id);
  await gm.openHud("Wyvern");
  await expectAsTyped(gm, ".swv-hud, .swv-attack");
  await gm.target("Wyvern");
  await gm.evaluate((uuid) => fromUuidSync(uuid).actor.sheet.render({ force: true }).then(Boolean), griffon.uuid);
  await gm.table.idle();
  await expectAsTyped(player, "#chat");
  await expectAsTyped(gm, ".swv-attack", ".application.sheet", "#journal");
});

it("shows a player's and a team's name as typed all through Vines", async () => {
  const gm = await (await openTable({ version: 14, scene: "vines", reducedMotion: "reduce" })).join();
  const own = await gm.token("Ilsabet");
  await gm.evaluate(
    ([uuid, name]) => {
      // The line-up finds her by her old name, and reads the new one.
      Hooks.once("updateActor", () => fromUuidSync(uuid).update({ name }));
    },
    [own.uuid, AWKWARD],
  );
  const { id } = await lineUpVines(gm, [AWKWARD, "Lynxes"]);
  await call(gm, "send", id, "playOn");
  await expectAsTyped(gm, "#chat", ".swv-match");
  expectWhole(await marks(gm), "the map");

  await call(gm, "send", id, "playOn", { until: "end" });
  await call(gm, "startQuickVines", { teams: [{ name: AWKWARD }, null] });
  await expectAsTyped(gm, "#chat", ".swv-match", "#chat .chat-message:last-child");
  await expectRecord(gm, id);
});
