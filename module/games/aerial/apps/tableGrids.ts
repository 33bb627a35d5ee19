import { t } from "../../../foundry/i18n";
import { formatShare, formatSpan, parseSpan } from "../../../rules/aerial/tables/notation";
import {
  BEARINGS,
  BOMB_RESULTS,
  DIRECTIONS,
  LOCATIONS,
  MOST_ENTRIES,
  PARTS,
  PLAIN_EFFECTS,
  type TableEffect,
  type RollSpan,
  type TableName,
  type Tables,
} from "../../../rules/aerial/tables/schema";
import { TURN_CLASSES } from "../../../rules/creature";
import { LIMITS } from "../../../rules/limits";
import { Refusal, required } from "../../../rules/refusal";
import { parseShare, type Unit } from "../../../rules/typed";
import type { Button } from "../../../ui/draw";
import { wholeNumber } from "../../../ui/fields";
import { locationName } from "../chat/bodyDiagram";
import { effectText } from "../chat/tableText";

// Each of the six tables as a grid of things to type in, which write straight into a draft.

/** A box or a list. `set` throws a Refusal for what makes no sense. */
export interface GridInput {
  name: string;
  label: string;
  value: string;
  options?: { value: string; label: string }[];
  set(typed: string): void;
}

/** One line in a cell. It may have text, an input, and a button that removes the line. */
export interface CellLine {
  text?: string;
  entry?: GridInput;
  remove?: Button;
}

export interface Grid {
  head: CellLine[][];
  rows: CellLine[][][];
  add?: Button;
}

const textCell = (text: string): CellLine[] => [{ text }];
const heads = (...keys: string[]): CellLine[][] => keys.map((key) => textCell(t(`SWV.combat.column.${key}`)));

function count(
  name: string,
  label: string,
  value: number | null,
  [least = 0, most = LIMITS.modifier]: number[],
  set: (value: number) => void,
  unit?: Unit,
): GridInput {
  const read = (typed: string): void => {
    const number = wholeNumber(typed, label, undefined, unit);
    if (number < least || number > most) throw new Refusal("outsideTable", { typed, least, most });
    set(number);
  };
  return { name, label, value: String(value ?? ""), set: read };
}

function spanOf(name: string, label: string, span: RollSpan): GridInput {
  const set = (typed: string): void => void Object.assign(span, required(parseSpan(typed), "badSpan", { typed }));
  return { name, label, value: formatSpan(span), set };
}

function list<T extends string>(
  name: string,
  label: string,
  value: string,
  values: readonly T[],
  wordFor: (value: T) => string,
  set: (value: T) => void,
): GridInput {
  const options = values.map((option) => ({ value: option, label: wordFor(option) }));
  return { name, label, value, options, set: (typed) => values.filter((option) => option === typed).forEach(set) };
}

function removal<T>(items: T[], item: T, what: string, least = 0): Button | undefined {
  const label = t("SWV.combat.editor.remove", { what });
  return items.length > least ? { label, repeats: true, run: () => items.splice(items.indexOf(item), 1) } : undefined;
}

function addition<T>(items: T[], key: string, item: T): Button | undefined {
  return items.length < MOST_ENTRIES
    ? { label: t(key), icon: "plus", repeats: true, run: () => items.push(item) }
    : undefined;
}

const NEW_EFFECTS: TableEffect[] = [
  { kind: "damage", value: 1 },
  { kind: "stayMounted", value: 10 },
  { kind: "attackPenalty", value: 2 },
  { kind: "speed", value: 1 / 2 },
  { kind: "turnsLost", value: 1 },
  { kind: "turnsKept", value: 1 / 2 },
  ...PLAIN_EFFECTS.map((kind) => ({ kind })),
];

const EFFECT_UNITS: Partial<Record<TableEffect["kind"], Unit>> = {
  damage: "d6",
  turnsLost: "minus",
  stayMounted: "dc",
  attackPenalty: "minus",
};

function effectLines(cell: string, where: string, effects: TableEffect[]): CellLine[] {
  const nameOf = ({ kind }: TableEffect): string => t(`SWV.combat.effectName.${kind}`);
  const lines = effects.map((effect): CellLine => {
    const [name, label] = [`${cell}.${effect.kind}`, `${where}: ${nameOf(effect)}`];
    const line = { text: nameOf(effect), remove: removal(effects, effect, `${where}: ${effectText(effect, t)}`) };
    if (!("value" in effect)) return line;
    const set = (value: number): void => void (effect.value = value);
    const isShare = effect.kind === "speed" || effect.kind === "turnsKept";
    const entry = isShare
      ? { name, label, value: formatShare(effect.value), set: (typed: string) => set(parseShare(typed)) }
      : count(
          name,
          label,
          effect.value,
          effect.kind === "damage" ? [1, MOST_ENTRIES] : [1],
          set,
          EFFECT_UNITS[effect.kind],
        );
    return { ...line, entry };
  });
  const unused = NEW_EFFECTS.filter(({ kind }) => !effects.some((effect) => effect.kind === kind));
  const entry: GridInput = {
    name: `${cell}.add`,
    label: `${where}: ${t("SWV.combat.editor.addEffect")}`,
    value: "",
    options: [
      { value: "", label: t("SWV.combat.editor.addEffect") },
      ...unused.map((effect) => ({ value: effect.kind, label: nameOf(effect) })),
    ],
    set: (typed) => effects.push(...unused.filter(({ kind }) => kind === typed).map((effect) => ({ ...effect }))),
  };
  return [...lines, { entry }];
}

