import { t, type Substitutions } from "../../../foundry/i18n";
import { art } from "../../../foundry/id";
import { canSee, mayActFor } from "../../../foundry/tokens";
import { at, sum } from "../../../rules/lists";
import { SCORPION, stingsIn, type CircleEvent } from "../../../rules/scorpion/events";
import type { Line } from "../../../ui/lines";
import { luckBurned, momentOf, pointsBurned, RANK, type Consequence, type Moment, type Story } from "../../../ui/story";
import type { ScorpionReport } from "../referee/state";

const TOLD_OF_A_MATCH: CircleEvent["type"][] = ["died", "left", "inningEnded", "level", "ended"];
const HIT_RANKS = { single: RANK.telling, double: RANK.big, triple: RANK.decisive };

/** `name` is whom the event is about, as this user may know them, and `line` is the card's own line for it. */
export interface Told {
  event: CircleEvent;
  name: string;
  line: Line;
}

function momentsOf({ event, name, line }: Told, { teams, score, move, stage }: ScorpionReport): Moment[] {
  const who = "who" in event && event.who !== SCORPION ? event.who : undefined;
  const plain = (rank: number): Moment[] => [{ ...momentOf(line, rank), who }];
  const varied = (key: string, rank: number, words: Substitutions = {}, more: Partial<Moment> = {}): Moment[] => [
    { ...momentOf(line, rank), who, says: { key: `SWV.scorpion.story.${key}`, words: { name, ...words } }, ...more },
  ];
  const scorpion = { who: undefined, team: undefined, image: art("scorpion-burning") };

  switch (event.type) {
    case "lit":
      return varied("lit", RANK.notable);
    case "charged":
      return varied("charged", RANK.notable, {}, scorpion);
    case "swung":
      return event.check.success ? [] : varied("missed", RANK.notable);
    case "stingTried":
      return event.check.success ? [] : varied("dodged", RANK.notable);
    case "hit":
      return varied(event.hit, HIT_RANKS[event.hit]);
    case "stung":
      return varied("stung", RANK.telling);
    case "saved":
      return event.check.success ? varied("resisted", RANK.notable) : [];
    case "fellAsleep":
      return varied("asleep", RANK.big);
    case "died":
      return varied("died", RANK.decisive);
    case "gap":
      return varied("gap", RANK.notable, {}, scorpion);
    case "escaped":
      return varied("escaped", RANK.big, {}, scorpion);
    case "burnedUp":
      return varied("burnedUp", RANK.big, {}, scorpion);
    case "level":
      return varied("level", RANK.result);
    case "ended": {
      if (event.winner === null || event.byDefault) return plain(RANK.result);
      const margin = Math.abs(score[0] - score[1]);
      return varied(margin > 2 ? "rout" : margin === 1 ? "won" : "clearWin", RANK.result, {
        team: teams[event.winner],
      });
    }
    case "taunted":
    case "oneMore":
    case "wentDown":
    case "left":
    case "immune":
      return plain(RANK.notable);
    case "inningEnded":
      // Only a card that tells of several innings needs the score along the way.
      return move === "match" && event.inning < stage.inning
        ? varied("standing", RANK.routine, { inning: event.inning, score: event.score.join("–") })
        : [];
    case "woke":
      return plain(RANK.routine);
    case "tossed":
    case "initiative":
      return plain(RANK.formality);
    default:
      return [];
  }
}

