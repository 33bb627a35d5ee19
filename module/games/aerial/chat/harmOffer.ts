import * as v from "valibot";
import { decode, encode } from "../../../data/stored";
import { escapeEnrichers, t } from "../../../foundry/i18n";
import { MODULE_ID } from "../../../foundry/id";
import { deleteMessage } from "../../../foundry/messages";
import { findToken, tokenOf } from "../../../foundry/tokens";
import { cachedCreature } from "../../../hosts/creatureCache";
import type { CombatAction } from "../../../rules/aerial/combat/actions";
import { PARTS, type Location } from "../../../rules/aerial/tables/schema";
import { draw } from "../../../ui/draw";
import type { Prompt } from "../../../ui/gameView";
import { sendAction } from "../client/attacks";
import { skyMatchOf } from "../client/displayedSky";
import { sceneOf } from "../world/coordinates";
import { carrierToken, isRaised } from "../world/fliers";
import { bodyBlock, planOf } from "./bodyDiagram";

const OfferSchema = v.object({
  target: v.string(),
  name: v.string(),
  isRider: v.boolean(),
  /** HP before and after. Null for sleep or paralysis, on a card that version 0.1.0 posted. */
  loss: v.nullable(v.object({ from: v.number(), to: v.number() })),
});
type Offer = v.InferOutput<typeof OfferSchema>;

/** Whispers a card to the GMs. It is not a step, so play goes on whether or not anyone answers it. */
export async function postOffer(offer: Offer): Promise<void> {
  const flags: object = { [MODULE_ID]: { offer: encode("offer", offer) } };
  await ChatMessage.create({
    speaker: { alias: t("SWV.game.aerial") },
    content: `<p>${escapeEnrichers(t("SWV.card.standIn"))}</p>`,
    whisper: game.users.filter(({ isGM }) => isGM).map(({ id }) => id),
    flags,
  });
}

function promptOf(message: ChatMessage, { target, name, isRider, loss }: Offer): Prompt {
  const take = async (action: CombatAction): Promise<void> => {
    await sendAction(sceneOf(tokenOf(target)), action);
    await deleteMessage(message.id ?? "");
  };
  const dismiss = { label: t("SWV.combat.offer.dismiss"), run: () => deleteMessage(message.id ?? "") };
  if (!loss) {
    const drop = { label: t("SWV.combat.offer.drop"), primary: true, run: () => take({ type: "disable", target }) };
    return { text: t("SWV.combat.offer.disabled", { name }), actions: [drop, dismiss] };
  }
  const pick = (location: Location): Promise<void> => take({ type: "harm", target, ...loss, location });
  const values = { name, amount: loss.from - loss.to };
  if (isRider) {
    const apply = { label: t("SWV.combat.offer.apply"), primary: true, run: () => pick("rider") };
    return { text: t("SWV.combat.offer.lostRider", values), actions: [apply, dismiss] };
  }
  if (loss.to <= 0) {
    const drop = { label: t("SWV.combat.offer.drop"), primary: true, run: () => pick("body") };
    return { text: t("SWV.combat.offer.out", values), actions: [drop, dismiss] };
  }
  return {
    text: t("SWV.combat.offer.lost", values),
    blocks: [bodyBlock({ plan: planOf(target), ridden: false, open: PARTS, pick })],
    actions: [dismiss],
  };
}

/** Why there is nothing left to ask, if that is so. */
function lapseOf({ target, loss }: Offer): "skyGone" | "healed" | "landed" | null {
  const token = findToken(target);
  if (!token?.actor) return "landed";
  const sky = skyMatchOf(sceneOf(token))?.state;
  if (!sky) return "skyGone";
  if (loss && cachedCreature(token.actor).hp >= loss.from) return "healed";
  return isRaised(sky, carrierToken(sky, token)) ? null : "landed";
}

/** Each drawn offer's way of drawing itself again. A lapsed offer is kept, since Undo can make it matter again. */
const drawn = new Map<HTMLElement, () => void>();

export function redrawOffers(): void {
  for (const redraw of drawn.values()) redraw();
}

export function drawOffer(message: ChatMessage, content: Element, text: unknown): void {
  const offer = decode("offer", OfferSchema, text, t("SWV.card.name"));
  const root = Object.assign(document.createElement("div"), { className: "swv swv-card swv-aerial" });
  content.replaceChildren(root);
  let shown: ReturnType<typeof lapseOf> | undefined;
  const redraw = (): void => {
    if (shown !== undefined && !game.messages.has(message.id ?? "")) return void drawn.delete(root);
    const lapse = lapseOf(offer);
    if (lapse === shown) return;
    shown = lapse;
    const title = findToken(offer.target)?.name ?? offer.name;
    const body = lapse
      ? { lines: [{ text: t(`SWV.combat.offer.lapsed.${lapse}`, { name: title }), tone: "aside" }] }
      : { controls: { prompt: { ...promptOf(message, offer), yours: true } } };
    draw(root, "ui/card", { icon: "droplet", title, subtitle: t("SWV.combat.offer.subtitle"), ...body });
  };
  drawn.set(root, redraw);
  redraw();
}
