import { it } from "vitest";
import { printFigure } from "../../tools/bench/measure";
import { storedMatch } from "../support/circle";
import {
  benchTable,
  finishStep,
  heading,
  matchWindow,
  named,
  openHud,
  Stopwatch,
  storedSize,
  timeSheet,
} from "./stopwatch";

it.each([45, 450])("plays Vines with halves of %i rounds", async (halfRounds) => {
  heading(`Vines, halves of ${halfRounds} rounds: the module's own time in the referee's tab`);
  const gm = await benchTable({ scene: "vines" });
  const watch = await Stopwatch.start(gm);
  await timeSheet(watch, "Ilsabet", "wits");
  await watch.time("window: open the set-up", () => gm.tool("swv-vines"));
  await gm.press("Escape");

  for (let played = 0; played < 3; played++) {
    await watch.call("API: a whole quick-play match", "startQuickVines", { teams: [null, null] });
    await gm.page.locator("#chat-message").fill("/swv quick");
    await watch.time("chat command: the same", () => gm.page.keyboard.press("Enter"));
  }

  const scene = await gm.evaluate(() => canvas.scene.id);
  const teams = [{ name: "The Party", players: ["Ilsabet"] }, null];
  const { id } = await watch.call("API: start a match", "startVines", { teams, scene, halfRounds });
  const places = { card: () => gm.cards.last(), window: () => matchWindow(gm).last() };
  for (const [name, scope] of Object.entries(places)) {
    for (let done = 0; done < 30; done++) {
      const asked = (await storedMatch(gm)).question;
      if (asked) await watch.click(`${name}: play out a question`, named(scope(), "Play it out"));
      else await watch.click(`${name}: a turn`, named(scope(), "Next turn"));
    }
  }
  await watch.click("window: undo", named(places.window(), /^Undo/));
  for (let done = 0; done < 4; done++) {
    await finishStep(gm);
    await watch.call("API: a turn", "send", id, "playOn", { until: "turn" });
  }
  // The window could lie over a HUD.
  await gm.click(places.window().locator('[data-action="close"]'));
  for (let done = 0; done < 4; done++) {
    await finishStep(gm);
    const { players, order } = (await storedMatch(gm)).state.match;
    const mover = players[order[0] ?? 0].id.split(".").at(-1);
    const hud = await watch.time("HUD: open", () => openHud(gm, mover));
    await watch.click("HUD: the first move on offer", hud.locator(".swv-vines button").first());
  }
  await finishStep(gm);
  await watch.click("card: open the window", named(places.card(), "Match window"));
  await watch.click("window: play the rest of the match", named(places.window(), "To the end"));
  await watch.report();
  printFigure({ what: "stored size at the end", value: await storedSize(gm, id), unit: "kB" });
});

it.each([45, 450])("plays highlights with halves of %i rounds", async (halfRounds) => {
  heading(`Vines highlights, halves of ${halfRounds} rounds: the module's own time in the referee's tab`);
  const gm = await benchTable({ scene: "vines" });
  const scene = await gm.evaluate(() => canvas.scene.id);
  const teams = [{ name: "The Party", players: ["Ilsabet"] }, null];
  const watch = await Stopwatch.start(gm);
  const { id } = await watch.call("API: start a match", "startVines", { teams, scene, halfRounds, mode: "highlights" });
  for (let done = 0; done < 8; done++) {
    const { status, waitingFor } = await gm.evaluate(
      (match) => game.modules.get("sting-wing-vine").api.match(match),
      id,
    );
    if (status !== "playing" && !waitingFor) break;
    await watch.call("API: on to the next key play", "send", id, waitingFor ? "coach" : "playOn");
  }
  await watch.report();
});
