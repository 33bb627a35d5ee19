import { t } from "../../../foundry/i18n";
import { findToken } from "../../../foundry/tokens";
import { isStoppage, mayBeReplaced, nextOff } from "../../../rules/vines/bench";
import type { Player } from "../../../rules/vines/state";
import { ask } from "../../../ui/dialogs";
import { latestOf } from "../../../ui/displayedMatches";
import type { Button } from "../../../ui/draw";
import { ailmentsOf, roleName } from "../labels";
import { withSheetsNow } from "../referee/sheets";
import type { StoredVinesMatch } from "../referee/state";
import { sendVines } from "../send";

/** Those on the bench whom this user could bring on now. */
function available({ state: { match }, question, abandoned }: StoredVinesMatch): Player[] {
  if (!game.user.isGM || question || abandoned || !isStoppage(match)) return [];
  return (match.bench ?? []).filter(({ id, barred }) => !barred && findToken(id));
}

const bringOn = (stored: StoredVinesMatch, slot: number, { id }: Player): Promise<unknown> =>
  sendVines(latestOf(stored), "substitute", { player: slot, on: id });

/** Asks whom a substitute replaces, and suggests the teammate who is in the worst state. */
function askWhom(stored: StoredVinesMatch, substitute: Player): Promise<boolean> {
  const { players } = withSheetsNow(stored.state.match);
  const mates = players.filter((player) => player.team === substitute.team && mayBeReplaced(player));
  const options = mates.map((mate) => ({
    value: mate.slot,
    label: `${mate.name} (${[roleName(mate.role), ...ailmentsOf(mate)].join(", ")})`,
  }));
  const value = nextOff(mates, substitute, ({ id }) => !findToken(id)?.actor)?.slot ?? 0;
  return ask(t("SWV.vines.bench.title"), {
    text: t("SWV.vines.bench.hint", { name: substitute.name }),
    blocks: [
      { template: "vines/form", data: { fields: [{ name: "off", label: t("SWV.vines.bench.off"), value, options }] } },
    ],
    actions: [
      {
        label: t("SWV.vines.bench.swap"),
        icon: "right-left",
        primary: true,
        run: ({ off }) => bringOn(stored, Number(off), substitute),
      },
    ],
  });
}

const labelled = (substitute: Player, run: Button["run"]): Button & Pick<Player, "team"> => ({
  team: substitute.team,
  label: t("SWV.vines.bench.bringOn", { name: substitute.name }),
  icon: "right-left",
  run,
});

/** For the match window. */
export const substituteButtons = (stored: StoredVinesMatch): Button[] =>
  available(stored).map((substitute) => labelled(substitute, () => askWhom(stored, substitute)));

/** For the HUD of the player who is to be replaced. */
export const replaceButtons = (stored: StoredVinesMatch, player: Player): Button[] =>
  available(stored)
    .filter(({ team }) => team === player.team && mayBeReplaced(player))
    .map((substitute) => labelled(substitute, () => bringOn(stored, player.slot, substitute)));
