import { t } from "../../../foundry/i18n";
import { canSee } from "../../../foundry/tokens";
import { formatLength } from "../../../foundry/units";
import type { FlightEvent } from "../../../rules/aerial/flight/events";
import { EPSILON } from "../../../rules/aerial/sky/space";
import type { CardView } from "../../../ui/gameView";
import { rollView, type Line } from "../../../ui/lines";
import type { SkyReport } from "../referee/report";
import { headingName, problemText, roughLength, teamOf } from "./flightText";

type Flew = Extract<FlightEvent, { type: "flew" }>;

const FLIGHT_ICONS = {
  lands: "plane-arrival",
  landsOn: "plane-arrival",
  staysOn: "anchor",
  takesOff: "plane-departure",
  climbs: "arrow-trend-up",
  dives: "arrow-trend-down",
  flies: "arrow-right-long",
  stays: "anchor",
  hovers: "pause",
};

function mannerOf({ from, to, forward, off, onto }: Flew): keyof typeof FLIGHT_ICONS {
  if (onto !== undefined) return off !== undefined && forward === 0 ? "staysOn" : "landsOn";
  if (off !== undefined && to > EPSILON) return "takesOff";
  if (Math.abs(to - from) < EPSILON) return forward > 0 ? "flies" : to < EPSILON ? "stays" : "hovers";
  if (to > from) return from < EPSILON ? "takesOff" : "climbs";
  return to < EPSILON ? "lands" : "dives";
}

function linesOf(event: FlightEvent, { cast, scale }: SkyReport): Line[] {
  const { name, side } = cast[event.who] ?? { name: "", side: 0 };
  const length = (feet: number): string => formatLength(feet, scale);
  const line = { about: [event.who], team: teamOf(side) };
  switch (event.type) {
    case "flew": {
      const { note, problem, bombingRun } = event;
      const manner = mannerOf(event);
      const text = t(`SWV.aerial.flew.${manner}`, {
        name,
        forward: roughLength(event.forward, scale),
        obstacle: event.onto ?? "",
      });
      const flight: Line = {
        ...line,
        text,
        badge: t("SWV.aerial.atHeight", { height: length(event.to) }),
        icon: bombingRun ? "bomb" : FLIGHT_ICONS[manner],
      };
      if (!note) return [flight];
      const remark = t(`SWV.aerial.note.${note}`, { problem: problem ? problemText(problem, scale) : "" });
      return [flight, { ...line, text: remark, tone: "aside", rule: problem?.rule }];
    }
    case "gust": {
      const text = t(event.gusts ? "SWV.aerial.wind.gust" : "SWV.aerial.wind.steady", { floor: length(event.floor) });
      const rolls = [{ ...rollView(event.roll), target: t("SWV.aerial.wind.chance", { chance: event.chance }) }];
      // A band is rolled for only when someone is in it, so the line goes with the first who is.
      return [{ about: line.about, text, icon: "wind", tone: event.gusts ? "bad" : undefined, rolls, rule: "A27" }];
    }
    case "drifted": {
      const values = { name, feet: length(event.feet), direction: headingName(event.direction) };
      return [{ ...line, icon: "feather", text: t("SWV.aerial.wind.drifts", values) }];
    }
    case "flightGranted": {
      const { speed, rounds } = event;
      const text = t(`SWV.aerial.grant.${rounds ? "grantedFor" : "granted"}`, {
        name,
        speed: length(speed),
        rounds: rounds ?? 0,
      });
      return [{ ...line, icon: "wand-sparkles", text, rule: "A30" }];
    }
    case "lastRound":
      return [
        { ...line, icon: "hourglass-half", tone: "bad", text: t("SWV.aerial.grant.lastRound", { name }), rule: "A30" },
      ];
    case "flightEnded":
      return [{ ...line, icon: "feather", text: t("SWV.aerial.grant.ended", { name }), rule: "A30" }];
    case "mounted": {
      const text = t("SWV.aerial.saddle.mounts", { name, mount: cast[event.mount]?.name ?? "" });
      return [{ ...line, about: [event.who, event.mount], icon: "horse", text }];
    }
    case "dismounted": {
      const onGround = event.isSetDown ? "SWV.aerial.saddle.setDown" : "SWV.aerial.saddle.dismounts";
      const text = t(event.height > EPSILON ? "SWV.aerial.saddle.fliesOff" : onGround, { name });
      return [{ ...line, icon: "person-walking", text }];
    }
  }
}

export const flightLines = (report: SkyReport): Line[] => report.events.flatMap((event) => linesOf(event, report));

const CARDS = {
  fly: "flight",
  move: "flight",
  shift: "flight",
  act: "flight",
  npcs: "flight",
  endTurn: "flight",
  round: "roundEnds",
  wind: "wind",
  grantFlight: "grant",
  endFlight: "grant",
  mount: "saddle",
  dismount: "saddle",
  setDown: "saddle",
  land: "saddle",
  stop: "roundEnds",
} as const;
const CARD_ICONS = {
  flight: "dove",
  roundEnds: "hourglass-end",
  wind: "wind",
  saddle: "horse",
  grant: "wand-sparkles",
};

export function flightCard(report: SkyReport): CardView {
  const card = CARDS[report.order];
  const tokens = Object.keys({ ...report.cast, ...report.combat?.names });
  // A card about several is shown to whoever sees any of them, and each line to those who see its token.
  const isConcealed = tokens.length > 0 && !tokens.some(canSee);
  return {
    title: t(`SWV.aerial.flightCard.${card}`),
    subtitle: card === "saddle" || card === "grant" ? undefined : t("SWV.aerial.round", { round: report.round }),
    icon: CARD_ICONS[card],
    lines: flightLines(report),
    about: isConcealed ? tokens : [],
  };
}
