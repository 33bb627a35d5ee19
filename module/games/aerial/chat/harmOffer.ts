import * as v from "valibot";
import { decode, encode } from "../../../data/stored";
import { escapeEnrichers, t } from "../../../foundry/i18n";
import { MODULE_ID } from "../../../foundry/id";
import { findToken, tokenOf } from "../../../foundry/tokens";
import type { CombatAction } from "../../../rules/aerial/combat/actions";
import { PARTS, type Location } from "../../../rules/aerial/tables/schema";
import { draw } from "../../../ui/draw";
import type { Prompt } from "../../../ui/gameView";
import { sendAction } from "../client/attacks";
import { sceneOf } from "../world/coordinates";
import { bodyBlock } from "./bodyDiagram";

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
    await message.delete();
  };
  const dismiss = { label: t("SWV.combat.offer.dismiss"), run: () => message.delete() };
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
    blocks: [bodyBlock({ ridden: false, open: PARTS, pick })],
    actions: [dismiss],
  };
}

export function drawOffer(message: ChatMessage, content: Element, text: unknown): void {
  const offer = decode("offer", OfferSchema, text, t("SWV.card.name"));
  const root = Object.assign(document.createElement("div"), { className: "swv swv-card swv-aerial" });
  content.replaceChildren(root);
  const prompt = { ...promptOf(message, offer), yours: true };
  const title = findToken(offer.target)?.name ?? offer.name;
  draw(root, "ui/card", { icon: "droplet", title, subtitle: t("SWV.combat.offer.subtitle"), controls: { prompt } });
}
