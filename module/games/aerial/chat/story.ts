import { t, type Substitutions } from "../../../foundry/i18n";
import { canSee, mayActFor } from "../../../foundry/tokens";
import { formatLength } from "../../../foundry/units";
import type { CombatEvent, EventOf } from "../../../rules/aerial/combat/events";
import { at, sum } from "../../../rules/lists";
import type { Line } from "../../../ui/lines";
import { luckBurned, momentOf, pointsBurned, RANK, type Consequence, type Moment, type Story } from "../../../ui/story";
import { isHostRoll, tokensIn, type CombatReport } from "../referee/combatReport";
import type { SkyReport } from "../referee/report";
import { locationName } from "./bodyDiagram";
import { unseenAttackLines } from "./combatCard";
import { actionReports, bonesText, isMoot, linesOf, victimText, visibleName } from "./combatLines";
import { flightLines } from "./flightCard";
import { headingName } from "./flightText";
import { effectsText } from "./tableText";

/** More than this many are counted, and not named one by one. */
const MOST_NAMED = 2;

/** The events that their own line tells well enough. */
const LINE_RANKS: Partial<Record<CombatEvent["type"], number>> = {
  recharge: RANK.routine,
  bombLands: RANK.routine,
  bombFalls: RANK.routine,
  save: RANK.notable,
  immune: RANK.notable,
  defended: RANK.notable,
  fumbled: RANK.notable,
  unseating: RANK.routine,
  harmed: RANK.telling,
  fliesClear: RANK.big,
  disabled: RANK.big,
  lostFlight: RANK.big,
};

const OUTCOMES = ["miss", "fumble", "hit", "crit"];

/** A routine of claws or shots at one target is told once, by its best blow. */
function blowTelling(attack: EventOf<"attack">, action: CombatReport): Telling | undefined {
  const { events } = action;
  const blows = events.filter((event) => event.type === "attack").filter(({ target }) => target === attack.target);
  const [best] = blows.toSorted((a, b) => OUTCOMES.indexOf(b.outcome) - OUTCOMES.indexOf(a.outcome));
  if (attack !== best) return undefined;
  const earlier = events.slice(0, events.indexOf(attack));
  const own = earlier.slice(earlier.findLastIndex(({ type }) => type === "swing"));
  const location = own.findLast((event) => event.type === "located")?.location;
  const target = victimText(visibleName(action, attack.target), location, action.plans?.[attack.target]);
  const isShot = earlier.some((event) => event.type === "shot" || (event.type === "engaged" && event.band));
  const hits = blows.filter(({ check }) => check.success).length;
  const words = { target, hits };
  if (attack.outcome === "crit") return { key: "crit", rank: RANK.big, words };
  if (attack.outcome === "fumble") return { key: "fumble", rank: RANK.telling, words };
  if (hits > 1) return { key: "flurry", rank: RANK.telling + 0.5, words };
  if (hits === 0) return { key: isShot ? "shotMisses" : "blowMisses", rank: RANK.notable + 0.5, words };
  return { key: isShot ? "shotHits" : "blowHits", rank: RANK.telling, words };
}

interface Telling {
  /** Under `SWV.combat.story`. */
  key: string;
  rank: number;
  words?: Substitutions;
}

function tellingOf(event: CombatEvent, action: CombatReport): Telling | undefined {
  const { events, scale } = action;
  const unbroken = (feet: number): string => formatLength(Math.round(feet), scale).replace(" ", "\u00a0");
  switch (event.type) {
    case "engaged":
      return events.some(({ type }) => type === "attack" || type === "spell")
        ? undefined
        : { key: "engages", rank: RANK.notable };
    case "attack":
      return blowTelling(event, action);
    case "spell": {
      const seen = event.caught.filter(canSee).map((who) => visibleName(action, who));
      const caught =
        seen.length > MOST_NAMED
          ? t("SWV.combat.story.many", { count: seen.length })
          : new Intl.ListFormat(game.i18n.lang).format(seen);
      const words = { spell: event.name || t("SWV.combat.story.aSpell"), caught };
      return { key: caught ? "spell" : "spellAtNobody", rank: RANK.telling + 0.5, words };
    }
    case "shot":
      return { key: "catapult", rank: RANK.notable };
    case "bombDropped":
      return { key: "bombRun", rank: RANK.notable };
    case "bombing":
      return { key: event.result, rank: event.result === "directHit" ? RANK.big : RANK.telling };
    case "damage": {
      const own = events.filter(({ who }) => who === event.who);
      const isLastBlow = event === own.find((each) => each.type === "damage" && each.hp <= 0);
      // A crash says as much.
      return isLastBlow && !own.some(({ type }) => type === "crashed") ? { key: "out", rank: RANK.big } : undefined;
    }
    case "fell":
    case "caught":
    case "crashed":
      return { key: event.type, rank: RANK.decisive, words: { height: unbroken(event.height) } };
    default:
      return undefined;
  }
}

