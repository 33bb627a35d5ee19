import { defineSetting } from "../../data/settings";
import { MARGIN } from "../../rules/wagers/odds";

export const termsListeners = new Set<() => void>();

const shared = {
  scope: "world",
  config: true,
  onChange: () => termsListeners.forEach((listener) => listener()),
} as const;

const slider = { range: { min: 0, max: MARGIN.most, step: 1 } };

export const marginSetting = defineSetting<number>("houseMargin", { ...shared, ...slider, default: MARGIN.usual });

/** A bet keeps the choice that stood when it was struck. */
export const realCoins = defineSetting("realCoins", { ...shared, default: false });

/** In per cent. A macro can store any number, whatever the slider allows. */
export const houseMargin = (): number => Math.min(MARGIN.most, Math.max(0, marginSetting.get() || 0));
