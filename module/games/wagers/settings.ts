import { defineSetting } from "../../data/settings";
import { MARGIN } from "../../rules/wagers/odds";

const listed = { scope: "world", config: true } as const;

export const marginSetting = defineSetting<number>("houseMargin", {
  ...listed,
  range: { min: 0, max: MARGIN.most, step: 1 },
  default: MARGIN.usual,
});

/** A bet keeps the choice that stood when it was struck. */
export const realCoins = defineSetting("realCoins", { ...listed, default: false });

/** In per cent. A macro can store any number, whatever the slider allows. */
export const houseMargin = (): number => Math.min(MARGIN.most, Math.max(0, marginSetting.get() || 0));

/** The ids of the games that can be bet on. */
export const BETTING_GAMES = ["scorpion", "vines-quick", "vines"];
