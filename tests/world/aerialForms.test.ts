import { expect, it } from "vitest";
import { openDogfight } from "../support/dogfight";
import { create } from "../support/sheets";
import { openTable } from "../support/table";

it("shows a mount's figures on its sheet in a world that has not loaded aerial combat", async () => {
  const gm = await (await openTable({ canvas: false })).join();
  // A stored sky or a raised token would load the game, which listens to Rideable as soon as it starts.
  await gm.evaluate(async () => {
    for (const entry of game.journal.contents) await entry.delete();
    for (const scene of game.scenes)
      await scene.deleteEmbeddedDocuments(
        "Token",
        scene.tokens.map(({ id }) => id),
      );
  });
  await gm.reload();
  const isLoaded = () => gm.evaluate(() => Boolean(Hooks.events["Rideable.UnMount"]?.length));
  expect(await isLoaded()).toBe(false);
  const sheet = await create(gm, "actors", "mount", "Newcomer");
  await expect.poll(() => sheet.locator(".swv-mount").count()).toBe(1);
  expect(await sheet.locator(".swv-mount").innerText()).toMatch(/Speed[^]*No injuries/i);
  expect([await isLoaded(), await gm.notifications()]).toEqual([true, []]);
});

it("keeps what is typed in the weather editor through changes of rows and a refusal, and saves on Enter", async () => {
  const { gm } = await openDogfight();
  await gm.tool("swv-aerial");
  await gm.click("Weather and rules");
  const box = (name: string) => gm.page.locator(`.swv-weather [name=${name}]`);
  const values = (...names: string[]) => Promise.all(names.map((name) => box(name).inputValue()));
  await box("movement").selectOption("open");
  await box("ground").fill("5");
  await gm.click("Storm");
  await box("speed2").fill("brisk");
  await gm.click(box("remove0"));
  await gm.click("Add a band");
  await box("floor2").fill("200");
  await gm.click("Save");
  expect(await gm.notifications()).toEqual([expect.stringContaining("Speed: “brisk” is not a number")]);
  expect(await values("movement", "ground", "floor0", "speed1", "floor2")).toEqual(["open", "5", "50", "brisk", "200"]);

  await box("speed1").fill("40");
  await box("speed2").fill("60");
  await gm.press("Enter");
  expect(await gm.page.locator(".swv-weather").count()).toBe(0);
  await gm.click("Weather and rules");
  expect(await values("movement", "ground", "speed0", "speed1", "speed2")).toEqual(["open", "5", "30", "40", "60"]);
});
