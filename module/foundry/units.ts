const FEET_IN: [spellings: RegExp, feet: number][] = [
  [/^(ft|feet|foot|['’′]|pies?|pieds?|fu(ß|ss)|p[ée]s)$/, 1],
  [/^(yds?|yards?|y)$/, 3],
  [/^(m|mts?|met(er|re|ro)s?|mètres?|metri)$/, 1 / 0.3048],
  [/^(km|kilomet(er|re)s?)$/, 1000 / 0.3048],
  [/^(mi|miles?)$/, 5280],
  [/^(sq|squares?|spaces?|hex(es)?|cells?)$/, 5],
];

export interface Scale {
  /** The scene's unit, as the GM typed it. */
  label: string;
  feetPerUnit: number;
  pixelsPerFoot: number;
  /** The unit is not one that we know, and is taken for feet. Tell the GM. */
  assumed: boolean;
}

/** How many feet there are in a unit, if it is one that we know. */
export function feetIn(unit: string): number | undefined {
  const spelling = unit.trim().toLowerCase().replace(/\.$/, "");
  return FEET_IN.find(([spellings]) => spellings.test(spelling))?.[1];
}

export function scaleOf(scene: Scene): Scale {
  const { units, size, distance } = scene.grid;
  const known = feetIn(units);
  const feetPerUnit = known ?? 1;
  return { label: units.trim(), feetPerUnit, pixelsPerFoot: size / (distance * feetPerUnit), assumed: !known };
}

/** A length in feet, in the scene's own unit: "12.2 m". */
export function formatLength(feet: number, { feetPerUnit, label }: Pick<Scale, "feetPerUnit" | "label">): string {
  return `${Math.round((feet / feetPerUnit) * 10) / 10} ${label}`.trim();
}
