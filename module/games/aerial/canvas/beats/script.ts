// Turns a step of aerial combat into beats. It is pure.
import { actionsIn, type CombatEvent, type EventOf } from "../../../../rules/aerial/combat/events";
import type { Beat, Script } from "../../../../show/beats";
import type { SoundName } from "../../../../show/soundNames";
import type { SkyReport } from "../../referee/report";
import { bombBeats, landingBeats, spellBeats } from "./blasts";
import { Cast, sound, type SkyStep, type Viewer } from "./cast";
import { catchBeats, crashBeats, tumbleBeats } from "./falls";
import { flightBeats, windBeats } from "./flight";
import { damageBeats, outcomeBeats, passingBeats, stoneBeats, strikeBeats } from "./weapons";

/** What is said of a save that is made, and of one that fails. What most failures lead to speaks for itself. */
const SAVE_WORDS: Record<EventOf<"save">["purpose"], [made?: string, failed?: string]> = {
  stayMounted: ["holdsOn"],
  catch: [undefined, "tooLate"],
  bombLuck: [],
  dodgeBomb: ["dodged"],
  interceptBomb: ["intercepted"],
  spellSave: ["saved"],
};
/** The time between the numbers of those whom one breath, stone or crash has harmed. */
const RIPPLE_MS = 70;
/** Screen pixels around the action that are kept clear of windows, enough for a crash and its dust. */
const MARGIN = 70;

function wordBeats(cast: Cast, who: string, type: string | undefined, heard?: SoundName): Beat[] {
  const crew = cast.crewOf(who);
  if (!crew || !type) return [];
  return [{ type, who, at: crew.spot, ms: 200, cues: [cast.say(crew, type), ...(heard ? [sound(heard)] : [])] }];
}

function beatsOf(cast: Cast, event: CombatEvent, index: number, action: CombatEvent[]): Beat[] {
  const drop = action.find((one) => one.type === "bombDropped");
  switch (event.type) {
    case "engaged":
      return passingBeats(cast, event);
    case "attack": {
      const engaged = action.slice(0, index).findLast((one) => one.type === "engaged");
      const isAimed = engaged && !action.some(({ type }) => type === "shot");
      return [...(isAimed ? strikeBeats(cast, event, engaged) : []), ...outcomeBeats(cast, event, engaged)];
    }
    case "shot":
      return stoneBeats(cast, event, action.find((one) => one.type === "engaged")?.target);
    case "spell":
      return spellBeats(cast, event);
    case "bombing":
      return drop ? bombBeats(cast, drop, event, action.slice(index + 1)) : [];
    case "bombLands":
      return drop ? landingBeats(cast, drop, action) : [];
    case "damage":
    case "harmed":
      return damageBeats(cast, event);
    case "save":
      return wordBeats(cast, event.who, SAVE_WORDS[event.purpose][event.check.success ? 0 : 1]);
    case "immune":
      return wordBeats(cast, event.who, "immune");
    case "fliesClear": {
      const mount = cast.crewOf(event.who);
      if (mount) cast.part(event.who, mount);
      return wordBeats(cast, event.who, "fliesClear");
    }
    case "disabled":
      return wordBeats(cast, event.who, "disabled", "sleep");
    case "fell":
      return tumbleBeats(cast, event);
    case "caught":
      return catchBeats(cast, event);
    default:
      return [];
  }
}

/** One creature's action. Its crashes come last, and then the damage that they do. */
function actionBeats(cast: Cast, action: CombatEvent[]): Beat[] {
  const isLanding = ({ type, who }: CombatEvent, index: number): boolean =>
    type === "damage" && action.slice(0, index).some((earlier) => earlier.type === "crashed" && earlier.who === who);
  const ripple = (beats: Beat[]): Beat[] =>
    beats.map((beat) => (beat.type === "damage" || beat.type === "saved" ? { ...beat, ms: RIPPLE_MS } : beat));
  const told = (landings: boolean): Beat[] =>
    action.flatMap((event, index) => (isLanding(event, index) === landings ? beatsOf(cast, event, index, action) : []));

  const blows = told(false);
  const crashes = crashBeats(
    cast,
    action.filter((event) => event.type === "crashed"),
  );
  const isArea = action.some(({ type }) => type === "spell" || type === "shot");
  return [...(isArea ? ripple(blows) : blows), ...crashes, ...ripple(told(true))];
}

/** A report that 0.1.0 stored does not say where anyone was. */
export const hasSkyBeats = ({ staging }: SkyReport): boolean => staging !== undefined;

export function skyScript(step: SkyStep, viewer: Viewer): Script {
  const { order, events, combat } = step.report;
  const cast = new Cast(step, viewer);
  const toFly = new Set(events.flatMap(({ type, who }) => (type === "flew" ? who : [])));
  const fly = (fliers: (string | undefined)[]): Beat[] =>
    flightBeats(
      cast,
      fliers.flatMap((who) => (who && toFly.delete(who) ? who : [])),
    );

  // An NPC that flies in its own turn does so just before it or its rider acts.
  const opening = order === "npcs" ? [] : [...fly([...toFly]), ...windBeats(cast, events)];
  const actions = actionsIn(combat?.events ?? []).flatMap((action) => [
    ...fly([action[0] && cast.crewOf(action[0].who)?.id]),
    ...actionBeats(cast, action),
  ]);
  const beats = [...opening, ...actions, ...fly([...toFly])];
  return { places: cast.places, beats, isStretch: order === "npcs", margin: MARGIN };
}
