import { t } from "../../../foundry/i18n";
import { snapshotOf } from "../../../referee/match";
import { playerAt } from "../../../rules/vines/players";
import { BOOST_LIMITS, extraDice, extraSuccesses, NO_BOOST, type Boost } from "../../../rules/vines/pools";
import type { Player } from "../../../rules/vines/state";
import type { Block, Button } from "../../../ui/draw";
import type { StoredVinesMatch, VinesState } from "../referee/state";
import { sendVines } from "../send";
import { findPlayer } from "./findPlayer";

/** The boost that this user has chosen for each player's next roll. The roll spends it, and a reload loses it. */
const pending = new Map<string, Boost>();

/** In a match, stunt dice are those that the GM has awarded. Outside one, they are what was pressed on the sheet. */
function intended(who: string): Boost {
  const [boost = NO_BOOST, playing] = [pending.get(who), findPlayer(who)];
  return playing ? { ...boost, stunt: Math.min(BOOST_LIMITS.stunt, playing.player.stunt ?? 0) } : boost;
}

export function boostOf(who: string): Boost | undefined {
  const boost = intended(who);
  return extraDice(boost) + extraSuccesses(boost) > 0 ? boost : undefined;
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

function award(stored: StoredVinesMatch, { slot, stunt: left = 0 }: Player, stunt: number): Promise<unknown> {
  const before = playerAt((snapshotOf(stored).state as VinesState).match, slot).stunt ?? 0;
  return sendVines(stored, "stunt", { player: slot, stunt, spent: before - left });
}

export function boostButtons(who: string, redraw: () => void): { stunts: Button[]; others: Button[] } {
  const [boost, playing] = [intended(who), findPlayer(who)];
  const button = (label: string, pressed: boolean | undefined, change: Partial<Boost>): Button => ({
    label,
    pressed,
    repeats: true,
    run: () => {
      pending.set(who, { ...boost, ...change });
      redraw();
    },
  });
  const counter = (kind: "charm" | "specialty" | "automatic"): Button => {
    const count = boost[kind];
    const label = `${t(`SWV.vines.boost.${kind}`)} +${count || ""}`;
    return button(label, count > 0, { [kind]: Math.min(BOOST_LIMITS[kind], count + 1) });
  };
  const stunt = (count: number): Button => {
    const [pressed, label] = [boost.stunt === count, t("SWV.vines.cost.stunt", { count })];
    const dice = pressed ? 0 : count;
    if (!playing) return button(label, pressed, { stunt: dice });
    const disabled = game.user.isGM ? undefined : t("SWV.refusal.vinesStuntNotAwarded");
    return { label, pressed, disabled, run: () => award(playing.stored, playing.player, dice) };
  };
  // A stunt that the GM has awarded is not this button's to clear, so it would do nothing if that were all.
  const canClear = Object.values({ ...boost, ...(playing && { stunt: 0 }) }).some(Boolean);
  const others = [
    counter("charm"),
    button(t("SWV.vines.boost.willpower"), boost.willpower, { willpower: !boost.willpower }),
    counter("specialty"),
    counter("automatic"),
    ...(canClear ? [button(t("SWV.vines.boost.clear"), undefined, NO_BOOST)] : []),
  ];
  return { stunts: [1, 2, 3].map(stunt), others };
}

export function boostBar(who: string, redraw: () => void): Block {
  const { stunts, others } = boostButtons(who, redraw);
  return {
    template: "vines/boosts",
    data: { stunts: stunts.map((stunt, index) => ({ ...stunt, dice: index + 1 })), others },
  };
}
