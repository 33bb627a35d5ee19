// Buttons that once led nowhere.
import { expect, it } from "vitest";
import { dogfight, planner } from "../support/flying";
import { call, lineUpVines } from "../support/scripts";
import { openTable } from "../support/table";
import { board, unfold } from "../support/vinesTable";

it("opens quick play's window when Undo takes its only card", async () => {
  const gm = await (await openTable({ scene: "vines", canvas: false })).join();
  await gm.say("/swv quick");
  await gm.click("Undo");
  expect(await gm.cards.count()).toBe(0);
  expect(await board(gm).getByRole("button", { name: "Play the match" }).count()).toBe(1);
});

it("offers no foul while a question is open, but still an ejection", async () => {
  const gm = await (await openTable({ scene: "vines", chat: false })).join();
  const { id } = await lineUpVines(gm);
  await call(gm, "send", id, "playOn");
  await unfold(gm, "Referee");
  const offered = () =>
    board(gm)
      .getByRole("button", { name: /^(Foul|Eject)$/ })
      .allInnerTexts();
  expect(await offered()).toEqual(["Foul"]);

  await call(gm, "send", id, "standing", { player: 0, standing: { boostEveryRoll: true } });
  await call(gm, "send", id, "move", { player: 0, move: { type: "pass", target: 1 } });
  expect(await offered()).toEqual(["Eject"]);
});

it("offers to clear a boost only while there is one besides the GM's stunt", async () => {
  const gm = await (await openTable({ scene: "vines", chat: false })).join();
  await call(gm, "send", (await lineUpVines(gm)).id, "playOn");
  for (const button of ["Stunt +1", "Willpower", "Clear"]) await gm.click(button, board(gm));
  expect(await board(gm).getByRole("button", { name: "Clear" }).count()).toBe(0);
});

it("says why a plan has no leg to take back, and why it can go no lower", async () => {
  const { gm } = await dogfight({ chat: false });
  await gm.click("Plan flight: Wyvern");
  const takeBack = planner(gm).getByRole("button", { name: "Take back the last leg" });
  expect(await takeBack.isDisabled()).toBe(true);
  expect(await takeBack.getAttribute("title")).toContain("nothing left to undo");
  await gm.click("Hold course", planner(gm));
  expect(await takeBack.isDisabled()).toBe(false);

  const dive = planner(gm).getByRole("button", { name: "Dive" });
  for (let dives = 0; dives < 20 && !(await dive.isDisabled()); dives++) await gm.click(dive);
  expect(await dive.getAttribute("title")).toContain("can end no lower");
});