function momentsOf(action: CombatReport): Moment[] {
  const unseen = unseenAttackLines(action).map((line) => momentOf(line, RANK.telling));
  const told = action.events.flatMap((event, index): Moment[] => {
    const telling = tellingOf(event, action);
    const about = tokensIn(event);
    if (telling) {
      const [name = "", other = ""] = about.map((who) => visibleName(action, who));
      const says = { key: `SWV.combat.story.${telling.key}`, words: { name, other, ...telling.words } };
      return [{ says, rank: telling.rank, who: event.who, about }];
    }
    const rank = LINE_RANKS[event.type];
    if (rank === undefined) return [];
    return linesOf(event, action, action.events.slice(0, index)).map((line) => momentOf(line, rank));
  });
  return [...unseen, ...told];
}

/** A crit or fumble that is left to the host system's own table, which somebody must now look up. */
function tableToUse(attack: EventOf<"attack">, events: CombatEvent[], index: number): Consequence[] {
  const swing = events.slice(0, index).findLast(({ type }) => type === "swing" || type === "located");
  const isLeft =
    (attack.outcome === "crit" && swing?.type !== "located") ||
    (attack.outcome === "fumble" && events[index + 1]?.type !== "fumbled" && !isHostRoll(attack));
  return isLeft ? [{ text: t(`SWV.combat.story.table.${attack.outcome}`), icon: "table-list" }] : [];
}

interface Change extends Consequence {
  /** Twice is no worse than once. Of two injuries that limit one thing, only the worst holds. */
  isState?: boolean;
}

/** Equal rows about one creature become one, with a count where they add up. */
function merged(changes: Change[]): Consequence[] {
  return [...Map.groupBy(changes, ({ about, text }) => `${about?.join()} ${text}`).values()].map((alike) => {
    const { isState, ...first } = at(alike, 0);
    const count = alike.length;
    return isState || count === 1 ? first : { ...first, text: t("SWV.card.times", { text: first.text, count }) };
  });
}

function changesOf(event: CombatEvent, report: CombatReport, index: number): Change[] {
  switch (event.type) {
    case "consequence":
    case "crit": {
      const location = locationName(event.location, report.plans?.[event.who]);
      const text = t("SWV.combat.story.injury", { location, effects: effectsText(event.effects, t) });
      return event.effects.length > 0 && !isMoot(event, report) ? [{ text, icon: "feather", isState: true }] : [];
    }
    case "brokenBones":
      return [{ text: bonesText(event.bones, event.strength.value), icon: "bone" }];
    case "bombDropped":
      return [{ text: t("SWV.combat.story.used", { item: event.bomb }), icon: "bomb" }];
    case "disabled":
      return [
        { text: t(event.dead ? "SWV.combat.story.dead" : "SWV.combat.story.helpless"), icon: "moon", isState: true },
      ];
    case "attack":
      return [...tableToUse(event, report.events, index), ...luckBurned(pointsBurned(event.check))];
    case "bombing":
    case "save":
      return luckBurned(pointsBurned(event.check));
    case "untyped":
    case "uncounted":
    case "defaulted":
      // Only those who may read the sheet have a line for it.
      return linesOf(event, report, report.events.slice(0, index)).map(() => ({
        text: t("SWV.card.uncounted"),
        icon: "triangle-exclamation",
        isState: true,
      }));
    default:
      return [];
  }
}

