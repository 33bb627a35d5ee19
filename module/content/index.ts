import { attempt } from "../foundry/errors";
import { t } from "../foundry/i18n";
import { registerMenu } from "../ui/menu";
import { registerDrops } from "./drops";
import { showGallery } from "./load";
import { drawWelcome, welcomed, welcomeOnce } from "./welcome";

function addDirectoryButton(_directory: unknown, element: HTMLElement): void {
  if (!game.user.isGM || element.querySelector(".swv-open-gallery")) return;
  const button = Object.assign(document.createElement("button"), { type: "button", className: "swv-open-gallery" });
  button.innerHTML = `<i class="fa-solid fa-feather-pointed" aria-hidden="true"></i>`;
  button.append(t("SWV.gallery.title"));
  button.addEventListener("click", () => void attempt(showGallery));
  element.querySelector(".header-actions")?.append(button);
}

export function registerContent(): void {
  const words = { name: "SWV.gallery.menu", label: "SWV.gallery.open", hint: "SWV.gallery.menuHint" };
  registerMenu({ key: "gallery", icon: "images", labels: words, open: showGallery });
  welcomed.register();
  registerDrops();
  Hooks.on("renderActorDirectory", addDirectoryButton);
  Hooks.on("renderChatMessageHTML", drawWelcome);
  Hooks.once("ready", () => void attempt(welcomeOnce));
}