function consequencesOf({ events, players, stings = stingsIn(events) }: ScorpionReport): Consequence[] {
  const of = (who: string, all: Consequence[]): Consequence[] =>
    all.map((each) => ({ ...each, name: players[who]?.name, team: players[who]?.team, about: [who] }));
  const grave = events.flatMap((event) =>
    event.type === "died" ? of(event.who, [{ text: t("SWV.scorpion.story.outOfMatch"), icon: "skull" }]) : [],
  );
  // A sleeper's rounds and damage share a row, so that a card with room for only one has both.
  const asleep = new Map(events.flatMap((event) => (event.type === "fellAsleep" ? [[event.who, event.rounds]] : [])));
  const damage = new Map(stings.filter(([, amount]) => amount > 0));
  const harms = [...new Set([...asleep.keys(), ...damage.keys()])].flatMap((who) => {
    const [count, amount] = [asleep.get(who), damage.get(who)];
    const parts = [
      count !== undefined && t("SWV.scorpion.story.outCold", { count }),
      amount && t("SWV.card.damage", { amount }),
    ];
    return of(who, [{ text: parts.filter(Boolean).join(", "), icon: asleep.has(who) ? "moon" : "droplet" }]);
  });
  const rest = events.flatMap((event) => {
    switch (event.type) {
      case "woke":
        return of(event.who, [{ text: t("SWV.scorpion.story.awake"), icon: "eye" }]);
      case "swung":
      case "saved":
        return [
          ...of(event.who, luckBurned(pointsBurned(event.check))),
          ...(event.lent ? of(event.lent.who, luckBurned(event.lent.points.value)) : []),
        ];
      case "uncounted":
        return mayActFor(game.user, event.who)
          ? of(event.who, [{ text: t("SWV.card.uncounted"), icon: "triangle-exclamation" }])
          : [];
      default:
        return [];
    }
  });
  return [...grave, ...harms, ...rest];
}

/** A whole match is told by its totals, since a few blows picked from many innings would make no sense together. */
function totalsOf({ events, players, teams, lost }: ScorpionReport): Moment[] {
  const total = (key: string, count: number, words: Substitutions = {}, rank: number = RANK.telling): Moment[] =>
    count > 0 ? [{ says: { key: `SWV.scorpion.story.${key}`, words: { count, ...words } }, rank }] : [];
  const seen = events.filter((event) => "who" in event && canSee(event.who));
  const hits = Map.groupBy(
    seen.filter((event) => event.type === "hit"),
    ({ who }) => who,
  );
  const [best] = [...hits]
    .map(([who, own]) => ({ name: players[who]?.name ?? "", points: sum(own.map(({ points }) => points)) }))
    .sort((a, b) => b.points - a.points);
  const sleepers = new Set(seen.flatMap((event) => (event.type === "fellAsleep" ? event.who : [])));
  const costs = (lost ?? []).flatMap(({ stings, escapes }, team) => {
    const key = stings > 0 && escapes > 0 ? "bothCost" : stings > 0 ? "stingsCost" : "escapesCost";
    return total(key, stings + escapes, { team: at(teams, team) }, RANK.big);
  });
  const areEscapesTold = lost?.some(({ escapes }) => escapes > 0);
  return [
    ...(best ? total("bestHitter", best.points, { name: best.name }, RANK.decisive) : []),
    ...costs,
    ...total("escapes", areEscapesTold ? 0 : events.filter(({ type }) => type === "escaped").length),
    ...total("sleepers", sleepers.size),
  ];
}

/** Whether the step waits for someone to roll the fire. */
export const isBeingLit = ({ move, events }: ScorpionReport): boolean =>
  move === "charge" && events.every(({ type }) => type === "tossed");

export function circleStory(report: ScorpionReport, told: Told[]): Story {
  const isWhole = report.move === "match";
  const kept = isWhole ? told.filter(({ event }) => TOLD_OF_A_MATCH.includes(event.type)) : told;
  const moments = kept.flatMap((each) => momentsOf(each, report));
  if (isBeingLit(report))
    moments.push({ says: t("SWV.scorpion.story.oiled"), rank: RANK.notable, image: art("scorpion-burning") });
  return { moments: isWhole ? [...moments, ...totalsOf(report)] : moments, consequences: consequencesOf(report) };
}

/** The first card: who meets whom, and on what terms. */
export function seatedStory({ teams: [first, second] }: ScorpionReport, terms: Line[]): Story {
  const says = { key: "SWV.scorpion.versus", words: { first, second } };
  const meeting: Moment = { says, rank: RANK.notable, image: art("scorpion-burning") };
  return { moments: [meeting, ...terms.map((line) => momentOf(line, RANK.routine))], consequences: [] };
}
