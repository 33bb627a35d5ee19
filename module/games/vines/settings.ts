import { defineSetting } from "../../data/settings";

/** Whether this user's view of the map follows the cordon. */
export const followsCordon = defineSetting("vinesFollow", { scope: "client", default: true });

export const teamsSetting = defineSetting<string>("vinesTeams", { scope: "world", default: "" });

/** Contraband that waits for its actor's next match. */
export const contrabandSetting = defineSetting<string>("vinesWaitingContraband", { scope: "world", default: "" });

// 0.1.0 kept secrets in the GM's browser. Nothing is added to these two.
export const browserSecrets = defineSetting<string>("vinesSecrets", { scope: "client", default: "" });
export const browserContraband = defineSetting<string>("vinesContraband", { scope: "client", default: "" });
