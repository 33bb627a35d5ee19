import { describe, expect, it } from "vitest";
import { openTable } from "../support/table";

// These test the practice table itself, so most run with the module off.
const bare = { module: false, system: "plain" };

describe("the practice table", () => {
  it.each([13, 14] as const)("refuses what V%i does not have or allow", async (version) => {
    const player = await (await openTable({ version })).join("player1");
    const outcomes = await player.evaluate(async () => {
      const [own, other] = [game.user.character, game.actors.getName("Azrur")];
      const attempts = {
        unknown: () => game.nonsense,
        unknownOnDocument: () => own.nonsense,
        optional: () => game.dice3d,
        oldGlobal: () => mergeObject,
        missingWord: () => game.i18n.localize("SWV.nonsense"),
        ownActor: () => own.update({ name: "Mine" }),
        otherActor: () => other.update({ name: "Mine" }),
        worldSetting: () => game.settings.set("core", "tokenAutoRotate", false),
        oldDeletion: () => own.update({ "flags.world.-=x": null }),
        newDeletion: () => foundry.data.operators,
        rollMode: () => game.settings.get("core", "rollMode"),
      };
      const settled = await Promise.allSettled(Object.values(attempts).map(async (attempt) => void (await attempt())));
      return Object.keys(attempts).filter((_, index) => settled[index].status === "fulfilled");
    });
    expect(outcomes).toEqual([
      "optional",
      "ownActor",
      ...(version === 13 ? ["oldDeletion", "rollMode"] : ["newDeletion"]),
    ]);
  });

  it("merges writes, and gives each unlinked token an actor of its own", async () => {
    const gm = await (await openTable(bare)).join();
    await gm.evaluate(async () => {
      const base = await Actor.create({ name: "Eagle", type: "character", system: { hp: 9, ac: 5 } });
      const tokens = await Promise.all(["One", "Two"].map((name) => base.getTokenDocument({ name })));
      const [one] = await canvas.scene.createEmbeddedDocuments("Token", tokens);
      await one.actor.update({ "system.hp": 2 });
      await one.actor.toggleStatusEffect("prone");
      await base.update({ system: { ac: 6 } });
    });
    const read = () =>
      gm.evaluate(() =>
        ["One", "Two"].map((name) => canvas.scene.tokens.getName(name).actor).map((a) => [a.system, [...a.statuses]]),
      );
    const expected = [
      [{ hp: 2, ac: 6 }, ["prone"]],
      [{ hp: 9, ac: 6 }, []],
    ];
    expect(await read()).toEqual(expected);
    await gm.reload();
    expect(await read()).toEqual(expected);

    await gm.setFaults({ failNext: { type: "Actor" } });
    await expect(gm.evaluate(() => game.actors.getName("Eagle").update({ name: "Hawk" }))).rejects.toThrow(
      "on purpose",
    );
    expect(await gm.evaluate(async () => !(await game.actors.getName("Eagle").update({ name: "Eagle" })))).toBe(true);
  });

  it("sanitises cards, hides a private roll, and names the sender of a socket message", async () => {
    const table = await openTable({ ...bare, dice3d: true });
    const [gm, player] = [await table.join(), await table.join("player1")];
    for (const tab of [gm, player]) {
      await tab.evaluate(() => {
        globalThis.heard = [];
        game.socket.on("module.x", (_, sender) => heard.push(game.users.get(sender).name));
        Hooks.on("diceSoNiceRollComplete", () => heard.push("dice"));
      });
    }
    await gm.setFaults({ socketRepeat: true });
    await player.evaluate(() => game.socket.emit("module.x", {}));
    await gm.evaluate(() =>
      ChatMessage.create({ content: '<p onclick="x()">[[2+3]]<svg></svg></p>' }).then(() => null),
    );

    const land = await gm.holdDice();
    await gm.scriptDice({ d20: [17] });
    await gm.page.locator("#roll-mode").selectOption("gmroll");
    await gm.say("/r 1d20 + 2");
    expect(await gm.evaluate(() => heard)).toEqual(["Player 1", "Player 1"]);
    await land();

    expect(await player.cards.first().locator(".message-content").innerHTML()).toBe(
      '<p><a class="inline-roll">5</a></p>',
    );
    expect(await gm.cards.last().locator(".dice-total").innerText()).toBe("19");
    expect(await player.cards.last().locator(".dice-total").innerText()).toBe("?");
    expect([await gm.evaluate(() => heard.at(-1)), await player.evaluate(() => heard)]).toEqual(["dice", []]);
  });

  it("stops a token at a wall, unless the move ignores walls", async () => {
    const gm = await (await openTable({ ...bare, canvas: false })).join();
    const places = await gm.evaluate(async () => {
      const scene = game.scenes.active;
      await scene.createEmbeddedDocuments("Wall", [{ c: [1000, 400, 1000, 700] }]);
      const move = async (name, options) => {
        const token = scene.tokens.getName(name);
        await token.move({ x: 1100 }, options);
        return token.x;
      };
      return [
        await move("Brannoc"),
        await move("Guide"),
        await move("Sable", { constrainOptions: { ignoreWalls: true } }),
      ];
    });
    expect(places).toEqual([800, 1100, 1100]);
  });

  it("leaves a token at its destination when the scene changes in mid-move", async () => {
    const gm = await (await openTable(bare)).join();
    const x = await gm.evaluate(async () => {
      const [token, other] = [canvas.scene.tokens.getName("Pim"), await Scene.create({ name: "Elsewhere" })];
      await token.update({ x: 100 });
      await other.view();
      return token.x;
    });
    expect(x).toBe(100);
  });

  it("measures square, hexagonal and gridless scenes", async () => {
    const gm = await (await openTable({ ...bare, canvas: false })).join();
    const grids = await gm.evaluate(() =>
      [0, 1, 2, 3, 4, 5].map((type) => {
        const { grid } = new Scene({ name: "Grid", grid: { type } });
        const home = { i: 4, j: 4 };
        const steps = grid.getAdjacentOffsets(home).map((offset) => grid.measurePath([home, offset]).distance);
        const across = grid.measurePath([
          { x: 50, y: 50 },
          { x: 350, y: 450 },
        ]).distance;
        return { steps, across: Math.round(across), offset: grid.getOffset(grid.getCenterPoint(home)) };
      }),
    );
    expect(grids.map(({ steps }) => steps)).toEqual([0, 8, 6, 6, 6, 6].map((count) => Array(count).fill(5)));
    expect(grids.map(({ across }) => across)).toEqual([25, 20, 27, 27, 29, 29]);
    for (const { offset } of grids) expect(offset).toEqual({ i: 4, j: 4 });
  });
});
