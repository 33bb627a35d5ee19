import { describe, expect, it } from "vitest";
import { call, changeToken, lineUpVines } from "../support/scripts";
import { eventually, openTable } from "../support/table";

async function seated(scene: "desert" | "aerial" | "vines") {
  const table = await openTable({ scene, chat: false });
  return { gm: await table.join(), player: await table.join("player1", { canvas: false }) };
}

describe("waitingFor and coach", () => {
  it("answer one question at a time in the circle", async () => {
    const { gm, player } = await seated("desert");
    const tokens = [(await gm.token("Brannoc")).uuid, (await gm.token("Sable")).uuid];
    let match = await call(gm, "startScorpion", { teams: tokens.map((one) => ({ players: [one] })), friendly: true });
    while (match.waitingFor) match = await call(gm, "send", match.id, "coach");
    expect(await call(gm, "send", match.id, "coach")).toMatchObject({ reason: "nothingAsked" });

    while (!match.question) match = await call(gm, "send", match.id, "charge");
    const { key, who } = match.question;
    expect(tokens).toContain(match.waitingFor);
    expect((await call(player, "match", match.id)).waitingFor).toBe(who);
    expect((await call(gm, "send", match.id, "coach")).question?.key).not.toBe(key);
  });

  it("plan one flight at a time in the air, for a flier's own person or a GM", async () => {
    const { gm, player } = await seated("aerial");
    let match = await call(gm, "startAerial");
    const awaited: string[] = [];
    while (match.waitingFor) {
      awaited.push(match.waitingFor);
      match = await call(gm, "send", match.id, "coach");
      expect(Object.keys(match.state.plans)).toHaveLength(awaited.length);
    }
    expect(awaited).toContain((await gm.token("Aldith")).uuid);
    expect(Object.values(match.state.plans)).toMatchObject(awaited.map(() => ({ faults: [] })));
    expect(await call(player, "send", match.id, "coach")).toMatchObject({ reason: "nothingAsked" });
    expect((await call(gm, "send", match.id, "fly")).state.phase).toBe("act");
  });

  it("make one move in Vines, and name no hidden token to a player", async () => {
    const { gm } = await seated("vines");
    const other = await gm.table.join("player2", { canvas: false });
    const { id, waitingFor } = await lineUpVines(gm);
    expect(waitingFor).toBeNull();
    const { uuid } = await gm.token("Ilsabet");
    const begun = await call(gm, "send", id, "playOn");
    expect([begun.waitingFor, begun.question]).toEqual([uuid, null]);
    expect(await call(other, "send", id, "coach")).toMatchObject({ reason: "notYours" });

    await changeToken(gm, uuid, { hidden: true });
    expect((await call(other, "match", id)).waitingFor).toBe("unseen");

    const moved = await call(gm, "send", id, "coach");
    expect(moved.steps).toBeGreaterThan(begun.steps);
    expect(moved.state.match.players[0].at).not.toEqual(begun.state.match.players[0].at);
  });
});

it("V30: highlights stop for nothing but people's questions and half-time, and count each question once", async () => {
  const { gm } = await seated("vines");
  const { uuid } = await gm.token("Ilsabet");
  const teams = [{ players: [uuid] }, null];
  const scene = `Scene.${uuid.split(".")[1]}`;
  expect(await call(gm, "startVines", { teams, scene, mode: "best" })).toMatchObject({
    message: expect.stringContaining("full, highlights"),
  });
  let match = await call(gm, "startVines", { teams, scene, mode: "highlights", halfRounds: 12 });
  const sent = { coach: 0, playOn: 0 };
  while (match.status === "playing") {
    const command = match.waitingFor ? "coach" : "playOn";
    sent[command] += 1;
    match = await call(gm, "send", match.id, command);
    expect(match.reason).toBeUndefined();
  }
  expect(sent).toEqual({ coach: match.state.match.players[0].asked, playOn: 2 });
  expect(sent.coach).toBeGreaterThan(1);
});

it("starts highlights from the chat", async () => {
  const gm = await (await openTable({ canvas: false })).join();
  await gm.say("/swv highlights forest");
  await eventually(async () => (await call(gm, "matches", { game: "vines" }))[0]?.state.match).toMatchObject({
    options: { mode: "highlights" },
    arena: { kind: "forest" },
  });
});
