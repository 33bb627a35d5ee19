import { it } from "vitest";
import { printFigure } from "../../tools/bench/measure";
import { storedMatch } from "../support/circle";
import { put } from "../support/dogfight";
import {
  benchTable,
  callApi,
  finishStep,
  heading,
  matchWindow,
  named,
  openHud,
  pressOn,
  Stopwatch,
  storedSize,
} from "./stopwatch";

const lastCard = (tab) => () => tab.cards.last();

/** Counts the page's real clicks while `play` brings the match to where `isThere`. */
async function countClicks(gm, what, atMost, isThere, play) {
  await gm.evaluate(() => {
    globalThis.clicks = 0;
    globalThis.countClick ??= () => globalThis.clicks++;
    addEventListener("click", globalThis.countClick, true);
  });
  await play();
  if (!isThere(await storedMatch(gm))) throw new Error(`It takes more than that: ${what}`);
  printFigure({ what, value: await gm.evaluate(() => globalThis.clicks), unit: "clicks", budget: { atMost } });
}

it("counts clicks", async () => {
  heading("Clicks");
  const gm = await benchTable({ scene: "desert" });
  await gm.evaluate(() =>
    canvas.tokens.placeables.slice(0, 12).forEach((token) => token.control({ releaseOthers: false })),
  );
  await countClicks(
    gm,
    "from twelve selected tokens to the first charge",
    3,
    ({ stepCount }) => stepCount === 2,
    async () => {
      await gm.tool("swv-scorpion");
      await gm.click("Start");
      await gm.click("Light the scorpion");
    },
  );
  await callApi(gm, "send", (await storedMatch(gm)).id, "abandon");

  const played = ({ state }) => state.circle.phase !== "playing";
  await callApi(gm, "startScorpion", { tokens: [] });
  await countClicks(gm, "a whole scorpion match of NPCs", 1, played, () => gm.click("Play the match"));
  await callApi(gm, "startVines", { teams: [null, null] });
  await countClicks(
    gm,
    "a whole Vines match of NPCs",
    1,
    ({ state }) => state.match.phase === "over",
    () => gm.click("To the end"),
  );

  await gm.evaluate(() =>
    game.scenes
      .getName("Over the ford")
      .view()
      .then(() => null),
  );
  await gm.table.idle();
  await put(gm, "Wyvern", "Goldwing", [15, 0, 60]);
  await gm.scriptDice({ d20: [2, 2] });
  const hud = await gm.openHud("Wyvern");
  const attacked = ({ report, question }) => report?.order === "act" && question === null;
  await countClicks(gm, "an NPC's whole attack, from its HUD", 1, attacked, () => gm.click(/^Bite, Sting/, hud));
});

it.each([3, 50])("plays the scorpion circle for %i innings", async (innings) => {
  heading(`The scorpion circle, ${innings} innings: the module's own time in the referee's tab`);
  const gm = await benchTable({ scene: "desert" });
  const watch = await Stopwatch.start(gm);
  const start = () =>
    watch.call("API: start a match", "startScorpion", {
      innings,
      friendly: innings > 3,
      tokens: innings > 3 ? [] : undefined,
    });
  let match;
  /** A short match ends while it is being timed, and a long one is timed late. */
  const keepPlaying = async () => {
    const stored = match && (await storedMatch(gm));
    if (stored?.state.circle.phase === "playing") return;
    if (stored?.state.circle.phase === "level") await callApi(gm, "send", match.id, "draw");
    match = await start();
    for (let inning = 10; inning < innings; inning++) await callApi(gm, "send", match.id, "inning");
    await gm.table.idle();
  };

  await watch.time("window: open the set-up", () => gm.tool("swv-scorpion"));
  await watch.click("window: start a match", named(gm.page, "Start"));
  await callApi(gm, "send", (await storedMatch(gm)).id, "abandon");
  const seat = async () => (await storedMatch(gm)).question?.who ?? (await storedMatch(gm)).state.circle.seats[0].id;
  const hud = async () => {
    const id = (await seat()).split(".").at(-1);
    return watch.time("HUD: open", () => openHud(gm, id));
  };
  for (const [what, scope, times] of [
    ["card: a charge, a save or a swing", lastCard(gm), 24],
    ["window: the same", () => matchWindow(gm).last(), 10],
    ["HUD: the same", hud, 6],
  ]) {
    for (let done = 0; done < times; done++) {
      await keepPlaying();
      await pressOn(watch, what, scope, 1);
    }
  }
  for (let done = 0; done < 4; done++) {
    await keepPlaying();
    await finishStep(gm);
    await keepPlaying();
    await watch.call("API: a charge", "send", match.id, "charge");
    await watch.click("card: undo", named(gm.cards.last(), /^Undo/));
  }
  await watch.click("window: play the rest of the match", named(matchWindow(gm).last(), "Play the match"));
  await watch.report();
  printFigure({ what: "stored size at the end", value: await storedSize(gm, match.id), unit: "kB" });
});
