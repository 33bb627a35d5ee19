import { attempt } from "../foundry/errors";
import type { GameManifest } from "../games/manifest";
import { BETTING_GAMES } from "../games/wagers/settings";
import { seasonEntries } from "./entries";

/** Seasons have no kind of match of their own, but they load, and add to a match's controls, as a game does. */
export const seasons: GameManifest = {
  loadsWith: BETTING_GAMES,
  settings: [],
  tool: { name: "swv-season", title: "SWV.season.title", icon: "trophy", gmOnly: true },
  watch: (load) => void Hooks.once("ready", () => void (seasonEntries().length > 0 && attempt(load))),
  importDefinition: () => import("./definition"),
};
