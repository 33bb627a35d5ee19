import { describe, expect, it } from "vitest";
import { JADE } from "../../../module/hosts/systems/exalted/common";
import { balancesOf, hasLooseEnds } from "../../../module/rules/wagers/balances";
import { doubledBets } from "../../../module/rules/wagers/doubling";
import { specialsOf } from "../../../module/rules/wagers/featured";
import { fixtureOf } from "../../../module/rules/wagers/fixture";
import { emptyLedger, placeBet } from "../../../module/rules/wagers/ledger";
import { findPrice } from "../../../module/rules/wagers/prices";
import { updateBets } from "../../../module/rules/wagers/settlement";
import { parseStake } from "../../../module/rules/wagers/stakes";
import { isOwed, parseSideBet, thingsIn } from "../../../module/rules/wagers/things";
import { COINS, example, pricesOf, refusal } from "./contests";

describe("the opening offers", () => {
  it.each([
    ["scorpion", 3000],
    ["vines-quick", undefined],
    ["vines", 100],
  ])("of %s are five or six, all open and each of another kind", (game, runs) => {
    const contest = example(game);
    if (game === "vines") contest.state.options.halfRounds = 15;
    const markets = pricesOf(contest, { runs, margin: 2 });
    const specials = specialsOf(fixtureOf(contest), markets, () => 0);
    expect([5, 6]).toContain(specials.length + markets[0].prices.filter(({ odds }) => odds).length);
    expect(new Set(specials.map(({ market }) => market.split(":")[0])).size).toBe(specials.length);
    for (const { market, pick } of specials) expect(findPrice(markets, market, pick).closed).toBeNull();
  });

  it("name the bettor's own character, and nobody whom they cannot see", () => {
    const contest = example("scorpion");
    const [fixture, markets] = [fixtureOf(contest), pricesOf(contest, { runs: 3000 })];
    const named = (interest) =>
      specialsOf(fixture, markets, interest).flatMap(({ market, pick }) => fixture.playerOf(market, pick) ?? []);
    for (const own of fixture.players) expect(named((player) => (player === own ? 2 : 0))).toContain(own);
    expect(named(() => -1)).toEqual([]);
  });
});

describe("a thing as a stake", () => {
  const terms = (stake: string, cover: string) => parseSideBet({ stake, cover, odds: "" }, COINS);

  it("is whatever cannot be read as coins", () => {
    expect(terms(" 3 camels ", "50 gp")).toMatchObject({
      stake: 0,
      cover: 5000,
      things: { backer: { text: "3 camels" } },
    });
    expect(terms("2", "a gold ring")).toMatchObject({
      stake: 200,
      cover: 0,
      things: { layer: { text: "a gold ring" } },
    });
    expect(() => terms("a camel", "-5 gp")).toThrow(refusal("wagerStakeNotPositive"));
    expect(() => terms("a camel", " ")).toThrow(refusal("wagerNoThing"));
    expect(() => terms("x".repeat(201), "5")).toThrow(refusal("wagerLongThing"));
  });

  it("is owed when it is lost, and owed back if that is undone after it was handed over", () => {
    const ledger = emptyLedger();
    const on = { market: "winner", pick: "0", backer: "a", layer: "b", real: false, steps: 0 };
    const bet = Object.assign(placeBet(ledger, { ...on, ...terms("a camel", "50") }), { status: "open" });
    const owed = (winner: string | null) => {
      updateBets(ledger, { steps: 1, status: winner ? "over" : "playing", resultOf: () => winner });
      return thingsIn(ledger.bets).filter(isOwed);
    };
    expect(owed("1")).toMatchObject([{ owner: "a", rival: "b", text: "a camel", handedOver: false }]);
    expect([hasLooseEnds(ledger), doubledBets(ledger)]).toEqual([true, []]);
    bet.things.backer.handedOver = true;
    expect([owed("1"), hasLooseEnds(ledger)]).toEqual([[], false]);
    expect(owed("0")).toMatchObject([{ handedOver: true }]);
    expect(balancesOf(ledger.bets).bettors.get("a").net).toBe(5000);
  });
});

it.each(["2.5", "2.5 jade", "2.5 obols", "2.5 jade obols", "2 jade 50 chips"])("reads %s under Exalted", (typed) => {
  expect(parseStake(typed, JADE)).toBe(250);
});