const noEffects = (): Omit<Tables["crits"][number], keyof RollSpan> => ({
  rider: [],
  head: [],
  wing: [],
  body: [],
  tail: [],
});

function effectGrid<Column extends Tables["crits" | "consequences"][number]>(
  table: TableName,
  columns: Column[],
  heading: (column: Column, name: string, label: string) => CellLine,
  fresh: Column,
): Grid {
  const numbered = (index: number): string => t("SWV.combat.editor.column", { number: index + 1 });
  const head = columns.map((column, index) => [
    { ...heading(column, `${table}.${index}`, numbered(index)), remove: removal(columns, column, numbered(index), 1) },
  ]);
  const rows = LOCATIONS.map((location) => [
    textCell(locationName(location)),
    ...columns.map((column, index) =>
      effectLines(`${table}.${index}.${location}`, `${locationName(location)}, ${numbered(index)}`, column[location]),
    ),
  ]);
  return { head: [...heads("location"), ...head], rows, add: addition(columns, "SWV.combat.editor.addColumn", fresh) };
}

export const GRIDS: Record<TableName, (tables: Tables) => Grid> = {
  turning: ({ turning }) => ({
    head: heads("turnClass", "turns", "spacing"),
    rows: TURN_CLASSES.map((name) => [
      textCell(t(`SWV.choice.${name}`)),
      ...(["turns", "spacing"] as const).map((key) => {
        const label = `${t(`SWV.choice.${name}`)}: ${t(`SWV.combat.column.${key}`)}`;
        const set = (value: number): void => void (turning[name][key] = value);
        return [
          {
            entry: count(
              `turning.${name}.${key}`,
              label,
              turning[name][key],
              [0],
              set,
              key === "spacing" ? "feet" : undefined,
            ),
          },
        ];
      }),
    ]),
  }),

  hitLocation: ({ hitLocation }) => ({
    head: [...heads("direction"), ...LOCATIONS.map((location) => textCell(locationName(location)))],
    rows: DIRECTIONS.map((direction) => {
      const [row, from] = [hitLocation[direction], t(`SWV.combat.direction.${direction}`)];
      const cells = LOCATIONS.map((location): CellLine[] => {
        const [name, label] = [`hitLocation.${direction}.${location}`, `${from}: ${locationName(location)}`];
        const set = (typed: string): void => void (row[location] = parseSpan(typed));
        return [{ entry: { name, label, value: formatSpan(row[location]), set } }];
      });
      return [textCell(from), ...cells];
    }),
  }),

  consequences: ({ consequences }) =>
    effectGrid(
      "consequences",
      consequences,
      (column, name, label) => ({
        text: t("SWV.combat.editor.below"),
        entry: count(name, label, column.below, [1, 100], (value) => (column.below = value), "percent"),
      }),
      { below: 10, ...noEffects() },
    ),

  crits: ({ crits }) =>
    effectGrid(
      "crits",
      crits,
      (column, name, label) => ({ text: t("SWV.combat.column.roll"), entry: spanOf(name, label, column) }),
      { from: 20, to: null, ...noEffects() },
    ),

  bombing: ({ bombing }) => ({
    head: heads("margin", "result", "die"),
    rows: bombing.map((row, index) => {
      const [name, where] = [`bombing.${index}`, t("SWV.combat.editor.row", { number: index + 1 })];
      const label = (key: string): string => `${where}: ${t(`SWV.combat.column.${key}`)}`;
      const result = list(
        `${name}.result`,
        label("result"),
        row.result,
        BOMB_RESULTS,
        (value) => t(`SWV.combat.bombKind.${value}`),
        (value) => Object.assign(row, { result: value, die: value === "offCentre" ? (row.die ?? 10) : null }),
      );
      const die = count(
        `${name}.die`,
        label("die"),
        row.die,
        [1, LIMITS.dieSides],
        (value) => (row.die = value),
        "die",
      );
      return [
        [{ entry: spanOf(`${name}.margin`, label("margin"), row), remove: removal(bombing, row, where, 1) }],
        [{ entry: result }],
        row.result === "offCentre" ? [{ text: "1d", entry: die }] : [],
      ];
    }),
    add: addition(bombing, "SWV.combat.editor.addRow", { from: 20, to: null, result: "directHit", die: null }),
  }),

  scatter: ({ scatter }) => ({
    head: heads("bearing", "roll", "location"),
    rows: BEARINGS.map((bearing) => {
      const [row, way] = [scatter[bearing], t(`SWV.combat.bearing.${bearing}`)];
      const label = (key: string): string => `${way}: ${t(`SWV.combat.column.${key}`)}`;
      const [name, setPart] = [`scatter.${bearing}`, (part: typeof row.part): void => void (row.part = part)];
      const part = list(`${name}.part`, label("location"), row.part, PARTS, locationName, setPart);
      return [textCell(way), [{ entry: spanOf(`${name}.roll`, label("roll"), row) }], [{ entry: part }]];
    }),
  }),
};
