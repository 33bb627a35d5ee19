import type { Scale } from "../../../foundry/units";
import type { CombatEvent, EventOf } from "../../../rules/aerial/combat/events";
import { unhealed, type Injuries } from "../../../rules/aerial/combat/injuries";
import type { Fliers } from "../../../rules/aerial/sky/flier";
import type { BodyPlan } from "../../../rules/creature";

/** All that an attack's card and its marks on the map are drawn from. */
export interface CombatReport {
  events: CombatEvent[];
  scale: Scale;
  /** By token UUID. */
  names: Record<string, string>;
  /** The body plans of those that are not winged. */
  plans?: Record<string, BodyPlan>;
  /** Those who took a lasting injury and are still up, with all that they now have. */
  injured: { who: string; injuries: Injuries }[];
}

const TYPES: Record<CombatEvent["type"], true> = {
  turn: true,
  engaged: true,
  swing: true,
  luckCheck: true,
  deed: true,
  located: true,
  attack: true,
  fumbled: true,
  brokenOff: true,
  conditional: true,
  defended: true,
  immune: true,
  untyped: true,
  uncounted: true,
  defaulted: true,
  damage: true,
  consequence: true,
  crit: true,
  unseating: true,
  save: true,
  ruling: true,
  struckBack: true,
  fell: true,
  fliesClear: true,
  caught: true,
  harmed: true,
  disabled: true,
  lostFlight: true,
  crashed: true,
  brokenBones: true,
  bombDropped: true,
  bombing: true,
  scatter: true,
  bombFalls: true,
  bombLands: true,
  shot: true,
  spell: true,
  recharge: true,
};

export const combatEventsIn = (events: { type: string }[]): CombatEvent[] =>
  events.filter((event): event is CombatEvent => event.type in TYPES);

/** An attack that was rolled from the host's own sheet was never a question of the step, so its roll has no key. */
export const isHostRoll = ({ check }: EventOf<"attack">): boolean => check.roll.key === "";

/** The tokens that an event names. */
export const tokensIn = (event: CombatEvent): string[] => [
  event.who,
  ...("target" in event ? [event.target] : []),
  ...("mount" in event ? [event.mount] : []),
];

/** What a card shows only to the owners of the creature that an event is about. */
export function sheetFields({ type, roll }: Record<string, unknown>): string[] {
  const isUnclaimed = type === "conditional" && !roll;
  return isUnclaimed ? ["name", "formula"] : ["hp", "maxHp", "types", "found", "fields"];
}

export function combatReport(scale: Scale, fliers: Fliers, all: { type: string }[]): CombatReport | null {
  const events = combatEventsIn(all);
  if (events.length === 0) return null;
  const named = events.flatMap((event) => [...tokensIn(event), ...(event.type === "spell" ? event.caught : [])]);
  const wounded = new Set(events.flatMap((event) => ("effects" in event && event.effects.length > 0 ? event.who : [])));
  const injured = [...wounded].flatMap((who) => {
    const flier = fliers[who];
    const injuries = flier && flier.hp > 0 ? unhealed(flier.injuries, flier) : [];
    return injuries.length > 0 ? { who, injuries } : [];
  });
  const names = Object.fromEntries(named.map((id) => [id, fliers[id]?.name ?? ""]));
  const plans = named.flatMap((id) => {
    const plan = fliers[id]?.bodyPlan ?? "winged";
    return plan === "winged" ? [] : [[id, plan] as const];
  });
  return { events, scale, names, injured, ...(plans.length > 0 && { plans: Object.fromEntries(plans) }) };
}
