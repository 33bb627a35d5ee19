import { t } from "../foundry/i18n";
import { vinesGame } from "../games/vines/referee/game";
import { MatchTermsSchema } from "../games/vines/referee/opening";
import { openFullMatch } from "../games/vines/setup/starting";
import { bettorName } from "../games/wagers/labels";
import { wagersOf } from "../games/wagers/referee/book";
import { checkDoubling } from "../games/wagers/referee/doubling";
import { money } from "../games/wagers/referee/purses";
import { sendWagers } from "../games/wagers/send";
import { matchStore, referee } from "../referee";
import { readPayload } from "../referee/command";
import { isOf, type Match } from "../referee/match";
import { requestFor } from "../referee/request";
import { doubledBets } from "../rules/wagers/doubling";
import { confirm } from "../ui/dialogs";

function openAgain(match: Match): Promise<string> {
  const { terms } = match.extensions;
  if (!isOf(vinesGame, match))
    return referee.submit(requestFor({ game: match.game, scene: match.scene }, "open", terms));
  const { teams } = readPayload(MatchTermsSchema, terms);
  const { arena, options } = match.state.match;
  return openFullMatch(teams, game.scenes.get(match.scene ?? "") ?? arena, options);
}

/** The bets are the players' money, so the GM is shown them before they are struck. */
function agreesToDouble(match: Match): Promise<boolean> {
  checkDoubling(wagersOf(match));
  const bets = doubledBets(wagersOf(match)).map(({ backer, stake }) => `${bettorName(match, backer)} ${money(stake)}`);
  return confirm(t("SWV.season.double"), t("SWV.season.doubleHint", { bets: bets.join(", ") }));
}

/** Plays the same teams again, generated players and all. */
export async function rematch(id: string, doubles: boolean): Promise<void> {
  const match = matchStore.get(id);
  if (doubles && !(await agreesToDouble(match))) return;
  const next = await openAgain(match);
  if (doubles) await sendWagers(matchStore.get(next), "double", { match: id });
}
