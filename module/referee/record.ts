import { escapeEnrichers, t } from "../foundry/i18n";
import { modulePath } from "../foundry/id";
import { snapshotOf, type Match } from "./match";
import { gameOf } from "./registry";

/** The page that a match's journal entry has for each status, beside any that the GM has added. */
const PAGE_IDS = { playing: "swvMatchPlaying0", over: "swvMatchRecord00", abandoned: "swvMatchAbandon0" };
type Status = keyof typeof PAGE_IDS;

async function pageFor(match: Match, status: Status): Promise<{ name: string; text: { content: string } }> {
  const definition = gameOf(match);
  const name = t(`SWV.match.page.${status}.name`);
  const record = status === "over" && definition.record?.(match.state);
  if (record) {
    const path = modulePath(`templates/${record.template}.hbs`);
    return { name, text: { content: await foundry.applications.handlebars.renderTemplate(path, { ...record.data }) } };
  }
  const kind = definition.perScene && status === "playing" ? "sky" : "text";
  const text = t(`SWV.match.page.${status}.${kind}`, { game: t(`SWV.game.${match.game}`) });
  return { name, text: { content: `<p>${escapeEnrichers(text)}</p>` } };
}

/**
 * Keeps the page that says what a match's entry is: a match in play, its result, or one that was abandoned. `isChanged`
 * is false for a match that has only been found in the world, which gets no page but a result that it is owed.
 */
export async function updateRecordPage(match: Match, isChanged: boolean): Promise<void> {
  const entry = game.journal.get(match.id);
  if (!entry) return;
  const { status } = snapshotOf(match);
  const _id = PAGE_IDS[status];
  const outdated = Object.values(PAGE_IDS).filter((id) => id !== _id && entry.pages.has(id));
  if (outdated.length > 0) await entry.deleteEmbeddedDocuments("JournalEntryPage", outdated);
  const isOwed = isChanged || outdated.length > 0 || (status === "over" && gameOf(match).record);
  if (!isOwed || entry.pages.has(_id)) return;
  await entry.createEmbeddedDocuments("JournalEntryPage", [{ _id, ...(await pageFor(match, status)) }], {
    keepId: true,
  });
}
