import { getPath } from "../../data/documents";
import type { GameManifest } from "../manifest";
import { friendlyMatch } from "./settings";

export const scorpion: GameManifest = {
  matches: { scorpion: { isOver: (state) => getPath(state, "circle.phase") === "over" } },
  settings: [friendlyMatch],
  tool: { name: "swv-scorpion", title: "SWV.game.scorpion", icon: "fire", gmOnly: true },
  importDefinition: () => import("./definition"),
};
