import { t } from "../../../foundry/i18n";
import { canReadSheet, findActor } from "../../../foundry/tokens";
import type { Match } from "../../../referee/match";
import { required } from "../../../rules/refusal";
import { TEAMS } from "../../../rules/team";
import { findPrice, type PricedMarket } from "../../../rules/wagers/prices";
import { ask } from "../../../ui/dialogs";
import type { Inputs } from "../../../ui/draw";
import { bookOf } from "../referee/book";
import { bookmakerOf, publicName } from "../referee/bookmaker";
import { meansOf, money } from "../referee/purses";
import { bookmakerActor, bookmakerPays } from "../settings";

/** How many times as likely to win a team must be for the bookmaker to fancy it, and to be sure of it. */
const FANCIED = 1.25;
const SURE = 4;

/** What the bookmaker says of the match. It tells no more than the odds do. */
function patter(match: Match, markets: PricedMarket[] | null): string {
  const { isOpen, fixture } = bookOf(match);
  if (!isOpen || !markets) return t(isOpen ? "SWV.wagers.patter.working" : "SWV.wagers.patter.shut");
  const [first = 0, second = 0] = TEAMS.map((team) => findPrice(markets, "winner", String(team))?.chance);
  const lead = Math.max(first, second) / Math.min(first, second);
  const [favourite, outsider] = first > second ? fixture.teams : ([fixture.teams[1], fixture.teams[0]] as const);
  return t(`SWV.wagers.patter.${lead >= SURE ? "sure" : lead >= FANCIED ? "fancied" : "close"}`, {
    favourite,
    outsider,
  });
}

/** The head of the board. `markets` is null until the prices are firm. */
export function bookmakerView(match: Match, markets: PricedMarket[] | null): object {
  const { name, portrait, who, pays } = bookmakerOf(match.game);
  const means = who && pays && canReadSheet(findActor(who)) ? meansOf(who) : null;
  return {
    name,
    portrait,
    patter: patter(match, markets),
    means: means !== null && t("SWV.wagers.bookmaker.means", { amount: money(means) }),
    change: game.user.isGM && { label: t("SWV.wagers.bookmaker.change"), run: askForBookmaker },
  };
}

/** Only an actor of the world will do: a token goes with its scene, and a compendium's actor has no purse to write to. */
const worldActor = (uuid: unknown): Actor =>
  required(
    game.actors.find((actor) => actor.uuid === uuid),
    "wagerNotAnActor",
  );

/** Whose purse pays is the GM's choice for each bookmaker, so a new one starts without. */
export async function dropBookmaker(event: DragEvent): Promise<void> {
  event.preventDefault();
  const { uuid } = worldActor(Object(foundry.applications.ux.TextEditor.getDragEventData(event)).uuid);
  if (uuid === bookmakerActor.get()) return;
  await bookmakerPays.set(false);
  await bookmakerActor.set(uuid);
}

function askForBookmaker(): void {
  const optionOf = (actor: Actor): { value: string; label: string } => {
    const [name, alias] = [actor.name, publicName(actor)];
    return { value: actor.uuid, label: alias === name ? name : t("SWV.wagers.bookmaker.alias", { name, alias }) };
  };
  const actors = game.actors.contents.map(optionOf).sort((a, b) => a.label.localeCompare(b.label));
  const options = [{ value: "", label: t("SWV.wagers.bookmaker.own") }, ...actors];
  const run = async ({ actor, pays }: Inputs): Promise<void> => {
    await bookmakerActor.set(actor ? worldActor(actor).uuid : "");
    await bookmakerPays.set(Boolean(actor && pays));
  };
  void ask(t("SWV.wagers.bookmaker.title"), {
    text: t("SWV.wagers.bookmaker.hint"),
    fields: [
      { name: "actor", label: t("SWV.wagers.bookmaker.actor"), value: bookmakerActor.get(), options },
      { name: "pays", label: t("SWV.wagers.bookmaker.pays"), value: bookmakerPays.get() },
    ],
    actions: [{ label: t("SWV.wagers.terms.save"), primary: true, run }],
  });
}
