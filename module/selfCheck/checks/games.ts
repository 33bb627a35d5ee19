// A little of each game, through the referee and with real dice. Nothing here depends on how they fall.
import { createData, defaultArt } from "../../data/create";
import { openingLevel } from "../../foundry/levels";
import { levelOf } from "../../foundry/version";
import { aerialAttack } from "../../games/aerial/client/attacks";
import { sendSky } from "../../games/aerial/send";
import { usualLineUp } from "../../games/scorpion/apps/setUpWindow";
import { scorpionGame } from "../../games/scorpion/referee/game";
import type { LineUp } from "../../games/scorpion/referee/seating";
import { emptySide, generated, USUAL_STRENGTH } from "../../games/vines/setup/lineUp";
import { vinesGame } from "../../games/vines/referee/game";
import { quickGame } from "../../games/vines/referee/quick";
import type { Side } from "../../games/vines/referee/sides";
import { bookOf, wagersOf } from "../../games/wagers/referee/book";
import { houseMargin } from "../../games/wagers/settings";
import { matchStore } from "../../referee";
import { isLive, snapshotOf, type Match } from "../../referee/match";
import type { Pair, Team } from "../../rules/team";
import { priceMarkets } from "../../rules/wagers/prices";
import { displayedMatches } from "../../ui/displayedMatches";
import { openMatch, send, sendUnchecked } from "../../ui/send";
import { SCENE_ID } from "..";
import { defineCheck, eventually, expectSame, expectSome, type SelfCheck } from "../check";
import { createModuleActor, createPerson, placeToken, testScene, testName } from "../testScene";
import { isViewingTestScene } from "./canvas";
import { inLog } from "./chat";

/** Waits until the views have caught up with the match. */
async function whenDisplayed(id: string): Promise<Match> {
  await eventually(
    "the match in its views",
    () => displayedMatches().get(id)?.revision === matchStore.get(id).revision,
  );
  return matchStore.get(id);
}

/** Sends a command, and has the coach answer whatever it asks. */
async function play(id: string, command: string, payload?: unknown): Promise<Match> {
  await sendUnchecked(matchStore.get(id), command, payload);
  return playedOut(id);
}

async function playedOut(id: string): Promise<Match> {
  if (matchStore.get(id).question) await send(matchStore.get(id), "finish");
  return whenDisplayed(id);
}

async function expectCard(match: Match): Promise<void> {
  const { id } = expectSome(
    "a step with a card",
    match.steps.findLast(({ hasCard }) => hasCard),
  );
  await eventually(".swv-card", () => inLog(id, ".swv-card")?.childElementCount);
}

async function expectWindow(id: string): Promise<void> {
  if (isViewingTestScene())
    await eventually(".swv-match", () => document.querySelector(`#swv-match-${id} .swv-body > *`));
}

async function openCircle(): Promise<string> {
  const sitter = await placeToken(await createPerson({ hp: 50, maxHp: 50 }), 6, 10);
  const team = (first: string | null): LineUp["teams"][0] => ({ name: testName(), players: [first, null, null] });
  return openMatch(scorpionGame, SCENE_ID, {
    ...usualLineUp([]),
    teams: [team(sitter.uuid), team(null)],
    friendly: false,
  });
}

async function scorpion(): Promise<void> {
  const tokens = testScene().tokens.size + 1;
  const id = await openCircle();
  expectSome("the nomads' tokens", testScene().tokens.size > tokens);
  await expectWindow(id);
  const seated = await whenDisplayed(id);
  await expectCard(await play(id, "charge"));
  expectSame("state after undo", (await play(id, "undo")).state, seated.state);
  const played = await play(id, "inning");
  await expectCard(played);
  // A team may have lost all its players.
  if (isLive(played)) await play(id, "abandon");
  expectSame("tokens after the match", testScene().tokens.size, tokens);
}

async function aerial(): Promise<void> {
  const beast = await createModuleActor("mount", { hp: { value: 200, max: 200 } });
  const bow = createData("aerialWeapon", testName(), defaultArt("aerialWeapon"), { kind: "missile", longRange: 500 });
  await beast.createEmbeddedDocuments("Item", [bow as Item.CreateData]);
  const archer = await placeToken(beast, 2, 12, { elevation: 20, rotation: 270, disposition: 1 });
  const target = await placeToken(beast, 9, 12, { elevation: 20, rotation: 270, disposition: -1 });

  const id = await sendSky(testScene(), "climate", { movement: "inTurn" });
  const { x } = archer._source;
  const plan = { legs: [{ turn: 0, forward: 30, climb: 0 }], bombingRun: false };
  await play(id, "move", { who: archer.uuid, plan, allowed: true });
  expectSome("a flight to the east", archer._source.x > x);
  await aerialAttack(archer, target, { weapon: testName() });
  await expectCard(await playedOut(id));
  await play(id, "stop");
}

const side = (team: Team): Side =>
  generated({ ...emptySide(team, []), name: `${testName()} ${team + 1}` }, USUAL_STRENGTH);

const teams = (): Pair<Side> => [side(0), side(1)];

async function vines(): Promise<void> {
  const tokens = testScene().tokens.size;
  const id = await openMatch(vinesGame, SCENE_ID, { teams: teams() });
  expectSame("players' tokens", testScene().tokens.size - tokens, 12);
  expectSame(
    "their level",
    levelOf(expectSome("a token", testScene().tokens.contents.at(-1))).level,
    openingLevel(testScene()).level,
  );
  await expectWindow(id);
  await play(id, "playOn", { until: "move" });
  const match = await play(id, "playOn", { until: "move" });
  expectSame("steps", snapshotOf(match).steps, 3);
  await expectCard(match);
  await play(id, "abandon");
}

/** Bets on a quick-play match, whose prices are exact and so need no simulation. */
async function bet(): Promise<void> {
  const bettor = await createPerson({ purse: 100_000 });
  const id = await openMatch(quickGame, SCENE_ID, { teams: teams() });
  const book = bookOf(matchStore.get(id));
  const markets = priceMarkets(
    book.fixture,
    expectSome("prices", book.firmForecast(wagersOf(matchStore.get(id)))),
    houseMargin(),
  );
  const offers = markets.flatMap(({ id: market, prices }) =>
    prices.flatMap(({ pick, odds }) => (odds ? { on: { market, pick }, odds } : [])),
  );
  const statusOf = (match: Match): unknown => wagersOf(match).bets.map(({ status }) => status !== "open");
  const slip = { ...expectSome("an open market", offers[0]), bettor: bettor.uuid, stake: "100" };
  expectSame("bets settled before the match", statusOf(await play(id, "wagers.bet", slip)), [false]);
  const ended = await play(id, "match");
  expectSame("bets settled after it", statusOf(ended), [true]);
  await expectCard(ended);
}

async function worker(): Promise<void> {
  const id = await openCircle();
  const stop = new AbortController();
  let runs = 0;
  try {
    const { simulateInWorker } = await import("../../games/wagers/simulator");
    await simulateInWorker({ contest: bookOf(matchStore.get(id)).contest, seed: 1 }, stop.signal, ({ forecast }) => {
      runs = forecast.runs ?? 0;
      stop.abort();
    });
  } finally {
    await play(id, "abandon");
  }
  expectSome("simulated matches", runs);
}

export const gameChecks = (): SelfCheck[] => [
  defineCheck("scorpion", scorpion),
  defineCheck("aerial", aerial),
  defineCheck("vines", vines),
  defineCheck("bet", bet),
  defineCheck("worker", worker),
];
