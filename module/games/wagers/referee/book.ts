import * as v from "valibot";
import type { MatchSnapshot } from "../../../referee/game";
import { snapshotOf, type Match } from "../../../referee/match";
import { CircleSchema, type Circle } from "../../../rules/scorpion/circle";
import { defaultOrders } from "../../../rules/vines/choices";
import { QuickMatchSchema } from "../../../rules/vines/quick";
import { FullMatchSchema } from "../../../rules/vines/state";
import { fixtureOf, type Contest, type Fixture } from "../../../rules/wagers/fixture";
import { ForecastSchema, lastForecast, type Forecast } from "../../../rules/wagers/forecast";
import { emptyLedger, LedgerSchema } from "../../../rules/wagers/ledger";
import type { Prolonging } from "../../../rules/wagers/settlement";

export const WAGERS = "wagers";

/** A forecast, with the key of the state that it was made from. */
export const QuoteSchema = v.object({ key: v.number(), forecast: ForecastSchema });
export type Quote = v.InferOutput<typeof QuoteSchema>;

/** What the bookmaker keeps beside a match. */
export const WagersSchema = v.object({ ...LedgerSchema.entries, quote: v.nullable(QuoteSchema) });
export type Wagers = v.InferOutput<typeof WagersSchema>;

export const noWagers = (): Wagers => ({ ...emptyLedger(), quote: null });

/** A match's wagers. The cast is safe because the store has checked them against the schema. */
export const wagersOf = (match: Match): Wagers => (match.extensions[WAGERS] as Wagers | undefined) ?? noWagers();

const circleIn = (state: unknown): Circle => v.parse(v.object({ circle: CircleSchema }), state).circle;

function contestOf({ game, state }: MatchSnapshot): Contest {
  if (game === "scorpion") return { game, state: circleIn(state) };
  if (game === "vines-quick") return { game, state: v.parse(v.object({ match: QuickMatchSchema }), state).match };
  const { match } = v.parse(v.object({ match: FullMatchSchema }), state);
  // The price is for the coach's play. Otherwise a team could lengthen its own odds with foolish standing orders.
  // Nobody counts as a person, so that everyone's motes are spent.
  const players = match.players.map((player) => ({ ...player, isPerson: false, standing: defaultOrders(false) }));
  return { game: "vines", state: { ...match, players } };
}

const AgreedSchema = v.object({ circle: v.pick(CircleSchema, ["agreedInnings"]) });

/** Each call for one more scorpion among the steps that can be undone, oldest first. A level circle reads as a draw. */
export function prolongingsOf(match: MatchSnapshot): Prolonging[] {
  if (match.game !== "scorpion") return [];
  const states = [match, ...match.earlier()].toReversed();
  const agreed = states.map(({ state }) => v.parse(AgreedSchema, state).circle.agreedInnings);
  return states
    .filter((_, index) => (agreed[index + 1] ?? 0) > (agreed[index] ?? 0))
    .map(({ steps, state }) => ({
      step: steps + 1,
      resultOf: fixtureOf({ game: "scorpion", state: circleIn(state) }).resultOf,
    }));
}

/** FNV-1a */
function hash(text: string): number {
  let value = 0x811c9dc5;
  for (let index = 0; index < text.length; index++) value = Math.imul(value ^ text.charCodeAt(index), 0x01000193);
  return value >>> 0;
}

/** A match between steps, as the bookmaker sees it. */
export class Book {
  readonly contest: Contest;
  readonly fixture: Fixture;
  readonly isOpen: boolean;
  #key: number | undefined;

  constructor(readonly snapshot: MatchSnapshot) {
    this.contest = contestOf(snapshot);
    this.fixture = fixtureOf(this.contest);
    this.isOpen = snapshot.status === "playing" && !snapshot.waiting && this.fixture.bettingOpen;
  }

  /** A hash of the match's state. It also seeds the simulation, so that asking again never brings a luckier price. */
  get key(): number {
    return (this.#key ??= hash(JSON.stringify(this.contest)));
  }

  /** The forecast that bets are taken at, or null if it has yet to be made. */
  firmForecast({ quote }: Wagers): Forecast | null {
    if (this.fixture.runs === 0) return lastForecast(this.fixture.forecasts(0));
    return quote?.key === this.key ? quote.forecast : null;
  }
}

const books = new WeakMap<Match, Book>();

export function bookOf(match: Match): Book {
  const book = books.get(match) ?? new Book(snapshotOf(match));
  books.set(match, book);
  return book;
}
