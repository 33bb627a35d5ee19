import type { Weapon } from "../../creature";
import type { Damage, DamagePart } from "../../damage";
import { plus } from "../../dice/formula";
import { sum } from "../../lists";
import { choose, type Rolled, type Rule } from "../../steps/ask";
import type { Flier } from "../sky/flier";
import { playerOf, type Dogfight } from "./dogfight";
import type { HostRoll } from "./hostRoll";
import { hurt, rollDamage, type LandedBlow } from "./wounds";

/** A weapon that lists no parts deals damage of no type. One with an empty list, such as a net, deals none. */
export const partsOf = ({ parts, damage }: Weapon): DamagePart[] => parts ?? [{ formula: damage, type: null }];

/** What the dice of a weapon's first part are multiplied by. */
export const multiplierOf = (wielder: Pick<Flier, "mount">, { multiplier = 1, doubleIfMounted }: Weapon): number =>
  multiplier * (doubleIfMounted && wielder.mount !== null ? 2 : 1);

/** Splits one roll among the parts that it was made of. The first takes the deed die and any modifier. */
function amountsOf(parts: DamagePart[], { faces, total }: Rolled, multiplier: number): Damage["amounts"] {
  const unclaimed = [...faces];
  const rolls = parts.map(({ formula, type }) => {
    const dice = sum(formula.dice.map((sides) => (unclaimed.shift() ?? 0) * Math.sign(sides)));
    return { type, dice, amount: dice + formula.bonus };
  });
  const extra = total - sum(rolls.map(({ amount }) => amount));
  return rolls.map(({ type, dice, amount }, index) =>
    index === 0 ? { type, amount: Math.max(1, amount + extra + dice * (multiplier - 1)) } : { type, amount },
  );
}

/** Asks whether each kind of conditional damage applies, such as a sneak attack. The coach never claims any. */
function* claimConditional(fight: Dogfight, attacker: Flier, weapon: Weapon): Rule<Damage["amounts"]> {
  const amounts: Damage["amounts"] = [];
  const player = playerOf(fight, attacker);
  for (const { name, formula, type } of weapon.conditional ?? []) {
    const [who, detail] = [attacker.id, { name, formula }];
    const choice = yield* choose({
      who: player?.id ?? who,
      purpose: "conditional",
      waits: player !== undefined,
      detail,
      options: [true, false],
      coach: () => false,
    });
    const roll = choice.value ? yield* rollDamage(who, formula, "conditionalDamage") : null;
    fight.events.push({ type: "conditional", who, ...detail, choice, roll });
    if (roll) amounts.push({ amount: roll.total, type: type ?? partsOf(weapon)[0]?.type ?? null });
  }
  return amounts;
}

/** Rolls and deals the damage of a hit. Returns the HP that it took. */
export function* dealDamage(
  fight: Dogfight,
  { attacker, hostRoll }: { attacker: Flier; hostRoll: HostRoll | null },
  weapon: Weapon,
  deed: number,
  blow: LandedBlow,
): Rule<number> {
  const parts = partsOf(weapon);
  // The host's own damage has its multipliers and conditional damage in it already.
  const byHost = hostRoll?.damage;
  if (!byHost && parts.length === 0) return 0;
  const multiplier = byHost ? 1 : multiplierOf(attacker, weapon);
  const claimed = byHost ? [] : yield* claimConditional(fight, attacker, weapon);
  const roll = yield* rollDamage(attacker.id, byHost ?? plus(weapon.damage, deed));
  const amounts = amountsOf(byHost ? [{ formula: byHost, type: parts[0]?.type ?? null }] : parts, roll, multiplier);
  const harm = { amounts: [...amounts, ...claimed], qualities: weapon.qualities, byWeapon: true };
  const rolled = sum(amounts.map(({ amount }) => amount));
  return yield* hurt(fight, blow, harm, { roll, ...(multiplier > 1 && { multiplier, rolled }) });
}
