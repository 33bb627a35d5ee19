import { getPath } from "../../data/documents";
import { getTypeData } from "../../data/typeData";
import { attempt } from "../../foundry/errors";
import type { Team } from "../../rules/team";
import { isQuickOver } from "../../rules/vines/outcome";
import type { GameManifest } from "../manifest";
import { VinesPlayerSheet } from "./apps/playerSheet";
import { contrabandSetting, followsCordon, secretsSetting, teamsSetting } from "./settings";

/** V27. Every client can read an actor's items, so contraband that is dropped on an actor is kept as a secret instead. */
function watch(load: () => Promise<unknown>): void {
  Hooks.on("preCreateItem", (item) => {
    const { parent } = item;
    if (!parent || getTypeData(item, "vinesGear")?.kind !== "contraband") return true;
    void attempt(async () => {
      await load();
      await (await import("./setup/contraband")).addContraband(parent);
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
  settings: [followsCordon, teamsSetting, secretsSetting, contrabandSetting],
  tool: { name: "swv-vines", title: "SWV.game.vines", icon: "leaf", gmOnly: true },
  sheets: [{ sheet: VinesPlayerSheet, type: "vinesPlayer" }],
  watch,
  importDefinition: () => import("./definition"),
};
