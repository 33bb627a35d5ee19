import { MODULE_ID } from "../foundry/id";
import { attempt, t } from "../foundry/words";
import { registerDrops } from "./drops";
import { showGallery } from "./load";
import { drawWelcome, welcomeOnce } from "./welcome";

/** The settings window wants a class to render, and the gallery must fetch its entries before it is made. */
class GalleryMenu extends foundry.applications.api.ApplicationV2 {
  override async render(): Promise<this> {
    await attempt(showGallery);
    return this;
  }
}

function addDirectoryButton(_directory: unknown, element: HTMLElement): void {
  if (!game.user.isGM || element.querySelector(".swv-open-gallery")) return;
  const button = Object.assign(document.createElement("button"), { type: "button", className: "swv-open-gallery" });
  button.innerHTML = `<i class="fa-solid fa-feather-pointed" aria-hidden="true"></i>`;
  button.append(t("SWV.gallery.title"));
  button.addEventListener("click", () => void attempt(showGallery));
  element.querySelector(".header-actions")?.append(button);
}

export function register(): void {
  game.settings.registerMenu(MODULE_ID, "gallery", {
    name: "SWV.gallery.menu",
    label: "SWV.gallery.open",
    hint: "SWV.gallery.menuHint",
    icon: "fa-solid fa-images",
    type: GalleryMenu,
    restricted: true,
  });
  registerDrops();
  Hooks.on("renderActorDirectory", addDirectoryButton);
  Hooks.on("renderChatMessageHTML", drawWelcome);
  Hooks.once("ready", () => void attempt(welcomeOnce));
}
