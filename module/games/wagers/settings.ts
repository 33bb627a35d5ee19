import { defineSetting } from "../../data/settings";
import { clamp } from "../../rules/numbers";
import { MARGIN } from "../../rules/wagers/odds";

const listed = { scope: "world", config: true } as const;

export const marginSetting = defineSetting<number>("houseMargin", {
  ...listed,
  range: { min: 0, max: MARGIN.most, step: 1 },
  default: MARGIN.usual,
});

/** Whether bets move coins on sheets. A bet keeps the value that this had when the bet was placed. */
export const realCoins = defineSetting("realCoins", { ...listed, default: false });

/** The UUID of the world actor who is the bookmaker, or blank for the module's own. */
export const bookmakerActor = defineSetting<string>("bookmaker", { scope: "world", default: "" });

/** Whether that actor covers new bets from their own purse. Otherwise the house has no limit. */
export const bookmakerPays = defineSetting("bookmakerPays", { scope: "world", default: false });

/** What each match holds of each bettor's coins. It is blank in a world that has not recorded that yet. */
export const heldStakes = defineSetting<string>("heldStakes", { scope: "world", default: "" });

/** In per cent. A macro can store any number, whatever the slider allows. */
export const houseMargin = (): number => clamp(marginSetting.get() || 0, 0, MARGIN.most);

/** The ids of the games that can be bet on. */
export const BETTING_GAMES = ["scorpion", "vines-quick", "vines"];
