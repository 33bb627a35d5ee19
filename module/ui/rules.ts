import { t } from "../foundry/i18n";
import { MODULE_ID, readFlag } from "../foundry/id";
import { Refusal } from "../rules/refusal";
import type { Button } from "./draw";

/** Opens the rules journal at a rule ("S12"), a table ("2-3") or the start of a game ("vines"). */
export async function openRule(wanted: string): Promise<void> {
  const key = (/\b([sav]\d+|2-\d)\b/i.exec(wanted)?.[0] ?? wanted.trim()).toLowerCase();
  const entries = ((await game.packs.get(`${MODULE_ID}.rules`)?.getDocuments()) ?? []) as JournalEntry[];
  if (entries.length === 0) throw new Refusal("noRulesJournal");
  for (const { pages, sheet } of entries) {
    // The build lists on each page what it holds, and gives each rule a heading whose anchor is its number.
    const page = pages.find((candidate) => [readFlag(candidate, "holds")].flat().includes(key));
    const options = { pageId: page?.id, anchor: key };
    if (page) return void (await (sheet as { render(force: true, options: object): unknown }).render(true, options));
  }
  throw new Refusal("noSuchRule", { rule: wanted });
}

export const ruleLink = (rule: string): Button => ({ label: t("SWV.rules.open", { rule }), run: () => openRule(rule) });
