import { expect, it } from "vitest";
import { Book } from "../../module/games/wagers/referee/book";
import { ATTACKER, ready } from "../rules/vines/pitch";

const bookOn = (match: object) =>
  new Book({ id: "match", game: "vines", state: { match }, steps: 1, waiting: false, status: "playing" });

it("prices a Vines match alike whatever its players' standing orders", () => {
  const ordered = ready();
  ordered.players[ATTACKER].standing.order = "hold";
  expect(bookOn(ordered).contest).toEqual(bookOn(ready()).contest);
});
