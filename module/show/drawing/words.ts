// Words keep their size on the screen at any zoom. Banners are HTML, so that they wrap and stay sharp.
import { canSee } from "../../foundry/tokens";
import { CHALK, label } from "../../ui/paint";
import { html } from "../../ui/templates";
import type { CueOf } from "../beats";
import { clearArea } from "../camera";
import { arch, EASINGS, shareOf } from "../poses";
import { pictureOf } from "../standIns";
import type { Painter, Surface } from "./painter";
import { scatter } from "./sprites";

/** Sizes are in screen pixels. */
const TONES = {
  harm: { colour: 0xff5a47, size: 34 },
  good: { colour: 0xffd84a, size: 32 },
  plain: { colour: CHALK, size: 21 },
};
const ROW_PX = 30;

export const float: Painter<"float"> = ({ at, text, tone, colour, row = 0 }, { layer, pointAt, still }) => {
  const words = layer.addChild(label(text, TONES[tone].size, colour ?? TONES[tone].colour));
  layer.position.copyFrom(pointAt(at, 0));
  layer.zIndex = 1;
  return (share) => {
    layer.scale.set(1 / (canvas.stage?.scale.x ?? 1));
    words.y = -ROW_PX * (row + 0.6 + (still ? 0.5 : EASINGS.out(share)));
    words.scale.set(still ? 1 : 1 + 0.35 * arch(shareOf(share, 0, 0.22)));
    words.alpha = 1 - shareOf(share, 0.75, 1);
  };
};

const css = (colour: number): string => `#${colour.toString(16).padStart(6, "0")}`;

const [ENTER_MS, LEAVE_MS] = [220, 160];

/** Lays a template over the part of the map that is in view. Its styles follow `--enter` and `--time`, in seconds. */
function overlay(cue: CueOf<"banner" | "finale">, data: object, { signal, ms, still }: Surface) {
  const element = document.createElement("div");
  const { left, right, top, bottom } = clearArea();
  element.className = "swv swv-show";
  element.role = "status";
  element.style.cssText = `left: ${left}px; top: ${top}px; width: ${right - left}px; height: ${bottom - top}px`;
  element.style.setProperty("--colour", css(cue.colour));
  element.innerHTML = html(`show/${cue.cue}`, { ...cue, ...data });
  document.body.append(element);
  signal.addEventListener("abort", () => element.remove());
  return (share: number): void => {
    const time = share * ms;
    element.style.opacity = String(Math.min(1, time / (ENTER_MS / 2), (ms - time) / LEAVE_MS));
    element.style.setProperty("--enter", String(still ? 1 : EASINGS.out(shareOf(time, 0, ENTER_MS))));
    element.style.setProperty("--time", String(still ? 9 : time / 1000));
  };
}

export const banner: Painter<"banner"> = (cue, surface) => overlay(cue, {}, surface);

const CONFETTI = 90;
const VIDEO = /\.(webm|mp4|m4v|ogv)(\?|$)/i;

export const finale: Painter<"finale"> = (cue, surface) => {
  const best = cue.best && canSee(cue.best.who) ? cue.best : undefined;
  const src = best && pictureOf(best.who)?.src;
  const confetti = Array.from({ length: surface.still || surface.gentle ? 0 : CONFETTI }, (_, index) => ({
    across: scatter(index, 1),
    speed: scatter(index, 2),
    late: scatter(index, 3),
  }));
  const teams = cue.teams.map((team) => ({ ...team, colour: css(team.colour) }));
  return overlay(cue, { teams, confetti, best, portrait: src && !VIDEO.test(src) && src }, surface);
};
