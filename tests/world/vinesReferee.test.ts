import { describe, expect, it } from "vitest";
import { VINES_TRAITS } from "../../module/rules/creature";
import { awaitedPlayer } from "../../module/rules/vines/awaited";
import { fromKeys, LINE_UP } from "../../module/rules/vines/teams";
import { storedMatch } from "../support/circle";
import { eventually, openTable, versions } from "../support/table";

const [ILSABET, TAMSIN] = [0, 1];
const traits = fromKeys(VINES_TRAITS, () => 3);
const GENERATED = LINE_UP.map((role, index) => ({ name: `Lynx ${index}`, role, traits }));

/** Sends a command from a tab that is not the referee's, and gives the reason if it is refused. */
async function send(tab, command, payload?) {
  const match = command === "open" ? null : await storedMatch(tab);
  const seen = { match: match?.id ?? null, revision: match?.revision ?? 0, step: match?.steps.at(-1)?.id ?? null };
  const { reason } = await tab.evaluate(
    (fields) =>
      new Promise((resolve) => {
        const request = { ...fields, id: foundry.utils.randomID(), scene: game.scenes.active.id };
        game.socket.on("module.sting-wing-vine", ({ id, reply }) => id === request.id && reply && resolve(reply));
        game.socket.emit("module.sting-wing-vine", { type: "request", request, unanswered: 0 });
      }),
    { game: "vines", command, payload, rollMode: "public", ...seen },
  );
  await tab.table.idle();
  return reason;
}

const matchOf = async (tab) => (await storedMatch(tab)).state.match;
const tokenCount = (tab) => tab.evaluate(() => game.scenes.active.tokens.size);

/** Ilsabet, who wins every tip-off, and Tamsin with ten generated players. The other two characters watch. */
async function linedUp(version, options = {}) {
  const table = await openTable({ version, scene: "vines", canvas: false, chat: false });
  const referee = await table.join();
  const [gm, player] = [await table.join("assistant"), await table.join("player1")];
  const [captain, attacker] = [await gm.token("Ilsabet"), await gm.token("Tamsin")];
  await gm.evaluate((uuid) => fromUuidSync(uuid).actor.update({ "system.swv.charmRank": 1 }), captain.uuid);
  const herons = [{ uuid: captain.uuid }, { uuid: `Actor.${attacker.actorId}` }, ...GENERATED.slice(2)];
  const teams = [
    { name: "Herons", players: herons },
    { name: "Lynxes", players: GENERATED },
  ];
  expect(await send(gm, "open", { teams, options })).toBeUndefined();
  return { table, referee, gm, player, teams, ids: [captain.uuid, attacker.uuid] };
}

/** How far each token is from its player, in yards. */
async function strays(tab) {
  const { players } = await matchOf(tab);
  const tokens = await tab.evaluate(
    (ids) => ids.map((id) => fromUuidSync(id)._source),
    players.map(({ id }) => id),
  );
  const [origin] = tokens;
  return players.map(({ at }, slot) =>
    Math.round(
      Math.abs((tokens[slot].x - origin.x) / 25 - (at.x - players[0].at.x)) +
        Math.abs(tokens[slot].elevation - at.z) / 2,
    ),
  );
}

