import * as v from "valibot";
import { decode, encodeCompressed } from "../data/stored";
import { escapeEnrichers, t } from "../foundry/i18n";
import { flagPath, MODULE_ID, readFlag } from "../foundry/id";
import { changeMessage } from "../foundry/messages";
import type { RollMode } from "../foundry/version";
import { orRefusal } from "../rules/orRefusal";
import { latestStep, type Audience, type Match } from "./match";

const CardSchema = v.object({ match: v.string(), game: v.string(), report: v.unknown() });
export type Card = v.InferOutput<typeof CardSchema>;

/** Returns null for a message that is not a referee's card. */
export function readCard(message: ChatMessage): Card | null {
  const text = readFlag(message, "card");
  // A player can put any flag on a message of their own.
  if (text === undefined || message.author?.isGM === false) return null;
  return decode("card", CardSchema, text, t("SWV.card.name"));
}

/** The latest step's report. After an undo, only that step's card has it. */
export function latestReport<Report>(match: Match<unknown, Report>): Report | null {
  const message = match.report ? undefined : game.messages.get(latestStep(match)?.id ?? "");
  return message ? ((readCard(message)?.report as Report | undefined) ?? null) : match.report;
}

/** Who may see a message that `sender` rolls for in this mode. */
export function audienceFor(mode: RollMode, sender: User): Audience {
  const gms = game.users.filter(({ isGM }) => isGM).map(({ id }) => id);
  const own = sender.id ? [sender.id] : [];
  if (mode === "public") return { whisper: [], blind: false };
  if (mode === "self") return { whisper: own, blind: false };
  return mode === "blind" ? { whisper: gms, blind: true } : { whisper: [...new Set([...gms, ...own])], blind: false };
}

/** Who may see a step's card. A step changes the world, so the GMs can read and undo it even if it was a self roll. */
export const stepAudience = (mode: RollMode, sender: User): Audience =>
  audienceFor(mode === "self" ? "gm" : mode, sender);

/** Posts or updates the latest step's card. Each client draws it from the flag; the content is only a placeholder. */
export async function postCard(match: Match, rolls: Roll[]): Promise<void> {
  const step = latestStep(match);
  if (!step || !game.journal.has(match.id)) return;
  const drawnFrom: Card = { match: match.id, game: match.game, report: match.report };
  const message = game.messages.get(step.id);
  const isPosted = message && JSON.stringify(orRefusal(() => readCard(message))) === JSON.stringify(drawnFrom);
  if (isPosted && rolls.length === 0) return;
  const card = encodeCompressed("card", drawnFrom);
  const thrown = rolls.map((roll) => JSON.stringify(roll));
  // A card with no dice on it has no roll to conceal.
  const audience = step.script || step.automatic ? step.audience : {};
  if (message) {
    // Dice So Nice takes an update with `rolls` and no new ones to mean that there are no dice to wait for.
    const added = rolls.length > 0 && { rolls: [...message._source.rolls, ...thrown] };
    return changeMessage(step.id, () => message.update({ ...audience, ...added, [flagPath("card")]: card }));
  }
  // Otherwise DCC sets `canPopout` on a message with rolls: one more write, and every client draws the card again.
  const flags: object = { core: { canPopout: true }, [MODULE_ID]: { card } };
  const data = {
    _id: step.id,
    // The speaker is only an alias, because Foundry asks a speaking actor for roll data, which some hosts cannot give for our types.
    speaker: { alias: t(`SWV.game.${match.game}`) },
    content: `<p>${escapeEnrichers(t("SWV.card.standIn"))}</p>`,
    sound: rolls.length > 0 ? CONFIG.sounds.dice : null,
  };
  await ChatMessage.create({ ...data, ...audience, rolls: thrown, flags }, { keepId: true });
}
