import * as v from "valibot";
import { decode, encode } from "../data/stored";
import { flagPath, MODULE_ID, readFlag } from "../foundry/id";
import type { RollMode } from "../foundry/version";
import { inert, t } from "../foundry/words";
import { gameOf, latestStep, type Audience, type Match } from "./match";
import { checkSeat } from "./seat";

const CardSchema = v.object({ match: v.string(), game: v.string(), report: v.unknown() });
export type Card = v.InferOutput<typeof CardSchema>;

/** Null for a message that is not a referee's card. */
export function readCard(message: ChatMessage): Card | null {
  const text = readFlag(message, "card");
  // A player can put any flag on a message of his own.
  if (text === undefined || message.author?.isGM === false) return null;
  return decode("card", CardSchema, text, t("SWV.card.name"));
}

/** Who sees a card that `sender` rolls for in this mode. The referee is its author, and `blind` keeps an author out too. */
export function audienceFor(mode: RollMode, sender: User): Audience {
  const gms = game.users.filter(({ isGM }) => isGM).map(({ id }) => id);
  const own = sender.id ? [sender.id] : [];
  if (mode === "public") return { whisper: [], blind: false };
  if (mode === "self") return { whisper: own, blind: !sender.isSelf };
  return mode === "blind" ? { whisper: gms, blind: true } : { whisper: [...new Set([...gms, ...own])], blind: false };
}

/** By step, oldest first, the cards that have yet to be written; null for one that is to go. */
const due = new Map<string, { match: Match; rolls: Roll[] } | null>();

export function oweCard(match: Match, rolls: Roll[] = []): void {
  const step = latestStep(match);
  if (step && match.report !== null) due.set(step.id, { match, rolls: [...(due.get(step.id)?.rolls ?? []), ...rolls] });
}

export const withdrawCard = (stepId: string): void => void due.set(stepId, null);

export const forgetCards = (): void => due.clear();

/** A card that can never be written must not hold back all that follow it. */
const MOST_TRIES = 5;
let tries = 0;

/** Stops at the first that fails, so that the log keeps its order. */
export async function sendCards(): Promise<void> {
  for (const [id, card] of due) {
    checkSeat();
    if (++tries <= MOST_TRIES) await (card ? postCard(card.match, card.rolls) : game.messages.get(id)?.delete());
    due.delete(id);
    tries = 0;
  }
}

/** Posts or updates the latest step's card. Each client draws it from the flag; the content is only a stand-in. */
async function postCard(match: Match, rolls: Roll[]): Promise<void> {
  const step = latestStep(match);
  if (!step || !game.journal.has(match.id)) return;
  const card = encode("card", { match: match.id, game: match.game, report: match.report });
  const message = game.messages.get(step.id);
  const thrown = rolls.map((roll) => JSON.stringify(roll));
  // A card with no dice on it has no roll to conceal.
  const audience = step.script || step.automatic ? step.audience : {};
  if (message) {
    if (readFlag(message, "card") === card && rolls.length === 0) return;
    // Dice So Nice takes an update with `rolls` and no new ones to mean that there are no dice to wait for.
    const added = rolls.length > 0 && { rolls: [...message._source.rolls, ...thrown] };
    await message.update({ ...audience, ...added, [flagPath("card")]: card });
    return;
  }
  // Otherwise DCC sets `canPopout` on a message with rolls: one more write, and every client draws the card again.
  const flags: object = { core: { canPopout: true }, [MODULE_ID]: { card } };
  const data = {
    _id: step.id,
    // An alias alone: Foundry asks a speaking actor for roll data, which some hosts cannot give for our types.
    speaker: { alias: t(`SWV.game.${match.game}`) },
    content: `<p>${inert(t("SWV.card.standIn"))}</p>`,
    sound: rolls.length > 0 ? CONFIG.sounds.dice : null,
  };
  await ChatMessage.create({ ...data, ...audience, rolls: thrown, flags }, { keepId: true });
}

const RECORD_ID = "swvMatchRecord00";

/** A finished match leaves a page in its journal entry, and loses it again if the end is undone. */
export async function keepRecord(match: Match): Promise<void> {
  const definition = gameOf(match);
  const entry = game.journal.get(match.id);
  const page = entry?.pages.get(RECORD_ID);
  if (!definition.record || match.question || definition.isOver(match.state) === Boolean(page)) return;
  if (page) return void (await page.delete());
  const data = { _id: RECORD_ID, name: t("SWV.match.record"), text: { content: definition.record(match.state) } };
  await entry?.createEmbeddedDocuments("JournalEntryPage", [data], { keepId: true });
}
