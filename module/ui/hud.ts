import { attempt } from "../foundry/errors";
import { t } from "../foundry/i18n";
import { displayedMatches, onMatchDisplayed } from "./displayedMatches";
import { draw, type Button } from "./draw";
import { gameViewOf, loadedDefinitions, type HudGroupMaker } from "./gameDefinition";
import { isAskedOf, promptIn } from "./prompt";
import { checkPlaces, definePlace, lookAt } from "./questionPlace";
import { onRefreshViews } from "./refresh";
import { templatesLoaded, templatesReady } from "./templates";

const MARGIN_PX = 10;

let current:
  { root: HTMLElement; token: TokenDocument; lastGroup: HudGroupMaker; open?: boolean; unfolded?: boolean } | undefined;

/** `lastGroup` comes after the groups of the games. */
export function registerHud(lastGroup: HudGroupMaker): void {
  Hooks.on("renderTokenHUD", (hud, element) => {
    const token = hud.object?.document;
    if (!token) return;
    element.querySelector(".swv-hud")?.remove();
    const root = Object.assign(document.createElement("div"), { className: "swv swv-hud" });
    (element.querySelector(".col.right") ?? element).append(root);
    // The HUD's own form would save our inputs to the token.
    root.addEventListener("change", (event) => event.stopPropagation());
    current = { ...(current?.token === token && current), root, token, lastGroup };
    lookAt("hud");
    void attempt(() => (templatesReady() ? drawPalette() : templatesLoaded().then(drawPalette)));
  });
  definePlace("hud", (match) => {
    const isShown = current?.open !== false && canvas.tokens?.hud?.object?.document === current?.token;
    return isShown && current !== undefined && isAskedOf(match, current.token.uuid);
  });
  // Releasing a token dismisses its HUD.
  Hooks.on("controlToken", () => void setTimeout(checkPlaces));
  Hooks.on("closeTokenHUD", () => void setTimeout(checkPlaces));
  Hooks.on("canvasPan", () => current?.root.isConnected && fitPalette());
  onMatchDisplayed(refreshHud);
  onRefreshViews(refreshHud);
}

/**
 * Keeps the palette readable and on screen, although the HUD shrinks with the map. It waits a frame, because Foundry
 * positions the HUD after the render hook.
 */
function fitPalette(): void {
  requestAnimationFrame(() => {
    const root = current?.root;
    const palette = root?.querySelector<HTMLElement>(".swv-palette");
    if (!root?.offsetWidth || !palette) return;
    const { width, right, top, height } = root.getBoundingClientRect();
    const [middle, half] = [top + height / 2, palette.offsetHeight / 2 + MARGIN_PX];
    const room = (document.querySelector("#sidebar")?.getBoundingClientRect().left ?? innerWidth) - right - MARGIN_PX;
    root.style.setProperty("--swv-unzoom", `${root.offsetWidth / width}`);
    // With no room on the right, it goes to the left of the whole HUD, so that the token stays in sight.
    const hudLeft = root.closest("#token-hud")?.querySelector(".col.left")?.getBoundingClientRect().left ?? right;
    const shift =
      room < palette.offsetWidth ? Math.min(room, hudLeft - right - 2 * MARGIN_PX) - palette.offsetWidth : 0;
    root.style.setProperty("--swv-nudge-x", `${shift}px`);
    root.style.setProperty("--swv-nudge-y", `${Math.max(half, Math.min(middle, innerHeight - half)) - middle}px`);
  });
}

function refreshHud(): void {
  if (current?.root.isConnected && templatesReady()) drawPalette();
}

function drawPalette(): void {
  const hud = current;
  if (!hud) return;
  const { root, token } = hud;
  const makers = [...loadedDefinitions().flatMap((definition) => definition.hud ?? []), hud.lastGroup];
  const groups = makers.flatMap((groupFor) => groupFor(token) ?? []).filter(({ actions }) => actions.length > 0);
  const asking = [...displayedMatches().values()].find((match) => isAskedOf(match, token.uuid));
  const open = hud.open ?? (asking !== undefined || groups.some(({ playing }) => playing));
  const toggle: Button = {
    label: t("SWV.title"),
    repeats: true,
    run: () => {
      hud.open = !open;
      drawPalette();
    },
  };
  const played = groups.filter(({ theme }) => groups.some((group) => group.playing && group.theme === theme));
  const rest = played.length > 0 ? groups.filter((group) => !played.includes(group)) : [];
  const more: Button = {
    label: t(hud.unfolded ? "SWV.hud.less" : "SWV.hud.more"),
    icon: hud.unfolded ? "chevron-up" : "chevron-down",
    repeats: true,
    run: () => {
      hud.unfolded = !hud.unfolded;
      drawPalette();
    },
  };
  draw(root, "ui/hud", {
    toggle,
    open,
    prompt: asking && promptIn("hud", asking),
    theme: asking && gameViewOf(asking).theme,
    groups: played.length > 0 ? [...played, ...(hud.unfolded ? rest : [])] : groups,
    tools: rest.length > 0 ? [more] : [],
  });
  fitPalette();
}
