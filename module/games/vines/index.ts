import { getPath } from "../../data/documents";
import { getTypeData } from "../../data/typeData";
import { attempt } from "../../foundry/errors";
import { readFlag } from "../../foundry/id";
import type { Team } from "../../rules/team";
import { isQuickOver } from "../../rules/vines/outcome";
import type { GameManifest } from "../manifest";
import { VinesPlayerSheet } from "./apps/playerSheet";
import { browserContraband, browserSecrets, contrabandSetting, followsCordon, teamsSetting } from "./settings";

function watch(load: () => Promise<unknown>): void {
  // Loading the game moves into the world any contraband that 0.1.0 left in this browser.
  Hooks.once("ready", () => {
    const held = game.user.isGM && browserContraband.get();
    if (held && game.actors.some(({ uuid }) => held.includes(uuid))) void attempt(load);
  });
  Hooks.on("updateScene", (scene, changes, _options, userId) => {
    const isResized = ["width", "height", "grid"].some((key) => key in changes);
    if (isResized && userId === game.user.id && readFlag(scene, "arena"))
      void attempt(async () => (await import("./setup/arenaGrid")).fitGridToArena(scene));
  });
  // V27. A sheet shows its actor's items, so contraband that is dropped on an actor is kept as a secret instead.
  Hooks.on("preCreateItem", (item) => {
    const { parent } = item;
    const gear = getTypeData(item, "vinesGear");
    if (!parent || gear?.kind !== "contraband") return true;
    void attempt(async () => {
      await load();
      await (await import("./setup/contraband")).addContraband(parent, gear.aid);
    });
    return false;
  });
}

export const vines: GameManifest = {
  matches: {
    vines: { isOver: (state) => getPath(state, "match.phase") === "over" },
    "vines-quick": {
      isOver: (state) => isQuickOver({ goals: [getPath(state, "match.goals") ?? []].flat() as Team[] }),
    },
  },
  settings: [followsCordon, teamsSetting, contrabandSetting, browserSecrets, browserContraband],
  tool: { name: "swv-vines", title: "SWV.game.vines", icon: "leaf", gmOnly: true },
  sheets: [{ sheet: VinesPlayerSheet, type: "vinesPlayer" }],
  watch,
  importDefinition: () => import("./definition"),
};
