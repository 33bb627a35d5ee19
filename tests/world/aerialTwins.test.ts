// A linked actor with several tokens in the air has one sheet, and pays for one fall.
import { expect, it } from "vitest";
import { call } from "../support/scripts";
import { openTable, pause, type Tab } from "../support/table";

async function run(gm: Tab, script: () => unknown) {
  await gm.evaluate(`Promise.resolve((${script})()).then(() => null)`);
  await gm.table.idle();
  await pause(50);
  await gm.table.idle();
}

/** Pix is at 30 ft twice in the active scene, and twice in a copy of it, which the GM is viewing. */
async function fourOfPix() {
  const gm = await (await openTable({ scene: "aerial", system: "dcc" })).join();
  await run(gm, async () => {
    const { scene } = canvas;
    const harpy = scene.tokens.getName("Harpy 1");
    const { id: actorId } = await Actor.create({ ...harpy.baseActor.toObject(), name: "Pix" });
    const pix = { name: "Pix", actorId, actorLink: true, elevation: 30, y: harpy.y };
    await scene.createEmbeddedDocuments(
      "Token",
      [300, 600].map((x) => ({ ...pix, x })),
    );
    await (await Scene.create({ ...scene.toObject(), name: "Copy", active: false })).view();
  });
  await gm.scriptDice({ d6: Array(30).fill(1) });
  const pix = () =>
    gm.evaluate(() => ({
      hp: game.actors.getName("Pix").system.swv.hp.value,
      heights: game.scenes.contents.flatMap(({ tokens }) =>
        tokens.filter(({ name }) => name === "Pix").map(({ elevation }) => elevation),
      ),
    }));
  return { gm, pix };
}

it("crashes a linked actor once for one status or one loss of flight, and Undo lifts all its tokens", async () => {
  const { gm, pix } = await fourOfPix();
  await run(gm, () => game.actors.getName("Pix").toggleStatusEffect("unconscious"));
  expect([await gm.cards.count(), await pix()]).toEqual([1, { hp: 11, heights: [0, 0, 0, 0] }]);
  await gm.click("Undo", gm.cards.last());
  expect(await pix()).toEqual({ hp: 14, heights: [30, 30, 30, 30] });

  await run(gm, () => game.actors.getName("Pix").toggleStatusEffect("unconscious"));
  await run(gm, () => game.actors.getName("Pix").update({ "system.swv.flySpeed": 0 }));
  await gm.scriptDice({ d6: [1, 1, 1] });
  await gm.click("Let it fall", gm.cards.last());
  await run(gm, () => null);
  expect(await gm.page.getByRole("button", { name: "Let it fall" }).count()).toBe(0);
  expect(await pix()).toEqual({ hp: 11, heights: [0, 0, 0, 0] });
});

it("crashes a linked actor at 0 HP once, whether the GM says so or the next flight does", async () => {
  const { gm, pix } = await fourOfPix();
  await run(gm, () => game.actors.getName("Pix").update({ "system.swv.hp.value": 0 }));
  expect(await gm.cards.count()).toBe(1);
  await gm.click("Let it fall", gm.cards.last());
  const fallen = await pix();
  expect(fallen.heights).toEqual([0, 0, 0, 0]);
  await gm.click("Undo", gm.cards.last());

  const { id } = await call(gm, "startAerial");
  await call(gm, "send", id, "fly");
  expect(await pix()).toEqual(fallen);
  expect(await gm.cards.locator(".swv-line", { hasText: "Pix takes" }).count()).toBe(1);
});
