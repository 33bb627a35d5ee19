import { countOf, signed, t, type Substitutions } from "../../../foundry/i18n";
import { canSee, mayActFor } from "../../../foundry/tokens";
import { formatLength, type Scale } from "../../../foundry/units";
import { currentHost } from "../../../hosts/registry";
import { saveName } from "../../../hosts/saves";
import {
  actionsIn,
  LOST_FLIGHT_OUTCOMES,
  type CombatEvent,
  type EventOf,
  type Modifier,
  type SavePurpose,
} from "../../../rules/aerial/combat/events";
import { SEAT_CHECKS } from "../../../rules/aerial/combat/falling";
import type { Engagement } from "../../../rules/aerial/combat/reach";
import { DIRECTIONS, type Location } from "../../../rules/aerial/tables/schema";
import type { BodyPlan } from "../../../rules/creature";
import type { Check } from "../../../rules/dice/d20";
import { formatFormula } from "../../../rules/dice/formula";
import type { Chosen } from "../../../rules/steps/ask";
import type { FormField } from "../../../ui/fields";
import { checkViews, damageName, defendedText, rollView, type Line, type RollView } from "../../../ui/lines";
import { isHostRoll, tokensIn, type CombatReport } from "../referee/combatReport";
import { locationName } from "./bodyDiagram";
import { effectsText } from "./tableText";

const SAVE_RULES: Record<SavePurpose, string> = {
  stayMounted: "A18",
  catch: "A19",
  bombLuck: "A23",
  dodgeBomb: "A23",
  interceptBomb: "A26",
  spellSave: "A28",
};
const RULING_RULES = { inTheAir: "A16", strikeBack: "A10", dives: "A19", mayIntercept: "A26", fallsOn: "A26" };
const OUTCOME_ICONS = { fumble: "face-dizzy", miss: "wind", hit: "burst", crit: "star" };

export const visibleName = ({ names }: CombatReport, who: string): string =>
  canSee(who) ? (names[who] ?? "") : t("SWV.unseen");

function field<T extends FormField["value"]>(
  { key, value }: Chosen<T>,
  label: string,
  options?: FormField["options"],
): FormField {
  return { name: key, label: t(`SWV.combat.field.${label}`), value, options };
}

const named = <T extends string>(values: readonly T[], labelOf: (value: T) => string): FormField["options"] =>
  values.map((value) => ({ value, label: labelOf(value) }));

const hasGoneDown = (who: string, events: CombatEvent[]): boolean =>
  events.some((event) => event.type === "damage" && event.who === who && event.hp <= 0);

/** A creature at 0 HP keeps its injuries in case it is healed, but a card that says it is out need not list them. */
export const isMoot = (event: CombatEvent, { events }: CombatReport): boolean =>
  event.type === "consequence" && hasGoneDown(event.who, events);

/** "at 60 ft (medium range)" */
export function distanceText(
  { band, passing, distance }: Pick<Engagement, "band" | "passing" | "distance">,
  scale: Scale,
): string {
  const touching = band === null && distance < 1;
  const how = passing ? "passing" : touching ? "touching" : band === "medium" || band === "long" ? band : "near";
  return t(`SWV.combat.distance.${how}`, { distance: formatLength(Math.round(distance), scale) });
}

/** An attack roll with its bonus taken apart: "+5 −2 range". */
function attackViews(check: Check, modifiers: Modifier[]): RollView[] {
  const views = checkViews(check, "ac");
  const parts = modifiers.map(({ source, value }) => t(`SWV.combat.modifier.${source}`, { value: signed(value) }));
  if (parts.length > 0) views[0]?.extras.splice(0, check.roll.formula.bonus ? 1 : 0, ...parts);
  return views;
}

/** A report of each creature's action by itself. */
export const actionReports = (report: CombatReport | null | undefined): CombatReport[] =>
  report ? actionsIn(report.events).map((events) => ({ ...report, events })) : [];

export const combatLines = (report: CombatReport | null): Line[] =>
  actionReports(report).flatMap((action) =>
    action.events.flatMap((event, index) => linesOf(event, action, action.events.slice(0, index))),
  );