describe.each(versions(14))("the Vines referee on V%i", (version) => {
  it("lines up, plays on to a person, keeps standing orders through undo, and refuses the wrong people", async () => {
    const { gm, player, teams, ids } = await linedUp(version);
    expect((await matchOf(gm)).players.slice(0, 2).map(({ id }) => id)).toEqual(ids);
    expect(await tokenCount(gm)).toBe(14);
    expect(await send(gm, "open", { teams })).toBe("vinesArenaTaken");
    expect(await send(player, "playOn")).toBe("gmOnly");

    await send(gm, "playOn");
    const { question, state } = await storedMatch(gm);
    expect(question?.who ?? awaitedPlayer(state.match)?.id).toBe(ids[ILSABET]);
    expect(await strays(gm)).toEqual(Array(12).fill(0));

    for (const [command, payload, reason] of [
      ["move", { player: TAMSIN, move: { type: "endTurn" } }, "notYours"],
      ["move", { player: ILSABET, move: { type: "leap", to: { x: "far" } } }, "badCommand"],
      ["standing", { player: TAMSIN, standing: { order: "hold" } }, "notYours"],
      ["call", { player: TAMSIN, offence: "leaving" }, "gmOnly"],
      ["playOn", { until: "end" }, "gmOnly"],
    ]) {
      expect([command, await send(player, command, payload)]).toEqual([command, reason]);
    }

    await send(player, "standing", { player: ILSABET, standing: { order: "hold", answers: { grab: "drop" } } });
    while ((await storedMatch(gm)).stepCount > 1) await send(gm, "undo");
    const undone = await matchOf(gm);
    expect(undone.phase).toBe("ready");
    expect(undone.players[ILSABET].standing).toMatchObject({ order: "hold", answers: { grab: "drop", meet: "ask" } });
    expect(await strays(gm)).toEqual(Array(12).fill(0));
  });
});

describe("the Vines referee", () => {
  it("finds the cordon a place when its holder's token is deleted, and plays to the end", async () => {
    const { table, gm, ids, teams } = await linedUp(13, { halfRounds: 3 });
    await send(gm, "playOn");
    await gm.evaluate(
      (uuid) =>
        fromUuidSync(uuid)
          .delete()
          .then(() => null),
      ids[ILSABET],
    );
    await eventually(async () => (await matchOf(gm)).players[ILSABET].barred).toBe("left");
    await table.idle();
    expect([null, ILSABET]).not.toContain((await matchOf(gm)).cordon.holder);

    await send(gm, "playOn", { until: "end" });
    expect((await matchOf(gm)).phase).toBe("over");
    await send(gm, "open", { teams: [{ ...teams[0], players: GENERATED }, teams[1]] });
    expect(await tokenCount(gm)).toBe(3 + 12);
  });

  it("reads a changed sheet before a tip-off, and not while play goes on", async () => {
    const { gm, ids } = await linedUp(13);
    const setStamina = (dots) =>
      gm.evaluate(
        ([uuid, value]) =>
          fromUuidSync(uuid)
            .actor.update({ "system.swv.stamina": value })
            .then(() => null),
        [ids[ILSABET], dots],
      );
    for (const dots of [7, 1]) {
      await setStamina(dots);
      await send(gm, "playOn", { until: "move" });
      expect((await matchOf(gm)).players[ILSABET]).toMatchObject({ stamina: 7, soak: { bashing: 7, lethal: 3 } });
    }
  });

  it("puts what is left of the damage on the sheet at the end, and takes it back on undo", async () => {
    const { referee, gm, ids } = await linedUp(14);
    const wounds = () => gm.evaluate((uuid) => fromUuidSync(uuid).actor.system.swv.wounds, ids[ILSABET]);
    await send(gm, "standing", { player: ILSABET, standing: { control: "always" } });
    await send(gm, "playOn", { until: "move" });
    for (let slot = 6; slot < 10; slot++) await send(gm, "remove", { player: slot });
    await send(gm, "place", { player: ILSABET, to: { x: 20, y: 1, z: 25 } });
    await send(gm, "playOn");
    await referee.scriptDice({ d10: [7, 7, 2, 2, 2, 2] });
    await send(gm, "move", { player: ILSABET, move: { type: "leap", to: { x: 20, y: -2, z: 25 } } });
    expect([(await matchOf(gm)).players[ILSABET].bashing, await wounds()]).toEqual([2, 0]);

    await send(gm, "remove", { player: 10 });
    expect([(await matchOf(gm)).result.by, await wounds()]).toEqual(["forfeit", 2]);
    await send(gm, "undo");
    expect(await wounds()).toBe(0);
  });
});
