import { getPath, members, type Readable, type ReadableActor } from "../../../data/documents";
import { toNumber } from "../../../data/fields";
import type { Coin, Stack, Unread } from "../../host";
import { coinsWith, itemsOf, systemOf, text } from "../../reading";

// Coins are ordinary items, which only their names, tags and prices tell from other treasure.

export const COINS = coinsWith({ pp: 500, ep: 50 });

/** Dearer "Gold" is more likely an ingot. */
const DEAREST_COIN = 1000;

/** In the languages that the system is translated into. */
const METALS: Record<string, RegExp> = {
  pp: /^(pp|platin\p{L}*|platí|platyn\p{L}*|платин\p{L}*|铂金?|백금)$/u,
  ep: /^(ep|ele[ck]tr\p{L}*|électrum|elettro|электр\p{L}*)$/u,
  gp: /^(gp|gold|guld|or|oro|ouro|złot\p{L}*|золот\p{L}*|金|금)$/u,
  sp: /^(sp|silver|silber|argento?|plata|prata|srebr\p{L}*|серебр\p{L}*|银|은)$/u,
  cp: /^(cp|copper|kupfer|koppar|cuivre|cobre|coure|rame|miedz\p{L}*|мед\p{L}*|铜|동)$/u,
};
const MONEY =
  /coins?|pi[eè]ces?|pe[cç][ae]s?|mone[dt][aey]s?|moedas?|münzen?|stücke?|mynt|sztuk[ai]|монет[аы]?|части|币|화/gu;

export const itemTags = ({ system }: Readable): string[] =>
  members(getPath(system, "tags")).map((tag) => text(getPath(tag, "value")).toLowerCase());

/** The coin in "GP", "[01.00] Gold (gp)", "Silver pieces" or "Monete d'Oro"; but not "Gold ring" or "Gem (1 gp)". */
function coinNamed(name: string): Coin | undefined {
  const metal = name
    .toLowerCase()
    .replace(/\[[^[\]]*\]|\(..\)|\bd['’]|\b(de|di|of)\b/g, "")
    .replace(MONEY, "")
    .trim();
  return COINS.find(({ id }) => METALS[id]?.test(metal));
}

/** The coin that an item is, "unclear" if it may be money, and null if it is not. */
function coinOf(item: Readable): Coin | "unclear" | null {
  const get = systemOf(item);
  const price = Math.round(toNumber(get("cost")) * 100);
  const priced = COINS.find(({ value }) => value === price);
  const named = coinNamed(item.name);
  const words = [item.name.toLowerCase(), ...itemTags(item)].join(" ");
  const called = /\bcoins?$/i.test(item.name) || itemTags(item).some((tag) => /^coins?$/.test(tag));
  const abbreviated = priced && /^\p{L}{2}$/u.test(item.name.trim());

  if (named || (get("treasure") && (called || abbreviated))) {
    if (price > DEAREST_COIN) return "unclear";
    // The price wins: the system's own platinum costs 10 gp, and the book's 5.
    if (price > 0) return priced ?? { id: `${price}cp`, value: price, rare: true };
    return named ?? "unclear";
  }
  const heap = get("treasure") && priced && toNumber(get("quantity.value")) > 1;
  return heap && !/\bgems?\b/.test(words) ? "unclear" : null;
}

export const coinStacks = (actor: ReadableActor): Stack[] =>
  itemsOf(actor, "item").flatMap((item) => {
    const coin = coinOf(item);
    return coin && coin !== "unclear" ? [{ coin, item, path: "system.quantity.value" }] : [];
  });

export const unclearCoins = (actor: ReadableActor): Unread[] =>
  itemsOf(actor, "item")
    .filter((item) => coinOf(item) === "unclear")
    .map(({ name }) => ({ about: "purse", found: name }));
