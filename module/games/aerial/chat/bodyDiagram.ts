import { t } from "../../../foundry/i18n";
import type { Injuries, Injury } from "../../../rules/aerial/combat/injuries";
import { LOCATIONS, type Location } from "../../../rules/aerial/tables/schema";
import type { Button, Block } from "../../../ui/draw";
import { effectsText } from "./tableText";

export const locationName = (location: Location): string => t(`SWV.combat.location.${location}`);

/** "Wing below 50%" */
export const causeText = ({ location, below }: Injury): string =>
  t(below === null ? "SWV.combat.cause.crit" : "SWV.combat.cause.below", {
    location: locationName(location),
    below: below ?? 0,
  });

interface Body {
  ridden: boolean;
  injuries?: Injuries;
  /** The locations that can be picked, and what picking one does. */
  open?: readonly Location[];
  pick?(location: Location): unknown;
}

/** The picture of a flier from above. */
export function bodyBlock({ ridden, injuries = [], open = [], pick }: Body): Block {
  const parts = LOCATIONS.filter((location) => ridden || location !== "rider").map((location) => {
    const label = locationName(location);
    const action: Button | undefined =
      pick && open.includes(location) ? { label, run: () => pick(location) } : undefined;
    const wounds = Math.min(2, injuries.filter((injury) => injury.location === location).length);
    return [location, { location, label, action, wounds, closed: pick && !action }];
  });
  return { template: "aerial/body", data: { ...Object.fromEntries(parts), picks: Boolean(pick) } };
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

export const injuryView = (injury: Injury, maxHp = 0): InjuryView => ({
  cause: causeText(injury),
  effects: effectsText(injury.effects, t),
  lifts: maxHp ? liftsText(injury, maxHp) : "",
});

/** A body beside the list of its injuries. */
export const injuriesBlock = (title: string, injuries: Injuries, rows: (InjuryView & { clear?: Button })[]): Block => ({
  template: "aerial/injuries",
  data: { title, body: bodyBlock({ ridden: false, injuries }), rows },
});
