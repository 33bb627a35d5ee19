import { explain } from "../../../foundry/errors";
import { t } from "../../../foundry/i18n";
import { canSee } from "../../../foundry/tokens";
import type { Dogfight } from "../../../rules/aerial/combat/dogfight";
import { aimPower, bestAim, needsFigures, type PowerAction } from "../../../rules/aerial/combat/powers";
import type { Flier } from "../../../rules/aerial/sky/flier";
import type { Power } from "../../../rules/creature";
import { sum } from "../../../rules/lists";
import { orRefusal } from "../../../rules/orRefusal";
import { Refusal } from "../../../rules/refusal";
import type { Button } from "../../../ui/draw";
import { likelyFoes, targetsOf } from "../client/attacks";
import { powerIcon, powerName } from "./powersForm";

/** The attack window has the rest. */
const MOST_BUTTONS = 3;
const MOST_FOES_TRIED = 8;

const mostDamage = ({ damage }: Power): number => (damage ? sum(damage.dice) + damage.bonus : 0);

/** One-click uses of a creature's strongest powers, on this user's targets or else where each catches most foes. */
export function powerButtons(
  fight: Dogfight,
  caster: Flier,
  isNamed: boolean,
  send: (action: PowerAction) => unknown,
): Button[] {
  const powers = (caster.powers ?? []).filter((power) => !needsFigures(power));
  if (powers.length === 0) return [];
  const targeted = targetsOf(fight, caster);
  const targets = (targeted.length > 0 ? targeted : likelyFoes(fight, caster)).slice(0, MOST_FOES_TRIED);

  const buttonOf = (power: Power): Button => {
    const name = isNamed ? t("SWV.powers.of", { name: caster.name, power: powerName(power) }) : powerName(power);
    const button = { icon: powerIcon(power), wide: true };
    const action = orRefusal(() => bestAim(fight, caster, power, targets));
    if (action instanceof Refusal) return { ...button, label: name, disabled: explain(action), run: () => undefined };
    const target = aimPower(fight, action)
      .caught.filter(({ id }) => canSee(id))
      .map((one) => one.name)
      .join(", ");
    const label = t("SWV.combat.hud.quick", { weapon: name, target });
    const again = fight.sky.fight[caster.id]?.acted && { label: t("SWV.combat.hud.again", { label }), icon: "check" };
    return { ...button, label, ...again, run: () => send(action) };
  };
  return powers
    .toSorted((stronger, weaker) => mostDamage(weaker) - mostDamage(stronger))
    .map(buttonOf)
    .sort((one, other) => Number(!!one.disabled) - Number(!!other.disabled))
    .slice(0, MOST_BUTTONS);
}
