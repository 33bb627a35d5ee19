import { t } from "../../foundry/words";
import { BOOST_LIMITS, extraDice, extraSuccesses, NO_BOOST, type Boost } from "../../rules/vines/pools";
import type { Action, Block } from "../../ui/draw";

/** What this user means to add to each player's next roll. It is spent by the roll, and lost on a reload. */
const pending = new Map<string, Boost>();

export function boostOf(who: string): Boost | undefined {
  const boost = pending.get(who);
  return boost && extraDice(boost) + extraSuccesses(boost) > 0 ? boost : undefined;
}

/** A roll that is refused gives the boost back. */
export async function spendBoost(who: string, roll: (boost?: Boost) => Promise<unknown>): Promise<void> {
  const boost = boostOf(who);
  pending.delete(who);
  try {
    await roll(boost);
  } catch (error) {
    if (boost) pending.set(who, boost);
    throw error;
  }
}

/** V8: "2 stunt dice", "1 Willpower". */
export function costsOf(boost: Boost | null): string[] {
  return Object.entries(boost ?? {}).flatMap(([kind, amount]) =>
    amount ? t(`SWV.vines.cost.${kind}`, { count: Number(amount) }) : [],
  );
}

export function boostActions(who: string, redraw: () => void): { stunts: Action[]; others: Action[] } {
  const boost = pending.get(who) ?? NO_BOOST;
  const button = (label: string, pressed: boolean | undefined, change: Partial<Boost>): Action => ({
    label,
    pressed,
    repeats: true,
    run: () => {
      pending.set(who, { ...boost, ...change });
      redraw();
    },
  });
  const counter = (kind: "charm" | "specialty" | "automatic"): Action => {
    const count = boost[kind];
    const label = `${t(`SWV.vines.boost.${kind}`)} +${count || ""}`;
    return button(label, count > 0, { [kind]: Math.min(BOOST_LIMITS[kind], count + 1) });
  };
  const stunt = (count: number): Action =>
    button(t("SWV.vines.cost.stunt", { count }), boost.stunt === count, { stunt: boost.stunt === count ? 0 : count });
  const others = [
    counter("charm"),
    button(t("SWV.vines.boost.willpower"), boost.willpower, { willpower: !boost.willpower }),
    counter("specialty"),
    counter("automatic"),
    ...(boostOf(who) ? [button(t("SWV.vines.boost.clear"), undefined, NO_BOOST)] : []),
  ];
  return { stunts: [1, 2, 3].map(stunt), others };
}

export function boostBar(who: string, redraw: () => void): Block {
  const { stunts, others } = boostActions(who, redraw);
  return {
    template: "vines/boosts",
    data: { stunts: stunts.map((stunt, index) => ({ ...stunt, dice: index + 1 })), others },
  };
}
