import { t } from "../../../foundry/i18n";
import { findActor } from "../../../foundry/tokens";
import { cachedCreature } from "../../../hosts/creatureCache";
import type { Injuries, Injury } from "../../../rules/aerial/combat/injuries";
import { PARTS, type Location } from "../../../rules/aerial/tables/schema";
import type { BodyPlan } from "../../../rules/creature";
import type { Button, Block } from "../../../ui/draw";
import { BODY_SHAPES } from "./bodyShapes";
import { effectsText } from "./tableText";

export const locationName = (location: Location, plan: BodyPlan = "winged"): string =>
  t(plan === "winged" ? `SWV.combat.location.${location}` : `SWV.combat.part.${plan}.${location}`);

/** The body plan of a token as it is now. */
export function planOf(uuid: string): BodyPlan | undefined {
  const actor = findActor(uuid);
  return actor ? cachedCreature(actor).bodyPlan : undefined;
}

/** "Wing below 50%" */
export const causeText = ({ location, below }: Injury, plan?: BodyPlan): string =>
  t(below === null ? "SWV.combat.cause.crit" : "SWV.combat.cause.below", {
    location: locationName(location, plan),
    below: below ?? 0,
  });

/** What a hit on a part would do, and when. */
export interface Outcome {
  effects: string;
  when: string;
}

interface Body {
  plan?: BodyPlan;
  ridden: boolean;
  injuries?: Injuries;
  /** The locations that can be picked, and what picking one does. */
  open?: readonly Location[];
  pick?(location: Location): unknown;
  outcome?(location: Location): Outcome | undefined;
}

/** The picture of a flier from above. */
export function bodyBlock({ plan = "winged", ridden, injuries = [], open = [], pick, outcome }: Body): Block {
  const parts = [...PARTS, ...(ridden ? (["rider"] as const) : [])].map((location) => {
    const label = locationName(location, plan);
    const action: Button | undefined =
      pick && open.includes(location) ? { label, run: () => pick(location) } : undefined;
    const wounds = Math.min(2, injuries.filter((injury) => injury.location === location).length);
    return { ...BODY_SHAPES[plan][location], location, label, action, wounds, closed: pick && !action };
  });
  const outcomes = open.flatMap((location) => {
    const found = outcome?.(location);
    return found ? { ...found, location, label: locationName(location, plan) } : [];
  });
  return { template: "aerial/body", data: { plan, parts, outcomes, picks: Boolean(pick) } };
}

export interface InjuryView {
  cause: string;
  effects: string;
  /** Says at what HP the injury heals. */
  lifts: string;
}

const liftsText = ({ below, atFullHp }: Injury, maxHp: number): string =>
  atFullHp
    ? t("SWV.combat.injuries.stays")
    : t("SWV.combat.injuries.lifts", { hp: Math.ceil((maxHp * (below ?? 100)) / 100) });

export const injuryView = (injury: Injury, plan?: BodyPlan, maxHp = 0): InjuryView => ({
  cause: causeText(injury, plan),
  effects: effectsText(injury.effects, t),
  lifts: maxHp ? liftsText(injury, maxHp) : "",
});

/** A body beside the list of its injuries. */
export const injuriesBlock = (
  title: string,
  injuries: Injuries,
  rows: (InjuryView & { clear?: Button })[],
  plan?: BodyPlan,
): Block => ({
  template: "aerial/injuries",
  data: { title, body: bodyBlock({ plan, ridden: false, injuries }), rows },
});
