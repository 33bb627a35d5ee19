import { signed, t, type Substitutions } from "../../../foundry/i18n";
import { canSee, mayActFor } from "../../../foundry/tokens";
import { SCORPION, type CircleEvent, type Initiative, type CheckEvent } from "../../../rules/scorpion/events";
import type { CardView } from "../../../ui/gameView";
import { checkViews, damageName, defendedText, rollView, type Line, type RollView } from "../../../ui/lines";
import { scoreBlock } from "../../../ui/score";
import { circleTitle } from "../apps/matchWindow";
import type { ScorpionReport } from "../referee/state";
import { circleStory, isBeingLit, seatedStory } from "./story";

const HIT_ICONS = { single: "burst", double: "skull", triple: "star" };
const SCORPIONS_STORY: CircleEvent["type"][] = ["lit", "charged", "hit", "gap", "escaped"];

export function scorpionCard(report: ScorpionReport): CardView {
  const { stage, events, players } = report;
  const lines = linesOf(report);
  const told = events.map((event) => ({
    event,
    name: nameIn(players, "who" in event ? event.who : SCORPION),
    line: toldLine(event, report),
  }));
  return {
    icon: "fire",
    title: circleTitle(stage),
    subtitle:
      stage.phase === "playing" && stage.round > 0 && !isBeingLit(report)
        ? t("SWV.scorpion.title.round", { round: stage.round })
        : undefined,
    lines,
    story: report.move === "seat" ? seatedStory(report, lines) : circleStory(report, told),
    blocks: [scoreBlock(report.teams, report.score, stage.winner)],
  };
}

function linesOf(report: ScorpionReport): Line[] {
  const { move, events } = report;
  if (move === "seat") return seatedLines(report);
  // An "uncounted" line quotes a sheet, so only that sheet's owner sees it.
  const told = events.filter((event) => event.type !== "uncounted" || mayActFor(game.user, event.who));
  const lines = told.flatMap((event) => [toldLine(event, report), ...lenderLines(event, report)]);
  return move === "inning" || move === "match" ? lines.map((line) => ({ ...line, rolls: [] })) : lines;
}

function seatedLines({ players, stage, friendly, taunts }: ScorpionReport): Line[] {
  const values = { size: Object.keys(players).length / 2, count: stage.agreedInnings };
  const seated: Line = { icon: "people-group", rule: "S1", text: t("SWV.scorpion.line.seated", values) };
  const lines = [seated];
  if (friendly) lines.push({ icon: "handshake", tone: "aside", text: t("SWV.scorpion.line.friendly") });
  if (taunts) lines.push({ icon: "bullhorn", tone: "aside", rule: "S26", text: t("SWV.scorpion.line.taunts") });
  return lines;
}

function nameIn(players: ScorpionReport["players"], who: string): string {
  if (who === SCORPION) return t("SWV.scorpion.name");
  return canSee(who) ? (players[who]?.name ?? "") : t("SWV.unseen");
}

function lenderLines(event: CircleEvent, { players }: ScorpionReport): Line[] {
  if (!("lent" in event) || !event.lent?.points.value) return [];
  const { who, points } = event.lent;
  const values = { name: nameIn(players, who), other: nameIn(players, event.who), points: points.value };
  const text = t("SWV.scorpion.line.lent", values);
  return [{ text, icon: "clover", rule: "S7", team: players[who]?.team, about: [event.who] }];
}

/** What becomes of the scorpion is told even where the player in it is unseen, though without the dice. */
function toldLine(event: CircleEvent, report: ScorpionReport): Line {
  const line = lineOf(event, report);
  const isToldAnyway = SCORPIONS_STORY.includes(event.type) && !line.about?.every(canSee);
  return isToldAnyway ? { ...line, about: [], rolls: [] } : line;
}

