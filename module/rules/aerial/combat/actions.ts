import * as v from "valibot";
import { Refusal } from "../../refusal";
import type { Rule } from "../../steps/ask";
import { isAirborne } from "../sky/flier";
import { LOCATIONS } from "../tables/schema";
import { AttackSchema, weaponAttack } from "./attack";
import { BombingSchema, dropBomb } from "./bombs";
import { carrierOf, flierOf, type Dogfight } from "./dogfight";
import { disable, loseFlight, slip } from "./falling";
import { fighterStateOf } from "./fighterState";
import { PowerActionSchema, usePower } from "./powers";
import { SpellSchema, castSpell } from "./spells";
import { blowTo, registerLoss, settleFalls } from "./wounds";

/** HP that were lost to something else, and are already off the sheet (A28). */
const HarmSchema = v.object({
  type: v.literal("harm"),
  target: v.string(),
  /** The HP before the loss, and after it. */
  from: v.number(),
  to: v.number(),
  location: v.picklist(LOCATIONS),
});

export const CombatActionSchema = v.variant("type", [
  AttackSchema,
  BombingSchema,
  SpellSchema,
  PowerActionSchema,
  HarmSchema,
  v.object({ type: v.picklist(["disable", "loseFlight", "slip"]), target: v.string() }),
]);
export type CombatAction = v.InferOutput<typeof CombatActionSchema>;

/** The token whose owner may take an action; null where only the GM may. */
export const attackerOf = (action: CombatAction): string | null => ("attacker" in action ? action.attacker : null);

export function* act(fight: Dogfight, action: CombatAction): Rule {
  yield* carryOut(fight, action);
  const actor = attackerOf(action);
  if (actor) fighterStateOf(fight.sky.fight, actor).acted = true;
}

function* carryOut(fight: Dogfight, action: CombatAction): Rule {
  if (action.type === "attack") return yield* weaponAttack(fight, action);
  if (action.type === "bomb") return yield* dropBomb(fight, action);
  if (action.type === "spell") return yield* castSpell(fight, action);
  if (action.type === "power") return yield* usePower(fight, action);

  const flier = flierOf(fight, action.target);
  const { name } = flier;
  if (!isAirborne(fight.sky, flier)) throw new Refusal("notInTheAir", { name });
  if (action.type === "harm") {
    if (flier.hp >= action.from) throw new Refusal("alreadyHealed", { name });
    const blow = blowTo(fight, flier, [flier.mount === null ? action.location : "rider"]);
    fight.events.push({ type: "harmed", who: flier.id, amount: action.from - action.to });
    yield* registerLoss(fight, blow, action.from, Math.max(action.to, flier.hp));
    return yield* settleFalls(fight, [blow]);
  }
  if (action.type === "disable") return yield* disable(fight, flier);
  if (action.type === "loseFlight") return yield* loseFlight(fight, carrierOf(fight, flier));
  if (flier.mount === null) throw new Refusal("notInASaddle", { name });
  yield* slip(fight, flier);
}