export function linesOf(event: CombatEvent, report: CombatReport, earlier: CombatEvent[]): Line[] {
  const length = (feet: number): string => formatLength(Math.round(feet), report.scale);
  const [name = "", other = ""] = tokensIn(event).map((who) => visibleName(report, who));
  const line = (
    key: string,
    icon: string,
    rule: string | undefined,
    more: Partial<Line> = {},
    values: Substitutions = {},
  ): Line[] => [
    { text: t(`SWV.combat.line.${key}`, { name, other, ...values }), icon, rule, about: tokensIn(event), ...more },
  ];
  const plan = report.plans?.[event.who];
  const isSpell = report.events[0]?.type === "spell";

  switch (event.type) {
    // These are shown on the line of the attack roll that follows.
    case "swing":
    case "deed":
      return [];
    // Those who have no attack to make share one line at the end of the card.
    case "turn":
      return [];
    // This is shown as buttons.
    case "struckBack":
      return [];
    case "located": {
      if (!isSpell || !event.roll) return [];
      const values = { target: victimText(name, event.location, plan) };
      const rolls = [rollView(event.roll, locationName(event.location, plan))];
      return line("spellLocated", "burst", "2-2", { rolls }, values);
    }
    case "engaged": {
      const { direction, band } = event;
      const values = { how: distanceText(event, report.scale) };
      if (event.on)
        return line(
          "engagedOnObstacle",
          "crosshairs",
          "A16",
          { tone: "heading" },
          { ...values, obstacle: event.on.replace(/^the /i, "") },
        );
      if (!direction) return line("engagedOnGround", "crosshairs", "A16", { tone: "heading" }, values);
      const choice = field(
        direction,
        "direction",
        named(DIRECTIONS, (value) => t(`SWV.combat.direction.${value}`)),
      );
      const from = t(`SWV.combat.from.${direction.value}`);
      if (isSpell) return line("spellEngaged", "crosshairs", undefined, { choice }, { from });
      return line("engaged", "crosshairs", band ? "A14" : "A10", { tone: "heading", choice }, { ...values, from });
    }
    case "luckCheck": {
      const roll = {
        ...rollView(event.roll),
        target: t("SWV.combat.label.luck", { score: event.score }),
        success: event.success,
      };
      return line(event.success ? "lucky" : "unlucky", "clover", "A13", { tone: "aside", rolls: [roll] });
    }
    case "attack":
      return [swingLine(event, earlier, other, report)];
    case "fumbled": {
      const { roll, table, result = "" } = event;
      const values = { table, result, total: roll.total };
      return line(result ? "fumbled" : "fumbledUnread", "table-list", "A15", { rolls: [rollView(roll)] }, values);
    }
    case "brokenOff":
      return line("brokenOff", "hand", undefined, { tone: "aside" });
    case "damage": {
      const { amount, hp, maxHp, factor, multiplier, roll } = event;
      const rolls = roll?.faces.length ? [rollView(roll)] : [];
      if (multiplier) rolls[0]?.extras.unshift(`×${multiplier}`);
      if (factor > 1) rolls[0]?.extras.push(`×${factor}`);
      const total = rolls.map((view) =>
        factor > 1 || multiplier ? { ...view, total: String(event.rolled ?? amount) } : view,
      );
      // Only a creature's owners are shown its HP.
      const badge = mayActFor(game.user, event.who) ? `${hp}/${maxHp}` : undefined;
      return line(
        hp <= 0 && !hasGoneDown(event.who, earlier) ? "damageDown" : "damage",
        "droplet",
        undefined,
        { rolls: total, badge },
        { amount },
      );
    }
    case "conditional": {
      const { choice, roll } = event;
      const values = { extra: event.name, count: countOf(event.name), damage: formatFormula(event.formula) };
      const more = { choice: { name: choice.key, label: event.name, value: choice.value } };
      const rolls = roll?.faces.length ? [rollView(roll)] : [];
      if (roll) return line("conditional", "plus", undefined, { ...more, rolls }, values);
      if (!mayActFor(game.user, event.who)) return [];
      return line("unclaimed", "plus", undefined, { ...more, tone: "aside" }, values);
    }
    case "defended":
      return [{ text: defendedText(name, event), icon: "shield", tone: "aside", about: [event.who] }];
    case "immune":
      return line("immune", "shield", "A28", {}, { to: event.to.map(damageName).join(", ") });
    case "untyped":
    case "defaulted":
    case "uncounted": {
      // These quote a sheet, so they are for its owner. Once on a card is enough.
      const isRepeat = earlier.some((said) => JSON.stringify(said) === JSON.stringify(event));
      if (isRepeat || !mayActFor(game.user, event.who)) return [];
      const found =
        event.type === "untyped"
          ? event.types.map(damageName).join(", ")
          : event.type === "defaulted"
            ? event.fields.map((key) => t(`SWV.field.${key}`)).join(", ")
            : event.found.join("; ");
      return line(event.type, "triangle-exclamation", undefined, { tone: "aside" }, { found });
    }
    case "harmed":
      return line("harmed", "droplet", "A28", {}, { amount: event.amount });
    case "consequence": {
      if (isMoot(event, report)) return [];
      const values = {
        location: locationName(event.location, plan),
        below: event.below,
        effects: effectsText(event.effects, t),
      };
      return line("consequence", "feather", "2-3", { tone: event.effects.length > 0 ? "bad" : "aside" }, values);
    }
    case "crit": {
      const values = { location: locationName(event.location, plan), effects: effectsText(event.effects, t) };
      return line("crit", "star", "2-4", { tone: "bad", rolls: [rollView(event.roll)] }, values);
    }
    case "unseating": {
      const choice = field(event.kind, "saveKind", named(SEAT_CHECKS, saveName));
      const values = { save: saveName(event.kind.value), dc: event.dc.value };
      return line(`unseating.${event.cause}`, "horse", "A18", { choice }, values);
    }
    case "save": {
      const { purpose, check, kind, height, dcKey } = event;
      const choice = field({ key: dcKey, value: check.target }, "dc");
      const rolls = checkViews(check, "dc", saveName(kind));
      const key = `${purpose}.${check.success ? "made" : "failed"}`;
      return line(key, "shield-halved", SAVE_RULES[purpose], { rolls, choice }, { height: length(height ?? 0) });
    }
    case "ruling": {
      const { ruling, choice } = event;
      // Players are not shown a "no" that only the GM could turn into a "yes".
      if (!choice.value && !game.user.isGM && ruling !== "strikeBack") return [];
      const more = { tone: "aside", choice: field(choice, ruling) } as const;
      return line(`${ruling}.${choice.value ? "yes" : "no"}`, "scale-balanced", RULING_RULES[ruling], more);
    }
    case "fell":
      return line("fell", "person-falling", "A18", { tone: "bad" }, { height: length(event.height) });
    case "fliesClear":
      return line("fliesClear", "dove", "A18", {}, { height: length(event.height) });
    case "caught":
      return line("caught", "hands-holding", "A19", { tone: "good" }, { height: length(event.height) });
    case "disabled":
      return event.dead ? line("dead", "skull", "A28") : line(event.status ?? "disabled", "moon", "A28");
    case "lostFlight": {
      const options = LOST_FLIGHT_OUTCOMES.map((value) => ({ value, label: t(`SWV.combat.lostFlight.${value}`) }));
      const more = event.choice ? { choice: field(event.choice, "lostFlight", options) } : {};
      return line(`lostFlight.${event.choice?.value ?? "falls"}`, "feather", "A30", more);
    }
    case "crashed":
      return line("crashed", "person-falling-burst", "A20", { tone: "result" }, { height: length(event.height) });
    case "brokenBones": {
      const { bones, strength } = event;
      const options = Array.from({ length: bones + 1 }, (_, value) => ({ value, label: bonesText(bones, value) }));
      const choice = field(strength, "bones", options);
      const values = { bones, loss: bonesText(bones, strength.value) };
      return line("brokenBones", "bone", "A20", { tone: "bad", choice }, values);
    }
    case "bombDropped": {
      const values = {
        bomb: event.bomb,
        count: countOf(event.bomb),
        target: victimText(other, event.part ?? undefined, report.plans?.[event.target]),
      };
      return line("bombDropped", "bomb", "A22", { tone: "heading" }, values);
    }
    case "bombing": {
      const first = !earlier.some(({ type }) => type === "bombing");
      const rolls = [
        ...(first ? deedViews(earlier).map((view) => ({ ...view, success: undefined })) : []),
        ...attackViews(event.check, event.modifiers),
      ];
      return line(`bombing.${event.result}`, "bullseye", "2-5", { rolls }, { margin: signed(event.margin) });
    }
    case "scatter": {
      const rolls = [
        rollView(event.distance, t("SWV.combat.label.feet")),
        rollView(event.direction, t("SWV.combat.label.way")),
      ];
      const values = { distance: length(event.distance.total), bearing: t(`SWV.combat.bearing.${event.bearing}`) };
      const part = event.part && partText(event.part, plan);
      const key = part ? "scatterPart" : event.strikes ? "scatterStrikes" : "scatterClear";
      return line(key, "arrows-up-down-left-right", "2-6", { rolls }, { ...values, part: part ?? "" });
    }
    case "bombFalls":
      return line("bombFalls", "angles-down", "A23", { tone: "heading", about: [event.who, event.first] });
    case "bombLands":
      return line("bombLands", "mound", undefined, { tone: "aside" });
    case "shot":
      return line(
        "shot",
        "meteor",
        "A17",
        {},
        { weapon: event.weapon, count: countOf(event.weapon), peak: length(event.peak) },
      );
    case "recharge": {
      const rolls = event.roll ? [{ ...rollView(event.roll), success: event.success }] : [];
      return line(
        event.success ? "recharged" : "notRecharged",
        "rotate",
        "A31",
        { rolls },
        { power: event.name, count: countOf(event.name) },
      );
    }
    case "spell": {
      const rolls = event.damage?.faces.length ? [rollView(event.damage, t("SWV.combat.label.damage"))] : [];
      const caught = event.caught.filter(canSee).map((who) => visibleName(report, who));
      const values = { caught: caught.join(", ") || t("SWV.unseen") };
      return line(
        `spell.${event.area?.shape ?? "targets"}`,
        "wand-sparkles",
        "A28",
        { tone: "heading", rolls },
        values,
      );
    }
    default:
      return event satisfies never;
  }
}

