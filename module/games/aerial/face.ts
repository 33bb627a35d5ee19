import { findToken } from "../../foundry/tokens";
import type { Sky } from "../../rules/aerial/sky/sky";
import type { Face } from "../../ui/face";
import { roundActions, skyWindow } from "./board";
import { flightCard } from "./card";
import { aerialGame } from "./game";
import type { SkyReport } from "./report";

export const aerialFace: Face<Sky, SkyReport> = {
  game: aerialGame,
  theme: "aerial",
  nameOf: (_match, who) => findToken(who)?.name ?? "",
  card: flightCard,
  actions: roundActions,
  // It opens when rounds begin, since a single attack or a climb needs no window.
  window: { width: 340, opensItself: false, view: skyWindow },
};
