import { expect, it } from "vitest";
import { storedMatch } from "../support/circle";
import { call } from "../support/scripts";
import { openTable } from "../support/table";

it("seats a team's extra players on its bench at the table, where they can be brought on", async () => {
  const gm = await (await openTable({ scene: "vines", reducedMotion: "reduce" })).join();
  const names = ["Ash", "Birch", "Cedar", "Elm", "Fir", "Oak", "Yew", "Larch"];
  const players = await gm.evaluate(async (names) => {
    const made = names.map((name) => ({
      name,
      type: "sting-wing-vine.vinesPlayer",
      prototypeToken: { name, actorLink: true },
    }));
    return (await Actor.createDocuments(made)).map(({ uuid }) => uuid);
  }, names);
  const twice = [{ players }, { players: [players[6]] }];
  expect(await call(gm, "startSeason", { teams: twice })).toMatchObject({ reason: "seasonPlaysTwice" });

  const teams = [
    { name: "Us", players },
    { name: "Them", bench: [null] },
  ];
  const { id } = await call(gm, "startSeason", { teams });
  await gm.evaluate(() => game.actors.getName("Larch").delete().then(Boolean));
  await gm.say("/swv season");
  await gm.click(/^Play (Us|Them) against/);
  const match = await storedMatch(gm);
  const { bench, players: starters } = match.state.match;
  expect(bench).toHaveLength(2);
  const [yew, ash] = [bench.find(({ name }) => name === "Yew"), starters.find(({ name }) => name === "Ash")];

  await call(gm, "send", match.id, "substitute", { player: ash.slot, on: yew.id });
  const { state } = await call(gm, "send", match.id, "playOn", { until: "end" });
  expect(state.match.players[ash.slot].name).toBe("Yew");
  expect((await call(gm, "season", id)).standings.map(({ played }) => played)).toEqual([1, 1]);
});
