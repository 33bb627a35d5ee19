import { changedFacts, isUndo, type Check } from "../press";
import { StepStarts } from "../stepStarts";

/** Undo restores sheets, tokens, riders and the tracker exactly, or refuses, says why and changes nothing. */
export function undoRestores(): Check {
  const starts = new StepStarts();
  return (press, tried) => {
    starts.follow(press);
    if (!isUndo(press)) return [];
    const [before, after] = [press.before.world, press.after.world];
    const isRefused = after.match.steps.some(({ id }) => id === before.match.steps.at(-1).id);
    // An ejection that was waiting for the undone step is played in its place.
    if (!isRefused && after.match.stepCount >= before.match.stepCount) return [];
    if (isRefused && press.after.screens[press.user].notices.length === 0)
      return ["Undo did nothing, and did not say why"];

    const start = isRefused ? { world: before, changedSince: new Set() } : starts.of(after.match.stepCount + 1);
    if (!start) return [];
    if (changedFacts(start.world, before).length > 0) tried("undo");
    return changedFacts(start.world, after)
      .filter((path) => !start.changedSince.has(path))
      .map((path) => `${path} was ${start.world.facts[path]}, and after Undo is ${after.facts[path]}`);
  };
}
