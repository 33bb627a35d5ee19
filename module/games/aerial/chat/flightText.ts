import { t } from "../../../foundry/i18n";
import { formatLength, type Scale } from "../../../foundry/units";
import type { FlightFault, FlightProblem } from "../../../rules/aerial/flight/check";
import { compass } from "../../../rules/aerial/sky/space";
import type { Team } from "../../../rules/team";

const COUNTED: readonly FlightFault[] = ["tooManyTurns", "turnTooWide"];

/** What a flight does wrong, without the rule's number. */
export function problemText({ fault, actual, limit, obstacle = "" }: FlightProblem, scale: Scale): string {
  const figure = (value: number): string | number =>
    COUNTED.includes(fault) ? Math.ceil(value) : formatLength(value, scale);
  return t(`SWV.aerial.fault.${fault}`, { actual: figure(actual), limit: figure(limit), obstacle });
}

export const problemLine = (problem: FlightProblem, scale: Scale): string =>
  `${problem.rule}: ${problemText(problem, scale)}`;

export const COMPASS_POINTS = [
  "north",
  "northEast",
  "east",
  "southEast",
  "south",
  "southWest",
  "west",
  "northWest",
] as const;

export const headingName = (heading: number): string =>
  t(`SWV.aerial.compass.${COMPASS_POINTS[Math.round(compass(heading) / 45) % 8]}`);

/** "▲ 20 ft" */
export const riseText = (feet: number, scale: Scale): string =>
  Math.abs(feet) < 0.5 ? t("SWV.aerial.level") : `${feet > 0 ? "▲" : "▼"} ${formatLength(Math.abs(feet), scale)}`;

/** Friends take the first team's colour and enemies the second's. */
export const teamOf = (side: number): Team | undefined => (side > 0 ? 0 : side < 0 ? 1 : undefined);

/** Leaves out fractions of a foot. A larger unit keeps its tenths, or a flight could read as longer than the speed. */
export const roughLength = (feet: number, scale: Scale): string =>
  formatLength(scale.feetPerUnit > 1 ? feet : Math.round(feet), scale);
