import type { Locator } from "playwright-core";
import { expect, it } from "vitest";
import { seatedTable, storedMatch } from "../support/circle";
import { call } from "../support/scripts";

it("keeps Undo under the pointer through three quick clicks, in the window and on a card", async () => {
  const { gm } = await seatedTable({ viewport: { width: 1366, height: 1200 } });
  const { id } = await storedMatch(gm);
  const thrice = async (scope: Locator) => {
    for (const command of ["charge", "finish", "inning", "charge", "finish", "match"])
      await call(gm, "send", id, command);
    const { stepCount } = await storedMatch(gm);
    await scope.getByRole("button", { name: "Undo" }).last().hover();
    for (const clickCount of [1, 2, 3]) {
      await gm.page.mouse.down({ clickCount });
      await gm.page.mouse.up({ clickCount });
      await gm.table.idle();
    }
    return stepCount - (await storedMatch(gm)).stepCount;
  };
  expect([await thrice(gm.page.locator(".swv-match")), await thrice(gm.cards.last())]).toEqual([3, 3]);
});
