import gameIcons from "@iconify-json/game-icons/icons.json" with { type: "json" };
import { readSource, writeFile } from "./files";

/** One entry of packs/art.json. */
interface Artwork {
  name: string;
  /** A name from game-icons.net. */
  icon: string;
  /** The ground at the centre, the ground at the edge, and the figure. */
  colours: [string, string, string];
  /** Mirrors the figure, so that one icon can serve twice. */
  flip?: boolean;
}

const ICONS: Record<string, { body: string } | undefined> = gameIcons.icons;

export const CREDIT = `The figures in this folder are icons from https://game-icons.net by Lorc, Delapouite and contributors,
used under the Creative Commons Attribution 3.0 licence (https://creativecommons.org/licenses/by/3.0/).
They have been recoloured, and some have been set in a round frame.
`;

/** The shapes of an icon, 512 units square, in the current colour. */
export function figureOf(icon: string): string {
  const figure = ICONS[icon]?.body;
  if (!figure) throw new Error(`game-icons has no icon named "${icon}".`);
  return figure;
}

/** The width and height are what a canvas texture takes its size from. */
function medallion({ icon, colours: [centre, edge, ink], flip }: Artwork): string {
  const placed = `translate(256 256) scale(${flip ? -0.6 : 0.6} .6) translate(-256 -256)`;
  return `<svg xmlns="http://www.w3.org/2000/svg" width="256" height="256" viewBox="0 0 512 512">
<defs>
<radialGradient id="ground" cy=".38" r=".7"><stop stop-color="${centre}"/><stop offset="1" stop-color="${edge}"/></radialGradient>
<linearGradient id="rim" x2=".6" y2="1"><stop stop-color="#f6e3b0"/><stop offset=".5" stop-color="#b98a44"/><stop offset="1" stop-color="#6b4620"/></linearGradient>
<g id="figure" transform="${placed}">${figureOf(icon)}</g>
</defs>
<circle cx="256" cy="256" r="252" fill="#1d140c"/>
<circle cx="256" cy="256" r="235" fill="none" stroke="url(#rim)" stroke-width="22"/>
<circle cx="256" cy="256" r="218" fill="url(#ground)"/>
<circle cx="256" cy="256" r="204" fill="none" stroke="${ink}" stroke-opacity=".22" stroke-width="3"/>
<use href="#figure" y="8" color="#000" opacity=".4"/>
<use href="#figure" color="${ink}"/>
</svg>
`;
}

export function buildArt(folder: string): void {
  const artworks: Artwork[] = JSON.parse(readSource("packs", "art.json"));
  for (const artwork of artworks) writeFile(folder, `art/${artwork.name}.svg`, medallion(artwork));
  writeFile(folder, "art/CREDITS.txt", CREDIT);
}
