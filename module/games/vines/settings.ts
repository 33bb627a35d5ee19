import { defineSetting } from "../../data/settings";

/** Whether this user's view of the map follows the cordon. */
export const followsCordon = defineSetting("vinesFollow", { scope: "client", default: true });

export const teamsSetting = defineSetting<string>("vinesTeams", { scope: "world", default: "" });

// Every player's browser can read what the world stores, so these two stay in the GM's own browser.

/** Who is throwing a match, and who carries contraband in it. */
export const secretsSetting = defineSetting<string>("vinesSecrets", { scope: "client", default: "" });

/** Contraband that waits for its actor's next match, as that actor's UUID once for each piece. */
export const contrabandSetting = defineSetting<string>("vinesContraband", { scope: "client", default: "" });
