import { Refusal } from "../refusal";

export interface Denomination {
  id: string;
  /** In the smallest coin. */
  value: number;
  rare?: boolean;
}

/** In the smallest coin. At the longest odds, a whole ledger of such stakes still adds up exactly. */
export const MOST_STAKE = 1_000_000_000;

const LONGEST_TYPED = 100;

const LONG_NAMES: Record<string, string> = {
  pp: "platinum",
  gp: "gold",
  ep: "electrum",
  sp: "silver",
  cp: "copper",
  jade: "obol",
};

const TERM = /^(\d[\d,]*(?:\.\d+)?|\.\d+) ?([a-z]*)(?: (?:pieces?|coins?|obols?))?\.?$/;
/** A new term begins at a digit that follows a coin's name. */
const BETWEEN_TERMS = /(?<=[a-z]\.?)(?:[ ,+&]| and )*(?=\d)/;
/** Some countries write a thousand as 1.000, and one and a half as 1,5. */
const AMBIGUOUS = /^[1-9]\d{0,2}\.\d{3}$|,(?!\d{3}(?:[,.]|$))/;

function coinNamed(name: string, coins: readonly Denomination[]): Denomination | undefined {
  return coins.find(({ id }) => {
    const long = LONG_NAMES[id] ?? id;
    return [id, `${id}s`, long, `${long}s`, long.charAt(0)].includes(name);
  });
}

/**
 * Reads a stake as people type it, into the smallest coin: "5 gp", "5GP", "2 gold 5 silver", "1.5 gp", "1,000".
 * `coins` run from the largest down, and a bare number is of the largest common one.
 */
export function parseStake(typed: string, coins: readonly Denomination[]): number {
  const usual = coins.find(({ rare }) => !rare);
  const quoted = typed.trim().slice(0, LONGEST_TYPED);
  const refuse = (reason: string): Refusal => new Refusal(reason, { typed: quoted, coin: usual?.id ?? "" });
  const text = typed.normalize("NFKC").trim().toLowerCase().replace(/\s+/g, " ").replace(/^\+ ?/, "");
  if (text === "") throw refuse("wagerNoStake");
  if (text.length > LONGEST_TYPED) throw refuse("wagerBadStake");
  if (/^[-−–] ?\.?\d/.test(text)) throw refuse("wagerStakeNotPositive");

  const terms = text.split(BETWEEN_TERMS);
  // In "2 gp 5" the 5 could be of any coin.
  if (terms.length > 1 && /\d$/.test(text)) throw refuse("wagerBadStake");
  let stake = 0;
  for (const term of terms) {
    const [, digits, name = ""] = TERM.exec(term) ?? [];
    if (!digits) throw refuse("wagerBadStake");
    if (AMBIGUOUS.test(digits)) throw refuse("wagerAmbiguousStake");
    const coin = name ? coinNamed(name, coins) : usual;
    if (!coin) throw new Refusal("wagerUnknownCoin", { typed: name, coins: coins.map(({ id }) => id).join(", ") });
    stake += Number(digits.replaceAll(",", "")) * coin.value;
  }
  if (stake === 0) throw refuse("wagerStakeNotPositive");
  if (stake > MOST_STAKE) {
    throw new Refusal("wagerStakeTooHigh", { limit: MOST_STAKE / (usual?.value ?? 1), coin: usual?.id ?? "" });
  }
  // 0.07 gp is 7.000000000000001 cp.
  if (Math.abs(stake - Math.round(stake)) > 1e-6 || stake < 0.5) throw refuse("wagerSplitCoin");
  return Math.round(stake);
}
