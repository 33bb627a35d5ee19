import { registerMenu } from "../../../ui/menu";

/** The editor is fetched when it is wanted, which on most evenings is never. */
export function registerTableMenu(): void {
  const words = { name: "SWV.combat.editor.name", label: "SWV.combat.editor.open", hint: "SWV.combat.editor.menuHint" };
  registerMenu("aerialTablesMenu", "table", words, async () => (await import("./tableEditor")).openTableEditor());
}
