import { formatShare, formatSpan } from "../../../rules/aerial/tables/notation";
import {
  BEARINGS,
  DIRECTIONS,
  LOCATIONS,
  TABLE_NUMBERS,
  type TableEffect,
  type TableName,
  type Tables,
} from "../../../rules/aerial/tables/schema";
import { TURN_CLASSES } from "../../../rules/creature";

// The tables in words. The journal is built from these outside Foundry, so the translator is passed in.

export type Localize = (key: string, values?: Record<string, string | number>) => string;

export function effectText(effect: TableEffect, t: Localize): string {
  if (!("value" in effect)) return t(`SWV.combat.effect.${effect.kind}`);
  const { kind, value } = effect;
  if (kind === "turnsLost" && value === 1) return t("SWV.combat.effect.oneTurnLost");
  if (kind === "turnsKept" && value === 0) return t("SWV.combat.effect.noTurns");
  return t(`SWV.combat.effect.${kind}`, {
    value: kind === "speed" || kind === "turnsKept" ? formatShare(value) : value,
  });
}

export const effectsText = (effects: TableEffect[], t: Localize): string =>
  effects.map((effect) => effectText(effect, t)).join(", ") || t("SWV.combat.effect.none");

export const bombResultText = ({ result, die }: Tables["bombing"][number], t: Localize): string =>
  t(`SWV.combat.bombResult.${result}`, { die: die ?? 0 });

export interface TableView {
  name: TableName;
  number: string;
  title: string;
  columns: string[];
  /** The first cell of a row names it. */
  rows: string[][];
}

export function tableViews(tables: Tables, t: Localize): TableView[] {
  const view = (name: TableName, columns: string[], rows: string[][]): TableView => ({
    name,
    number: TABLE_NUMBERS[name],
    title: t(`SWV.combat.table.${name}`),
    columns,
    rows,
  });
  const heads = (...keys: string[]): string[] => keys.map((key) => t(`SWV.combat.column.${key}`));
  const place = (location: string): string => t(`SWV.combat.location.${location}`);
  const byLocation = (columns: Tables["crits" | "consequences"]): string[][] =>
    LOCATIONS.map((location) => [place(location), ...columns.map((column) => effectsText(column[location], t))]);
  const { turning, hitLocation, consequences, crits, bombing, scatter } = tables;
  return [
    view(
      "turning",
      heads("turnClass", "turns", "spacing"),
      TURN_CLASSES.map((name) => [t(`SWV.choice.${name}`), `${turning[name].turns}`, `${turning[name].spacing}`]),
    ),
    view(
      "hitLocation",
      [...heads("direction"), ...LOCATIONS.map(place)],
      DIRECTIONS.map((from) => [
        t(`SWV.combat.direction.${from}`),
        ...LOCATIONS.map((at) => formatSpan(hitLocation[from][at])),
      ]),
    ),
    view(
      "consequences",
      [...heads("location"), ...consequences.map(({ below }) => t("SWV.combat.below", { below }))],
      byLocation(consequences),
    ),
    view("crits", [...heads("location"), ...crits.map(formatSpan)], byLocation(crits)),
    view(
      "bombing",
      heads("margin", "result"),
      bombing.map((row) => [formatSpan(row), bombResultText(row, t)]),
    ),
    view(
      "scatter",
      heads("bearing", "roll", "location"),
      BEARINGS.map((way) => [t(`SWV.combat.bearing.${way}`), formatSpan(scatter[way]), place(scatter[way].part)]),
    ),
  ];
}
