import { t } from "../../../foundry/i18n";
import type { Rolled } from "../../../rules/steps/ask";
import type { CharmUse } from "../../../rules/vines/charms";
import type { PoolRoll, Test } from "../../../rules/vines/events";
import { successesOn } from "../../../rules/vines/pools";
import type { DieView, RollView } from "../../../ui/lines";

/** "Falcon's Eye +3 (3 motes)" */
const charmCost = ({ name, gain, motes }: CharmUse): string =>
  t("SWV.vines.cost.paid", { name, gain, motes: t("SWV.vines.cost.motes", { count: motes }) });

/** V8, V29: "Stunt +2", "1 Willpower", and each Charm that was paid for. */
export function costsOf({ boost, charms = [] }: Pick<PoolRoll, "boost" | "charms">): string[] {
  const kinds = ["stunt", "charm", "specialty", "automatic", "willpower"] as const;
  const plain = kinds.flatMap((kind) =>
    boost?.[kind] ? t(`SWV.vines.cost.${kind}`, { count: Number(boost[kind]) }) : [],
  );
  return [...charms.map(charmCost), ...plain];
}

/** A pool's dice, and after them those of its boost. The last view carries the count. */
export function poolViews(pool: PoolRoll, label?: string): RollView[] {
  const { roll, extra, botch, successes, penalty } = pool;
  const die = (face: number): DieView => {
    const tone = botch && face === 1 ? "low" : successesOn(face) > 0 ? "high" : "dull";
    return { face, sides: 10, tone };
  };
  const view = (rolled: Rolled, label?: string): RollView => ({
    rolled,
    label,
    dice: rolled.faces.map(die),
    extras: [],
  });
  const last = {
    ...(extra ? view(extra, "+") : view(roll, label)),
    extras: [...costsOf(pool), ...(penalty > 0 ? [t("SWV.vines.cost.penalty", { count: penalty })] : [])],
    total: botch ? t("SWV.vines.botch") : String(successes),
  };
  return extra ? [view(roll, label), last] : [last];
}

export function testViews({ roll, difficulty, success }: Test, label?: string): RollView[] {
  const target = t("SWV.against.needs", { target: difficulty });
  return poolViews(roll, label).map((view) => (view.total ? { ...view, target, success } : view));
}
