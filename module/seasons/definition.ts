// This comes with either sport, so it fetches the rest only in a world that has a season, or at a click.
import { attempt } from "../foundry/errors";
import { t } from "../foundry/i18n";
import { readFlag } from "../foundry/id";
import { wagersOf } from "../games/wagers/referee/book";
import { matchStore } from "../referee";
import { isLive, type Match } from "../referee/match";
import { doubledBets } from "../rules/wagers/doubling";
import type { Button } from "../ui/draw";
import type { GameDefinition } from "../ui/gameDefinition";
import { seasonEntries, seasonOfMatch } from "./entries";

const showSeason = async (id?: string): Promise<void> => (await import("./apps/seasonWindow")).showSeason(id);

function buttonsAfter(match: Match): Button[] {
  const season = seasonOfMatch(match.id)?.id;
  if (season) return [{ label: t("SWV.season.show"), icon: "trophy", run: () => showSeason(season) }];
  const isLatest = (other: Match): boolean => other.game !== match.game || other.writtenAt <= match.writtenAt;
  if (!game.user.isGM || !match.extensions.terms || !matchStore.all().every(isLatest)) return [];
  const again = (key: string, icon: string, doubles: boolean): Button => ({
    label: t(`SWV.season.${key}`),
    icon,
    run: async () => (await import("./rematch")).rematch(match.id, doubles),
  });
  const canDouble = doubledBets(wagersOf(match)).length > 0;
  return [again("rematch", "repeat", false), ...(canDouble ? [again("double", "coins", true)] : [])];
}

const follow = (): Promise<void> => attempt(async () => (await import("./store")).followMatches());

export const definition: GameDefinition = {
  open: () => showSeason(),
  controls(match) {
    const buttons = isLive(match) || match.abandoned ? [] : buttonsAfter(match);
    return buttons.length > 0 ? { template: "ui/actions", data: buttons } : null;
  },
  start() {
    if (seasonEntries().length > 0) void follow();
    Hooks.on("createJournalEntry", (entry) => {
      if (readFlag(entry, "season") !== undefined) void follow();
    });
  },
};