function lineOf(event: CircleEvent, { players, teams }: ScorpionReport): Line {
  const nameOf = (who: string): string => nameIn(players, who);
  const who = "who" in event ? event.who : SCORPION;
  const line = (
    key: string,
    icon: string,
    rule: string | undefined,
    more: Partial<Line> = {},
    values: Substitutions = {},
  ): Line => ({
    text: t(`SWV.scorpion.line.${key}`, { name: nameOf(who), ...values }),
    team: players[who]?.team,
    badge: "points" in event && event.points !== 0 ? signed(event.points) : undefined,
    about: [who],
    icon,
    rule,
    ...more,
  });
  const initiativeViews = ({ who, roll, rollOffs }: Initiative): RollView[] => [
    rollView(roll, nameOf(who)),
    ...rollOffs.map((rollOff) => rollView(rollOff, t("SWV.scorpion.line.rollOff", { name: nameOf(who) }))),
  ];

  const luckLent = ({ lent }: CheckEvent): Partial<Line> => {
    if (!lent) return {};
    const label = t("SWV.scorpion.line.lentLuck", { name: nameOf(lent.who) });
    return { choice: { name: lent.points.key, label, value: lent.points.value, short: true } };
  };

  switch (event.type) {
    case "tossed":
      return line(
        "tossed",
        "coins",
        "S3",
        { tone: "aside", rolls: [rollView(event.roll)] },
        { team: teams[event.losers] },
      );
    case "lit": {
      const rolls = [
        rollView(event.hitDice, t("SWV.scorpion.line.hitDice")),
        rollView(event.burn, t("SWV.scorpion.line.burn")),
      ];
      return line("lit", "fire", "S5", { rolls }, { inning: event.inning, hp: event.hp });
    }
    case "burnedUp":
      return line("burnedUp", "fire-flame-curved", "S5", { tone: "bad" });
    case "woke":
      return line("woke", "eye", "S22");
    case "taunted":
      return line("taunted", "bullhorn", "S26");
    case "charged":
      return line("charged", "bolt", "S11", { tone: "heading", rolls: event.roll ? [rollView(event.roll)] : [] });
    case "initiative": {
      const values = { round: event.round, name: nameOf(event.order[0]?.who ?? SCORPION) };
      return line(
        "initiative",
        "stopwatch",
        "S8",
        { tone: "aside", rolls: event.order.flatMap(initiativeViews) },
        values,
      );
    }
    case "swung":
      return line(event.check.success ? "swingHit" : "swingMiss", "gavel", "S7", {
        ...luckLent(event),
        rolls: checkViews(event.check, "ac"),
      });
    case "hit": {
      const rolls = event.roll ? [rollView(event.roll, t("SWV.scorpion.line.damage"))] : [];
      return line(event.hit, HIT_ICONS[event.hit], "S18", { tone: "good", rolls }, { hp: event.hp });
    }
    case "stingTried": {
      const rolls = checkViews(event.check, "ac");
      return line(event.check.success ? "stingHit" : "stingMiss", "syringe", "S14", { team: undefined, rolls });
    }
    case "stung":
      return line(
        "stung",
        "droplet",
        "S14",
        { tone: "bad", rolls: event.roll ? [rollView(event.roll)] : [] },
        { damage: event.damage },
      );
    case "defended":
      return { text: defendedText(nameOf(who), event), icon: "shield", tone: "aside", about: [who] };
    case "immune":
      return line("immune", "shield-heart", "S14", {}, { to: damageName(event.to) });
    case "uncounted":
      return line("uncounted", "triangle-exclamation", undefined, { tone: "aside" }, { found: event.found.join("; ") });
    case "saved":
      return line(event.check.success ? "saveMade" : "saveFailed", "shield-heart", "S9", {
        ...luckLent(event),
        rolls: checkViews(event.check, "needs"),
      });
    case "fellAsleep":
      return line("fellAsleep", "moon", "S14", { tone: "bad", rolls: [rollView(event.roll)] }, { count: event.rounds });
    case "died":
      return line("died", "skull-crossbones", "S14", { tone: "bad" });
    case "wentDown":
      return line(event.dead ? "markedDead" : "wentDown", event.dead ? "skull" : "bed", undefined, { tone: "bad" });
    case "left":
      return line("left", "person-walking-arrow-right", undefined);
    case "gap":
      return line(
        "gap",
        "arrows-to-dot",
        "S15",
        { tone: "heading", team: undefined },
        { names: event.closers.map(nameOf).join(", ") },
      );
    case "escaped":
      return line("escaped", "wind", "S16", { tone: "bad" });
    case "inningEnded":
      return line(
        "inningEnded",
        "flag",
        "S20",
        { tone: "aside" },
        { inning: event.inning, first: event.score[0], second: event.score[1] },
      );
    case "level":
      return line("level", "scale-balanced", "S23", { tone: "result" });
    case "oneMore":
      return line("oneMore", "sack-xmark", "S23");
    case "ended": {
      const { winner: team, byDefault } = event;
      if (team === null) return line("drawn", "scale-balanced", "S23", { tone: "result" });
      return line(
        byDefault ? "wonByDefault" : "won",
        "trophy",
        byDefault ? "S21" : "S20",
        { tone: "result", team },
        { team: teams[team] },
      );
    }
    default:
      return event satisfies never;
  }
}
