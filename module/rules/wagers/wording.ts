import type { Team } from "../team";
import type { Fixture } from "./fixture";
import { readMarketId, type Competitor } from "./market";
import type { Odds } from "./odds";
import type { Price } from "./prices";

/** Looks a key up in a language file, and fills in its placeholders. */
export type Translate = (key: string, values?: Record<string, string | number>) => string;

/** Puts a fixture's markets into words, alike on the board and on the command line. */
export class Wording {
  constructor(
    private readonly fixture: Fixture,
    private readonly translate: Translate,
    private readonly nameOf = (player: Competitor): string => player.name,
  ) {}

  /** The heading for all the markets of one kind. */
  heading(kind: string): string {
    return this.translate(`SWV.wagers.market.${kind}`);
  }

  /** What sets a market apart from the others of its kind; empty for one that is alone. */
  subject(market: string): string {
    const { kind, subject } = readMarketId(market);
    const player = this.fixture.playerOf(market);
    if (player) return this.nameOf(player);
    return subject.length > 0
      ? this.translate(`SWV.wagers.subject.${kind}`, Object.fromEntries(subject.entries()))
      : "";
  }

  pick(market: string, pick: string): string {
    const style = this.fixture.kindOf(market)?.style ?? "yesNo";
    if (style === "plain") return pick;
    const player = style === "player" ? this.fixture.players[Number(pick)] : undefined;
    if (player) return this.nameOf(player);
    return (
      (style === "team" ? this.fixture.teams[Number(pick)] : undefined) ??
      this.translate(`SWV.wagers.pick.${style}.${pick}`)
    );
  }

  /** The team that a pick speaks of, for its colour. */
  teamOf(market: string, pick: string): Team | undefined {
    const style = this.fixture.kindOf(market)?.style;
    if (style === "team") return pick === "0" ? 0 : pick === "1" ? 1 : undefined;
    return this.fixture.playerOf(market, pick)?.team;
  }

  /** The market and the pick in one line. */
  bet(market: string, pick: string): string {
    const values = { market: this.heading(readMarketId(market).kind), pick: this.pick(market, pick) };
    const subject = this.subject(market);
    return subject
      ? this.translate("SWV.wagers.betOnSubject", { ...values, subject })
      : this.translate("SWV.wagers.betOn", values);
  }

  /** A bet that something happens, as a bookmaker would cry it. */
  claim(market: string, pick: string): string {
    const { kind } = readMarketId(market);
    if (this.fixture.kindOf(market)?.style === "yesNo" && !this.subject(market)) return this.heading(kind);
    return this.translate(`SWV.wagers.claim.${kind}`, { pick: this.subject(market) || this.pick(market, pick) });
  }

  odds([win, per]: Odds): string {
    return win === per ? this.translate("SWV.wagers.evens") : this.translate("SWV.wagers.odds", { win, per });
  }

  price({ odds, closed }: Price): string {
    return odds ? this.odds(odds) : this.translate(`SWV.wagers.closed.${closed}`);
  }
}

/** Rounded up, so that a sample never looks exact. */
export const plusOrMinus = (error: number): string => `±${percent(Math.ceil(error * 1000) / 1000)}`;

export const percent = (share: number): string => `${(share * 100).toFixed(1)}%`;
