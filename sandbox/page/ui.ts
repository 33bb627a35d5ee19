import { notifications } from "../applications/notifications";
import "../applications/tooltip";
import { openLink } from "../applications/plainSheets";
import { Hooks } from "../core/hooks";
import { closest, find } from "../core/html";
import { strict } from "../core/strict";
import { debounce } from "../core/utils";
import { onChange } from "../documents/changes";
import { ChatLog } from "./chatLog";
import { CombatTracker } from "./combatTracker";
import { CompendiumDirectory } from "./compendiumTab";
import { SceneControls } from "./controls";
import { ActorDirectory, ItemDirectory, JournalDirectory } from "./directories";
import { SceneNavigation } from "./navigation";
import type { Panel } from "./panel";
import { Players } from "./players";
import { Settings } from "./settingsTab";

const panels = {
  chat: new ChatLog(),
  combat: new CombatTracker(),
  actors: new ActorDirectory(),
  items: new ItemDirectory(),
  journal: new JournalDirectory(),
  compendium: new CompendiumDirectory(),
  settings: new Settings(),
  controls: new SceneControls(),
  nav: new SceneNavigation(),
  players: new Players(),
};

/** Which panels a change of each kind of document redraws. */
const REDRAWN: Record<string, Panel[] | undefined> = {
  Actor: [panels.actors],
  Item: [panels.items],
  JournalEntry: [panels.journal],
  Folder: [panels.actors, panels.items, panels.journal],
  Combat: [panels.combat],
  Combatant: [panels.combat],
  Scene: [panels.nav],
};
const LISTED = ["name", "img", "folder", "ownership", "active", "navigation", "round", "turn", "initiative"];

/** The practice table's sidebar never collapses. */
const sidebar = strict("ui.sidebar", { changeTab, expanded: true, tabGroups: { primary: "chat" } });

function changeTab(tab: string): void {
  sidebar.tabGroups.primary = tab;
  find(document, "#sidebar").dataset.tab = tab;
  for (const button of document.querySelectorAll<HTMLElement>("#sidebar-tabs button")) {
    button.ariaPressed = String(button.dataset.tab === tab);
  }
  if (tab === "settings" || tab === "compendium") void panels[tab].render();
}

export const ui = strict("ui", { notifications, sidebar, ...panels });

export async function showInterface(): Promise<void> {
  const stale = new Set<Panel>();
  const redraw = debounce(() => stale.forEach((panel) => stale.delete(panel) && void panel.render()), 0);
  onChange(({ document, action, changed }) => {
    if (action === "update" && !LISTED.some((key) => key in changed)) return;
    for (const panel of REDRAWN[document.documentName] ?? []) stale.add(panel);
    redraw();
  });
  Hooks.on("canvasReady", () => [panels.nav, panels.combat].map((panel) => panel.render()));
  for (const hook of ["userConnected", "pauseGame"]) Hooks.on(hook, () => panels.players.render());
  addEventListener("click", (event) => {
    const tab = closest(event, "#sidebar-tabs button")?.dataset.tab;
    if (tab) changeTab(tab);
    const link = closest(event, "a[data-link]");
    if (link) openLink(link.dataset.uuid ?? "");
  });
  await Promise.all(Object.values(panels).map((panel) => panel.render({ force: true })));
}