export function bonesText(bones: number, strength: number): string {
  const { agilityName = "agility" } = currentHost();
  const losses = Object.entries({ strength, [agilityName]: bones - strength }).filter(([, points]) => points > 0);
  return losses.map(([ability, points]) => t(`SWV.combat.loss.${ability}`, { points })).join(", ");
}

const deedViews = (events: CombatEvent[]): RollView[] =>
  events.flatMap((event) =>
    event.type === "deed" ? { ...rollView(event.roll, t("SWV.combat.label.deed")), success: event.success } : [],
  );

const partText = (location: Location, plan: BodyPlan = "winged"): string =>
  t(plan === "winged" ? `SWV.combat.the.${location}` : `SWV.combat.thePart.${plan}.${location}`);

/** "Griffon's wing" */
export const victimText = (name: string, location?: Location, plan?: BodyPlan): string =>
  location && location !== "rider" ? t("SWV.combat.victim", { name, part: partText(location, plan) }) : name;

/** One line for a claw or a shot: its weapon, location, deed die and attack roll. */
function swingLine(attack: EventOf<"attack">, earlier: CombatEvent[], other: string, report: CombatReport): Line {
  const isFumbleRolled = report.events[earlier.length + 1]?.type === "fumbled";
  const plan = report.plans?.[attack.target];
  const own = earlier.slice(earlier.findLastIndex(({ type }) => type === "swing"));
  const weapon = own.find((event) => event.type === "swing")?.weapon ?? "";
  const places = own.filter((event) => event.type === "located");
  const [picked, located] = [places[0], places.at(-1)];
  const target = victimText(other, located?.location, plan);
  const hostCrit = attack.outcome === "crit" && !located;
  const hostFumble = attack.outcome === "fumble" && (isFumbleRolled || isHostRoll(attack));
  return {
    text: t(`SWV.combat.line.attack.${hostCrit ? "hostCrit" : hostFumble ? "hostFumble" : attack.outcome}`, {
      weapon,
      count: countOf(weapon),
      target,
    }),
    icon: OUTCOME_ICONS[attack.outcome],
    tone: attack.check.success ? "good" : undefined,
    rule: located?.aim === "deed" ? "A12" : located && "2-2",
    about: tokensIn(attack),
    rolls: [
      ...(located?.roll ? [rollView(located.roll, locationName(located.location, plan))] : []),
      ...deedViews(own),
      ...attackViews(attack.check, attack.modifiers),
    ],
    choice: picked?.pick
      ? field(
          { key: picked.pick.key, value: picked.location },
          "location",
          picked.pick.options.map((value) => ({ value, label: locationName(value, plan) })),
        )
      : undefined,
  };
}
