import { t } from "../../../foundry/i18n";
import { canSee, mayActFor } from "../../../foundry/tokens";
import type { CombatEvent } from "../../../rules/aerial/combat/events";
import type { Block } from "../../../ui/draw";
import type { CardView } from "../../../ui/gameView";
import type { Line } from "../../../ui/lines";
import type { CombatReport } from "../referee/combatReport";
import { injuriesBlock, injuryView } from "./bodyDiagram";
import { actionReports, combatLines, visibleName } from "./combatLines";

const MOST_BODIES = 2;

const ICONS = {
  missile: "location-arrow",
  melee: "dragon",
  catapult: "meteor",
  bomb: "bomb",
  spell: "wand-sparkles",
  mishap: "person-falling",
};

const firstEvent = ({ events }: CombatReport): CombatEvent | undefined => events.find(({ type }) => type !== "ruling");

function kindOf(first: CombatEvent | undefined): keyof typeof ICONS {
  switch (first?.type) {
    case "engaged":
      return first.band ? "missile" : "melee";
    case "shot":
      return "catapult";
    case "bombDropped":
      return "bomb";
    case "spell":
      return "spell";
    default:
      return "mishap";
  }
}

export const combatKind = (report: CombatReport): string => kindOf(firstEvent(report));

function headingOf(first: CombatEvent | undefined): Pick<CardView, "icon" | "subtitle"> {
  const kind = kindOf(first);
  return { icon: ICONS[kind], subtitle: (first?.type === "spell" && first.name) || t(`SWV.combat.kind.${kind}`) };
}

function injuredBlocks(report: CombatReport): Block[] {
  return report.injured
    .filter(({ who }) => canSee(who))
    .slice(0, MOST_BODIES)
    .map(({ who, injuries }) =>
      injuriesBlock(
        visibleName(report, who),
        injuries,
        injuries.map((injury) => injuryView(injury, report.plans?.[who])),
        report.plans?.[who],
      ),
    );
}

/** Whom an event attacks. */
function victimsOf(event: CombatEvent): string[] {
  if (event.type === "spell") return event.caught;
  const isAttack = ["engaged", "attack", "bombDropped", "bombing"].includes(event.type);
  return isAttack && "target" in event ? [event.target] : [];
}

/** These stand in for an unseen attacker's own lines, which are left out, so that the harm below them has a cause. */
export function unseenAttackLines(report: CombatReport): Line[] {
  const victims = new Set(report.events.filter(({ who }) => !canSee(who)).flatMap(victimsOf));
  return [...victims].filter(canSee).map((who) => ({
    text: t("SWV.combat.line.attackedUnseen", { name: visibleName(report, who) }),
    icon: "crosshairs",
    tone: "heading",
  }));
}

/** One card, from the target to the last consequence. */
export function combatCard(report: CombatReport): CardView {
  const first = firstEvent(report);
  const who = first?.who ?? "";
  // A player is told what happened to their own tokens, though not what an unseen attacker is or used.
  const touchesOwn = report.events.some((event) => mayActFor(game.user, event.who));
  const attacked = unseenAttackLines(report);
  const unseenHeading =
    attacked.length > 0 ? { icon: "eye-slash", subtitle: t("SWV.combat.kind.unseen") } : headingOf(undefined);
  return {
    ...(canSee(who) ? headingOf(first) : unseenHeading),
    title: visibleName(report, who),
    lines: [...attacked, ...combatLines(report)],
    details: injuredBlocks(report),
    about: touchesOwn ? [] : [who],
  };
}

/** An action's lines. The first says whose they are, as the title does on a card with one action. */
function namedLines(action: CombatReport): Line[] {
  const lines = combatLines(action);
  const event = firstEvent(action);
  const who = event?.who ?? "";
  const first = lines.find(({ tone, about }) => tone !== "aside" && about?.[0] === who);
  const name = [visibleName(action, who), ...(event?.type === "spell" ? [event.name] : [])].join(", ");
  return lines.map((line) =>
    line === first ? { ...line, tone: "heading", text: t("SWV.combat.line.named", { name, text: line.text }) } : line,
  );
}

/** One card for the turns of several NPCs. `flights` are the lines of those who flew as part of theirs. */
export function npcsCard(report: CombatReport, subtitle: string | undefined, flights: Line[]): CardView {
  const idle = report.events.filter((event) => event.type === "turn" && !event.acts && canSee(event.who));
  const names = idle.map(({ who }) => visibleName(report, who)).join(", ");
  const lines: Line[] = [
    ...flights,
    ...actionReports(report).flatMap((action) => [...unseenAttackLines(action), ...namedLines(action)]),
    ...(names ? [{ text: t("SWV.combat.line.idle", { names }), icon: "hourglass-half", tone: "aside" as const }] : []),
  ];
  const isKnown = lines.some(({ about = [] }) => about.every(canSee));
  return {
    title: t("SWV.aerial.sky.npcs"),
    subtitle,
    icon: "users",
    lines,
    details: injuredBlocks(report),
    about: isKnown ? [] : report.events.map(({ who }) => who),
  };
}
