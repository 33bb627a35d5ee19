import type { Pair } from "../../../rules/team";

/** All are light enough to carry dark letters, and to stand out against leaves. */
export const COLOURS = {
  blue: "#3d9bf0",
  orange: "#f59a23",
  white: "#f2efe6",
  yellow: "#f0e442",
  violet: "#b992f5",
  pink: "#f08fbf",
  teal: "#35c9b5",
  red: "#f26a55",
} as const;

const HEX_COLOUR = /^#[0-9a-f]{6}$/i;

/** The colours that two teams play in. When they clash, the second changes. */
export function coloursOf([first, second]: Pair<{ color?: string | null }>): Pair<string> {
  const worn = (colour?: string | null): string | undefined => HEX_COLOUR.exec(colour ?? "")?.[0].toLowerCase();
  const home = worn(first.color) ?? COLOURS.blue;
  const away = worn(second.color) ?? COLOURS.orange;
  return [home, away !== home ? away : home === COLOURS.orange ? COLOURS.blue : COLOURS.orange];
}
