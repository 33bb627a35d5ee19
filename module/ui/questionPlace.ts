// A question can be drawn on the card, in the match window and on the HUD. It is asked in one of them.
import { defineSetting } from "../data/settings";
import type { Match } from "../referee/match";
import { displayedMatches } from "./displayedMatches";
import { refreshViews } from "./refresh";

const PLACES = { hud: ".swv-hud", card: ".swv-card .swv-controls", window: ".swv-match" };
export type Place = keyof typeof PLACES;
const PREFERRED = Object.keys(PLACES) as Place[];

export const askEverywhere = defineSetting("askEverywhere", { scope: "client", config: true, default: false });

const inSight = new Map<Place, (match: Match) => boolean>();
/** Where this user last pressed a button, which is the best sign of where they are looking. */
let lastUsed: Place = "card";
/** By match id, where its question was when it was last drawn. */
const drawnIn = new Map<string, Place | undefined>();
let onOutOfSight: (match: Match, last: Place) => void;

/** Says how to tell whether a place could show this user a match's question now. */
export const definePlace = (place: Place, isInSight: (match: Match) => boolean): void =>
  void inSight.set(place, isInSight);

const placeOf = (match: Match): Place | undefined =>
  [lastUsed, ...PREFERRED].find((place) => inSight.get(place)?.(match));

/** The other place that has the question. While no place is in sight, all of them have it. */
export function askedElsewhere(match: Match, here: Place): Place | undefined {
  if (askEverywhere.get()) return undefined;
  const place = placeOf(match);
  drawnIn.set(match.id, place);
  return place === here ? undefined : place;
}

/** Call it when a place may have come into sight or gone out of it. */
export function checkPlaces(): void {
  for (const [id, last] of drawnIn) {
    const match = displayedMatches().get(id);
    if (match && placeOf(match) === last) continue;
    drawnIn.delete(id);
    refreshViews();
    if (match && last && !placeOf(match)) onOutOfSight(match, last);
  }
}

export function lookAt(place: Place): void {
  lastUsed = place;
  checkPlaces();
}

function notePress(event: Event): void {
  const { target, key = "Enter" } = event as KeyboardEvent;
  const button = (key === "Enter" || key === " ") && (target as Element).closest?.("[data-swv-action]");
  if (button) lastUsed = PREFERRED.find((place) => button.closest(PLACES[place])) ?? lastUsed;
  // Any press may fold the sidebar, minimise a window or dismiss the HUD.
  if (drawnIn.size > 0) setTimeout(checkPlaces);
}

/** `whenOutOfSight` is called when the last place that showed a match's question has gone. */
export function watchPlaces(whenOutOfSight: typeof onOutOfSight): void {
  onOutOfSight = whenOutOfSight;
  askEverywhere.register();
  askEverywhere.onChange(refreshViews);
  for (const type of ["click", "dblclick", "contextmenu", "keydown"]) document.addEventListener(type, notePress, true);
}