function consequencesOf(report: CombatReport): Consequence[] {
  const of = (who: string, change: Change): Change => ({
    ...change,
    name: visibleName(report, who),
    about: [who],
  });
  const wounds = Map.groupBy(
    report.events.filter((event) => event.type === "damage"),
    ({ who }) => who,
  );
  const losses = [...wounds].flatMap(([who, blows]) => {
    const amount = sum(blows.map((blow) => blow.amount));
    const isOut = blows.some(({ hp }) => hp <= 0);
    // Only a creature's owners are shown its HP.
    const absorbed = mayActFor(game.user, who) ? sum(blows.map((blow) => blow.absorbed ?? 0)) : 0;
    // Damage is not HP lost: temporary HP take it first, and a sheet may stop at 0.
    const damage = t(absorbed > 0 ? "SWV.combat.story.absorbed" : "SWV.card.damage", { amount, absorbed });
    const text = isOut ? t("SWV.combat.story.andOut", { damage }) : damage;
    return amount > 0 ? of(who, { text, icon: isOut ? "skull" : "droplet" }) : [];
  });
  const others = report.events.flatMap((event, index) =>
    changesOf(event, report, index).map((change) => of(event.who, change)),
  );
  return [...losses, ...merged(others)];
}

/** Those whom the wind moved alike are told of together. Null if that would save nothing. */
function commonDrift(report: SkyReport): Moment[] | null {
  const drifts = report.events.filter((event) => event.type === "drifted").filter(({ who }) => canSee(who));
  const groups = [...Map.groupBy(drifts, ({ feet, direction }) => `${feet} ${direction}`).values()];
  if (groups.length === drifts.length) return null;
  return groups
    .toSorted((a, b) => a.length - b.length)
    .flatMap((alike): Moment[] => {
      if (alike.length === 1)
        return flightLines({ ...report, events: alike }).map((line) => momentOf(line, RANK.notable));
      const { feet, direction } = at(alike, 0);
      const words = { count: alike.length, feet: formatLength(feet, report.scale), direction: headingName(direction) };
      const key = `SWV.aerial.story.${groups.length === 1 ? "windCarriesAll" : "windCarries"}`;
      return [{ says: { key, words }, icon: "wind", rank: RANK.notable }];
    });
}

/** Where there is fighting too, flying is only its background. */
function flightStory(report: SkyReport): Story {
  const rankOf = ({ tone }: Line): number =>
    tone === "bad" ? RANK.telling : tone === "aside" || report.combat ? RANK.routine : RANK.notable;
  const drift = commonDrift(report);
  if (drift) {
    const rest = flightLines({ ...report, events: report.events.filter(({ type }) => type !== "drifted") });
    return {
      moments: [...rest.map((line) => momentOf(line, line.tone === "bad" ? RANK.telling : RANK.formality)), ...drift],
      consequences: [],
    };
  }
  const lines = flightLines(report);
  const fliers = new Set(report.events.flatMap(({ type, who }) => (type === "flew" && canSee(who) ? who : [])));
  if (fliers.size <= 1) return { moments: lines.map((line) => momentOf(line, rankOf(line))), consequences: [] };

  // A remark on a flight does not name its flier, so among several it is listed under the name.
  const { remarks = [], flights = [] } = Object.groupBy(lines, ({ tone }) =>
    tone === "aside" ? "remarks" : "flights",
  );
  const says = { key: "SWV.aerial.story.flock", words: { count: fliers.size } };
  const flock: Moment = { says, icon: "dove", rank: report.combat ? RANK.routine : RANK.notable };
  return {
    moments: [...flights.map((line) => momentOf(line, rankOf(line))), flock],
    consequences: remarks.map((line) => ({
      ...line,
      name: report.cast[line.about?.[0] ?? ""]?.name,
      icon: "triangle-exclamation",
    })),
  };
}

export function skyStory(report: SkyReport): Story {
  const flight = flightStory(report);
  return {
    moments: [...flight.moments, ...actionReports(report.combat).flatMap(momentsOf)],
    consequences: [...(report.combat ? consequencesOf(report.combat) : []), ...flight.consequences],
  };
}
