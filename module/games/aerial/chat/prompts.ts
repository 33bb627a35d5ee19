import { t } from "../../../foundry/i18n";
import { canSee, findToken } from "../../../foundry/tokens";
import { saveName } from "../../../hosts/saves";
import type { Match } from "../../../referee/match";
import { LOST_FLIGHT_OUTCOMES } from "../../../rules/aerial/combat/events";
import { LOCATIONS } from "../../../rules/aerial/tables/schema";
import { formatFormula } from "../../../rules/dice/formula";
import type { Question } from "../../../rules/steps/replay";
import type { Prompt } from "../../../ui/gameView";
import { rollPrompt } from "../../../ui/prompt";
import { answer } from "../../../ui/send";
import { bonesText } from "./combatLines";
import { locationPicker } from "./locationPicker";

const nameOf = (who: string): string => (canSee(who) && findToken(who)?.name) || t("SWV.unseen");

/** The questions that an attack or a fall puts to a player or the GM. Undefined for any other. */
export function combatPrompt(
  match: Match,
  { who, purpose, options = [], detail }: Question<"aerial" | "d20">,
): Prompt | undefined {
  const name = nameOf(who);
  const choose = (value: unknown): Promise<string> => answer(match, { value });
  switch (purpose) {
    case "aim": {
      const { aim, target, rider, mount = who } = detail;
      return {
        text: t(aim === "deed" ? "SWV.combat.ask.deed" : "SWV.combat.ask.lucky", {
          name: nameOf(mount),
          target: nameOf(target),
        }),
        blocks: [
          locationPicker({
            target,
            rider,
            open: LOCATIONS.filter((location) => options.includes(location)),
            pick: choose,
          }),
        ],
        actions: [{ label: t("SWV.combat.ask.rollLocation"), icon: "dice", run: () => choose("roll") }],
      };
    }
    case "stayMounted":
    case "dodgeBomb":
    case "interceptBomb":
    case "spellSave": {
      const { kind, target } = detail;
      const button = t("SWV.combat.ask.save", { save: saveName(kind), dc: target });
      return rollPrompt(match, t(`SWV.combat.ask.${purpose}`, { name }), button);
    }
    case "conditional": {
      const { name: extra, formula } = detail;
      const values = { name, extra, damage: formatFormula(formula) };
      const actions = [
        { label: t("SWV.combat.ask.addDamage", values), icon: "plus", run: () => choose(true) },
        { label: t("SWV.combat.ask.notThisTime"), primary: true, run: () => choose(false) },
      ];
      return { text: t("SWV.combat.ask.conditional", values), actions };
    }
    case "brokenBones": {
      const { bones } = detail;
      const actions = options.map((value) => ({ label: bonesText(bones, Number(value)), run: () => choose(value) }));
      return { text: t("SWV.combat.ask.brokenBones", { name, bones }), actions };
    }
    case "lostFlight": {
      const actions = LOST_FLIGHT_OUTCOMES.map((value) => ({
        label: t(`SWV.combat.lostFlight.${value}`),
        primary: value === "falls",
        run: () => choose(value),
      }));
      return { text: t("SWV.combat.ask.lostFlight", { name: nameOf(detail.flier) }), actions };
    }
    default:
      return undefined;
  }
}
