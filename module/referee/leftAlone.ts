// An edit takes a step back and plays it again. Whatever it does not change is left out of both, or it would put back a
// token that has been moved since, and open a wound that has been healed.
import { findActor } from "../foundry/tokens";
import { planWrites, type Effect } from "./effects";
import { lessHealed } from "./healed";
import type { LeftAlone, Step } from "./match";
import { refundOf, type Write } from "./writes";

/** Names a token's place, or one kind of change to a sheet. Anything else has no name, and is always played again. */
function partName(type: Effect["type"], who: string, on = "actor"): string {
  if (type === "move") return `move ${who}`;
  const actor = on !== "token" && ["harm", "unconscious", "set"].includes(type) && findActor(who);
  return actor ? `${type} ${actor.uuid}` : "";
}

const byPart = (effects: Effect[]): Map<string, Effect[]> =>
  Map.groupBy(effects, (effect) => partName(effect.type, effect.who, "on" in effect ? effect.on : undefined));

function partOfWrite({ who, on, add, set = {}, statuses, remove }: Write): string {
  if (on === "token") return ["x", "y", "elevation"].some((axis) => axis in set) ? partName("move", who) : "";
  return partName(statuses ? "unconscious" : add || remove ? "harm" : "set", who);
}

/**
 * What an edit is not to take back: the tokens that are no longer where the step put them, and the changes to sheets
 * that it repeats. `edited` is null if the edit opens a question, for which the sheets must be as they were.
 */
export function findLeftAlone(played: Effect[], edited: Effect[] | null, refund: Write[]): LeftAlone[] {
  const repeated = byPart(edited ?? []);
  return [...byPart(played)].flatMap(([part, group]) => {
    const effects = JSON.stringify(group);
    const isLeft =
      group[0]?.type === "move" ? planWrites(group).length > 0 : effects === JSON.stringify(repeated.get(part));
    return part && isLeft ? { part, effects, refund: refund.filter((write) => partOfWrite(write) === part) } : [];
  });
}

export const heldBack = (parts: LeftAlone[]): Write[] => parts.flatMap(({ refund }) => refund);

/** Measures a step's effects, which are null while it waits, and gives the refund that takes the whole step back. */
export function planStep(effects: Effect[] | null, step: Step): Pick<Step, "refund" | "healed"> & { writes: Write[] } {
  const { leftAlone = [] } = step;
  if (!effects) return { writes: [], refund: heldBack(leftAlone), healed: step.healed };
  const parts = byPart(leftAlone.length > 0 ? effects : []);
  const repeats = leftAlone.flatMap(({ part, effects }) => {
    const group = parts.get(part) ?? [];
    return JSON.stringify(group) === effects ? group : [];
  });
  const planned = planWrites(effects.filter((effect) => !repeats.includes(effect)));
  const { writes, healed } = lessHealed(planned, step.healed);
  // If the step no longer moves a token at all, as when the match is not over after all, it goes back.
  const { kept = [], dropped = [] } = Object.groupBy(leftAlone, ({ part }) => (parts.has(part) ? "kept" : "dropped"));
  return { writes: [...heldBack(dropped), ...writes], refund: [...planned.map(refundOf), ...heldBack(kept)], healed };
}
