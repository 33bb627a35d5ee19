import { t } from "../foundry/i18n";
import { saveName } from "../hosts/saves";
import type { Power } from "../rules/creature";
import { formatFormula } from "../rules/dice/formula";
import { damageName } from "../ui/lines";

const inFeet = (feet: number): string => t("SWV.sheet.feet", { feet });

/** "60 ft cone · 6d6 fire · Ref DC 14 for half" */
export function powerSummary(
  { kind, area, range, damage, damageType, save, disables }: Power,
  length = inFeet,
): string {
  const size = area && length(area.shape === "sphere" ? area.width / 2 : area.length);
  const parts = [
    area ? t(`SWV.powers.area.${area.shape}`, { size: size ?? "" }) : kind === "breath" && t("SWV.powers.noArea"),
    range !== null && t("SWV.powers.range", { range: length(range) }),
    damage && `${formatFormula(damage)} ${damageName(damageType ?? "")}`.trim(),
    disables && t(`SWV.choice.${disables}`),
    !damage && !disables && t("SWV.powers.rolledEachTime"),
    save &&
      (damage || disables) &&
      t(save.halves && damage ? "SWV.powers.saveHalves" : "SWV.powers.save", {
        save: saveName(save.kind),
        dc: save.dc,
      }),
  ];
  return parts.filter(Boolean).join(" · ");
}

/** "1 of 1 left · recharges on 5+" */
export function usesText({ uses, recharge }: Power): string {
  if (!uses) return t("SWV.powers.atWill");
  const left = t("SWV.powers.left", uses);
  if (!recharge) return left;
  if ("roll" in recharge) return `${left} · ${t("SWV.powers.rechargeRoll", recharge)}`;
  const rounds = Math.max(1, recharge.rounds - recharge.waited);
  return `${left} · ${t(rounds === 1 ? "SWV.powers.rechargeRound" : "SWV.powers.rechargeRounds", { rounds })}`;
}
