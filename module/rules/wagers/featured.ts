import type { Fixture } from "./fixture";
import { NOBODY, type Competitor } from "./market";
import type { PricedMarket } from "./prices";

export interface Selected {
  market: string;
  pick: string;
}

interface Candidate extends Selected {
  kind: string;
  chance: number;
  player: Competitor | undefined;
}

const FEWEST_OFFERS = 5;
const FEWEST_SPECIALS = 3;

/** After the bet on a player come a long shot and a fair chance, and then more in between if the board is short. */
const WANTED_CHANCES = [0.08, 0.35, 0.2, 0.5, 0.12];

/** Nobody is tempted by a bet that something will not happen, and a line of rounds needs explaining. */
function isTempting(fixture: Fixture, { market, pick }: Selected): boolean {
  const style = fixture.kindOf(market)?.style;
  return style !== "overUnder" && pick !== NOBODY && (style !== "yesNo" || pick === "true");
}

/**
 * The offers that the board opens with beside the winner: all open, and each of another kind. The first is on the player
 * in whom the bettor has most `interest`, and a player of negative interest is never named.
 */
export function specialsOf(
  fixture: Fixture,
  markets: PricedMarket[],
  interest: (player: Competitor) => number,
): Selected[] {
  const open = markets.flatMap(({ id: market, kind, prices }) =>
    prices
      .filter(({ odds }) => odds)
      .map(({ pick, chance }): Candidate => ({ market, pick, kind, chance, player: fixture.playerOf(market, pick) })),
  );
  const interestIn = ({ player }: Candidate): number => (player ? interest(player) : 0);
  const winners = open.filter(({ kind }) => kind === "winner").length;
  let left = open.filter((one) => one.kind !== "winner" && isTempting(fixture, one) && interestIn(one) >= 0);

  const chosen: Candidate[] = [];
  const take = ([best]: Candidate[]): void => {
    if (!best) return;
    chosen.push(best);
    left = left.filter(({ kind, player }) => kind !== best.kind && !(player && player === best.player));
  };
  take(left.filter(({ player }) => player).sort((a, b) => interestIn(b) - interestIn(a) || b.chance - a.chance));
  for (const wanted of WANTED_CHANCES.slice(0, Math.max(FEWEST_SPECIALS, FEWEST_OFFERS - winners) - chosen.length)) {
    const distance = ({ chance }: Candidate): number => Math.abs(Math.log(chance / wanted));
    take(left.toSorted((a, b) => distance(a) - distance(b)));
  }
  return chosen.sort((a, b) => b.chance - a.chance).map(({ market, pick }) => ({ market, pick }));
}
