import { t } from "../../../foundry/i18n";
import { art } from "../../../foundry/id";
import { findActor } from "../../../foundry/tokens";
import { orRefusal } from "../../../rules/orRefusal";
import { Refusal } from "../../../rules/refusal";
import { openAccount, placeBet, winningsOf, type Bet, type Ledger } from "../../../rules/wagers/ledger";
import { bookmakerActor, bookmakerPays } from "../settings";
import { bettorAt } from "./bettors";
import { meansOf, requireMeans } from "./purses";

export interface Bookmaker {
  name: string;
  portrait: string;
  /** The UUID of the holder of the actor's purse, or null for the module's own bookmaker. */
  who: string | null;
  /** Whether that purse covers the bets. */
  pays: boolean;
}

/** An actor's own name may be the GM's secret, so players are given the name that its tokens have. */
export const publicName = (actor: Actor): string => actor.prototypeToken.name || actor.name;

/** The GM's chosen actor. If there is none, or it has been deleted, the game's own bookmaker stands in. */
export function bookmakerOf(gameId: string): Bookmaker {
  const actor = findActor(bookmakerActor.get());
  const sport = gameId === "scorpion" ? "circle" : "vines";
  const own = { name: t(`SWV.wagers.bookmaker.${sport}`), portrait: art(`bookmaker-${sport}`), who: null, pays: false };
  if (!actor) return own;
  const { who } = bettorAt(bookmakerActor.get());
  return { name: publicName(actor), portrait: actor.img || own.portrait, who, pays: bookmakerPays.get() };
}

/** A bookmaker who pays from a purse is the bet's layer, so it stays theirs whoever keeps the book later. */
export function placeHouseBet(ledger: Ledger, slip: Omit<Bet, "id" | "status" | "layer">, gameId: string): void {
  const { who, name, pays } = bookmakerOf(gameId);
  if (who === slip.backer) throw new Refusal("wagerOwnBook", { name });
  const layer = pays ? who : null;
  if (layer) {
    const cover = winningsOf(slip);
    // The refusal names no amount, since the purse is not the bettor's to read.
    if (cover > (meansOf(layer) ?? Infinity)) throw new Refusal("wagerTooBigForBookmaker", { name });
    const fault = orRefusal(() => requireMeans(layer, name, cover, slip.real));
    // A refusal from the host's adapter would give the actor's own name.
    if (fault instanceof Refusal) throw new Refusal(fault.reason, { ...fault.data, name });
    openAccount(ledger, layer, name);
  }
  placeBet(ledger, { ...slip, layer, ...(layer && { withBookmaker: true }) }).status = "open";
}
