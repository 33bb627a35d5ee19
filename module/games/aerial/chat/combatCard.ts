import { t } from "../../../foundry/i18n";
import { canSee, mayActFor } from "../../../foundry/tokens";
import type { CombatEvent } from "../../../rules/aerial/combat/events";
import type { Block } from "../../../ui/draw";
import type { CardView } from "../../../ui/gameView";
import type { CombatReport } from "../referee/combatReport";
import { injuriesBlock, injuryView } from "./bodyDiagram";
import { combatLines, visibleName } from "./combatLines";

const MOST_BODIES = 2;

function headingOf(first: CombatEvent | undefined): { icon: string; subtitle: string } {
  const heading = (icon: string, kind: string): { icon: string; subtitle: string } => ({
    icon,
    subtitle: t(`SWV.combat.kind.${kind}`),
  });
  switch (first?.type) {
    case "engaged":
      return first.band ? heading("location-arrow", "missile") : heading("dragon", "melee");
    case "shot":
      return heading("meteor", "catapult");
    case "bombDropped":
      return heading("bomb", "bomb");
    case "spell":
      return { icon: "wand-sparkles", subtitle: first.name || t("SWV.combat.kind.spell") };
    default:
      return heading("person-falling", "mishap");
  }
}

function injuredBlocks(report: CombatReport): Block[] {
  return report.injured
    .filter(({ who }) => canSee(who))
    .slice(0, MOST_BODIES)
    .map(({ who, injuries }) =>
      injuriesBlock(
        visibleName(report, who),
        injuries,
        injuries.map((injury) => injuryView(injury)),
      ),
    );
}

/** One card, from the target to the last consequence. */
export function combatCard(report: CombatReport): CardView {
  const first = report.events.find(({ type }) => type !== "ruling");
  const who = first?.who ?? "";
  // A player is told what happened to their own tokens, though not what an unseen attacker is or used.
  const touchesOwn = report.events.some((event) => mayActFor(game.user, event.who));
  return {
    ...headingOf(canSee(who) ? first : undefined),
    title: visibleName(report, who),
    lines: combatLines(report),
    blocks: injuredBlocks(report),
    about: touchesOwn ? [] : [who],
  };
}
