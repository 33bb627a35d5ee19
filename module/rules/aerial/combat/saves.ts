import { ABILITY_SAVES, isAbilitySave, saveAgainst } from "../../creature";
import { judgeSave, isOfferedLuck, offerLuck, type Check } from "../../dice/d20";
import { dice } from "../../dice/formula";
import { LIMITS } from "../../limits";
import { Refusal } from "../../refusal";
import { askRoll, choose, type Chosen, type Rule } from "../../steps/ask";
import type { Flier } from "../sky/flier";
import type { Dogfight } from "./dogfight";
import type { Ruling, SaveKind, SavePurpose } from "./events";

/** A choice that is the GM's, and that nobody waits for: the rules suggest an answer, and the GM may change it on the card. */
export const suggest = <T>(purpose: string, options: readonly T[], suggestion: T): Rule<Chosen<T>> =>
  choose({ who: "referee", purpose, waits: false, options, coach: () => suggestion });

export function* suggestRuling(
  fight: Dogfight,
  ruling: Ruling,
  who: Flier,
  target: Flier,
  suggestion: boolean,
): Rule<boolean> {
  const choice = yield* suggest(ruling, [true, false], suggestion);
  fight.events.push({ type: "ruling", who: who.id, target: target.id, ruling, choice });
  return choice.value;
}

function saveOf(flier: Flier, kind: SaveKind, dc: number): { bonus: number; target: number } {
  if (kind === "luck") return { bonus: flier.luckModifier, target: dc };
  if (isAbilitySave(kind)) {
    const bonus = flier.abilitySaves?.[kind];
    return bonus === undefined ? saveOf(flier, ABILITY_SAVES[kind], dc) : { bonus, target: dc };
  }
  return saveAgainst({ reflex: flier.reflexSave, fortitude: flier.poisonSave, will: flier.willSave }[kind], dc);
}

/** The number to reach. Where the host gives the roll needed in place of a bonus, that is the suggestion. */
export function suggestDc(purpose: SavePurpose, flier: Flier, kind: SaveKind, dc: number): Rule<Chosen<number>> {
  return choose({
    who: "referee",
    purpose: `${purpose}Dc`,
    waits: false,
    grounds: [flier.id, kind, dc],
    coach: () => saveOf(flier, kind, dc).target,
    check: (value) => {
      if (typeof value === "number" && Number.isInteger(value) && Math.abs(value) <= LIMITS.modifier) return value;
      throw new Refusal("badDc", { limit: LIMITS.modifier });
    },
  });
}

/** A player who is conscious may burn Luck on a roll that it could turn (A15). */
export function* burnLuck(flier: Flier, check: Check): Rule {
  const isConscious = flier.hp > 0 && flier.condition !== "dead" && flier.condition !== "unconscious";
  if (!flier.played || flier.luck === null || !isConscious) return;
  const gained = flier.gainedLuck ?? 0;
  const luck = { score: flier.luck + gained, die: flier.luckDie, factor: flier.luckFactor };
  if (!isOfferedLuck(check, luck)) return;
  yield* offerLuck(flier.id, check, luck);
  flier.luck = luck.score - gained;
}

interface Saving {
  purpose: SavePurpose;
  kind: SaveKind;
  /** A number is put to the GM as a suggestion. */
  dc: number | Chosen<number>;
  modifier?: number;
  height?: number;
  /** Whether the step waits for a player to roll it. */
  waits?: boolean;
}

export function* save(fight: Dogfight, flier: Flier, saving: Saving): Rule<boolean> {
  const { purpose, kind, modifier = 0, height = null, waits = false } = saving;
  const dc = typeof saving.dc === "number" ? yield* suggestDc(purpose, flier, kind, saving.dc) : saving.dc;
  const formula = dice(1, 20, saveOf(flier, kind, dc.value).bonus + modifier);
  const result = yield askRoll(flier.id, formula, waits && flier.played, {
    purpose,
    detail: { kind, target: dc.value },
  });
  const check = judgeSave(result, dc.value);
  fight.events.push({ type: "save", who: flier.id, purpose, kind, dcKey: dc.key, check, height });
  yield* burnLuck(flier, check);
  return check.success;
}
