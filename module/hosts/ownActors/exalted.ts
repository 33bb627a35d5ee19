import { getPath } from "../../data/documents";
import { toNumber } from "../../data/fields";
import { parseHealthLevels } from "../../data/stats";
import { sum } from "../../rules/lists";
import type { StatSources } from "../statSources";
import { hitPoints, type Mirror } from "./facade";

// These undo the conversions of hosts/conversions.ts. One health level is one hit point.

const defence = ({ stats }: StatSources): number => Math.max(0, stats.ac - 10);

const joinBattle = ({ stats, origins }: StatSources): number =>
  origins.initiative === "converted"
    ? (stats.orderPool ?? stats.dexterity + stats.wits)
    : Math.max(1, 4 + 2 * stats.initiative);

const marked = (system: unknown, kind: string): number => toNumber(getPath(system, `health.${kind}`)) || 0;

/** The hit points lost, as marked boxes. Other kinds of damage stay as the host marked them, and the rest is lethal. */
function damage({ stats }: StatSources, system: unknown, otherKinds: string[]): Record<string, number> {
  const { value, max } = hitPoints(stats);
  let left = Math.max(0, max - value);
  const others = otherKinds.map((kind) => {
    const boxes = Math.min(left, marked(system, kind));
    left -= boxes;
    return [`health.${kind}`, boxes];
  });
  return { ...Object.fromEntries(others), "health.lethal": left };
}

const ROWS = ["zero", "one", "two", "three", "four"];

/** Only a Vines player has wound penalties. Incapacitated is the last box, and is not among these. */
function rows({ stats, origins }: StatSources): number[] {
  if (origins.maxHp !== "converted") return ROWS.map((_, penalty) => (penalty === 0 ? stats.maxHp - 1 : 0));
  const levels = parseHealthLevels(stats.healthLevels).map((penalty) => Math.min(penalty, ROWS.length - 1));
  return ROWS.map((_, penalty) => levels.filter((level) => level === penalty).length);
}

export const exaltedThirdMirror: Mirror = {
  bar: "health",
  hpIn: (system) =>
    sum([...ROWS, "inc"].map((row) => marked(system, `levels.${row}.value`))) -
    sum(["bashing", "lethal", "aggravated"].map((kind) => marked(system, kind))),

  values: (sources, system) => ({
    ...Object.fromEntries(rows(sources).map((boxes, row) => [`health.levels.${ROWS[row]}.value`, boxes])),
    ...damage(sources, system, ["aggravated", "bashing"]),
    "evasion.value": defence(sources),
    "pools.joinbattle.value": joinBattle(sources),
  }),
};

export const essenceMirror: Mirror = {
  bar: "health",
  hpIn: (system) => marked(system, "max") - marked(system, "lethal") - marked(system, "aggravated"),

  values: (sources, system) => ({
    "health.levels": sources.stats.maxHp,
    "health.max": sources.stats.maxHp,
    ...damage(sources, system, ["aggravated"]),
    "defense.value": defence(sources),
    // An NPC joins battle with its primary pool.
    "pools.primary.value": joinBattle(sources),
  }),
};
