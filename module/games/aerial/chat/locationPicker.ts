import { t } from "../../../foundry/i18n";
import { findActor, mayActFor } from "../../../foundry/tokens";
import { cachedCreature } from "../../../hosts/creatureCache";
import { tempHpOf } from "../../../hosts/writes";
import { nextHarm } from "../../../rules/aerial/combat/bodyPlan";
import type { Location } from "../../../rules/aerial/tables/schema";
import type { Block } from "../../../ui/draw";
import { aerialTables } from "../world/storedData";
import { bodyBlock, planOf, type Outcome } from "./bodyDiagram";
import { effectsText } from "./tableText";

/** What table 2-3 will next do to a part. Only those who may see the creature's HP are told how much damage that takes. */
function outcomeOf(who: string, location: Location): Outcome | undefined {
  const actor = findActor(who);
  if (!actor) return undefined;
  const next = nextHarm(aerialTables(), cachedCreature(actor), location);
  if (!next) return { effects: t("SWV.combat.outcome.none"), when: "" };
  const when = mayActFor(game.user, who)
    ? t("SWV.combat.outcome.after", { damage: next.damage + tempHpOf(actor) })
    : t("SWV.combat.outcome.below", { below: next.below });
  return { effects: effectsText(next.effects, t), when };
}

interface Picker {
  /** The UUIDs of the flier's token, and of the rider who would be struck. */
  target: string;
  rider?: string;
  open: readonly Location[];
  pick(location: Location): unknown;
}

/** A flier's diagram to pick a part on, with what a hit on each would do to it now. */
export function locationPicker({ target, rider, open, pick }: Picker): Block {
  return bodyBlock({
    plan: planOf(target),
    ridden: rider !== undefined || open.includes("rider"),
    open,
    pick,
    outcome: (location) => outcomeOf(location === "rider" ? (rider ?? "") : target, location),
  });
}
