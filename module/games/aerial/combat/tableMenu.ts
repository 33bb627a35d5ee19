import { MODULE_ID } from "../../../foundry/id";
import { attempt } from "../../../foundry/words";

/** The settings window wants an application. This one only fetches the editor, which most evenings never need. */
class TableMenu extends foundry.applications.api.ApplicationV2 {
  override async render(): Promise<this> {
    await attempt(async () => (await import("./tableEditor")).openTableEditor());
    return this;
  }
}

export function registerTableMenu(): void {
  game.settings.registerMenu(MODULE_ID, "aerialTablesMenu", {
    name: "SWV.combat.editor.name",
    label: "SWV.combat.editor.open",
    hint: "SWV.combat.editor.menuHint",
    icon: "fa-solid fa-table",
    type: TableMenu,
    restricted: true,
  });
}
