import { t } from "../foundry/i18n";
import { modulePath } from "../foundry/id";
import type { Match } from "./match";
import { gameOf, isOver } from "./registry";

const RECORD_ID = "swvMatchRecord00";

/** A finished match leaves a page in its journal entry, and loses it again if the end is undone. */
export async function updateRecordPage(match: Match): Promise<void> {
  const definition = gameOf(match);
  const entry = game.journal.get(match.id);
  const page = entry?.pages.get(RECORD_ID);
  if (!definition.record || match.question || isOver(match) === Boolean(page)) return;
  if (page) return void (await page.delete());
  const { template, data: context } = definition.record(match.state);
  const content = await foundry.applications.handlebars.renderTemplate(modulePath(`templates/${template}.hbs`), {
    ...context,
  });
  const data = { _id: RECORD_ID, name: t("SWV.match.record"), text: { content } };
  await entry?.createEmbeddedDocuments("JournalEntryPage", [data], { keepId: true });
}
