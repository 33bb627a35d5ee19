import { defineSetting } from "../../data/settings";

export const stalling = defineSetting("stalling", { scope: "world", config: true, default: false });

export const coinFeet = defineSetting<string>("coinFeet", {
  scope: "world",
  config: true,
  default: "10",
  choices: { 5: "SWV.setting.coinFeet.five", 10: "SWV.setting.coinFeet.ten" },
});
